"""Tells from the files that one change moved which folders it moved."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping
from typing import NamedTuple

from ...extractor.file_roles import is_vendored

_MIN_FILES = 3


class FolderMove(NamedTuple):
    """`new` is "" for the top of the repository."""

    old: str
    new: str
    files: int


def moved_folders(
    moves: Mapping[str, str], deleted: Collection[str], exists: Callable[[str], bool]
) -> list[FolderMove]:
    """The outermost folders that are gone, and most of whose files went to one other folder.

    `moves` gives each file's old path by its new one, and `deleted` has the old paths too.
    """
    pairs: Counter[tuple[str, str]] = Counter()
    for new, old in moves.items():
        # The files' own names may have changed on the way.
        old, new = old.rpartition("/")[0], new.rpartition("/")[0]
        while old and old != new:
            pairs[old, new] += 1
            (old, _, name), (new, _, same) = old.rpartition("/"), new.rpartition("/")
            if name != same:
                break
    sizes = Counter(path[:at] for path in deleted for at, mark in enumerate(path) if mark == "/")
    found: list[FolderMove] = []
    for (old, _), count in sorted(pairs.items()):
        is_most = count >= _MIN_FILES and count * 2 > sizes[old]
        is_told = any(f"{old}/".startswith(f"{each.old}/") for each in found)
        if is_most and not is_told and not is_vendored(f"{old}/") and not exists(old):
            # Where one folder within it held all of the files, that is the one that people knew.
            inner = (p for p, n in pairs.items() if n == count and f"{p[0]}/".startswith(f"{old}/"))
            source, target = max(inner, key=lambda pair: len(pair[0]))
            found.append(FolderMove(source, target, count))
    return found
