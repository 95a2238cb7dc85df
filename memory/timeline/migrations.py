"""Which libraries the project has left or is leaving, and for which."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from ...core.migration import Migration, Usage
from ...core.text import words
from ...extractor.file_roles import is_sample
from ...repository.repo import Repository
from ...repository.snapshot import Snapshot
from .periods import Tenure, Timeline
from .steps import strides

# A swap in one file of many is a local choice, unless nothing has taken up the old library since.
_SHARE_OF_A_TREND = 1 / 5
_SHARE_OF_A_START = 1 / 20
# Standard modules turn up in any rewritten line, so they need more places to count as successor.
_SHARE_FOR_STANDARD = 1 / 2
_MAX_FOR_REPORT = 8


class Move(NamedTuple):
    """`moved` are the ended tenures of `old` that `new` took over; `remaining` ones still last.

    `adopters` are the lasting tenures of `new`, and `label` is how a sentence names it.
    """

    old: str
    new: str
    moved: list[Tenure]
    remaining: list[Tenure]
    adopters: list[Tenure]
    label: str

    @property
    def position(self) -> int:
        return max(tenure.end.position for tenure in self.moved if tenure.end)


def migrations(repo: Repository, snapshot: Snapshot) -> list[Migration]:
    """The latest committed migrations, for the report: those under way first."""
    timeline = Timeline(strides(repo, snapshot.commit))
    moves = [
        move
        for move in find_moves(timeline)
        if move.adopters and not all(is_sample(tenure.path) for tenure in move.moved)
    ]
    moves.sort(key=lambda move: (not move.remaining, -move.position))
    return [_migration(move, timeline) for move in moves[:_MAX_FOR_REPORT]]


def by_library(timeline: Timeline) -> dict[str, list[Tenure]]:
    users: dict[str, list[Tenure]] = {}
    for tenure in timeline.of("imports"):
        users.setdefault(tenure.name, []).append(tenure)
    return users


def find_moves(timeline: Timeline) -> Iterator[Move]:
    users = by_library(timeline)
    for old, tenures in sorted(users.items()):
        remaining = [tenure for tenure in tenures if not tenure.end]
        for new, _ in Counter(t.successor for t in tenures if t.successor).most_common():
            moved = [tenure for tenure in tenures if tenure.successor == new]
            is_standard = timeline.libraries.origin(new, moved[0].path) == "standard"
            label = f"the standard library's {new}" if is_standard else new
            backport = f"backports.{new.rpartition('.')[2]}"
            if is_standard and any(not tenure.end for tenure in users.get(backport, ())):
                label += f" or {backport}"
            move = Move(old, new, moved, remaining, [t for t in users[new] if not t.end], label)
            if new != old and _is_migration(move, tenures, users[new], timeline):
                yield move


def _is_migration(move: Move, olds: list[Tenure], news: list[Tenure], timeline: Timeline) -> bool:
    path = move.moved[0].path
    is_old_standard, is_new_standard = (
        timeline.libraries.origin(name, path) == "standard" for name in (move.old, move.new)
    )
    first = min(tenure.end.position for tenure in move.moved if tenure.end)
    left = [t for t in olds if t.end and t.end.position >= first and not t.went_with_file]
    share = len(move.moved) / (len(left) + len(move.remaining))
    back = [t for t in news if t.successor == move.old and t.end and t.end.position > first]
    if len(back) >= len(move.moved):
        return False
    arrivals = {(tenure.path, tenure.start) for tenure in news}
    is_taken_up = any((tenure.path, tenure.end) in arrivals for tenure in move.moved)
    is_namesake = not set(words(move.old)).isdisjoint(words(move.new))
    if len(move.moved) == 1 and not is_taken_up and not is_namesake:
        return False  # One rewritten passage happens to use what the file had already.
    if is_old_standard and is_new_standard:
        return not move.remaining and len(move.moved) > 2 and share >= _SHARE_FOR_STANDARD
    if is_old_standard or is_new_standard:
        return share >= _SHARE_FOR_STANDARD
    if move.remaining and not is_taken_up:
        return False  # Nothing took up the new library for this.
    is_shunned = all(tenure.start.position <= first for tenure in move.remaining)
    return share >= (_SHARE_OF_A_START if is_shunned and move.remaining else _SHARE_OF_A_TREND)


def _migration(move: Move, timeline: Timeline) -> Migration:
    olds = [*move.moved, *move.remaining]
    paths = {tenure.path for tenure in olds}
    news = [t for t in timeline.of("imports") if t.name == move.new and t.path in paths]
    usages = (
        Usage(t.path, t.name, t.start.citation, t.end and t.end.citation) for t in olds + news
    )
    return Migration(move.old, move.new, tuple(usages))
