"""Whether a type or a module may have a member that its declaration does not show."""

import posixpath
import re

from ...core.change import Thing
from ...core.text import lines_with, tokens, words
from ...extractor.language import language_of
from ...extractor.syntax.expression import has_name
from ...extractor.syntax.outline import Span
from ..project.places import is_ignored
from ..resolve import Missing, Open, doubting
from ..view import View, folders_above, per_view
from .lookup import Holder, Library, Module, bases_of, library_of, lookup, member
from .presence import dependencies, importing
from .symbols import (
    Symbol,
    defined_in,
    definitions_named,
    files_defining,
    files_using,
    imports_of,
    is_in_code,
    is_used,
    kin_of,
    stands_in,
)
from .usage import is_own_module

_DYNAMIC = ("__getattr__", "__getattribute__", "method_missing", "__call", "setattr", "globals")
# With one of these in its file, a type gets members that no line declares.
_EXTENDED = ("{}.prototype", "setattr({},", "assign({},", "{}.class_eval", "import lombok")
# With one of these before its name, the compiler writes members for a type.
_GENERATING = frozenset(("data", "enum", "record", "partial"))
# A build makes code of the same name from these.
_SCHEMAS = (".proto", ".fbs", ".thrift", ".g4", ".y", ".pest", ".peg", ".h.in")
# A piece of a name beside a macro's or a template's blank.
_PASTED = r"\b(?:(\w{3,}+)(?: ?##|[$#]\{)|(\w{3,}+)(?<=_)\{)|(?:## ?|\})(\w{3,})"
_ANNOTATED = r"(?m)^\s*[@\[](\w++)(?! *[|+]*=)(?=(.*\n?.*))"
_OF_THE_BASE = r"\b(?:super|base|parent)(?:\([^()]*\))?(?:\.|::)$"
_MAX_DEPTH = 6
_UNSURE = Missing(doubts=doubting(partial=True))


def may_have(view: View, holder: Holder, name: str) -> bool:
    """False only if the holder surely lacks the name, be it inherited or made at run time."""
    return bool(why_open(view, holder, name))


def why_open(view: View, holder: Holder, name: str, depth: int = _MAX_DEPTH) -> str:
    """Why it may have the name, or "" if it surely does not."""
    if member(view, holder, name):
        return "it is declared"
    if isinstance(holder, Module):
        return next(filter(None, (_why_file_is_open(view, f, name) for f in holder.files)), "")
    document, definition = view.document(holder.path), holder.definition
    if not document or not depth:
        return f"`{definition.name}` cannot be followed to its end"
    is_namespace = document.code[definition.line - 1].lstrip().startswith("module ")
    if is_namespace and name[0].isupper() and document.language.has_global_constants:
        return f"any library may add to the namespace `{definition.name}`"
    code = document.code_in(document.whole if document.outline.has_errors else definition.span)
    if found := next((each for each in (name, *_DYNAMIC) if has_name(code, each)), None):
        return f"the code of `{definition.name}` has `{found}`"
    if any(each.format(definition.name) in document.text for each in _EXTENDED):
        return f"its file adds members to `{definition.name}` in bulk"
    derived = words(document.code_in(Span(definition.first, definition.line - 1)))
    traits = [word for each in document.named(definition.name) for word in words(each.bases)]
    lending, given = document.language.lending_traits, document.language.given_members
    is_alias = definition.kind == "type" and ("{" not in code or " & " in code)
    # What a trait lends is a method, and never an enumeration's variant.
    may_be_lent = not (definition.bases or (name[0].isupper() and len(words(name)) > 1))
    is_lent = is_alias or (may_be_lent and not lending.isdisjoint(derived + traits))
    if name in given or name in derived or is_lent or not document.language.grammar:
        return f"a compiler or a generator may give it to `{definition.name}`"
    if any(_extends(view, each, definition.name) for each in definitions_named(view, name)):
        return f"another file adds it to `{definition.name}`"
    if name.isupper() and definition.bases.rstrip(")").endswith(("Enum", "Flag")):
        return ""  # An enumeration with members cannot be extended.
    for base in bases_of(view, holder):
        if isinstance(base, Symbol):
            if reason := why_open(view, base, name, depth - 1):
                return reason
        # What a trait from outside lends a type is called somewhere, if anyone speaks of it.
        elif definition.bases or is_used(view, name):
            return f"`{definition.name}` has a base from outside"
    return ""


def _extends(view: View, symbol: Symbol, owner: str) -> bool:
    """As a method in another block does, or an extension function."""
    definition = symbol.definition
    line = view.evidence(symbol.path, definition.line, "").excerpt if not definition.local else ""
    marks = (f"{owner}.{definition.name}(", f"(this {owner} ")
    return definition.parent.endswith(owner) or any(each in line for each in marks)


