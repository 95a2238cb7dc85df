"""Facts about libraries: which is required or used, which took over, and which is gone."""

import math
from collections.abc import Iterator
from dataclasses import replace

from ...extractor.file_roles import is_fixture, is_sample, is_test
from ...extractor.manifests import canonical
from ...extractor.package_names import import_names
from ..timeline.libraries import Libraries
from ..timeline.migrations import Move, find_moves
from ..timeline.past import YEAR, Dated
from ..timeline.things import code_language
from .entry import FactEntry, code_fact, common_folder, counted_files, listed

# Up to this many files that moved one at a time are each told apart, with their own dates.
_MAX_APART = 3
# Fewer files make no habit, unless they are a good part of the project.
_FILES_OF_A_HABIT = 5
_SHARE_OF_A_HABIT = 1 / 10
# If nothing took a library's place, its end is news only if this many files used it.
_FILES_OF_A_FRAMEWORK = 8
_DAYS_OF_A_GAP = YEAR / 2
# Elsewhere code can use a library by its full name, with no import.
_MUST_IMPORT = ("python", "javascript", "go")
_RUNTIMES = {"node": "Node.js", "php": "PHP", "dotnet": ".NET", "npm": "npm", "pnpm": "pnpm"}


def migration_entries(libraries: Libraries) -> Iterator[FactEntry]:
    gone: dict[object, list[Move]] = {}
    for move in find_moves(libraries):
        if not move.new:
            # Libraries that went together were one framework, and are one fact.
            key = move.left[0].age if _was_a_framework(move, libraries) else move.old
            gone.setdefault(key, []).append(move)
            continue
        steps = [[each] for each in move.moved]
        if len({each.age for each in move.moved}) < len(steps) or len(steps) > _MAX_APART:
            steps = [move.moved]
        latest, *earlier = (_moved(move, step, libraries) for step in steps)
        yield latest._replace(
            fact=replace(latest.fact, text=f"{latest.fact.text} {_what_is_left(move, libraries)}"),
            files=(*latest.files, *move.remaining),
            basis=(latest.fact.id, *(f"{path} {move.old}" for path in move.remaining)),
        )
        yield from (entry._replace(is_local=True) for entry in earlier)
    yield from (_gone(moves, libraries) for moves in gone.values())


def use_entries(libraries: Libraries) -> Iterator[FactEntry]:
    for library, uses in sorted(libraries.users.items()):
        for path, use in (e for e in uses.items() if libraries.origin(library, e[0]) == "outside"):
            through = f" through {use.through.path}#{use.through.name}" if use.through else ""
            since, text = libraries.past.cite(libraries.since(use)), f"{path} uses {library}"
            fact = code_fact((path, "imports", library), f"{text}{through}.", path, since, path)
            yield FactEntry(fact, "use", (library,), (path,))


def requirement_entries(libraries: Libraries) -> Iterator[FactEntry]:
    """The runtimes and libraries that manifests require, and the libraries that none does now."""
    past, told = libraries.past, set()
    for thing in (each for each in past.things if each.kind in ("version", "dependency")):
        if is_fixture(thing.path) and thing.path.count("/") > 1:
            continue  # Tests take such a manifest as input.
        kind, name, path, _, _, value = thing
        what = _RUNTIMES.get(name, name.capitalize()) if kind == "version" else name
        least = value and f" {value}{'.x' * (kind != 'version')} or later"
        key, since = (path, "requires", name, *filter(None, [value])), past.cite(past.since(thing))
        fact = code_fact(key, f"{path} requires {what}{least}.", path, since, path)
        subjects = (name, *sorted(import_names(path, name)))
        yield FactEntry(fact, "floor" if kind == "version" else "dependency", subjects, (path,))
    for age, (_, old, _), path in past.of("dependency"):
        names = import_names(old.path, old.name)
        if names.isdisjoint(libraries.required) and old.name not in told:
            told.add(old.name)
            start = past.cite(past.since(old._replace(value=""), age + 1))
            text = f"{path} required {old.name}."
            fact = code_fact((path, "requires", old.name), text, path, start, path)
            fact = replace(fact, status="ended", valid_to=past.cite(age))
            yield FactEntry(fact, "dependency", (old.name, *sorted(names)), (path,))


