"""Which libraries the project has left or is leaving, and for which."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from ...core.migration import Migration, Usage
from ...core.text import words
from ...extractor.file_roles import is_sample, is_test
from ...extractor.package_names import names_module
from ...repository.repo import Repository
from ...repository.snapshot import Snapshot
from .horizon import horizon
from .periods import Moment, Period, Timeline, days_between, latest, names_from
from .revisions import revisions

# A swap in one file of many is a local choice, unless nothing has taken up the old library since.
_SHARE_OF_A_TREND = 1 / 5
_SHARE_OF_A_START = 1 / 20
# Standard modules turn up in any rewritten line, so they need more places to count as the new one.
_SHARE_FOR_STANDARD = 1 / 2
# Once files have stopped moving, the two libraries live side by side, unless few files are left.
_DAYS_UNDER_WAY = 180
_MOVED_FOR_EACH_LEFT = 3
_DAYS_OF_A_NEWCOMER = 120
_MAX_FOR_REPORT = 8
_DAYS_IN_REPORT = 6 * 365


class Move(NamedTuple):
    """The evidence of a migration. `new` took over the `moved` ones among the periods of `old`.

    `adopters` are the lasting periods of `new`, and `label` is how a sentence names it.
    """

    old: str
    new: str
    olds: list[Period]
    news: list[Period]
    moved: list[Period]
    label: str
    latest: Moment

    @property
    def adopters(self) -> list[Period]:
        return [period for period in self.news if not period.end]

    @property
    def remaining(self) -> list[Period]:
        """A sample that shows the old library is not left behind, unless only samples moved."""
        return [period for period in self.olds if not period.end and self.counts(period)]

    @property
    def first(self) -> Moment:
        return min((period.last_change for period in self.moved), key=lambda m: m.position)

    @property
    def last(self) -> Moment:
        return latest(period.last_change for period in self.moved)

    @property
    def is_under_way(self) -> bool:
        return bool(self.remaining) and days_between(self.last, self.latest) <= _DAYS_UNDER_WAY

    @property
    def is_namesake(self) -> bool:
        """Whether the names share most of the shorter one's words."""
        old, new = set(words(self.old)), set(words(self.new))
        return 2 * len(old & new) > min(len(old), len(new))

    def counts(self, period: Period) -> bool:
        return not is_sample(period.path) or all(is_sample(each.path) for each in self.moved)

    def migration(self) -> Migration:
        """With every file that has used the old library, however it left it."""
        paths = {period.path for period in self.olds}
        usages = (
            Usage(p.path, p.name, p.start.citation, p.end and p.end.citation)
            for p in self.olds + self.news
            if p.path in paths
        )
        return Migration(self.old, self.new, tuple(usages), tuple(sorted(paths)), self.is_under_way)


def migrations(repo: Repository, snapshot: Snapshot) -> list[Migration]:
    """The latest committed migrations, for the report: those under way first."""
    tip = snapshot.commit
    moves = [
        move
        for move in find_moves(Timeline(revisions(repo, tip, horizon(repo, tip))))
        if any(not is_sample(period.path) for period in move.adopters)
        and not all(is_sample(period.path) for period in move.moved)
        and (len(move.olds) > 1 or not is_test(move.olds[0].path))
        and days_between(move.last, move.latest) <= _DAYS_IN_REPORT
    ]
    moves.sort(key=lambda move: (not move.is_under_way, -move.last.position))
    return [move.migration() for move in moves[:_MAX_FOR_REPORT]]


def find_moves(timeline: Timeline) -> list[Move]:
    moves = list(_moves(timeline))
    return [move for move in moves if not any(_explains(other, move) for other in moves)]


def _explains(other: Move, move: Move) -> bool:
    """One file's swap is chance if better evidence gives either of its sides another partner."""
    if len(move.moved) > 1 or move.is_namesake or other is move:
        return False
    [period] = move.moved
    is_better = len(other.moved) > 1 or other.is_namesake
    if other.old == move.old:
        return is_better or (bool(other.adopters) and other.last.position > move.last.position)
    is_same_edit = any((p.path, p.end) == (period.path, period.end) for p in other.moved)
    return other.new == move.new and is_better and is_same_edit


