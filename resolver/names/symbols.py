"""Where a name is defined, and where it still stands in code."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from ...core.change import Kind, Thing
from ...core.finding import Evidence
from ...extractor.file_roles import is_test, may_be_code
from ...extractor.language import language_of
from ...extractor.syntax.outline import Definition, Import
from ..parse_cache import Digest
from ..view import View, per_view


class Symbol(NamedTuple):
    path: str
    definition: Definition

    @property
    def thing(self) -> Thing:
        each = self.definition
        kind: Kind = "member" if each.parent else "symbol"
        return Thing(kind, each.name, self.path, each.line, each.parent, each.value)

    def evidence(self, view: View, message: str, *, past: bool = False) -> Evidence:
        return view.evidence(self.path, self.definition.line, message, past=past)


def kin_of(path: str) -> str:
    """The family of the file's language. It is "" for a file that may speak of any code."""
    language = language_of(path)
    return language.kin if language and language.grammar else ""


def code_among(paths: list[str]) -> list[str]:
    """Source goes first, since files of data can be many and large."""
    return sorted(filter(may_be_code, paths), key=lambda each: not language_of(each))


def code_candidates(view: View, token: str) -> list[str]:
    return code_among(view.candidates(token))


def files_defining(
    view: View, name: str, beside: str | None = None, where: Callable[[str], bool] | None = None
) -> Iterator[str]:
    """`beside` keeps to the folder of that file, and `where` to the paths that it accepts.

    Both rule a file out before it is parsed.
    """
    found = view.candidates(name, None if beside is None else beside[: beside.rfind("/") + 1])
    return (path for path in filter(where, filter(may_be_code, found)) if view.defines(path, name))


@per_view
def is_defined(view: View, name: str) -> bool:
    return any(files_defining(view, name))


@per_view
def definitions_named(view: View, name: str) -> tuple[Symbol, ...]:
    """Every definition of the name, in any file."""
    paths = files_defining(view, name)
    return tuple(symbol for path in paths for symbol in defined_in(view, path, name))


def defined_in(view: View, path: str, name: str) -> list[Symbol]:
    document = view.outline(path, f"name:{name}")
    found = document.named(name) if document else ()
    return [Symbol(path, definition) for definition in found if definition.kind != "extension"]


def code_of(view: View, path: str) -> str:
    """The file's text, without its comments if we know its language."""
    document = view.document(path)
    return document.code_in(document.whole) if document else view.text(path) or ""


def imports_of(view: View, path: str) -> tuple[Import, ...]:
    document = view.outline(path, f"imports:{path}")
    return document.imports if document else ()


def stands_in(view: View, path: str, token: str, *, strings: bool = False) -> bool:
    """Whether one file's code has the token. True if the file is there but cannot be read."""
    view.reads.add(f"name:{token}")
    if not (digest := view.digest_for(path, token)):
        return path in view.unreadable
    return digest.uses(token) if strings else f" {token} " in digest.code


@per_view
def is_in_code(view: View, token: str) -> bool:
    """Whether any file has the token outside its comments and strings."""
    return any(f" {token} " in digest.code for _, digest in _digests(view, token))


@per_view
def files_using(view: View, token: str) -> tuple[str, ...]:
    return tuple(path for path, _ in _digests(view, token))


@per_view
def is_used(view: View, token: str) -> bool:
    """Whether any file has the token in its code or its strings."""
    return any(_digests(view, token))


@per_view
def is_in_strings(view: View, token: str, kin: str) -> bool:
    """Whether a string has the token, or else code of another family does, outside tests."""
    return any(
        f" {token} " in digest.strings or (kin_of(path) != kin and not is_test(path))
        for path, digest in _digests(view, token)
    )


def _digests(view: View, token: str) -> Iterator[tuple[str, Digest]]:
    """The files of code that have the token anywhere but in comments."""
    found = ((path, view.digest_for(path, token)) for path in code_candidates(view, token))
    return ((path, digest) for path, digest in found if digest and digest.uses(token))