def supplied_otherwise(view: View, then: View, old: Thing) -> Open | Missing | None:
    """Open if the scope that declared a thing in `then` most likely gets it from elsewhere now.

    If it only may, the thing is missing with a doubt.
    """
    owner = old.owner.rpartition(".")[2]
    was_there, is_there = (defined_in(each, old.path, owner) for each in (then, view))
    is_gone = owner[:1].isupper() and was_there and not is_there
    if is_gone and any(
        isinstance(lookup(view, e, owner), Library) for e in files_using(view, owner)
    ):
        return Open(f"the code now gets `{owner}` from outside")
    if source := _new_source(view, then, old):
        return source
    # The module may have moved since.
    homes = [old.path] if view.exists(old.path) else view.files_ending(posixpath.basename(old.path))
    for home in (each for each in homes if not owner and stands_in(view, each, "__getattr__")):
        is_served = stands_in(view, home, old.name, strings=True)
        if is_served or home == old.path:
            return Open(f"{home} serves names through `__getattr__`") if is_served else _UNSURE
    if not view.exists(old.path):
        # A copy of a protocol's or a system's constants may go, and their names stay in use.
        is_numbered = old.name.isupper() and old.value[:1].isdigit()
        folder = folders_above(old.path)[0]
        fronts = [folder + e for e in view.listing(folder) if e.startswith(("index.", "__init__."))]
        taken = _takes_a_library(view, then, fronts) or _taken_over(view, then, old)
        return taken or _built(view, then, old.path) or (_UNSURE if is_numbered else None)
    held = re.sub(r"^[gs]et([A-Z])", lambda each: each[1].lower(), old.name)
    if old.path.endswith(".kt") and held != old.name and defined_in(view, old.path, held):
        return Open(f"Java sees the property `{held}` so")
    if macro := _macro_with(view, old):
        return Open(f"the macro `{macro}` may write it")
    if _pieces(view, old) - _pieces(then, old):
        return Open(f"{old.path} now pastes such names together")
    if owner:
        return _inherited(view, then, old, owner)
    return _takes_a_library(view, then, [old.path])


def _pieces(view: View, old: Thing) -> set[str]:
    """The starts and ends of its name that its file joins to something else."""
    pieces = _pasted(view, old.path)
    return {each for each in pieces if old.name.startswith(each) or old.name.endswith(each)}


@per_view
def _pasted(view: View, path: str) -> set[str]:
    return set(map("".join, re.findall(_PASTED, view.text(path) or "")))


def _built(view: View, then: View, path: str) -> Open | Missing | None:
    """The file went, and is ignored, a schema of its name came or the code still includes it."""
    name = posixpath.basename(path)
    stem = name.partition(".")[0]
    schemas = (e + end for e in {stem, _without_last_word(stem)} for end in _SCHEMAS)
    is_made = any(view.files_ending(e) and not then.files_ending(e) for e in schemas)
    if name.endswith((".h", ".hpp")) and not view.files_ending(name):
        is_made |= any(
            e.module == name for p in files_using(view, stem) for e in imports_of(view, p)
        )
    is_made = is_made or (is_ignored(view, path) and not is_ignored(then, path))
    return Open(f"a build may write {name} now") if is_made else None


def _without_last_word(name: str) -> str:
    return re.sub(r"[A-Z][a-z]+$", "", name)


def _takes_a_library(view: View, then: View, paths: list[str]) -> Open | Missing | None:
    """One of the files has come to take every name of a library, or to wrap one of its name."""
    for path in filter(language_of, paths):
        before = {each.module for each in imports_of(then, path)}
        stem = words(posixpath.basename(path).partition(".")[0])
        for each in (e for e in imports_of(view, path) if e.module not in before):
            is_whole = each.alias == "*" and (language := language_of(path)) and language.is_dynamic
            is_namesake = words(each.module)[-len(stem) :] == stem
            if (is_whole or is_namesake) and library_of(view, each.module, path):
                return Open(f"{path} now takes names from {each.module}") if is_whole else _UNSURE
    return None


def _new_source(view: View, then: View, old: Thing) -> Open | Missing | None:
    """A type that has gained a base, a derive or an annotation may get the thing from that."""
    # A derive also makes helpers, which it names for the type.
    owner = old.owner.rpartition(".")[2] or _without_last_word(old.name)
    if owner == old.name or not (before := _sources(then, old, owner)):
        return None
    gained = _sources(view, old, owner) - before
    # What a base of our own has is known.
    bases = {each: lookup(view, old.path, each) for each in gained}
    gained -= {
        e for e, b in bases.items() if isinstance(b, Symbol) and not may_have(view, b, old.name)
    }
    is_named = any(words(each)[-1:] == words(old.name)[-1:] for each in gained)
    if not is_named and not (gained and old.owner):
        return None
    reason = f"`{owner}` is now made with `{min(gained)}`, which may supply it"
    is_given = (language := language_of(old.path)) and old.name in language.given_members
    is_likely = is_named or is_given or "type" in gained
    return Open(reason) if is_likely or is_used(view, old.name) else _UNSURE


