"""Lays a migration out as a picture: a lane for each file, time running to the right."""

from collections import defaultdict
from collections.abc import Container, Iterable
from datetime import date, timedelta
from typing import NamedTuple

from ..core.migration import Migration, Usage
from ..core.text import counted
from ..extractor.file_roles import is_test

_TICKS = 4


class Bar(NamedTuple):
    """`left` and `right` are percentages of the time axis. With no known start, they are equal."""

    usage: Usage
    side: str
    left: float
    right: float


class Lane(NamedTuple):
    scope: str
    is_deleted: bool
    bars: list[Bar]

    def uses(self, side: str) -> bool:
        return any(bar.side == side and not bar.usage.valid_to for bar in self.bars)


class Picture(NamedTuple):
    migration: Migration
    lanes: list[Lane]
    ticks: list[date]

    @property
    def progress(self) -> str:
        olds = (each for each in self.migration.usages if each.library == self.migration.old)
        last_move = max((each.valid_to.date for each in olds if each.valid_to), default="")
        files = counted(len(self.lanes), "file")
        if pending := sum(lane.uses("old") for lane in self.lanes):
            since = f", last move {last_move}" if last_move else ""
            return f"{pending} of {files} still on {self.migration.old}{since}"
        return f"{files}, finished {last_move}"


def pictures(
    migrations: Iterable[Migration], today: date, deleted: Container[str]
) -> list[Picture]:
    """First those with work left, and then the widest."""
    drawn = (_picture(each, today, deleted) for each in migrations)
    return sorted(drawn, key=lambda each: (not each.lanes[0].uses("old"), -len(each.lanes)))


def _picture(migration: Migration, today: date, deleted: Container[str]) -> Picture:
    """The axis spans the recorded changes, so a move of long ago is not squeezed into a corner."""
    ends = (each for usage in migration.usages for each in (usage.valid_from, usage.valid_to))
    days = [date.fromisoformat(each.date) for each in ends if each] or [today]
    first, last = min(days), max(days)
    margin = max((last - first) / 8, timedelta(_TICKS))
    start = first - margin
    span = max(last, min(last + margin, today)) - start

    def offset(day: str) -> float:
        return round(100 * ((date.fromisoformat(day) - start) / span), 2)

    bars: dict[str, list[Bar]] = defaultdict(list)
    for usage in migration.usages:
        right = offset(usage.valid_to.date) if usage.valid_to else 100
        left = min(offset(usage.valid_from.date), right) if usage.valid_from else right
        side = "new" if usage.library == migration.new else "old"
        bars[usage.scope].append(Bar(usage, side, left, right))
    lanes = [Lane(scope, scope in deleted, row) for scope, row in bars.items()]
    ticks = [start + span * step / _TICKS for step in range(_TICKS)]
    return Picture(migration, sorted(lanes, key=_order), ticks)


def _order(lane: Lane) -> tuple[bool, bool, bool, bool, str]:
    """What is left to do, then the files that show how it is done, and last those that are gone."""
    is_done, is_example = not lane.uses("old"), lane.uses("new")
    return is_done, not is_example, lane.is_deleted, is_test(lane.scope), lane.scope
