"""The libraries and names that a change took out of some code's reach, or put into it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..extractor.document import Document
from ..extractor.outline import Definition
from .comparison import Comparison
from .names import Library, Module, follow, library_of
from .reach import MAX_DEPTH, reach
from .renames import Original, successor
from .symbols import Symbol, kin_of
from .view import View

_MAX_WALKS = 40
_TOO_COMMON = frozenset("com org net github golang gopkg java javax std node src lib".split())


class Shift(NamedTuple):
    """In lower case. `own` has the project's own classes, functions and modules."""

    libraries: set[str]
    own: set[str]


class _Use(NamedTuple):
    path: str
    parts: tuple[str, ...]
    inside: str


def lost(change: Comparison) -> Shift | None:
    """None if the change is too large to be worth following."""
    return _shift(change.base, change.head, change.paths)


def gained(change: Comparison) -> Shift | None:
    return _shift(change.head, change.base, change.paths)


def _shift(view: View, other: View, paths: list[str]) -> Shift | None:
    """What `view` gets to through the uses and imports that `other` lacks."""
    shift = Shift(set(), set())
    symbols: set[Symbol] = set()
    for path in paths:
        document = view.document(path) if kin_of(path) else None
        if not document:
            continue
        counterpart = other.document(path)
        modules = {each.module for each in counterpart.imports} if counterpart else set()
        for module in {each.module for each in document.imports} - modules:
            names = shift.libraries if library_of(view, module, path) else shift.own
            names.update(_words(module))
        for use in _uses_only_in(document, counterpart) if counterpart else ():
            meaning, _ = follow(view, path, use.parts, use.inside)
            if isinstance(meaning, Library):
                shift.libraries.update(_words(" ".join((meaning.module, *use.parts))))
            elif isinstance(meaning, Symbol):
                if not _was_renamed(view, other, meaning, paths):
                    symbols.add(meaning)
            elif isinstance(meaning, Module) or len(use.parts) > 1:
                shift.own.update(_words(use.parts[0]))
    if len(symbols) > _MAX_WALKS:
        return None
    for symbol in symbols:
        reached = reach(view, symbol.path, symbol.definition.span, MAX_DEPTH - 1)
        shift.libraries.update(_words(" ".join(reached.modules)))
        near = (each for each, step in reached.symbols.items() if not step.depth)
        for each in (symbol, *near):
            places = re.split(r"[/.]", each.path)[-3:-1] if each.path != symbol.path else []
            shift.own.update(_words(" ".join((each.definition.name, *places))))
        shift.own.update(_words(" ".join(re.split(r"[/.]", symbol.path)[-3:-1])))
    return shift


def _uses_only_in(document: Document, counterpart: Document) -> Iterator[_Use]:
    """The names that a definition uses and its twin does not, and those imported from elsewhere.

    Code outside any definition matters only to the comments beside it, which are read anyway.
    """
    ours, theirs = ({each[:3] for each in side.imports} for side in (document, counterpart))
    rebound = {alias for _, _, alias in ours - theirs} & {alias for _, _, alias in theirs}
    yield from (_Use(document.path, (alias,), "") for alias in rebound)
    same = {each.qualified: each for each in counterpart.definitions}
    for definition in document.definitions:
        twin = same.get(definition.qualified)
        if not twin or definition.local:
            continue
        if definition.kind in ("class", "module"):
            # Its members answer for themselves.
            definition, twin = (each._replace(last=each.line) for each in (definition, twin))
        gone = _uses(document, definition, counterpart, twin)
        yield from (_Use(document.path, parts, definition.qualified) for parts in gone)


def _uses(
    document: Document, definition: Definition, counterpart: Document, twin: Definition
) -> set[tuple[str, ...]]:
    before = document.lines[definition.first - 1 : definition.last]
    if before == counterpart.lines[twin.first - 1 : twin.last]:
        return set()
    kept = {parts for parts, _ in counterpart.uses(twin.span)}
    return {parts for parts, _ in document.uses(definition.span)} - kept


def _was_renamed(view: View, other: View, symbol: Symbol, changed: list[str]) -> bool:
    document = view.document(symbol.path) if symbol.path in changed else None
    heir = successor(other, Original(symbol, document)) if document else None
    after = other.document(symbol.path) if heir else None
    if not document or not heir or not after:
        return False
    gone = _uses(document, symbol.definition, after, heir.definition)
    return gone <= {(symbol.definition.name,)}


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w\w+", text.lower(), re.ASCII)) - _TOO_COMMON
