"""Facts that no single file shows: a migration as a whole, and a library that is gone."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from ...core.fact import fact_id
from ...core.text import words
from ...extractor.file_roles import is_sample, is_test
from ...extractor.manifests import canonical
from ...extractor.package_names import import_names
from ..timeline.file_facts import code_language
from ..timeline.migrations import Move
from ..timeline.periods import Period, Timeline, days_between, latest
from .entry import FactEntry, code_fact, common_folder, counted_files, listed
from .usage_facts import moved_files, transition

# Up to this many files that moved one at a time are each told apart, with their own dates.
_MAX_APART = 4
_FILES_OF_A_HABIT = 3
# In so few, a single file is a good part of the whole.
_FILES_OF_A_SMALL_PROJECT = 50
_PLACES = 2


class MigrationFacts:
    def __init__(self, timeline: Timeline, moves: Sequence[Move]) -> None:
        self._files = timeline.files
        self._libraries = timeline.libraries
        self._users = timeline.by_name("imports")
        self._moves = moves
        sources = sum(map(bool, map(code_language, timeline.files)))
        self._is_large = sources > _FILES_OF_A_SMALL_PROJECT
        self._required: dict[str, list[Period]] = {}
        for period in timeline.of("requires"):
            for name in import_names(period.path, period.name):
                self._required.setdefault(name, []).append(period)

    def entries(self) -> Iterator[FactEntry]:
        told = set()
        together: dict[tuple[str, object], list[FactEntry]] = {}
        for move in self._moves:
            if olds := [old for old, _ in moved_files(move)]:
                told.add(move.old)
                is_at_once = olds[0].last_change == olds[-1].last_change and not move.remaining
                for entry in self._migration(move, olds):
                    is_alike = is_at_once and entry.weight
                    key = (move.label, olds[0].last_change if is_alike else entry.fact.id)
                    together.setdefault(key, []).append(entry)
        for (label, _), group in together.items():
            yield from _consolidated(group, label) if group[1:] else [self._alone(group[0])]
        for library, periods in sorted(self._users.items()):
            if library not in told and all(period.end for period in periods):
                yield self._gone(library, periods)

    def _alone(self, entry: FactEntry) -> FactEntry:
        """Whoever needs the work of a library's only user opens that file, and sees the new one."""
        periods = self._users[entry.subjects[1]]
        is_only_user = all(period.end for period in periods) and len(self._last_users(periods)) == 1
        return entry._replace(weight=0) if is_only_user and self._is_large else entry

    def _migration(self, move: Move, olds: list[Period]) -> Iterator[FactEntry]:
        steps = [list(step) for _, step in groupby(olds, lambda old: old.last_change.position)]
        steps = steps if len(steps) == len(olds) <= _MAX_APART else [olds]
        behind = _central_first([period.path for period in move.remaining])
        # What an agent has to unlearn is as large as the old library's use was, moved or not.
        last_users = (
            []
            if behind or all(is_sample(old.path) for old in olds)
            else self._last_users(move.olds)
        )
        weight = self._weight(move.old, sorted({*last_users, *(old.path for old in olds)}))
        # A migration under way matters most, but one file may be all that was meant to move.
        weight *= 1 if not move.is_under_way else 2 if len(olds) > 1 else 0.7
        weight *= not self._is_side_effect(move)
        # One file's package got a longer or a shorter name. Who needs it finds it in that file.
        shorter, longer = sorted((set(words(move.old)), set(words(move.new))), key=len)
        weight *= len(move.olds) > 1 or not shorter <= longer
        for step in steps:
            entry = self._step(move, step)._replace(weight=weight, is_local=True)
            if step is steps[-1]:
                ending = self._ending(move.old, behind, step[-1])
                entry = entry._replace(
                    fact=replace(entry.fact, text=f"{entry.fact.text} {ending}"),
                    files=(*entry.files, *behind),
                    basis=(*entry.basis, *(f"{path} {move.old}" for path in behind), move.old),
                    weight=weight * 1.01,
                    is_local=False,
                    is_under_way=move.is_under_way,
                )
            yield entry

    def _is_side_effect(self, move: Move) -> bool:
        """The old library stays, and lost some files only as another was given up for the new."""
        others = (each for each in self._moves if each.new == move.new and not each.remaining)
        is_minor = bool(move.remaining) and (move.is_namesake or not move.is_under_way)
        return is_minor and any((e.first, e.last) == (move.first, move.last) for e in others)

    def _step(self, move: Move, olds: list[Period]) -> FactEntry:
        basis = tuple(transition(move, old).fact.id for old in olds)
        if len(olds) == 1:
            return transition(move, olds[0])._replace(role="migration", basis=basis)
        paths = _central_first([old.path for old in olds])
        folder = common_folder(paths)
        adopters = [p for p in move.adopters if folder == "." or p.path.startswith(f"{folder}/")]
        text = "At least " * (len(adopters) > len(paths))
        text += counted_files(paths, in_detail=bool(move.remaining))
        text += f" use {move.label}; they used {move.old} before."
        first, last = olds[0].last_change.citation, olds[-1].last_change.citation
        if first and last and first.date < last.date and _is_seen_whole(move.olds):
            text += f" The first moved on {first.date}."
        newest = _central_first([o.path for o in olds if o.last_change == olds[-1].last_change])
        fact = code_fact((folder, *sorted(basis)), text, folder, last, *newest[:_PLACES])
        return FactEntry(fact, "migration", (move.new, move.old), tuple(paths), basis=basis)

    def _ending(self, library: str, behind: list[str], last: Period) -> str:
        if behind:
            where = counted_files(behind, in_detail=True) if behind[2:] else listed(behind)
            return f"{library} is still used in {where}."
        if not all(period.end for period in self._users[library]):
            return f"Only samples still import {library}{self._still_required(library)}."
        end = latest(p.last_change for p in self._users[library])
        is_later = end.citation and end.position != last.last_change.position
        since = f"since {end.citation.date}" if end.citation and is_later else "any more"
        verb = "has imported" if is_later else "imports"
        return f"No file {verb} {library} {since}{self._still_required(library)}."

    def _gone(self, library: str, periods: list[Period]) -> FactEntry:
        last = max(periods, key=lambda period: period.last_change.position)
        required = self._required.get(canonical(library), [])
        latest_first = sorted(periods + required, key=lambda each: -each.last_change.position)
        place = next((each.path for each in latest_first if each.path in self._files), last.path)
        paths = _central_first([p.path for p in periods if not p.went_with_file])
        still = self._still_required(library)
        users = len({period.path for period in periods})
        did = f" {'' if _is_seen_whole(periods) else 'At least '}{users} files did." * (users > 1)
        text = f"No file imports {library} any more{still}.{did}"
        fact = code_fact((".", "gone", library), text, ".", last.last_change.citation, place)
        # Only a habit is worth unlearning, and what is still installed may be used in other ways.
        last_users = self._last_users(periods)
        is_habit = len({path for path in last_users if not is_sample(path)}) >= _FILES_OF_A_HABIT
        weight = self._weight(library, last_users) / 2 if is_habit and required and not still else 0
        return FactEntry(fact, "gone", (library,), tuple(paths), weight)

    def _last_users(self, periods: list[Period]) -> list[str]:
        """The files that gave the library up in the year before the last one did."""
        ended = [period for period in periods if period.end]
        last = latest(period.last_change for period in ended)
        recent = (period for period in ended if days_between(period.last_change, last) <= 365)
        return sorted({period.path for period in recent if not period.went_with_file})

    def _still_required(self, library: str) -> str:
        required = self._required.get(canonical(library), ())
        paths = _central_first([p.path for p in required if not p.end and not is_sample(p.path)])
        return f", though it is still required in {listed(paths, 2)}" if paths else ""

    def _weight(self, library: str, paths: list[str]) -> float:
        """Zero for what touched only samples, one test, or a module that was never required."""
        paths = [path for path in paths if not is_sample(path)]
        size = sum(0.5 if is_test(path) else 1 for path in paths)
        is_known = self._libraries.is_declared(library) or len(paths) > 1
        return 1 + math.log2(size) if size >= 1 and is_known else 0


def _consolidated(group: list[FactEntry], label: str) -> Iterator[FactEntry]:
    """One change that puts one library in place of several is one line of the export."""
    first, olds = group[0], [entry.subjects[1] for entry in group]
    paths = sorted({path for entry in group for path in entry.files})
    who = f"At least {counted_files(paths)} use" if paths[1:] else f"{paths[0]} uses"
    fact = replace(
        first.fact,
        id=fact_id("code", common_folder(paths), "moved", first.subjects[0], *olds),
        text=f"{who} {label} in place of {listed(olds, _MAX_APART)}.",
        path=common_folder(paths),
    )
    basis = tuple(id for entry in group for id in entry.basis)
    subjects = (first.subjects[0], *olds)
    weight = max(1 + math.log2(len(group)), *(entry.weight for entry in group))
    yield FactEntry(fact, "migration", subjects, tuple(paths), weight, basis)
    yield from (entry._replace(weight=0) for entry in group)


def _is_seen_whole(periods: list[Period]) -> bool:
    """False if the library is older than the history that was read."""
    return all(period.start.citation for period in periods)


def _central_first(paths: list[str]) -> list[str]:
    return sorted(set(paths), key=lambda path: (is_sample(path), is_test(path), path))