def _sources(view: View, old: Thing, name: str) -> set[str]:
    """The words of what a type is made of, besides its members. It may have left its file."""
    homes = [old.path] if view.exists(old.path) else list(files_defining(view, name))
    found: set[str] = set()
    for document in filter(None, map(view.document, homes)):
        for each in (e for e in document.named(name) if e.kind in ("class", "type", "extension")):
            above = document.code_in(Span(each.first, each.line - 1), strings=False)
            found |= {f"@{token}" for token in tokens(above)} | tokens(each.bases)
            found |= {each.kind, document.language.name}
            found |= _GENERATING & tokens(document.bare_code[each.line - 1].partition(name)[0])
            found |= {e.format(name) for e in _EXTENDED if e.format(name) in document.text}
            # An annotation on one member may make another, which it names for itself or for that.
            for mark, marked in re.findall(_ANNOTATED, document.code_in(each.span)):
                is_twin = f"_{old.name.lower()}" in tokens(marked.lower())
                if is_twin or words(mark)[-1:] == words(old.name)[-1:]:
                    found.add(f"@{mark}")
    return found - {"extension", "extends", "implements"}


def _macro_with(view: View, old: Thing) -> str:
    """One that its file uses, and that has the name in its body."""
    for path in files_using(view, old.name):
        text = view.text(path) or ""
        if ("macro_rules" in text or "#define" in text) and (document := view.document(path)):
            for each in document.definitions:
                is_used_here = each.kind == "macro" and stands_in(view, old.path, each.name)
                if is_used_here and has_name(document.code_in(each.span), old.name):
                    return each.name
    return ""


def _inherited(view: View, then: View, old: Thing, name: str) -> Open | Missing | None:
    """A trait that the type only implements supplies nothing but what stood in its own block."""
    bases = (base for each in defined_in(then, old.path, name) for base in bases_of(then, each))
    if any(isinstance(base, Symbol) and member(then, base, old.name) for base in bases):
        return None  # What it overrode was our own.
    for owner in defined_in(view, old.path, name):
        is_same = owner.definition.qualified == old.owner
        if is_same and not all(isinstance(base, Symbol) for base in bases_of(view, owner)):
            if _overrode(then, old):
                return Open(f"`{name}` has a base from outside, which may have it")
            if owner.definition.bases:
                return _UNSURE
    return None


def _overrode(then: View, old: Thing) -> bool:
    """Whether it was marked as an override, implemented a trait, or called the base's member."""
    if not (document := then.document(old.path)):
        return False
    blocks = document.named(old.owner)
    if any(e.kind == "extension" and e.bases and e.span.holds(old.line) for e in blocks):
        return True
    for _, each in defined_in(then, old.path, old.name):
        header, whole = (document.code_in(Span(each.first, end)) for end in (each.line, each.last))
        calls = (line.partition("\0")[0] for line in lines_with(whole, old.name))
        if "override" in tokens(header.lower()) or any(re.search(_OF_THE_BASE, e) for e in calls):
            return True
    return False


def _taken_over(view: View, then: View, old: Thing) -> Open | Missing | None:
    """A whole folder went, and the project has come to depend on a library of its name."""
    for folder in folders_above(old.path)[:-1]:
        name = posixpath.basename(folder[:-1])
        if any(view.files_under(name)):
            break
        had = {each.name for each in dependencies(then, old.path)}
        libraries = [each.name for each in dependencies(view, old.path) if each.name not in had]
        if name.isidentifier() and not is_own_module(view, name, old.path):
            libraries += [
                e.name for e in importing(view, name) if kin_of(e.path) == kin_of(old.path)
            ]
        for library in libraries:
            if words(library)[-len(words(name)) :] == words(name):
                return Open(f"{folder} went, and {library} may hold its code now")
    return None


def _why_file_is_open(view: View, file: str, name: str) -> str:
    if not (document := view.document(file)):
        return f"{file} cannot be read"
    if dynamic := next((token for token in _DYNAMIC if stands_in(view, file, token)), None):
        return f"{file} has `{dynamic}`"
    if document.language.shares_folder:
        return f"{file} declares it" * (file in files_defining(view, name, beside=file))
    if stands_in(view, file, name, strings=True):
        return f"the code of {file} has `{name}`"
    for module in (each.module for each in document.imports if each.alias == "*"):
        if library_of(view, module, file) or is_in_code(view, name):
            return f"{file} takes every name of {module}"
    return ""
