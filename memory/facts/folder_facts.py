"""Facts about folders that have moved, and have not come back."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from typing import NamedTuple

from ...core.citation import Citation
from ...core.fact import Fact, Place, fact_id
from ..timeline.file_facts import code_language
from ..timeline.folders import FolderMove
from ..timeline.periods import DAYS_OF_A_HABIT
from ..timeline.steps import Stride
from .entry import FactEntry, common_folder, listed

_MAX_NAMED = 4
# A smaller folder is found by a search for one of its files, before anybody writes to it.
_FILES_OF_A_HABIT = 8
_SHARE_OF_A_HABIT = 1 / 50


class _Moved(NamedTuple):
    """`now` is where the folder is today, which later moves may have changed."""

    move: FolderMove
    now: str
    has_lasted: bool


def folder_entries(strides: Sequence[Stride], paths: Iterable[str]) -> Iterator[FactEntry]:
    """`paths` are the files that there are now."""
    paths = sorted(paths)
    sizes = Counter(p[:at] for p in paths for at, mark in enumerate(p) if mark == "/")
    sizes[""] = len(paths)
    later: list[FolderMove] = []
    told: set[str] = set()
    births = _births(strides)
    for stride in reversed(strides):
        found = [
            _Moved(move, _followed(move.new, later), _has_lasted(births.get(move.old), stride))
            for move in stride.folders
        ]
        later[:0] = stride.folders
        found = [m for m in found if m.now in sizes and m.move.old not in {*sizes, *told}]
        told.update(each.move.old for each in found)
        if found:
            found.sort(key=lambda each: -each.move.files)
            yield _entry(found, stride.citation, paths)


def _births(strides: Sequence[Stride]) -> dict[str, Citation | None]:
    births: dict[str, Citation | None] = {}
    for stride in strides:
        for step in stride.steps:
            folder = step.path.rpartition("/")[0]
            while folder and folder not in births:
                births[folder] = stride.citation
                folder = folder.rpartition("/")[0]
    return births


def _has_lasted(birth: Citation | None, end: Stride) -> bool:
    if not birth or not end.citation:
        return True
    days = (date.fromisoformat(end.citation.date) - date.fromisoformat(birth.date)).days
    return days >= DAYS_OF_A_HABIT


def _followed(folder: str, later: list[FolderMove]) -> str:
    for move in later:
        if f"{folder}/".startswith(f"{move.old}/"):
            folder = (move.new + folder.removeprefix(move.old)).lstrip("/")
    return folder


def _entry(group: list[_Moved], citation: Citation | None, paths: list[str]) -> FactEntry:
    def told(each: _Moved) -> str:
        since = f" (today {_name(each.now)})" if each.now != each.move.new else ""
        verb = " moved" if each is group[0] else ""
        return f"{_name(each.move.old)}{verb} to {_name(each.move.new)}{since}"

    news = list(dict.fromkeys(each.now or "." for each in group))
    olds = [each.move.old for each in group]
    inside = [
        path for path in paths if f"/{path}".startswith(f"/{group[0].now}/".replace("//", "/"))
    ]
    fact = Fact(
        fact_id("code", "folder", *olds, *news),
        "code",
        f"The folder {listed([told(each) for each in group], _MAX_NAMED)}.",
        common_folder(news) if "." not in news else ".",
        "verified",
        valid_from=citation,
        check=(Place(min(inside, key=lambda path: (path.count("/"), path))),),
    )
    count = sum(each.move.files for each in group if each.has_lasted)
    is_habit = count >= max(_FILES_OF_A_HABIT, len(paths) * _SHARE_OF_A_HABIT)
    is_code = sum(map(bool, map(code_language, inside))) * 2 > len(inside)
    weight = min(math.log2(count) / 2, 3) if is_habit and is_code else 0
    subjects = (*news, *(each.move.new for each in group if each.move.new), *olds)
    return FactEntry(
        fact, "folder", subjects, (*news, *olds), weight, topic="folder directory moved"
    )


def _name(folder: str) -> str:
    return f"{folder}/" if folder else "the top"
