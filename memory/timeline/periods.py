"""Replays the steps of history into tenures: this file had this fact from when to when."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from ...core.citation import Citation
from .file_facts import FileFact, code_language
from .libraries import Libraries
from .steps import FileStep, Stride


class Moment(NamedTuple):
    """`position` counts commits from the oldest: order comes from ancestry, never from dates."""

    position: int
    citation: Citation | None


def is_just_before(moment: Moment, last: Moment) -> bool:
    """Whether it lies within a year of the last one."""
    if not moment.citation or not last.citation:
        return not moment.citation
    start, end = (date.fromisoformat(each.date) for each in (moment.citation, last.citation))
    return (end - start).days <= 365


@dataclass(slots=True, eq=False)
class Tenure:
    """It follows its file through moves. For `imports`, `through` names the object in another
    file by which the library is used, and `successor` is the library that took its place."""

    path: str
    relation: str
    name: str
    detail: str
    start: Moment
    end: Moment | None = None
    through: str = ""
    successor: str = ""
    went_with_file: bool = False

    @property
    def last_change(self) -> Moment:
        return self.end or self.start


class _File:
    def __init__(self) -> None:
        self.file_facts: tuple[FileFact, ...] = ()
        self.borrowed: set[tuple[str, str]] = set()
        self.lasting: dict[FileFact, Tenure] = {}
        self.tenures: list[Tenure] = []


class Timeline:
    def __init__(self, strides: Sequence[Stride]) -> None:
        self.libraries = Libraries(strides)
        self.tenures: list[Tenure] = []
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
            self._replay(stride.steps, Moment(position, stride.citation))

    def of(self, relation: str) -> list[Tenure]:
        return [tenure for tenure in self.tenures if tenure.relation == relation]

    def exists(self, path: str) -> bool:
        return path in self._files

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
                self._update(path, cause, moment if is_dated else Moment(moment.position, None))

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
        parts = (line.partition(" ") for line in lines.split("\n")) if self._offered else ()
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
        for file_fact, through in now.items():
            if file_fact not in file.lasting:
                file.lasting[file_fact] = Tenure(path, *file_fact, moment)
                file.tenures.append(file.lasting[file_fact])
                self.tenures.append(file.lasting[file_fact])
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


def _key(through: str) -> str:
    """An object as `swaps` names it."""
    return "=" + through.rpartition("#")[2]
