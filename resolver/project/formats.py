"""The languages and module formats that files are converted between, and which one a file is in."""

from typing import Literal, NamedTuple

from ..view import View


class Conversion(NamedTuple):
    """`old` and `new` are the names that people give each side, with its title first.

    Where one ending serves both sides, a line that starts with one of `marks` shows the new one.
    """

    old: tuple[str, ...]
    new: tuple[str, ...]
    old_endings: tuple[str, ...]
    new_endings: tuple[str, ...]
    marks: tuple[str, ...] = ()

    def side_of(self, view: View, path: str) -> Literal["old", "new", ""]:
        if path.endswith(self.new_endings):
            return "new"
        if not path.endswith(self.old_endings):
            return ""
        document = view.document(path) if self.marks else None
        lines = (line.replace("'", '"') for line in (document.code if document else ()))
        return "new" if any(line.startswith(self.marks) for line in lines) else "old"


CONVERSIONS = (
    Conversion(
        ("JavaScript", "js", "jsx"),
        ("TypeScript", "ts", "tsx"),
        (".js", ".jsx", ".mjs", ".cjs"),
        (".ts", ".tsx", ".mts", ".cts"),
    ),
    Conversion(("Java",), ("Kotlin",), (".java",), (".kt",)),
    Conversion(
        ("Groovy",), ("the Kotlin DSL", "kotlin dsl", "kts", "gradle.kts"), (".gradle",), (".kts",)
    ),
    Conversion(
        ("CommonJS", "cjs"),
        ("ES modules", "es", "esm", "es6 modules", "esmodules", "ecmascript modules"),
        (".js", ".cjs"),
        (".mjs", ".mts"),
        ("import ", "export "),
    ),
    Conversion(("proto2",), ("proto3",), (".proto",), (), ('syntax = "proto3"', "edition ")),
)
