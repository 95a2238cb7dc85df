"""Lays a migration out as a picture: a lane for each scope, time running to the right."""

from collections import defaultdict
from datetime import date, timedelta
from itertools import pairwise
from typing import NamedTuple

from ..core.migration import Migration, Usage

_TICKS = 4


class Bar(NamedTuple):
    """`left` and `width` are percentages of the time axis."""

    usage: Usage
    is_new: bool
    left: float
    width: float


class Lane(NamedTuple):
    scope: str
    bars: list[Bar]

    @property
    def pending(self) -> bool:
        return any(not bar.is_new and bar.usage.valid_to is None for bar in self.bars)

    @property
    def overlaps(self) -> bool:
        """Whether it used both libraries at once for long enough to be seen."""
        return any(a.left + a.width > b.left + 1 for a, b in pairwise(self.bars))


class Picture(NamedTuple):
    old: str
    new: str
    lanes: list[Lane]
    ticks: list[str]

    @property
    def last_move(self) -> str:
        """The day on which a scope last left the old library."""
        olds = (bar.usage for lane in self.lanes for bar in lane.bars if not bar.is_new)
        return max((usage.valid_to.date for usage in olds if usage.valid_to), default="")

    @property
    def progress(self) -> str:
        pending = sum(lane.pending for lane in self.lanes)
        if not pending:
            return f"finished {self.last_move}"
        since = f", last move {self.last_move}" if self.last_move else ""
        return f"{pending} of {len(self.lanes)} still on {self.old}{since}"


def picture(migration: Migration, today: date) -> Picture:
    """The axis spans the recorded changes, so a move of long ago is not squeezed into a corner."""
    days = [
        date.fromisoformat(citation.date)
        for usage in migration.usages
        for citation in (usage.valid_from, usage.valid_to)
        if citation
    ] or [today]
    start, last = min(days), max(days)
    margin = timedelta(max((last - start).days // 4, _TICKS))
    if any(usage.valid_from is None for usage in migration.usages):
        start -= margin
    span = (last + margin - start).days

    def offset(day: str) -> float:
        return round(100 * (date.fromisoformat(day) - start).days / span, 2)

    bars: dict[str, list[Bar]] = defaultdict(list)
    for usage in migration.usages:
        left = offset(usage.valid_from.date) if usage.valid_from else 0
        right = offset(usage.valid_to.date) if usage.valid_to else 100
        width = round(max(right - left, 0), 2)
        bars[usage.scope].append(Bar(usage, usage.library == migration.new, left, width))
    lanes = [Lane(scope, sorted(row, key=lambda bar: bar.left)) for scope, row in bars.items()]
    lanes.sort(key=lambda lane: (not lane.pending, lane.bars[-1].left, lane.scope))
    ticks = [(start + timedelta(span * step // _TICKS)).isoformat() for step in range(_TICKS)]
    return Picture(migration.old, migration.new, lanes, ticks)
