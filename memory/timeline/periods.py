"""Replays the steps of history into tenures: this file had this fact from when to when."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from ...core.citation import Citation
from .file_facts import FileFact, code_language, library_named
from .libraries import Libraries
from .steps import FileStep, Stride

DAYS_OF_A_HABIT = 21


class Moment(NamedTuple):
    """`position` counts commits from the oldest: order comes from ancestry, never from dates.

    Without a citation, `day` is that of the commit before, so no fact depends on the clock.
    """

    position: int
    citation: Citation | None
    day: str = ""


def days_between(first: Moment, second: Moment) -> float:
    """A shallow clone's oldest commit is long ago."""
    if first.position == second.position:
        return 0
    if not first.day or not second.day:
        return math.copysign(math.inf, second.position - first.position)
    start, end = date.fromisoformat(first.day), date.fromisoformat(second.day)
    return (end - start).days


def is_habit(start: Moment, end: Moment) -> bool:
    """Whether people have grown used to a thing. Uncommitted work may be of any later day."""
    return not end.citation or days_between(start, end) >= DAYS_OF_A_HABIT


def is_just_before(moment: Moment, last: Moment) -> bool:
    """Whether it lies within a year of the last one."""
    return days_between(moment, last) <= 365


@dataclass(slots=True, eq=False)
class Tenure:
    """It follows its file through moves. For `imports`, `through` names the object in another
    file by which the library is used. `successor` is what took its place in the file, and
    `kept_names` are those that the file now takes from that instead."""

    path: str
    relation: str
    name: str
    detail: str
    start: Moment
    end: Moment | None = None
    through: str = ""
    successor: str = ""
    went_with_file: bool = False
    kept_names: frozenset[str] = frozenset()

    @property
    def last_change(self) -> Moment:
        return self.end or self.start


class _File:
    def __init__(self) -> None:
        self.file_facts: tuple[FileFact, ...] = ()
        self.borrowed: set[tuple[str, str]] = set()
        self.lasting: dict[FileFact, Tenure] = {}
        self.tenures: list[Tenure] = []
        self.steps: list[FileStep] = []


