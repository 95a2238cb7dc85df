"""Facts about folders that have moved, and have not come back."""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..timeline.file_facts import code_language
from ..timeline.periods import Moment, Timeline, is_habit
from .entry import FactEntry, code_fact, common_folder, listed

_MAX_NAMED = 4
# A smaller folder is found by a search for one of its files, before anybody writes to it.
_FILES_OF_A_HABIT = 8
_SHARE_OF_A_HABIT = 1 / 50


class _Move(NamedTuple):
    """`today` is where later moves have taken the folder."""

    old: str
    new: str
    files: int
    today: str


def folder_entries(timeline: Timeline, paths: Iterable[str]) -> Iterator[FactEntry]:
    """`paths` are the files that there are now."""
    paths = sorted(paths)
    folders = {path[:at] for path in paths for at, mark in enumerate(path) if mark == "/"} | {""}
    later: list[tuple[str, str, int]] = []
    for moment, moves in reversed(timeline.folder_moves):
        moves, told = _outermost(moves), {old for old, _, _ in later}
        found = (_Move(old, new, files, _followed(new, later)) for old, new, files in moves)
        group = [
            e for e in found if e.today in folders and e.old not in folders and e.old not in told
        ]
        later[:0] = moves
        if group:
            yield _entry(sorted(group, key=lambda each: -each.files), moment, timeline, paths)


def _outermost(moves: tuple[tuple[str, str, int], ...]) -> tuple[tuple[str, str, int], ...]:
    """But where a move within another held all of the files, people knew that one."""
    pairs = [(a, b) for a in moves for b in moves if b[0].startswith(f"{a[0]}/")]
    left_out = {outer if outer[2] == inner[2] else inner for outer, inner in pairs}
    return tuple(sorted(set(moves) - left_out))


def _followed(folder: str, later: list[tuple[str, str, int]]) -> str:
    for old, new, _ in later:
        if f"{folder}/".startswith(f"{old}/"):
            folder = (new + folder.removeprefix(old)).lstrip("/")
    return folder


def _entry(group: list[_Move], moment: Moment, timeline: Timeline, paths: list[str]) -> FactEntry:
    def told(each: _Move) -> str:
        old, new, today = (f"{e}/" if e else "the top" for e in (each.old, each.new, each.today))
        verb = " moved" if each is group[0] else ""
        return f"{old}{verb} to {new}" + (f" (today {today})" if today != new else "")

    olds, news = [e.old for e in group], list(dict.fromkeys(e.today or "." for e in group))
    inside = [path for path in paths if path.startswith(f"{group[0].today}/".lstrip("/"))]
    text = f"The folder {listed([told(each) for each in group], _MAX_NAMED)}."
    folder = common_folder(news) if "." not in news else "."
    nearest = min(inside, key=lambda path: (path.count("/"), path))
    fact = code_fact(("folder", *olds, *news), text, folder, moment.citation, nearest)
    starts = (timeline.folder_starts.get(old, Moment(-1, None)) for old in olds)
    count = sum(e.files for e, start in zip(group, starts, strict=True) if is_habit(start, moment))
    is_large = count >= max(_FILES_OF_A_HABIT, len(paths) * _SHARE_OF_A_HABIT)
    is_code = sum(map(bool, map(code_language, inside))) * 2 > len(inside)
    weight = min(math.log2(count) / 2, 3) if is_large and is_code else 0
    subjects, topic = (*news, *(e.new for e in group if e.new), *olds), "folder directory moved"
    return FactEntry(fact, "folder", subjects, (*news, *olds), weight, topic=topic)
