"""Which libraries the project has left or is leaving, and for which."""

from collections.abc import Iterator
from typing import NamedTuple

from ...core.groups import grouped
from ...core.migration import Migration, Usage
from ...core.text import words
from ...extractor.file_roles import is_sample, is_test
from ...repository.repo import Repository
from ...repository.snapshot import Snapshot
from ...validator.engine.session import Session
from .libraries import Libraries
from .past import YEAR, Dated, Past

# A swap in one file of many is a local choice. A standard module turns up in any rewritten line.
_SHARE_OF_A_TREND = 1 / 5
_SHARE_FOR_STANDARD = 1 / 2
_SHARE_OF_THE_NEW = 1 / 8
_FILES_OF_A_PATTERN = 3
# Once files have stopped moving, the two libraries live side by side, unless few files are left.
_DAYS_UNDER_WAY = 180
_MOVED_FOR_EACH_LEFT = 3
_MAX_FOR_REPORT = 8


class Move(NamedTuple):
    """How files `left` a library, newest first. Those that `moved` use the `new` one today.

    `new` is "" if nothing took its place. The `remaining` files still use the old one.
    """

    old: str
    new: str
    left: list[Dated]
    moved: list[Dated]
    remaining: list[str]
    is_under_way: bool


def migrations(repo: Repository, snapshot: Snapshot) -> list[Migration]:
    """The latest migrations, for the report: those under way first."""
    libraries = Libraries(Past(Session(repo, snapshot)))
    moves = [
        move
        for move in find_moves(libraries)
        if move.new and not all(is_sample(each.path) for each in move.moved)
        if len(move.left) + len(move.remaining) > 1 or not is_test(move.left[0].path)
    ]
    moves.sort(key=lambda move: (not move.is_under_way, move.moved[0].age))
    return [_migration(move, libraries) for move in moves[:_MAX_FOR_REPORT]]


def find_moves(libraries: Libraries) -> Iterator[Move]:
    past, losses = libraries.past, dict[str, dict[str, Dated]]()
    for each in past.of("import"):
        old, users = each.change.old, libraries.users.get(each.change.old.name, ())
        if each.path not in users and libraries.origin(old.name, old.path) != "own":
            losses.setdefault(old.name, {}).setdefault(each.path, each)
    for name, by_path in sorted(losses.items()):
        left = list(by_path.values())
        remaining = sorted(path for path in libraries.users.get(name, ()) if not is_sample(path))
        gains = ((each.change.new.name, each) for each in left if each.change.new)
        moved = grouped((new, e) for new, e in gains if e.path in libraries.users.get(new, ()))
        # Of two with as many files, the later one has taken over from the other.
        for new_name, files in sorted(moved.items(), key=lambda item: -len(item[1])):
            is_under_way = bool(remaining) and past.days(files[0].age, 0) <= _DAYS_UNDER_WAY
            move = Move(name, new_name, left, files, remaining, is_under_way)
            if _is_swap(move, libraries) and _takes_over(move, libraries):
                yield move
                break
        else:
            if name not in libraries.users and libraries.origin(name, left[0].path) == "outside":
                yield Move(name, "", left, [], [], False)


def _is_swap(move: Move, libraries: Libraries) -> bool:
    """Whether the files changed library, and did not only happen to lose one and gain another."""
    users, path = libraries.users[move.new], move.moved[0].path
    # A library that stands everywhere, such as the framework, turns up in any rewritten line.
    if len(move.moved) < len(users) * _SHARE_OF_THE_NEW:
        return False
    old, new = set(words(move.old)), set(words(move.new))
    if 2 * len(old & new) > min(len(old), len(new)):
        return True
    if libraries.origin(move.new, path) == "standard":
        return len(move.moved) > 1 or len(users) == 1
    if len(move.moved) < min(_FILES_OF_A_PATTERN, len(users) / 2, len(move.left) / 2):
        return False
    before = (libraries.past.things_at(e.age + 1, e.change.old.path) for e in move.moved[:5])
    taken_up = sum(all(e.owner or e.name != move.new for e in things or ()) for things in before)
    return taken_up > (libraries.origin(move.old, path) == "standard") or len(move.moved) > 5


def _takes_over(move: Move, libraries: Libraries) -> bool:
    """Whether the new library has all of the old one's work, or is on its way to that."""
    first, view = move.moved[-1].age, libraries.past.view
    left = [each for each in move.left if each.age <= first and view.exists(each.path)]
    is_standard = any(libraries.origin(e, move.moved[0].path) == "standard" for e in move[:2])
    least = _SHARE_FOR_STANDARD if is_standard else _SHARE_OF_A_TREND
    if len(move.moved) < least * (len(left) + len(move.remaining)):
        return False
    if not move.remaining:
        return libraries.past.days(move.moved[0].age, move.left[0].age) <= 2 * YEAR
    if not move.is_under_way and len(move.moved) < _MOVED_FOR_EACH_LEFT * len(move.remaining):
        return False
    uses = [libraries.users[move.old][path] for path in move.remaining]
    # A few names came to live in another library, and the others stayed.
    kept = {
        name
        for _, old, new in (each.change for each in move.moved)
        for name in set(old.value.split()).intersection(new.value.split() if new else ())
    }
    if kept and 2 * sum(not kept.isdisjoint(e.thing.value.split()) for e in uses) < len(uses):
        return False
    # A library that is named after the old one may be a plug-in for it.
    if not kept and move.old in move.new:
        return False
    return 2 * sum(libraries.since(use) < first for use in uses) <= len(move.moved)


def _migration(move: Move, libraries: Libraries) -> Migration:
    """With every file that has used the old library, however it left it."""
    past, usages = libraries.past, []
    for age, (_, old, _), path in move.left:
        module, _, name = old.owner.partition(" ")
        start = past.since(old._replace(name=name or old.name, owner=module), age + 1)
        usages.append(Usage(path, move.old, past.cite(start), past.cite(age)))
    paths = sorted({*move.remaining, *(each.path for each in move.left)})
    for library in move[:2]:
        uses = ((path, libraries.users.get(library, {}).get(path)) for path in paths)
        usages += (Usage(p, library, past.cite(libraries.since(e)), None) for p, e in uses if e)
    return Migration(move.old, move.new, tuple(usages), tuple(paths), move.is_under_way)
