"""The languages and module formats that files are converted between, and which one a file is in."""

from typing import Literal, NamedTuple

from ..view import View

Side = Literal["old", "new", ""]


class Conversion(NamedTuple):
    """`old` and `new` have what people call each side, between commas, and its title first.

    Where one ending serves both sides, a line that starts with one of `marks` shows the new one.
    """

    old: str
    new: str
    old_endings: tuple[str, ...]
    new_endings: tuple[str, ...]
    marks: tuple[str, ...] = ()

    def title(self, side: Side) -> str:
        return (self.old if side == "old" else self.new).partition(",")[0]

    def is_called(self, side: Side, name: str) -> bool:
        return name.lower() in (self.old if side == "old" else self.new).lower().split(",")

    def side_of(self, view: View, path: str) -> Side:
        if path.endswith(self.new_endings):
            return "new"
        if not path.endswith(self.old_endings):
            return ""
        document = view.document(path) if self.marks else None
        lines = (line.replace("'", '"') for line in (document.code if document else ()))
        return "new" if any(line.startswith(self.marks) for line in lines) else "old"


CONVERSIONS = (
    Conversion(
        "JavaScript,js,jsx",
        "TypeScript,ts,tsx",
        (".js", ".jsx", ".mjs", ".cjs"),
        (".ts", ".tsx", ".mts", ".cts"),
    ),
    Conversion("Java", "Kotlin", (".java",), (".kt",)),
    Conversion("Groovy", "the Kotlin DSL,kotlin dsl,kts,gradle.kts", (".gradle",), (".kts",)),
    Conversion(
        "CommonJS,cjs",
        "ES modules,es,esm,es6 modules,esmodules,ecmascript modules",
        (".js", ".cjs"),
        (".mjs", ".mts"),
        ("import ", "export "),
    ),
    Conversion("proto2", "proto3", (".proto",), (), ('syntax = "proto3"', "edition ")),
)