class Timeline:
    def __init__(self, strides: Sequence[Stride]) -> None:
        self.libraries = Libraries(strides)
        self.latest = Moment(0, None)
        self._tenures: dict[str, list[Tenure]] = {}
        self._files: dict[str, _File] = {}
        self._offers: dict[str, dict[str, str]] = {}
        self._borrowers: dict[str, set[str]] = {}
        self._offered = {
            name
            for stride in strides
            for step in stride.steps
            for relation, name, library in step.file_facts or ()
            if relation == "offers" and self.libraries.origin(library, step.path) == "outside"
        }
        for position, stride in enumerate(strides):
            day = stride.citation.date if stride.citation else self.latest.day
            self.latest = Moment(position, stride.citation, day)
            if stride.steps:
                self._replay(stride.steps, self.latest)

    def of(self, relation: str) -> list[Tenure]:
        return self._tenures.get(relation, [])

    @property
    def paths(self) -> Iterable[str]:
        """The files that there are now, of those that facts are drawn from."""
        return self._files.keys()

    def exists(self, path: str) -> bool:
        return path in self._files

    def imported_names(self, tenure: Tenure) -> set[str]:
        """The names that a lasting tenure's file takes from its library."""
        lines: set[str] = set()
        for step in self._files[tenure.path].steps:
            lines = lines.difference(step.returned.split("\n")).union(step.borrowed.split("\n"))
        return _names_from(tenure.name, tenure.path, lines)

    def _replay(self, steps: Iterable[FileStep], moment: Moment) -> None:
        touched: dict[str, FileStep | None] = {}
        moved = {s.path: self._take(s.moved_from, touched) for s in steps if s.moved_from}
        for step in steps:
            file = moved.get(step.path) or self._take(step.path, touched)
            if step.is_deletion:
                for tenure in file.lasting.values():
                    tenure.end, tenure.went_with_file = moment, True
                continue
            self._put(step, file, touched)
            touched[step.path] = step
        for path, cause in sorted(touched.items()):
            if path in self._files:
                is_dated = not cause or cause.is_dated
                self._update(path, cause, moment if is_dated else moment._replace(citation=None))

    def _take(self, path: str, touched: dict[str, FileStep | None]) -> _File:
        """Removes a file with its offers, until `_put` brings it back."""
        file = self._files.pop(path, None) or _File()
        for relation, name, _ in file.file_facts:
            if relation == "offers" and self._offers.get(name, {}).pop(path, ""):
                touched.update({p: touched.get(p) for p in self._borrowers.get(name, ())})
        return file

    def _put(self, step: FileStep, file: _File, touched: dict[str, FileStep | None]) -> None:
        path = step.path
        self._files[path] = file
        file.steps.append(step)
        for tenure in file.tenures if step.moved_from else ():
            tenure.path = path
        file.file_facts = file.file_facts if step.file_facts is None else step.file_facts
        file.borrowed -= self._of_offers(step.returned)
        file.borrowed |= self._of_offers(step.borrowed)
        for _, name in file.borrowed:
            self._borrowers.setdefault(name, set()).add(path)
        for relation, name, library in file.file_facts:
            if relation == "offers" and self.libraries.origin(library, path) == "outside":
                self._offers.setdefault(name, {})[path] = library
                touched.update({p: touched.get(p) for p in self._borrowers.get(name, ())})

    def _of_offers(self, lines: str) -> set[tuple[str, str]]:
        if not lines or not self._offered:
            return set()
        parts = (line.partition(" ") for line in lines.split("\n"))
        return {(module, name) for module, _, name in parts if name in self._offered}

    def _update(self, path: str, step: FileStep | None, moment: Moment) -> None:
        file = self._files[path]
        now = dict(self._used_through(path, file))
        for file_fact in file.file_facts:
            relation, name, _ = file_fact
            if relation != "imports" or self.libraries.origin(name, path) != "own":
                now[file_fact] = ""
        present = {name: name for relation, name, _ in now if relation == "imports"}
        present |= {_key(through): file_fact[1] for file_fact, through in now.items() if through}
        successors = (
            {old: present[new] for old, new in step.swaps if new in present} if step else {}
        )
        for file_fact in [file_fact for file_fact in file.lasting if file_fact not in now]:
            tenure = file.lasting.pop(file_fact)
            tenure.end = moment
            if tenure.relation == "imports":
                key = _key(tenure.through) if tenure.through else tenure.name
                tenure.successor = successors.get(key, "")
                if step and tenure.successor:
                    went = _names_from(tenure.name, path, step.returned.split("\n"))
                    came = _names_from(tenure.successor, path, step.borrowed.split("\n"))
                    tenure.kept_names = frozenset(went & came)
            elif step:
                tenure.successor = dict(step.swaps).get(f"{tenure.relation} {tenure.name}", "")
        for file_fact, through in now.items():
            if file_fact not in file.lasting:
                file.lasting[file_fact] = Tenure(path, *file_fact, moment)
                file.tenures.append(file.lasting[file_fact])
                self._tenures.setdefault(file_fact[0], []).append(file.lasting[file_fact])
            file.lasting[file_fact].through = through

    def _used_through(self, path: str, file: _File) -> Iterable[tuple[FileFact, str]]:
        language = code_language(path)
        for module, name in sorted(file.borrowed):
            places = tuple(language.module_files(module, path)) if language else ()
            endings = tuple(f"/{place}" for place in places)
            offers = self._offers.get(name, {})
            found = [other for other in offers if f"//{other}".endswith(endings)]
            if len(found) == 1:
                yield ("imports", offers[found[0]], ""), f"{found[0]}#{name}"


def _names_from(library: str, path: str, lines: Iterable[str]) -> set[str]:
    language = code_language(path)
    parts = (line.partition(" ") for line in lines if line)
    return {
        n for module, _, n in parts if language and library_named(language, module, n) == library
    }


def _key(through: str) -> str:
    """An object as `swaps` names it."""
    return "=" + through.rpartition("#")[2]