def _moves(timeline: Timeline) -> Iterator[Move]:
    users = timeline.by_name("imports")
    for old, periods in sorted(users.items()):
        for new, _ in Counter(p.replaced_by for p in periods if p.replaced_by).most_common():
            moved = [period for period in periods if period.replaced_by == new]
            is_standard = timeline.libraries.origin(new, moved[0].path) == "standard"
            label = f"the standard library's {new}" if is_standard else new
            backport = f"backports.{new.rpartition('.')[2]}"
            if is_standard and any(not period.end for period in users.get(backport, ())):
                label += f" or {backport}"
            move = Move(old, new, periods, users[new], moved, label, timeline.latest)
            if new != old and _is_swap(move, timeline) and _takes_over(move, timeline):
                yield move


def _is_swap(move: Move, timeline: Timeline) -> bool:
    """Whether the files changed library, and did not only happen to lose one and gain another."""
    first, libraries = move.first, timeline.libraries
    back = [
        p
        for p in move.news
        if p.replaced_by == move.old and p.last_change.position > first.position
    ]
    if len(back) >= len(move.moved):
        return False
    if len(move.moved) > 1 or move.is_namesake:
        return True
    is_old_standard, is_new_standard = _are_standard(move, timeline)
    if is_old_standard or not _is_taken_up(move):
        return False
    if is_new_standard:
        is_newcomer = days_between(move.news[0].start, first) <= _DAYS_OF_A_NEWCOMER
        return is_newcomer and libraries.is_declared(move.old)
    dropped = (
        p for p in timeline.of("requires") if p.end == first and names_module(p.name, move.old)
    )
    # A library that was there before the old one, such as the framework, turns up in any file.
    new, old = move.news[0].start, move.olds[0].start
    is_younger = new.position > old.position or (new == old and bool(new.citation))
    return is_younger or any(dropped)


def _takes_over(move: Move, timeline: Timeline) -> bool:
    """Whether the new library has all of the old one's work, or is on its way to that."""
    first, remaining = move.first.position, move.remaining
    left = [p for p in move.olds if p.end and p.end.position >= first and not p.went_with_file]
    share = len(move.moved) / (len(left) + len(remaining))
    if remaining and not _may_be_leftovers(move, timeline):
        return False
    standard = _are_standard(move, timeline)
    if all(standard):
        return not remaining and len(move.moved) > 2 and share >= _SHARE_FOR_STANDARD
    if any(standard):
        return share >= _SHARE_FOR_STANDARD
    if remaining and not _is_taken_up(move):
        return False
    is_shunned = all(period.start.position <= first for period in remaining)
    is_start = (
        is_shunned and remaining and (len(move.moved) > 1 or move.news[0].start == move.first)
    )
    return share >= (_SHARE_OF_A_START if is_start else _SHARE_OF_A_TREND)


def _may_be_leftovers(move: Move, timeline: Timeline) -> bool:
    """False if the files that still use the old library show that it has work of its own."""
    remaining = move.remaining
    if not move.is_under_way and len(move.moved) < _MOVED_FOR_EACH_LEFT * len(remaining):
        return False
    if 2 * sum(p.start.position > move.first.position for p in remaining) > len(move.moved):
        return False
    # A few names came to live in another library, and the others stayed.
    kept = {name for period in move.moved for name in period.kept_names}
    used = (names_from(move.old, p.path, timeline.files[p.path].names) for p in remaining)
    return not kept or any(not names or names & kept for names in used)


def _are_standard(move: Move, timeline: Timeline) -> list[bool]:
    path = move.moved[0].path
    return [timeline.libraries.origin(name, path) == "standard" for name in (move.old, move.new)]


def _is_taken_up(move: Move) -> bool:
    """Whether some file began to use the new library as it left the old."""
    arrivals = {(period.path, period.start) for period in move.news}
    return any((period.path, period.end) in arrivals for period in move.moved)
