"""What a name in a comment or a document can refer to. Prose has no imports, so this is by fit."""

import posixpath
import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from ...core.text import words
from ...extractor.claims.mention import NameMention
from ...extractor.file_roles import (
    is_agent_instructions,
    is_product,
    is_readme,
    is_sample,
    is_test,
    is_vendored,
)
from ...extractor.prose.tokens import is_distinctive
from ...extractor.syntax.expression import has_name
from ..project.own_version import is_project_name
from ..view import View, folders_above, per_view
from .lookup import (
    Holder,
    Library,
    Meaning,
    Module,
    find_module,
    lookup,
    member,
    module_named,
    shared_depth,
)
from .symbols import (
    Symbol,
    defined_in,
    definitions_named,
    files_defining,
    imports_of,
    kin_of,
    stands_in,
)

_RELATIVE = ("crate", "super", "self")
_INDEX_FILES = ("__init__", "mod", "lib", "index")
_MAX_HOLDERS = 12
WORDS_OF_A_TEST = 4


class Referent(NamedTuple):
    """`fit` tells how surely the text means this definition and no namesake."""

    symbol: Symbol
    fit: Literal["qualified", "same file", "imported", "by name"]


def referent(view: View, path: str, mention: NameMention) -> Referent | None:
    """The definition that a mention in the file at `path` most likely means, if no library's."""
    for holder in holders(view, path, mention.qualifier):
        if isinstance(held := member(view, holder, mention.name), Symbol):
            return Referent(held, "qualified")
        if "." in mention.qualifier[0]:
            inside = defined_in(view, holder.path, mention.name)
            return Referent(inside[0], "qualified") if inside else None
    fitting = []
    for other in _files_to_try(view, path, mention.name):
        for symbol in defined_in(view, other, mention.name):
            if found := _fit(view, path, mention, symbol):
                if not _is_stand_in(symbol) and (found.fit == "qualified" or not mention.qualifier):
                    return found
                fitting.append(found)
    return min(fitting, key=lambda each: _is_stand_in(each.symbol), default=None)


def _files_to_try(view: View, path: str, name: str) -> Iterator[str]:
    """Those that define the name: the file itself, the one that it imports from, and the rest."""
    imported = lookup(view, path, name)
    first = (path, imported.path) if isinstance(imported, Symbol) else (path,)
    yield from (each for each in first if view.defines(each, name))
    # Any sentence may cite a test.
    may_be_a_test = is_named_as_a_test(name) or (
        len(words(name)) >= WORDS_OF_A_TEST and kin_of(path)
    )

    def is_in_sight(other: str) -> bool:
        is_cited = may_be_a_test and is_test(other) and kin_of(path) in ("", kin_of(other))
        # So long a name is no other language's by chance.
        is_cited = is_cited or (len(words(name)) >= WORDS_OF_A_TEST and is_product(other))
        return other not in first and (is_cited or sees(path, other))

    yield from files_defining(view, name, where=is_in_sight)


def is_named_as_a_test(name: str) -> bool:
    """A name of two words, such as `TestCase`, is as often a library's."""
    said = words(name)
    return len(said) > 2 and not {"test", "tests", "benchmark"}.isdisjoint((said[0], said[-1]))


def _is_stand_in(symbol: Symbol) -> bool:
    """A field in a test mirrors the product's thing of that name, if there is one."""
    return is_test(symbol.path) and symbol.definition.kind == "field"


@per_view
def holders(view: View, path: str, qualifier: tuple[str, ...]) -> tuple[Holder, ...]:
    """The types or modules that a qualifier may name. Nothing if it may name a library's."""
    if not qualifier:
        return ()
    if "." in qualifier[0]:
        files = view.files_ending(qualifier[0].lstrip("./"))
        return (Module(tuple(files)),) if len(files) == 1 and kin_of(files[0]) else ()
    known = lookup(view, path, qualifier[0])
    if isinstance(known, Library):
        return ()
    if len(qualifier) == 1 and (isinstance(known, Module) or (known and _is_type(known))):
        return (known,)
    found = _holders_named(view, qualifier)
    # Instructions call an inner module of a crate by its last name, as in `output::print()`.
    if not found and len(qualifier) == 1 and is_agent_instructions(path):
        found = tuple(e for e in _modules(view, [], qualifier[0]) if kin_of(e.path) == "rust")
    if not found and len(qualifier) == 1:
        known_to_it = _imported_from if kin_of(path) else _own_package
        found = tuple(known_to_it(view, path, qualifier[0]))[:1]
    if not found and len(qualifier) > 1:
        found = tuple(_exported(view, path, qualifier))
    is_a_test = not {"test", "tests"}.isdisjoint(words(qualifier[-1]))
    found = tuple(each for each in found if is_a_test or sees(path, each.path))
    nearest = sorted(found, key=lambda e: -shared_depth(path, e.path))
    return tuple(nearest) if len(found) <= _MAX_HOLDERS else ()


def _own_package(view: View, page: str, name: str) -> Iterator[Module]:
    """A page calls the project's Python package by its name, with no import."""
    module = module_named(view, name)
    if module and module.path.endswith("/__init__.py") and is_project_name(view, page, name):
        yield module


