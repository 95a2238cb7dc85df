"""Decides, when a lesson is read, how far it may be trusted. Reading it renews nothing."""

import hashlib
from collections.abc import Iterable
from dataclasses import replace
from fnmatch import fnmatchcase
from itertools import product
from typing import NamedTuple

from ...core.citation import Citation
from ...core.config import Check
from ...core.errors import UnreadableError
from ...core.fact import Fact, Place, Status
from ...repository.history.line import last_of_run
from ...validator.engine.policy import within
from ...validator.engine.session import Session
from ..facts.entry import FactEntry, quoted
from .cited_code import Located, are_as_cited, cite_of, locate, read_cited
from .conflicts import conflict
from .records import Cite, Lesson, Records, Warrant

MAX_TEXT = 500
_MAX_EDITS_BACK = 100
# Somebody has paid for a lesson once already, so it comes before any other fact.
_WEIGHT = 100


class LessonState(NamedTuple):
    """`found` has the code of each citation now. `drifted` is the first that is not as recorded."""

    status: Status
    reason: str
    found: tuple[Located | None, ...]
    warrant: Warrant | None = None
    drifted: Cite | None = None

    @property
    def places(self) -> list[Place]:
        return [located.place for located in self.found if located]


class Lessons:
    def __init__(self, records: Records) -> None:
        self.session = Session(records.repo, records.snapshot, changed=records.snapshot.changes)
        self.view = self.session.view
        self.records = records
        self._superseded_by = {old: each for each in records.lessons for old in each.supersedes}

    def entries(self) -> list[FactEntry]:
        lessons = {lesson.id: lesson for lesson in reversed(self.records.lessons)}
        states = {lesson: self.state_of(lesson) for _, lesson in sorted(lessons.items())}
        entries = []
        for lesson, state in states.items():
            fact = self._fact(lesson, state)
            if others := _conflicts(lesson, states):
                caveats = (f"it conflicts with lesson {id}; ask which one holds." for id in others)
                fact = replace(fact, disposition="escalate", caveats=(*fact.caveats, *caveats))
            files = tuple(dict.fromkeys(place.path for place in fact.check))
            symbols = tuple(place.symbol for place in fact.check if place.symbol)
            weight = _WEIGHT * (fact.status == "verified")
            entries.append(FactEntry(fact, "lesson", symbols, files, weight, is_local=True))
        return entries

    def state_of(self, lesson: Lesson) -> LessonState:
        warrants = sorted(self.records.warrants_of(lesson), key=lambda warrant: warrant.at)
        warrants = [warrant for warrant in warrants if len(warrant.cites) == len(lesson.cites)]
        versions = [lesson.cites, *(warrant.cites for warrant in warrants if warrant.passed)]
        found = tuple(locate(self.view, cites) for cites in zip(*versions, strict=True))
        if newer := self._superseded_by.get(lesson.id):
            return LessonState("ended", f"lesson {newer.id} supersedes it", found)
        for cite, located in zip(versions[-1], found, strict=True):
            if not located:
                return LessonState("contradicted", f"{cite.place} is gone", found, drifted=cite)
        current = [warrant for warrant in warrants if are_as_cited(found, warrant.cites)]
        if not current and not any(are_as_cited(found, cites) for cites in versions):
            pairs = zip(found, versions[-1], strict=True)
            cite = next(cite for each, cite in pairs if each and not each.matches(cite))
            return LessonState("suspect", f"{cite.place} has changed", found, drifted=cite)
        paths = [located.place.path for located in found if located]
        checks = self.view.config.checks
        latest = {w.check: w for w in current if is_backed(w, checks.get(w.check), paths)}
        failed = sorted(name for name, warrant in latest.items() if not warrant.passed)
        reason = f"check {failed[0]} failed on it" if failed else ""
        if passed := latest.keys() - failed:
            return LessonState("verified", reason, found, latest[min(passed)])
        if current and not failed:
            reason = f"check {current[-1].check} is not in the config as it was when it ran"
        return LessonState("unverified", reason or "no check has attested it", found)

    def span_of(self, cite: Cite) -> tuple[Citation | None, Citation | None]:
        """The commit that made the code as it is cited, and the one that changed it again."""
        history = self.session.history
        edits = history.edits_of(cite.path)
        commits = [edit.commit for edit in edits]

        def is_as_cited(commit: str) -> bool:
            located = read_cited(self.session.view_at(commit), cite.place)
            return bool(located and located.matches(cite))

        try:
            last = next(filter(is_as_cited, commits[:_MAX_EDITS_BACK]), None)
            if not last:
                return None, None
            at = commits.index(last)
            first = last_of_run(iter(commits[at:]), is_as_cited)
            is_cut = first == commits[-1] and edits[-1].old
            end = history.cite(commits[at - 1]) if at else None
            return None if is_cut else history.cite(first), end
        except UnreadableError:
            return None, None

    def _fact(self, lesson: Lesson, state: LessonState) -> Fact:
        places = tuple(
            located.place if located else cite.place
            for cite, located in zip(lesson.cites, state.found, strict=True)
        )
        start, end = self._dates(lesson, state)
        label = "Lesson" if lesson.scope == "team" else "Private lesson"
        if state.warrant:
            label += f", attested by check {state.warrant.check}"
        return Fact(
            lesson.id,
            "lesson",
            f"{label}: {quoted(lesson.text, MAX_TEXT)}",
            places[0].path,
            state.status,
            "none" if state.status in ("verified", "ended") else "verify_before_use",
            valid_from=Citation(None, lesson.since) if lesson.since else start,
            valid_to=end,
            recorded_at=lesson.recorded_at,
            check=places,
            caveats=(f"{state.reason}.",) if state.reason else (),
        )

    def _dates(self, lesson: Lesson, state: LessonState) -> tuple[Citation | None, Citation | None]:
        if state.drifted:
            return self.span_of(state.drifted)
        now = [cite_of(self.view, each) for each in state.found if each]
        starts = [start for start, end in map(self.span_of, now) if start and not end]
        age = self.session.history.age if len(starts) > 1 else {}
        start = min(starts, key=lambda each: age.get(each.commit or "", 0), default=None)
        newer = self._superseded_by.get(lesson.id)
        end = Citation(None, newer.since or newer.recorded_at[:10]) if newer else None
        return start if len(starts) == len(now) else None, end


