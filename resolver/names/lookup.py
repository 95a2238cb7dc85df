"""What a dotted name means in one file: a definition here, a library's, or cannot tell."""

import posixpath
import re
from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple

from ...core.change import Thing
from ...extractor.file_roles import is_product, is_test
from ...extractor.language import Language, language_of
from ...extractor.syntax.outline import Import
from ..project.workspace import own_packages
from ..view import View, folders_above, per_view
from .symbols import Symbol, code_candidates, defined_in, files_defining, imports_of, kin_of

SELF = ("self", "this", "cls", "Self", "$this")
_MAX_HOPS = 8
_MAX_BASES = 6
_BASE = re.compile(r"[A-Za-z_][\w$]*(?:(?:\.|::|\\)[A-Za-z_][\w$]*)*")
_TYPE_ARGUMENTS = re.compile(r"\[[^\[\]]*\]|<[^<>]*>|\b\w++ ?= ?[\w.]+")
# Keywords, and bases that only mark a type and lend it no members.
_NOT_BASES = frozenset(
    "extends implements public private protected virtual object Generic ABC abc.ABC Protocol Send"
    " Sync Sized Serializable".split()
)


class Library(NamedTuple):
    """Something from outside the repository, and the import that brought it in."""

    name: str
    module: str
    path: str
    line: int


class Module(NamedTuple):
    files: tuple[str, ...]

    @property
    def path(self) -> str:
        return self.files[0]

    @property
    def thing(self) -> Thing:
        """A package of several files is named for their folder."""
        folder = folders_above(self.path)[0] or "./"
        return Thing("file", folder if self.files[1:] else self.path, self.path)


Holder = Symbol | Module
Meaning = Holder | Library | None


def follow(
    view: View, path: str, parts: tuple[str, ...], inside: str = ""
) -> tuple[Meaning, tuple[str, ...]]:
    """The last meaning along a dotted name, and the parts after it that were not found.

    `inside` is the qualified name around the use.
    """
    first, *rest = parts
    meaning: Meaning = _class_around(view, path, inside) if first in SELF else None
    meaning = meaning or _in_scope(view, path, first, inside) or lookup(view, path, first)
    while rest and isinstance(meaning, Holder):
        if not (inner := member(view, meaning, rest[0])):
            break
        meaning, rest = inner, rest[1:]
    return meaning, tuple(rest)


@per_view
def lookup(view: View, path: str, name: str, hops: int = _MAX_HOPS) -> Meaning:
    """A name at the top level of a file, through imports and re-exports."""
    for meaning in _bound_in(view, path, name, hops):
        return meaning
    for module, left in _taken_whole(view, path, hops):
        if len(module.files) == 1:
            found = next(_bound_in(view, module.path, name, left), None)
        else:
            found = _in_module(view, module, name, left)
        if found:
            return found
    return None


def _bound_in(view: View, path: str, name: str, hops: int) -> Iterator[Meaning]:
    """What the file itself binds the name to, in the order that counts."""
    language = language_of(path)
    if (
        view.later
        and language
        and not language.shares_folder
        and name not in (view.text(path) or name)
    ):
        return  # That spares parsing an old file.
    document = view.outline(path, f"imports:{path}")
    if not document or not hops:
        yield None
        return
    for symbol in defined_in(view, path, name):
        definition = symbol.definition
        is_import = any(each.line == definition.line for each in document.imports)
        if not definition.parent and not definition.local and not is_import:
            yield symbol
    for each in document.imports:
        if each.alias == name:
            yield _imported(view, path, each, hops - 1)
    if document.language.shares_folder:
        for other in files_defining(view, name, path, partial(_may_share, view, path, name)):
            yield _at_top(view, [other], name)


