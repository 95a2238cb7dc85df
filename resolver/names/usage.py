"""Whether some code, or any, uses the library, module or class that a sentence names."""

import posixpath
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from ...core.change import Thing
from ...core.text import longest_token
from ...extractor.file_roles import is_vendored
from ...extractor.language import language_of
from ...extractor.libraries import library_named
from ...extractor.package_names import names_family, names_module, spellings, spoken_names
from ...extractor.syntax.outline import Span
from ...repository.history.removed_tokens import IMPORTED
from ..view import View, per_view
from .lookup import library_of
from .reach import MAX_DEPTH, Hop, reach
from .symbols import code_candidates, imports_of, kin_of

# How far away a use of the project's own class or module still counts.
_OWN_DEPTH = 2


class Use(NamedTuple):
    """`spelled` means that the name stands before a dot in the code, and no import explains it."""

    step: Hop
    what: Literal["library", "own", "spelled"]


@per_view
def use_in(view: View, path: str, span: Span, name: str, depth: int = MAX_DEPTH) -> Use | None:
    """Looks at the code itself first, which spares most walks."""
    near = _use_within(view, path, span, name, 0)
    if not depth or (near and near.what != "spelled"):
        return near
    if depth > _OWN_DEPTH and name.islower() and not is_imported(view, name.partition(".")[0]):
        depth = _OWN_DEPTH
    return _use_within(view, path, span, name, depth)


def _use_within(view: View, path: str, span: Span, name: str, depth: int) -> Use | None:
    reached = reach(view, path, span, depth)
    for module, step in reached.modules.items():
        if _names(name, module, not name.islower()) or _names_import(view, step, module, name):
            return Use(step, "library")
    last = re.split(r"[./:]", name.removesuffix(posixpath.splitext(path)[1]))[-1]
    for symbol, step in reached.symbols.items():
        definition = symbol.definition
        is_named = definition.name == last and definition.kind != "variable"
        is_in_module = symbol.path != path and last in re.split(r"[/.]", symbol.path)[-3:-1]
        is_in_module = is_in_module and last not in path.split("/")
        if (is_named or is_in_module) and step.depth <= _OWN_DEPTH:
            return Use(step, "own")
    for dotted, step in reached.dotted.items():
        if f"{dotted}.".startswith(f"{name.replace('-', '_')}."):
            return Use(step, "library" if dotted.split(".")[0] in reached.libraries else "spelled")
    return None


@per_view
def is_imported(view: View, name: str, *, family: bool = False) -> bool:
    return any(importers(view, name, family=family))


def importers(view: View, name: str, *, family: bool = False) -> Iterator[Thing]:
    """Each file's import of a library of this name or, with `family`, of one that is made for it.

    Its value is the module.
    """
    for path in _possible_importers(view, name, family):
        for each in imports_of(view, path) if _may_import(view, path, name, family) else ():
            if _names(name, each.module, family) and library_of(view, each.module, path):
                language = language_of(path)
                library = library_named(language, each.module, each.name) if language else ""
                yield Thing("import", library, path, each.line, value=each.module)
                break


def loses_import(view: View, name: str) -> bool:
    """Whether a file of an earlier view may have dropped such an import since. It reads little."""
    paths = (p for token in _tokens(name, True) for p in code_candidates(view, IMPORTED + token))
    return any(kin_of(path) and _may_import(view, path, name, True) for path in set(paths))


def is_own_module(view: View, name: str, path: str) -> bool:
    """Whether the project has a folder of this name, or such a file in the language of `path`."""
    file = name + posixpath.splitext(path)[1]
    return any(view.files_ending(file)) or any(view.files_under(name))


@per_view
def _possible_importers(view: View, name: str, family: bool) -> list[str]:
    tokens = _tokens(name, family)
    view.reads.update(f"name:{each}" for each in tokens)
    # Those keys change with any import of the name, so they cover all that is read here.
    with view.recording():
        if not view.later:
            found = {p for t in tokens for p in code_candidates(view, t) if view.may_use(p, t)}
        else:
            # A file that imported it then still does, or has lost that import.
            found = {p for t in tokens for p in code_candidates(view, IMPORTED + t.lower())}
            with view.later.recording():
                found.update(_seeming_importers(view.later, name, family))
    return sorted(path for path in found if kin_of(path) and not is_vendored(path))


@per_view
def _seeming_importers(view: View, name: str, family: bool) -> list[str]:
    """A common word stands in many files, and no earlier snapshot need read those again."""
    paths = _possible_importers(view, name, family)
    return [p for p in paths if any(_names(name, each, family) for each in view.imported(p))]


def _tokens(name: str, family: bool) -> set[str]:
    known = (*spellings(name), *(spoken_names(name) if family else ()))
    return {case for each in map(longest_token, known) for case in (each, each.lower()) if each}


def _may_import(view: View, path: str, name: str, family: bool) -> bool:
    """A look at the text, which spares parsing the files that only mention the name."""
    named = [each for each in view.imported(path) if _names(name, each, family)]
    with view.recording():
        return any(library_of(view, each, path) for each in named)


@lru_cache(maxsize=5_000)
def _names(name: str, module: str, family: bool) -> bool:
    return names_family(name, module) if family else names_module(name, module)


def _names_import(view: View, step: Hop, module: str, name: str) -> bool:
    """People call some libraries by their main class."""
    document = view.document(step.path)
    if not document or name.islower():
        return False
    is_imported = any((each.module, each.name) == (module, name) for each in document.imports)
    return is_imported and name in document.bare_code[step.line - 1]
