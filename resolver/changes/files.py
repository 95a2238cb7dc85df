"""What became of a deleted file, and of the folders that went with it.

A folder's `path` is the first file in it, since history knows only files.
"""

from collections import Counter
from collections.abc import Iterator
from posixpath import basename, splitext

from ...core.change import Change, Thing
from ...extractor.language import is_page
from ..names.symbols import kin_of
from ..view import View, folders_above
from .comparison import Comparison


def thing_at(view: View, path: str) -> Thing | None:
    if view.exists(path):
        return Thing("file", path, path)
    first = next(view.files_under(f"/{path}"), None)
    return Thing("folder", path, first) if first else None


def changes(comparison: Comparison, path: str) -> Iterator[Change]:
    if comparison.head.exists(path) or not comparison.base.exists(path):
        return
    new = comparison.path_now(path)
    old = Thing("file", path, path)
    if new != path and _is_sure(comparison, path, new):
        yield Change("moved", old, Thing("file", new, new))
    elif other := _in_its_place(comparison, path):
        yield Change("replaced", old, thing_at(comparison.head, other))
    else:
        yield Change("removed", old)
    for folder in folders_above(path):
        files = comparison.emptied.get(folder)
        if files and files[0] == path:
            yield _of_folder(comparison, Thing("folder", folder[:-1], path), files)


def _in_its_place(comparison: Comparison, path: str) -> str:
    """What came under another ending, as a folder, or as the only file of that name."""
    base, head, stem = comparison.base, comparison.head, splitext(path)[0]
    if len(converted := comparison.added_stems.get(stem, [])) == 1:
        return converted[0]
    if kin_of(path) and thing_at(head, stem) and not thing_at(base, stem):
        return stem
    then, now = (each.files_ending(basename(path)) for each in (base, head))
    return now[0] if len(then) == len(now) == 1 else ""


def _is_sure(comparison: Comparison, old: str, new: str) -> bool:
    """Of several copies, and of empty files, only the name tells which one it has become."""
    if new.startswith(f"{old}."):
        return False  # It was put aside, as a backup or a template.
    if kin_of(old) and is_page(new):
        return False  # A page took over its long string or comment.
    blob = comparison.head.content_id(new)
    copies = comparison.added_copies[blob]
    if len(copies) == 1 and comparison.head.text(new) != "":
        return True
    return [each for each in copies if each.endswith(f"/{old.rpartition('/')[2]}")] == [new]


def _of_folder(comparison: Comparison, old: Thing, files: list[str]) -> Change:
    """Most of its files went to one other folder. It only moved if they kept their names too."""
    moves = [(file.removeprefix(old.name), comparison.path_now(file)) for file in files]
    places = ((rest.rpartition("/")[0], new.rpartition("/")[0]) for rest, new in moves)
    homes = Counter(new.removesuffix(rest) for rest, new in places if new.endswith(rest))
    del homes[old.name]
    for home, count in homes.most_common(1):
        if 2 * count > len(files):
            is_whole = len(homes) == 1 and not thing_at(comparison.base, home)
            is_whole = is_whole and 2 * sum(new == home + rest for rest, new in moves) > len(files)
            return Change("moved" if is_whole else "replaced", old, thing_at(comparison.head, home))
    return Change("removed", old)