def _exported(view: View, path: str, qualifier: tuple[str, ...]) -> Iterator[Holder]:
    """A package offers a type under its own name, wherever that is declared."""
    first, *rest = qualifier
    held: Meaning = next(_own_package(view, path, first), None) if rest[-1][0].isupper() else None
    for name in rest:
        held = member(view, held, name) if isinstance(held, Holder) else None
    if isinstance(held, Symbol) and _is_type(held):
        yield held


def _imported_from(view: View, path: str, name: str) -> Iterator[Module]:
    """A module that the file takes names from, unless its code has a variable of that name."""
    imports = [e for e in imports_of(view, path) if re.split(r"\W", e.module)[-1] == name]
    if imports and (document := view.document(path)):
        lines = (n for n, line in enumerate(document.bare_code, 1) if has_name(line, name))
        if max(lines, default=0) <= max(each.line for each in imports):
            yield from filter(None, (find_module(view, each.module, path) for each in imports))


@per_view
def _holders_named(view: View, qualifier: tuple[str, ...]) -> tuple[Holder, ...]:
    *outer, last = qualifier
    if last.lstrip("_")[:1].isupper():
        types = (each for each in definitions_named(view, last) if _is_type(each))
        return tuple(each for each in types if _lies_in(each.path, outer, each.definition.parent))
    # One lower-case word before a dot is a variable more often than a module.
    return tuple(_modules(view, outer, last)) if outer else ()


def sees(path: str, other: str) -> bool:
    """Whether text in one file would speak of the code in another."""
    if path == other:
        return True
    if is_vendored(other) or (kin_of(path) and kin_of(path) != kin_of(other)):
        return False
    if is_sample(other) and not is_sample(path):
        return False
    if is_sample(other) and is_readme(path):
        return other.startswith(folders_above(path)[0])
    if is_sample(other):
        return posixpath.dirname(path) == posixpath.dirname(other) and bool(kin_of(path))
    return is_test(path) or not is_test(other) or is_agent_instructions(path)


def _fit(view: View, path: str, mention: NameMention, symbol: Symbol) -> Referent | None:
    definition, qualifier = symbol.definition, mention.qualifier
    if qualifier and not mention.is_own:
        # A package at the top has no folder of its name.
        is_package = "/" not in symbol.path and not definition.parent
        is_package = is_package and f"package {qualifier[-1]}\n" in (view.text(symbol.path) or "")
        if is_package or _lies_in(symbol.path, list(qualifier), definition.parent):
            return Referent(symbol, "qualified") if not definition.local else None
        # Before a class's name, several lower-case parts are its package.
        is_constructor = definition.parent.rpartition(".")[2] == definition.name
        is_path = len(qualifier) > 1 and (symbol.path != path or is_constructor)
        is_variable = qualifier[-1][0].islower() and not is_path
        # A module is often imported under the last words of its path.
        said = words(qualifier[-1])
        is_alias = len(said) > 1 and words(posixpath.splitext(symbol.path)[0])[-len(said) :] == said
        if not is_variable or not (definition.parent or is_alias):
            return None
    if symbol.path == path:
        return Referent(symbol, "same file")
    if definition.local or (definition.parent and definition.kind == "variable"):
        return None
    if lookup(view, path, definition.name) == symbol:
        return Referent(symbol, "imported")
    is_data = definition.kind in ("field", "module") and not definition.name.isupper()
    is_far = posixpath.dirname(symbol.path) != posixpath.dirname(path)
    is_a_test = definition.kind == "function" and len(words(definition.name)) >= WORDS_OF_A_TEST
    if (
        is_test(symbol.path)
        and not (is_a_test or is_named_as_a_test(definition.name))
        and (not sees(path, symbol.path) or (is_far and mention.form == "bare"))
    ):
        return None  # Tests have stand-ins that are named after other projects' classes.
    is_loose = (
        mention.form == "bare" and "_" not in mention.name and len(words(mention.name)) < 3
    ) or (definition.kind == "module" and mention.form != "link")
    is_loose = is_loose and not (kin_of(path) and stands_in(view, path, mention.name))
    if is_data and is_far and (mention.form == "call" or (is_loose and not qualifier)):
        return None  # Far away, these have many namesakes.
    is_marked = mention.form in ("link", "call") or definition.kind in ("class", "type")
    return Referent(symbol, "by name") if is_marked or is_distinctive(mention.name) else None


def _is_type(symbol: Symbol) -> bool:
    return symbol.definition.kind in ("class", "type", "module")


def _lies_in(path: str, qualifier: list[str], parent: str) -> bool:
    stem = posixpath.splitext(path)[0].replace("-", "_")
    parts = {*re.split(r"[/.]", stem), *parent.split("."), *_RELATIVE}
    return parts.issuperset(qualifier)


def _modules(view: View, outer: list[str], last: str) -> Iterator[Module]:
    for ending in (".py", ".rs"):
        files = view.files_ending(f"{last}{ending}")
        files += [f for index in _INDEX_FILES for f in view.files_ending(f"{last}/{index}{ending}")]
        yield from (Module((file,)) for file in files if _lies_in(file, outer, ""))