@per_view
def _taken_whole(view: View, path: str, hops: int) -> tuple[tuple[Module, int], ...]:
    """The modules whose every name a file gets, each once, with the hops that are left there."""
    modules: dict[Module, int] = {}
    for each in imports_of(view, path) if hops else ():
        if each.alias == "*" and (module := find_module(view, each.module, path)):
            is_file = len(module.files) == 1
            inner = _taken_whole(view, module.path, hops // 2) if is_file and hops > 1 else ()
            for other, left in ((module, hops // 2), *inner):
                modules[other] = max(left, modules.get(other, 0))
    return tuple(modules.items())


def _imported(view: View, path: str, statement: Import, hops: int) -> Meaning:
    """What one import binds."""
    module = find_module(view, statement.module, path)
    if module and not statement.name:
        return module
    if module and (found := _in_module(view, module, statement.name, hops)):
        return found
    if statement.name:
        for separator in (".", "::"):
            joined = f"{statement.module.removesuffix(separator)}{separator}{statement.name}"
            if (inner := find_module(view, joined, path)) and inner != module:
                return inner
    library = "" if module else library_of(view, statement.module, path)
    return Library(library, statement.module, path, statement.line) if library else None


@per_view
def library_of(view: View, module: str, importer: str) -> str:
    """The outside library that a module belongs to, or "" if it is, or may be, our own."""
    language = language_of(importer)
    library = language.library(module) if language else ""
    if not library or find_module(view, module, importer) or find_module(view, library, importer):
        return ""
    ours = own_packages(view, kin_of(importer))
    may_be_a_folder = library[0] == "@" or ("baseUrl" in ours and module.startswith(f"{library}/"))
    return "" if library in ours or (may_be_a_folder and _is_a_folder(view, library)) else library


@per_view
def _is_a_folder(view: View, package: str) -> bool:
    """There is one of its name, and no manifest requires it."""
    if not any(view.files_under(package.lstrip("@").partition("/")[0])):
        return False
    manifests = (e for e in view.candidates_with(package) if f"/{e}".endswith("/package.json"))
    return not any(f'"{package}"' in (view.text(each) or "") for each in manifests)


@per_view
def find_module(view: View, module: str, importer: str) -> Module | None:
    language = language_of(importer)
    for place in language.module_files(module, importer) if language and module else ():
        if place.endswith("/"):
            files = [
                file
                for file in view.files_under(place)
                if f"/{posixpath.dirname(file)}/".endswith(place)
                and kin_of(file) == kin_of(importer)
            ]
        else:
            files = [f for f in view.files_ending(place) if _is_rooted(view, f, place)]
            files = sorted(files, key=lambda file: -shared_depth(file, importer))[:1]
        if files:
            return Module(tuple(files))
    return _in_own_package(view, module, importer, language) if language else None


def module_named(view: View, dotted: str) -> Module | None:
    """One of the project's Python modules, from wherever it is imported."""
    return find_module(view, dotted, "module.py")


def _in_own_package(view: View, module: str, importer: str, language: Language) -> Module | None:
    if language.name == "go":
        return go_package(view, module)
    first = re.split(r"\W", module)[0]
    if language.top_module in ("", first) or not kin_of(importer):
        return None
    if (folder := own_packages(view, kin_of(importer)).get(first)) is None:
        return None
    inside = language.top_module + module.removeprefix(first)
    return find_module(view, inside, f"{folder}src/lib{language.files[0]}")


@per_view
def go_folder(view: View, package: str) -> str | None:
    """Where a package of one of the repository's Go modules would be. The top is ""."""
    found = {}
    for path in view.files_ending("go.mod"):
        declared = re.search(r"(?m)^module (\S+)", view.text(path) or "")
        if declared and f"{package}/".startswith(f"{declared[1]}/"):
            found[declared[1]] = folders_above(path)[0] + package[len(declared[1]) + 1 :]
    return found[max(found, key=len)].rstrip("/") if found else None


def go_package(view: View, package: str) -> Module | None:
    if "." not in package or (folder := go_folder(view, package)) is None:
        return None
    paths = (posixpath.join(folder, each) for each in view.listing(f"{folder}/".lstrip("/")))
    files = tuple(each for each in paths if each.endswith(".go") and not is_test(each))
    return Module(files) if files else None


def is_go_package(view: View, name: str) -> bool:
    """Whether we have one of this name, and the code imports no other that is so called."""
    files = (e for e in view.files_under(name) if e.endswith(".go") and is_product(e))
    if not any(f"/{each}".rpartition("/")[0].endswith(f"/{name}") for each in files):
        return False
    paths = (each for each in code_candidates(view, name) if each.endswith(".go"))
    modules = (each for path in paths for each in view.imported(path))
    return not any(f"/{e}".endswith(f"/{name}") and go_folder(view, e) is None for e in modules)


def member(view: View, holder: Holder, name: str, hops: int = _MAX_HOPS) -> Meaning:
    """A module's name, or a type's member, be it inherited."""
    if isinstance(holder, Module):
        return _in_module(view, holder, name, hops) or _submodule(view, holder, name)
    # Some languages declare a type's methods in other files than the type.
    is_spread = (language := language_of(holder.path)) and language.shares_folder
    for path in files_defining(view, name, beside=holder.path) if is_spread else [holder.path]:
        for symbol in defined_in(view, path, name):
            if symbol.definition.parent == holder.definition.qualified:
                return symbol
    for base in bases_of(view, holder) if hops else ():
        if isinstance(base, Symbol) and (found := member(view, base, name, hops - 1)):
            return found
    return None


@per_view
def bases_of(view: View, holder: Symbol) -> tuple[Meaning, ...]:
    """None stands for a base that cannot be followed."""
    document = view.outline(holder.path, f"name:{holder.definition.name}")
    declarations = document.named(holder.definition.name) if document else []
    text = " ".join(each.bases for each in declarations if each.parent == holder.definition.parent)
    while _TYPE_ARGUMENTS.search(text):
        text = _TYPE_ARGUMENTS.sub(" ", text)
    bases: list[Meaning] = []
    for name in _BASE.findall(text):
        parts = tuple(re.split(r"\.|::|\\", name))
        if name not in _NOT_BASES:
            # Members are not followed here, so a cycle of bases cannot recurse.
            base = lookup(view, holder.path, parts[0])
            for part in parts[1:]:
                base = member(view, base, part) if isinstance(base, Module) else base
            bases.append(None if base == holder else base)
    return tuple(bases)


def class_named(view: View, path: str, name: str) -> Symbol | None:
    found = lookup(view, path, name)
    return found if isinstance(found, Symbol) and found.definition.kind == "class" else None


def lineage(view: View, symbol: Symbol, depth: int = _MAX_BASES) -> set[Symbol]:
    """The class itself, and those of its ancestors that the repository defines."""
    bases = [base for base in bases_of(view, symbol) if isinstance(base, Symbol)] if depth else []
    return {symbol}.union(*(lineage(view, base, depth - 1) for base in bases))


def _may_share(view: View, path: str, name: str, other: str) -> bool:
    """Most names in a function are its own variables, and no neighbour is parsed for those."""
    is_seen = other != path and (is_test(path) or not is_test(other))
    return is_seen and view.may_have_at_top(other, name)


def _at_top(view: View, paths: Iterable[str], name: str) -> Symbol | None:
    found = (symbol for path in paths for symbol in defined_in(view, path, name))
    return next((symbol for symbol in found if not symbol.definition.parent), None)


def _in_module(view: View, module: Module, name: str, hops: int) -> Meaning:
    if len(module.files) == 1:
        return lookup(view, module.path, name, hops)
    return _at_top(view, files_defining(view, name, where=module.files.__contains__), name)


def _submodule(view: View, module: Module, name: str) -> Module | None:
    folder, file = posixpath.split(module.path)
    stem, ending = posixpath.splitext(file)
    if stem not in ("__init__", "mod", "lib", "index"):
        folder = posixpath.join(folder, stem)
    for inner in (f"{name}{ending}", f"{name}/{file}", f"{name}/mod{ending}"):
        if view.exists(path := posixpath.join(folder, inner)):
            return Module((path,))
    return None


def _in_scope(view: View, path: str, name: str, inside: str) -> Symbol | None:
    named = defined_in(view, path, name) if inside else []
    found = [e for e in named if f"{inside}.".startswith(f"{e.definition.parent}.")]
    # A method does not hide a top-level name, since most languages reach it only through self.
    if found and not found[-1].definition.local and lookup(view, path, name):
        return None
    return found[-1] if found else None


def _class_around(view: View, path: str, inside: str) -> Symbol | None:
    around = (e for name in reversed(inside.split(".")) for e in defined_in(view, path, name))
    return next((each for each in around if each.definition.kind in ("class", "type")), None)


def _is_rooted(view: View, file: str, place: str) -> bool:
    """A module's path cannot start in the middle of a package: `json` is not `app/json.py`."""
    root = file.removesuffix(place.lstrip("/"))
    return not root or not view.exists(f"{root}__init__{posixpath.splitext(file)[1]}")


def shared_depth(left: str, right: str) -> int:
    return len(posixpath.commonprefix([left.split("/"), right.split("/")]))
