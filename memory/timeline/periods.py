"""Folds the revisions of history into periods: this file had this fact from when to when."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from ...core.citation import Citation
from ...extractor.libraries import library_named
from .file_facts import FileFact, code_language
from .libraries import Libraries
from .revisions import FileEdit, Revision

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
    return (date.fromisoformat(second.day) - date.fromisoformat(first.day)).days


def is_habit(start: Moment, end: Moment) -> bool:
    """Whether people have grown used to a thing. Uncommitted work may be of any later day."""
    return not end.citation or days_between(start, end) >= DAYS_OF_A_HABIT


def latest(moments: Iterable[Moment]) -> Moment:
    return max(moments, key=lambda moment: moment.position)


@dataclass(slots=True, eq=False)
class Period:
    """It follows its file through moves. For `imports`, `through` names the object in another
    file by which the library is used. `replaced_by` is what took its place in the file, and
    `kept_names` are those that the file now takes from that instead."""

    path: str
    relation: str
    name: str
    detail: str
    start: Moment
    end: Moment | None = None
    through: str = ""
    replaced_by: str = ""
    went_with_file: bool = False
    kept_names: frozenset[str] = frozenset()

    @property
    def last_change(self) -> Moment:
        return self.end or self.start

    @property
    def until(self) -> float:
        return self.end.position if self.end else math.inf


def unbroken(periods: Iterable[Period]) -> list[list[Period]]:
    """Those that touch or overlap, together."""
    runs: list[list[Period]] = []
    reach = -1.0
    for period in sorted(periods, key=lambda each: each.start.position):
        if period.start.position > reach:
            runs.append([])
        runs[-1].append(period)
        reach = max(reach, period.until)
    return runs


class DroppedName(NamedTuple):
    """When a file stopped importing a name, and what it was renamed to, if anything."""

    moment: Moment
    module: str
    new: str


@dataclass(slots=True)
class File:
    """`names` are the lines of `Imports.names`, and `objects` those that some file creates."""

    file_facts: tuple[FileFact, ...] = ()
    names: set[str] = field(default_factory=set)
    objects: set[str] = field(default_factory=set)
    dropped: dict[str, DroppedName] = field(default_factory=dict)
    lasting: dict[FileFact, Period] = field(default_factory=dict)
    periods: list[Period] = field(default_factory=list)


class Timeline:
    """`files` are those that there are now, of those that facts are drawn from."""

    def __init__(self, revisions: Sequence[Revision]) -> None:
        self.libraries = Libraries(revisions)
        self.latest = Moment(0, None)
        self.files: dict[str, File] = {}
        self.folder_moves: list[tuple[Moment, tuple[tuple[str, str, int], ...]]] = []
        self.folder_starts: dict[str, Moment] = {}
        self._periods: dict[str, list[Period]] = {}
        # By the name of an object: the library that each file makes it with, and who imports it.
        self._makers: dict[str, dict[str, str]] = {
            name: {}
            for revision in revisions
            for edit in revision.edits
            for name, _ in self._created(edit.path, edit.file_facts or ())
        }
        self._importers: dict[str, set[str]] = {name: set() for name in self._makers}
        for position, revision in enumerate(revisions):
            day = revision.citation.date if revision.citation else self.latest.day
            self.latest = Moment(position, revision.citation, day)
            self.folder_moves += [(self.latest, revision.folders)] if revision.folders else []
            self._fold(revision.edits)

    def of(self, relation: str) -> list[Period]:
        return self._periods.get(relation, [])

    def by_name(self, relation: str) -> dict[str, list[Period]]:
        found: dict[str, list[Period]] = {}
        for period in self.of(relation):
            found.setdefault(period.name, []).append(period)
        return found

    def _created(self, path: str, file_facts: Iterable[FileFact]) -> Iterator[tuple[str, str]]:
        for relation, name, library in file_facts:
            if relation == "creates" and self.libraries.origin(library, path) == "outside":
                yield name, library

    def _fold(self, edits: Sequence[FileEdit]) -> None:
        """An edit also touches the files that import an object of the edited one."""
        touched: set[str] = set()
        moved = {e.path: self._take(e.moved_from, touched) for e in edits if e.moved_from}
        for edit in edits:
            file = moved.get(edit.path) or self._take(edit.path, touched)
            if not edit.is_deletion:
                self._put(edit, file, touched)
            for period in file.lasting.values() if edit.is_deletion else ():
                period.end, period.went_with_file = self.latest, True
        causes = {edit.path: edit for edit in edits}
        for path in sorted(self.files.keys() & {*touched, *causes}):
            self._update(causes.get(path) or FileEdit(path))

    def _take(self, path: str, touched: set[str]) -> File:
        """Removes a file with its objects, until `_put` brings it back."""
        file = self.files.pop(path, None) or File()
        for name, _ in self._created(path, file.file_facts):
            self._makers.get(name, {}).pop(path, "")
            touched.update(self._importers.get(name, ()))
        return file

    def _put(self, edit: FileEdit, file: File, touched: set[str]) -> None:
        path = folder = edit.path
        self.files[path] = file
        while (folder := folder.rpartition("/")[0]) and folder not in self.folder_starts:
            self.folder_starts[folder] = self.latest
        for period in file.periods if edit.moved_from else ():
            period.path = path
        file.file_facts = file.file_facts if edit.file_facts is None else edit.file_facts
        file.names.difference_update(edit.names_removed)
        file.names.update(edit.names_added)
        file.objects.difference_update(edit.names_removed)
        for module, _, name in (line.partition(" ") for line in edit.names_removed):
            change = edit.change_of("import", name, is_member=True)
            new = change.new.name if change and change.new and change.verb == "renamed" else ""
            file.dropped[name] = DroppedName(self._moment_of(edit), module, new)
        for line in edit.names_added:
            file.dropped.pop(name := line.partition(" ")[2], None)
            file.objects.update([line] if name in self._makers else ())
        for line in file.objects:
            self._importers[line.partition(" ")[2]].add(path)
        for name, library in self._created(path, file.file_facts):
            self._makers.setdefault(name, {})[path] = library
            touched.update(self._importers.setdefault(name, set()))

    def _moment_of(self, edit: FileEdit) -> Moment:
        return self.latest if edit.is_dated else self.latest._replace(citation=None)

    def _update(self, edit: FileEdit) -> None:
        path, file, moment = edit.path, self.files[edit.path], self._moment_of(edit)
        now = dict(self._used_through(path, file))
        for fact in file.file_facts:
            if fact[0] != "imports" or self.libraries.origin(fact[1], path) != "own":
                now[fact] = ""
        for fact in [fact for fact in file.lasting if fact not in now]:
            period = file.lasting.pop(fact)
            period.end, period.replaced_by = moment, _replacement(period, edit, now)
            if period.replaced_by and period.relation == "imports":
                went = names_from(period.name, path, edit.names_removed)
                period.kept_names = went & names_from(period.replaced_by, path, edit.names_added)
        for fact, through in now.items():
            if fact not in file.lasting:
                file.lasting[fact] = period = Period(path, *fact, moment)
                file.periods.append(period)
                self._periods.setdefault(period.relation, []).append(period)
            file.lasting[fact].through = through

    def _used_through(self, path: str, file: File) -> Iterator[tuple[FileFact, str]]:
        language = code_language(path)
        for module, _, name in (line.partition(" ") for line in sorted(file.objects)):
            places = language.module_files(module, path) if language else ()
            endings, makers = tuple(f"/{place}" for place in places), self._makers[name]
            if len(found := [other for other in makers if f"//{other}".endswith(endings)]) == 1:
                yield ("imports", makers[found[0]], ""), f"{found[0]}#{name}"


def names_from(library: str, path: str, lines: Iterable[str]) -> frozenset[str]:
    """Of these lines of `Imports.names`, the names that come from the library."""
    language, parts = code_language(path), (line.partition(" ") for line in lines)
    return frozenset(
        n for m, _, n in parts if language and library_named(language, m, n) == library
    )


def _replacement(period: Period, edit: FileEdit, now: dict[FileFact, str]) -> str:
    """An imported object stands for the library that it was made with."""
    kind, through = period.relation.removesuffix("s"), period.through.rpartition("#")[2]
    kind = "program" if period.detail == "script" else kind
    change = edit.change_of(kind, through or period.name, is_member=bool(through))
    new = change.new if change else None
    # An object of the same name may come from another file now.
    if name := (new.name if kind == "import" and new.owner else "") if new else through:
        return next((fact[1] for fact in now if now[fact].endswith(f"#{name}")), "")
    return new.name if new and (kind != "import" or ("imports", new.name, "") in now) else ""
