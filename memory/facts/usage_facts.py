"""Facts about single files: this one uses this library, from when to when."""

from collections import Counter
from collections.abc import Iterator, Sequence

from ...core.fact import Fact, Place, fact_id
from ...extractor.package_names import import_names
from ..timeline.migrations import Move
from ..timeline.periods import Tenure, Timeline
from .entry import FactEntry, Role

_GROUPS = {"dev": " for development", "optional": " as an option", "minimum": " at its oldest"}


def usage_entries(timeline: Timeline, moves: Sequence[Move]) -> Iterator[FactEntry]:
    replaced = {tenure for move in moves for tenure in move.moved}
    taken_over = set()
    for move in moves:
        for old, new in handovers(move):
            yield transition(move, old)
            if old.end and old.end.position == new.start.position:
                taken_over.add(new)
    for tenure, number in _numbered(timeline.of("imports")):
        if tenure in taken_over:
            continue
        text = f"{tenure.path} {'used' if tenure.end else 'uses'} {tenure.name}"
        text += f" through {tenure.through}" if tenure.through else ""
        text += f"; {tenure.successor} took its place" if tenure in replaced else ""
        text += " until the file was deleted" if tenure.went_with_file else ""
        is_standard = timeline.libraries.origin(tenure.name, tenure.path) == "standard"
        role: Role = "standard use" if is_standard else "use"
        fact = tenure_fact(tenure, f"{text}.", number)
        yield FactEntry(fact, role, (tenure.name,), (tenure.path,), explains=tenure in replaced)


def dependency_entries(timeline: Timeline) -> Iterator[FactEntry]:
    tenures = timeline.of("requires")
    required = {name for t in tenures if not t.end for name in import_names(t.path, t.name)}
    for tenure, number in _numbered(tenures):
        verb = "required" if tenure.end else "requires"
        text = f"{tenure.path} {verb} {tenure.name}{_GROUPS.get(tenure.detail, '')}."
        names = import_names(tenure.path, tenure.name)
        yield FactEntry(
            tenure_fact(tenure, text, number),
            "dependency",
            tuple(sorted({tenure.name, *names})),
            (tenure.path,),
            explains=not number and required.isdisjoint(names),
        )


def handovers(move: Move) -> list[tuple[Tenure, Tenure]]:
    """The old and the new tenure of each file that moved and has stayed, oldest first."""
    adopters = {tenure.path: tenure for tenure in move.adopters}
    behind = {tenure.path for tenure in move.remaining}
    pairs = {
        old.path: (old, new)
        for old in move.moved
        if old.path not in behind and (new := adopters.get(old.path))
        if old.end and new.start.position <= old.end.position
    }
    return sorted(pairs.values(), key=lambda pair: (pair[0].last_change.position, pair[0].path))


def transition(move: Move, old: Tenure) -> FactEntry:
    fact = Fact(
        fact_id("code", old.path, "moved", move.old, move.new),
        "code",
        f"{old.path} uses {move.label}; it used {move.old} before.",
        old.path,
        "verified",
        valid_from=old.last_change.citation,
        check=(Place(old.path),),
    )
    return FactEntry(fact, "transition", (move.new, move.old), (old.path,))


def tenure_fact(tenure: Tenure, text: str, number: int = 0) -> Fact:
    """`number` counts the later tenures of the same file fact, so the latest keeps the plain id."""
    claim = (tenure.relation, tenure.name, tenure.detail, str(number or ""))
    return Fact(
        fact_id("code", tenure.path, *claim),
        "code",
        text,
        tenure.path,
        "ended" if tenure.end else "verified",
        valid_from=tenure.start.citation,
        valid_to=tenure.end.citation if tenure.end else None,
        check=(Place(tenure.path),),
    )


def _numbered(tenures: Sequence[Tenure]) -> Iterator[tuple[Tenure, int]]:
    later: Counter[tuple[str, str, str]] = Counter()
    for tenure in sorted(tenures, key=lambda t: (bool(t.end), -t.last_change.position)):
        key = (tenure.path, tenure.name, tenure.detail)
        yield tenure, later[key]
        later[key] += 1
