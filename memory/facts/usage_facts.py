"""Facts about single files: this one uses this library, from when to when."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...core.fact import Fact
from ...extractor.package_names import import_names
from ..timeline.migrations import Move
from ..timeline.periods import Period, Timeline
from .entry import FactEntry, Role, code_fact

_GROUPS = {"dev": " for development", "optional": " as an option", "minimum": " at its oldest"}


def usage_entries(timeline: Timeline, moves: Sequence[Move]) -> Iterator[FactEntry]:
    replaced = {period for move in moves for period in move.moved}
    taken_over = set()
    for move in moves:
        for old, new in moved_files(move):
            yield transition(move, old)
            if old.end and old.end.position == new.start.position:
                taken_over.add(new)
    for period, number in _numbered(timeline.of("imports")):
        if period in taken_over:
            continue
        text = f"{period.path} {'used' if period.end else 'uses'} {period.name}"
        text += f" through {period.through}" if period.through else ""
        text += f"; {period.replaced_by} took its place" if period in replaced else ""
        text += " until the file was deleted" if period.went_with_file else ""
        is_standard = timeline.libraries.origin(period.name, period.path) == "standard"
        role: Role = "standard use" if is_standard else "use"
        fact = period_fact(period, f"{text}.", number)
        yield FactEntry(fact, role, (period.name,), (period.path,), explains=period in replaced)


def dependency_entries(timeline: Timeline) -> Iterator[FactEntry]:
    periods = timeline.of("requires")
    required = {name for p in periods if not p.end for name in import_names(p.path, p.name)}
    for period, number in _numbered(periods):
        verb = "required" if period.end else "requires"
        text = f"{period.path} {verb} {period.name}{_GROUPS.get(period.detail, '')}."
        names = import_names(period.path, period.name)
        yield FactEntry(
            period_fact(period, text, number),
            "dependency",
            tuple(sorted({period.name, *names})),
            (period.path,),
            explains=not number and required.isdisjoint(names),
        )


def moved_files(move: Move) -> list[tuple[Period, Period]]:
    """The old and the new period of each file that moved and has stayed, oldest first."""
    adopters = {period.path: period for period in move.adopters}
    behind = {period.path for period in move.remaining}
    pairs = {
        old.path: (old, new)
        for old in move.moved
        if old.path not in behind and (new := adopters.get(old.path))
        if old.end and new.start.position <= old.end.position
    }
    return sorted(pairs.values(), key=lambda pair: (pair[0].last_change.position, pair[0].path))


def transition(move: Move, old: Period) -> FactEntry:
    text = f"{old.path} uses {move.label}; it used {move.old} before."
    key = (old.path, "moved", move.old, move.new)
    fact = code_fact(key, text, old.path, old.last_change.citation, old.path)
    return FactEntry(fact, "transition", (move.new, move.old), (old.path,))


def period_fact(period: Period, text: str, number: int = 0) -> Fact:
    """`number` counts the later periods of the same file fact, so the latest keeps the plain id."""
    key = (period.path, period.relation, period.name, period.detail, str(number or ""))
    fact = code_fact(key, text, period.path, period.start.citation, period.path)
    return replace(fact, status="ended", valid_to=period.end.citation) if period.end else fact


def _numbered(periods: Sequence[Period]) -> Iterator[tuple[Period, int]]:
    later: Counter[tuple[str, str, str]] = Counter()
    for period in sorted(periods, key=lambda p: (bool(p.end), -p.last_change.position)):
        key = (period.path, period.name, period.detail)
        yield period, later[key]
        later[key] += 1