def _moved(move: Move, step: list[Dated], libraries: Libraries) -> FactEntry:
    paths = _central_first([each.path for each in step])
    folder, is_standard = common_folder(paths), libraries.origin(move.new, paths[0]) == "standard"
    new = f"the standard library's {move.new}" if is_standard else move.new
    text = f"{paths[0]} uses {new}; it used {move.old} before."
    if paths[1:]:
        # It gives no number, since a file that was rewritten whole is not seen to move.
        text = f"Code{f' under {folder}/' * (folder != '.')} moved from {move.old} to {new}."
    since = libraries.past.cite(step[0].age)
    fact = code_fact((folder, "moved", move.old, move.new), text, folder, since, paths[0])
    weight = _weight(move, libraries)
    return FactEntry(fact, "migration", (move.new, move.old), tuple(paths), weight)


def _what_is_left(move: Move, libraries: Libraries) -> str:
    if move.remaining:
        where = counted_files(move.remaining) if move.remaining[3:] else listed(move.remaining)
        return f"{move.old} is still used in {where}."
    # One package may have both names.
    lines, of_new = (libraries.required.get(canonical(name), ()) for name in move[:2])
    required = _central_first([e.path for e in lines if e not in of_new and not is_sample(e.path)])
    still = f", though it is still required in {listed(required, 2)}" if required else ""
    language = code_language(move.left[0].path)
    if required and language and language.kin not in _MUST_IMPORT:
        return f"{move.old} is still required in {listed(required, 2)}."
    if move.old in libraries.users:
        return f"Only samples still import {move.old}{still}."
    return f"No file imports {move.old} any more{still}."


def _was_a_framework(move: Move, libraries: Libraries) -> bool:
    """Whether a widely used library is gone. One that is still installed may have other uses."""
    is_dropped = canonical(move.old) in libraries.declared - libraries.required.keys()
    return is_dropped and _size(move, libraries) >= _FILES_OF_A_FRAMEWORK


def _gone(moves: list[Move], libraries: Libraries) -> FactEntry:
    past, (move, *others) = libraries.past, sorted(moves, key=lambda each: -len(each.left))
    names = [each.old for each in (move, *others)]
    paths = _central_first([each.path for move in moves for each in move.left])
    text = _what_is_left(move._replace(old=listed(names, 6, "or")), libraries)
    there = [path for path in paths if past.view.exists(path)]
    fact = code_fact((".", "gone", *names), text, ".", past.cite(move.left[0].age), *there[:1])
    is_news = _was_a_framework(move, libraries) and _is_missed(move, libraries)
    weight = _weight(move, libraries) if is_news else 0
    return FactEntry(fact, "gone", tuple(names), tuple(there), weight)


def _is_missed(move: Move, libraries: Libraries) -> bool:
    """If a library's files went with it, or long ago, the code that is left shows the new way."""
    past, name = libraries.past, move.old.rpartition("/")[2]
    kept = sum(past.view.exists(each.path) for each in move.left)
    is_met = 2 * kept > len(move.left) and past.freshness(move.left[0].age, _DAYS_OF_A_GAP)
    is_met = is_met or _size(move, libraries) >= libraries.sources / 3
    is_met = is_met or past.is_still_said(name if "-" in name else move.old)
    return bool(is_met) and any(past.was_habit(e.change.old, e.age) for e in move.left)


def _size(move: Move, libraries: Libraries) -> float:
    """How much code used the old library in its last year. A test counts half."""
    recent = (e.path for e in move.left if libraries.past.days(e.age, move.left[0].age) <= YEAR)
    paths = [path for path in (*recent, *move.remaining) if not is_sample(path)]
    return sum(0.5 if is_test(path) else 1 for path in paths)


def _weight(move: Move, libraries: Libraries) -> float:
    """New code on the old library often works, so nothing stops an agent from writing it."""
    size, path = _size(move, libraries), move.left[0].path
    # An agent finds its own way within the standard library, but for a module's new version.
    is_usual = move.new and libraries.origin(move.new, path) == "standard"
    is_backport = move.new in move.old or move.old in move.new
    is_usual = is_usual and (is_backport or libraries.origin(move.old, path) == "standard")
    size = min(size, 2 * len(move.moved) + len(move.remaining)) if move.new else size
    least = max(min(_FILES_OF_A_HABIT, libraries.sources * _SHARE_OF_A_HABIT), 1)
    if size < least or (is_usual and not move.new.startswith(move.old)):
        return 0
    weight, age = 1 + math.log2(size), (move.moved or move.left)[0].age
    days = min(weight, 2) * YEAR
    return 2 * weight * (1 + move.is_under_way) * libraries.past.freshness(age, days)


def _central_first(paths: list[str]) -> list[str]:
    return sorted(set(paths), key=lambda path: (is_sample(path), is_test(path), path))