def command_hash(check: Check) -> str:
    return hashlib.sha256(check.command.encode(errors="replace")).hexdigest()[:16]


def may_attest(check: Check, paths: list[str]) -> bool:
    """Whether the check's `paths`, which are folders, files or globs, take in all of these."""
    patterns = [each.removeprefix("./").rstrip("/") for each in check.paths]
    is_within = within(patterns)
    return all(is_within(p) or any(fnmatchcase(p, each) for each in patterns) for p in paths)


def is_backed(warrant: Warrant, check: Check | None, paths: list[str]) -> bool:
    """Whether the config still has the command that ran, and lets it attest these files."""
    return bool(check and command_hash(check) == warrant.command and may_attest(check, paths))


def _conflicts(lesson: Lesson, states: dict[Lesson, LessonState]) -> list[str]:
    live = {k: v.places for k, v in states.items() if v.status not in ("ended", "contradicted")}
    near = (other for other in live if overlap(live.get(lesson, ()), live[other]))
    return [other.id for other in near if other != lesson and conflict(lesson.text, other.text)]


def overlap(ours: Iterable[Place], theirs: Iterable[Place]) -> bool:
    """A file holds its symbols, and a class its methods."""
    for one, other in product(ours, theirs):
        shorter, longer = sorted((one.symbol, other.symbol), key=len)
        if one.path == other.path and (not shorter or f"{longer}.".startswith(f"{shorter}.")):
            return True
    return False
