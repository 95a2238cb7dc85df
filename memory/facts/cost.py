"""What it costs if an agent does not know a fact. The export tells the costliest first."""

from collections import Counter
from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from .entry import FactEntry, Role


class _Cost(NamedTuple):
    """`days` is how long a change stays news, for each unit of its weight. Zero is for ever."""

    mistake: float
    days: int = 0


_COSTS: dict[Role, _Cost] = {
    # Somebody paid for it once already.
    "lesson": _Cost(10),
    # An agent brings its favourite tool along from other projects, for years.
    "tool": _Cost(4, 550),
    # New code on the old library works, so nothing stops it.
    "migration": _Cost(1.8, 365),
    # A variable that nothing reads fails in silence.
    "variable": _Cost(3, 270),
    "folder": _Cost(2.5, 220),
    "correction": _Cost(2),
    # These fail at once, and say why.
    "service": _Cost(2.5, 270),
    "command": _Cost(2, 180),
    "gone": _Cost(1.5, 250),
    "floor": _Cost(5),
    "commands": _Cost(3),
}
_MAX_DAYS = 1600
# Each further fact of one sort counts for less, so that no sort crowds out the others.
_EACH_FURTHER = 0.85


def faded(entries: list[FactEntry], newest: str) -> list[FactEntry]:
    """An old change loses its weight, and a small one sooner.

    Age counts back from the day `newest`, which history gives. So the passing of time alone never
    outdates an export. The steps of one migration are as old as its last.
    """
    days: dict[tuple[object, ...], str] = {}
    for entry in entries:
        day = entry.fact.valid_from.date if entry.fact.valid_from else newest
        days[entry.role, entry.subjects] = max(day, days.get((entry.role, entry.subjects), ""))

    def fade(entry: FactEntry) -> FactEntry:
        if not entry.weight or not (span := min(_COSTS[entry.role].days * entry.weight, _MAX_DAYS)):
            return entry
        age = date.fromisoformat(newest) - date.fromisoformat(days[entry.role, entry.subjects])
        share = max(age.days, 0) / span
        return entry._replace(weight=entry.weight * (1 - share / 2) if share < 1 else 0)

    return list(map(fade, entries))


def costliest_first(entries: Iterable[FactEntry]) -> list[FactEntry]:
    before: Counter[str] = Counter()
    costs = []
    for entry in sorted(entries, key=lambda each: (-each.weight, each.fact.path, each.fact.id)):
        share = _EACH_FURTHER ** before[entry.role]
        costs.append((_COSTS[entry.role].mistake * entry.weight * share, entry))
        before[entry.role] += 1
    return [entry for _, entry in sorted(costs, key=lambda pair: -pair[0])]
