"""The libraries and names that a change took out of some code's reach, or put into it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ...extractor.document import Document
from ...extractor.syntax.outline import Span
from ..names.lookup import Library, Module, follow, library_of
from ..names.reach import MAX_DEPTH, reach
from ..names.symbols import Symbol, kin_of
from .comparison import Comparison
from .listing import change_of

_MAX_WALKS = 40
_TOO_COMMON = frozenset("com org net github golang gopkg java javax std node src lib".split())


class DependencyChange(NamedTuple):
    """In lower case. `own` has the project's own classes, functions and modules.

    `homes` are the files that define those of them that lost or gained a use.
    """

    libraries: set[str]
    own: set[str]
    homes: frozenset[str] = frozenset()


class _Use(NamedTuple):
    path: str
    parts: tuple[str, ...]
    inside: str


def lost(change: Comparison) -> DependencyChange | None:
    """None if the change is too large to be worth following."""
    return _dependency_change(change)


def gained(change: Comparison) -> DependencyChange | None:
    return _dependency_change(Comparison(change.head, change.base, change.edited))


def _dependency_change(change: Comparison) -> DependencyChange | None:
    """What the base gets to through the uses and imports that the head lacks."""
    view, other, paths = change.base, change.head, change.edited
    changed = DependencyChange(set(), set())
    symbols: set[Symbol] = set()
    for path in paths:
        document = view.document(path) if kin_of(path) else None
        if not document:
            continue
        counterpart = other.document(path)
        modules = {each.module for each in counterpart.imports} if counterpart else set()
        for module in {each.module for each in document.imports} - modules:
            names = changed.libraries if library_of(view, module, path) else changed.own
            names.update(_words(module))
        for use in _uses_only_in(document, counterpart) if counterpart else ():
            meaning, _ = follow(view, path, use.parts, use.inside)
            if isinstance(meaning, Library):
                changed.libraries.update(_words(" ".join((meaning.module, *use.parts))))
            elif isinstance(meaning, Symbol):
                if not _was_renamed(change, meaning):
                    symbols.add(meaning)
            elif isinstance(meaning, Module) or len(use.parts) > 1:
                changed.own.update(_words(use.parts[0]))
    if len(symbols) > _MAX_WALKS:
        return None
    for symbol in symbols:
        reached = reach(view, symbol.path, symbol.definition.span, MAX_DEPTH - 1)
        changed.libraries.update(_words(" ".join(reached.modules)))
        near = (each for each, step in reached.symbols.items() if not step.depth)
        for each in (symbol, *near):
            places = re.split(r"[/.]", each.path)[-3:-1] if each.path != symbol.path else []
            changed.own.update(_words(" ".join((each.definition.name, *places))))
        changed.own.update(_words(" ".join(re.split(r"[/.]", symbol.path)[-3:-1])))
    return changed._replace(homes=frozenset(symbol.path for symbol in symbols))


def _uses_only_in(document: Document, counterpart: Document) -> Iterator[_Use]:
    """The names that a definition uses and its twin does not, and those imported from elsewhere.

    Code outside any definition matters only to the comments beside it, which are read anyway.
    """
    ours, theirs = ({each[:3] for each in side.imports} for side in (document, counterpart))
    rebound = {alias for _, _, alias in ours - theirs} & {alias for _, _, alias in theirs}
    yield from (_Use(document.path, (alias,), "") for alias in rebound)
    twins = _spans_by_name(counterpart)
    for name, spans in _spans_by_name(document).items():
        gone = _uses(document, spans, counterpart, twins[name]) if name in twins else ()
        yield from (_Use(document.path, parts, name) for parts in gone)


def _spans_by_name(document: Document) -> dict[str, list[Span]]:
    """A class has only its opening lines, since its members answer for themselves."""
    spans: dict[str, list[Span]] = {}
    for each in document.definitions:
        if not each.local:
            last = each.line if each.kind in ("class", "module") else each.last
            spans.setdefault(each.qualified, []).append(Span(each.first, last))
    return spans


def _uses(
    document: Document, spans: list[Span], counterpart: Document, twins: list[Span]
) -> set[tuple[str, ...]]:
    sides = ((document, spans), (counterpart, twins))
    before, after = ([side.lines[a - 1 : b] for a, b in each] for side, each in sides)
    if before == after:
        return set()
    had, kept = ({parts for s in each for parts, _ in side.uses(s)} for side, each in sides)
    return had - kept


def _was_renamed(change: Comparison, symbol: Symbol) -> bool:
    """And uses all that it did."""
    found = change_of(change, symbol.thing)
    new = found.new if found and found.verb == "renamed" else None
    before, after = (
        change.base.document(symbol.path),
        change.head.document(new.path) if new else None,
    )
    if not new or not before or not after:
        return False
    spans = [each.span for each in after.named(new.name)]
    return _uses(before, [symbol.definition.span], after, spans) <= {(symbol.definition.name,)}


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w\w+", text.lower(), re.ASCII)) - _TOO_COMMON
