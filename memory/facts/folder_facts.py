"""Facts about folders that have moved, and have not come back."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ...core.citation import Citation
from ...core.fact import Fact, Place, fact_id
from ..timeline.file_facts import code_language
from ..timeline.folders import FolderMove
from ..timeline.periods import Moment, is_habit
from ..timeline.steps import Stride
from .entry import FactEntry, common_folder, listed

_MAX_NAMED = 4
# A smaller folder is found by a search for one of its files, before anybody writes to it.
_FILES_OF_A_HABIT = 8
_SHARE_OF_A_HABIT = 1 / 50
_UNDATED = Moment(-1, None)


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
    for position, stride in reversed(list(enumerate(strides))):
        end = _moment(position, stride)
        found = [
            _Moved(move, _followed(move.new, later), is_habit(births.get(move.old, _UNDATED), end))
            for move in stride.folders
        ]
        later[:0] = stride.folders
        found = [m for m in found if m.now in sizes and m.move.old not in {*sizes, *told}]
        told.update(each.move.old for each in found)
        if found:
            found.sort(key=lambda each: -each.move.files)
            yield _entry(found, stride.citation, paths)


def _births(strides: Sequence[Stride]) -> dict[str, Moment]:
    births: dict[str, Moment] = {}
    for position, stride in enumerate(strides):
        for step in stride.steps:
            folder = step.path.rpartition("/")[0]
            while folder and folder not in births:
                births[folder] = _moment(position, stride)
                folder = folder.rpartition("/")[0]
    return births


def _moment(position: int, stride: Stride) -> Moment:
    return Moment(position, stride.citation, stride.citation.date) if stride.citation else _UNDATED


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
    is_large = count >= max(_FILES_OF_A_HABIT, len(paths) * _SHARE_OF_A_HABIT)
    is_code = sum(map(bool, map(code_language, inside))) * 2 > len(inside)
    weight = min(math.log2(count) / 2, 3) if is_large and is_code else 0
    subjects = (*news, *(each.move.new for each in group if each.move.new), *olds)
    return FactEntry(
        fact, "folder", subjects, (*news, *olds), weight, topic="folder directory moved"
    )


def _name(folder: str) -> str:
    return f"{folder}/" if folder else "the top"
