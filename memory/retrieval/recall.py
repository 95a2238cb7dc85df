"""Answers a question: filters by scope, time and status, then ranks, then fills the budget."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from functools import cached_property
from itertools import filterfalse
from typing import NamedTuple, get_args

from ...core.errors import StilltrueError
from ...core.fact import Fact
from ...repository.repo import Repository
from ..facts.entry import FactEntry, Role
from ..facts.knowledge import Knowledge, Row, entry_of, row_of
from ..facts.merging import as_one
from ..lessons.organisation import foreign_entries
from ..lessons.records import EVERY_SCOPE
from .budget import DEFAULT_TOKENS, Size, fill
from .relevance import Query, matches, typed_names

_ROLES = get_args(Role)
_STATES = ("use", "standard use")
_MOVES = ("migration", "transition")
_TOOLS = ("tool", "tool use")
_REPLACEMENTS = ("variable", "service", "command", "folder", "gone")
_STORIES = ("migration", "gone")
_SHARE_OF_BEST = 0.4
# More files than this with one story are told as one fact, unless the question names its subject.
_MAX_ALIKE = 1
_MAX_ALIKE_IF_NAMED = 3


class Question(NamedTuple):
    """`path` is relative to the top of the repository."""

    words: str = ""
    path: str = ""
    as_of: str | None = None
    tokens: int = DEFAULT_TOKENS
    unverified: bool = False


class Reason(NamedTuple):
    fact: Fact
    is_included: bool
    why: str


class Answer(NamedTuple):
    facts: list[Fact]
    omitted: int
    reasons: list[Reason]
    notices: list[str]


def recall(repo: Repository, question: Question, size: Size) -> Answer:
    return repo.surviving_cache_faults(lambda: _Recall(repo, question).answer(size))


def commit_as_of(repo: Repository, when: str) -> str | None:
    """A day means the last first-parent commit made by its end; None if there was none yet."""
    if not re.fullmatch(r"\d{4}-\d\d?-\d\d?", when := when.strip()):
        return repo.resolve(when)
    try:
        day = date(*map(int, when.split("-"))).isoformat()
    except ValueError as error:
        raise StilltrueError(f"{when} is not a date", "write it as YYYY-MM-DD") from error
    asked = ("rev-list", "--first-parent", "--format=%cs %H", repo.resolve("HEAD"), "--")
    lines = repo.git.run(*asked).decode().split("\n")[1::2]
    commit = next((line[11:] for line in lines if line[:10] <= day), None)
    if not commit and repo.shallow_ends:
        raise StilltrueError(f"this clone does not reach {day}", "run git fetch --unshallow")
    return commit


class _Recall:
    def __init__(self, repo: Repository, question: Question) -> None:
        self._question = question
        self._now = self._knowledge = Knowledge(repo, repo.snapshot())
        self._is_past = question.as_of is not None
        if question.as_of is not None:
            self._knowledge = Knowledge(repo, repo.at(commit_as_of(repo, question.as_of)), "past")
        # A path among the words is a scope. A bare folder's name may as well be a library's.
        typed = [n for n in typed_names(question.words) if "/" in n or "." in n]
        named = [name for name in typed if self._exists(name)]
        self._scopes = [question.path] if question.path else named
        self._query = self._asked = Query.of(question.words, without=named)
        self._why: dict[str, str] = {}
        self._dropped: list[Reason] = []

    def answer(self, size: Size) -> Answer:
        if self._is_past:
            entries = self._with_ends(self._search([*self._past_lessons()]))
        else:
            entries = self._present()
        kept, cut = fill(self._knowledge, entries, self._question.tokens, size)
        reasons = [Reason(entry.fact, True, self._why[entry.fact.id]) for entry in kept]
        reasons += [Reason(entry.fact, False, "it is over the budget") for entry in cut]
        dropped = [each for each in self._dropped if each.fact.id not in self._why]
        notices = list(dict.fromkeys((*self._knowledge.notices, *self._unknown_path())))
        return Answer([entry.fact for entry in kept], len(cut), reasons + dropped, notices)

    def _present(self) -> list[FactEntry]:
        """After an edit, only the files whose faults the answer would tell of are audited."""
        knowledge = self._knowledge
        lessons, foreign = knowledge.lessons(EVERY_SCOPE), [*foreign_entries(knowledge)]
        guess = knowledge.maybe_stale()
        stale = guess or knowledge.audit()
        entries = self._search([*lessons, *stale.corrections, *foreign])
        if guess:
            paths = {path for e in entries if e.role == "correction" for path in e.files}
            paths.update(place.path for e in entries for _, place in guess.awaiting(e))
            if paths:
                stale = knowledge.audit(tuple(sorted(paths)))
                entries = self._search([*lessons, *stale.corrections, *foreign])
        return list(map(stale.with_caveats, entries))

    def _search(self, live: list[FactEntry]) -> list[FactEntry]:
        """Among these and the code facts."""
        rows = [*map(row_of, live), *self._knowledge.rows]
        self._query, self._dropped = self._asked, []
        entries = self._found(rows)
        if not entries and self._scopes and not self._question.path:
            # The path was the one word that any fact answers to.
            self._query, self._dropped = Query.of(""), []
            entries = self._found(rows)
        return list(self._merged(self._with_transitions(entries, rows)))

    def _unknown_path(self) -> Iterator[str]:
        """No error, since the file may be gone, or about to be written."""
        if (path := self._question.path) and not self._exists(path):
            yield f"{path} matches no file that git sees{' then' * self._is_past}"

    def _exists(self, path: str) -> bool:
        snapshot = self._knowledge.snapshot
        return snapshot.blob_of(path) is not None or bool(snapshot.listing(f"{path}/"))

    def _found(self, rows: list[Row]) -> list[FactEntry]:
        return self._ranked([e for e in self._candidates(rows) if self._passes(e)], len(rows))

    def _past_lessons(self) -> Iterator[FactEntry]:
        """Those that the team had then, and that were not said to hold only from later."""
        commit, when = self._knowledge.snapshot.commit, self._question.as_of or ""
        if not commit:
            return
        day = self._knowledge.repo.objects.commit(commit).citation.date
        day = when if re.fullmatch(r"\d{4}-\d\d-\d\d", when) else day
        for entry in self._knowledge.lessons(("team",)):
            start = entry.fact.valid_from
            if not start or start.commit or start.date <= day:
                yield entry

    def _candidates(self, rows: list[Row]) -> list[FactEntry]:
        if not self._query.terms and not self._query.names:
            rows = [row for row in rows if self._may_be_in_scope(row)]
            entries = list(map(entry_of, rows))
            return entries if self._scopes else [e for e in entries if _is_notable(e)]
        sieve = self._query.sieve().search
        return [entry_of(row) for row in rows if sieve(row[0]) or "lesson" in row[0][-6:]]

    def _may_be_in_scope(self, row: Row) -> bool:
        is_under = any(f"\0{path}" in row[1] for path in self._scopes)
        return is_under or not self._scopes or row[0].endswith(("floor", "folder"))

    def _bears_on(self, entry: FactEntry, path: str) -> bool:
        if any(f"{file}/".startswith(f"{path}/") for file in entry.files):
            return True
        if entry.role == "folder":
            return not self._exists(path) and any(path.startswith(f"{f}/") for f in entry.files)
        if entry.role in _TOOLS and self._query.terms:
            return any(each == "." or path.startswith(f"{each}/") for each in entry.files)
        folders = (file[: file.rfind("/") + 1] for file in entry.files)
        return entry.role == "floor" and any(f"{path}/".startswith(each) for each in folders)

    def _passes(self, entry: FactEntry) -> bool:
        status, question = entry.fact.status, self._question
        why = ""
        if self._scopes and not any(self._bears_on(entry, path) for path in self._scopes):
            why = f"it is not about {' or '.join(self._scopes)}"
        elif status == "ended" and entry.role != "lesson":
            is_asked = self._scopes and entry.role != "floor" and self._query.is_about(entry)
            is_command = entry.role in ("commands", "tool use") and self._query.is_about(entry)
            if not (entry.explains or is_asked or is_command):
                why = "it has ended, and explains no transition"
        elif status != "verified" and entry.role != "foreign" and not question.unverified:
            why = f"it is {status}; --unverified shows it"
        if why:
            self._drop(entry, why)
        return not why

    def _ranked(self, entries: list[FactEntry], total: int) -> list[FactEntry]:
        scores = dict.fromkeys((entry.fact.id for entry in entries), 0.0)
        whys = dict.fromkeys(scores, f"it is about {' or '.join(self._scopes) or 'the repository'}")
        if self._query.terms or self._query.names:
            found = matches(self._query, entries, total)
            best = max((match.score for match in found if match.is_relevant), default=0)
            for entry, match in zip(entries, found, strict=True):
                id, terms = entry.fact.id, ", ".join(match.terms)
                scores[id], whys[id] = match.score, f"it matches {terms or 'the query'}"
                is_close = match.score >= best * _SHARE_OF_BEST or entry.role == "lesson"
                if not match.is_relevant or not is_close:
                    del scores[id]
                    if terms:
                        self._drop(entry, f"it matches only {terms}")

        def rank(entry: FactEntry) -> tuple[object, ...]:
            fact = entry.fact
            changed = fact.valid_to or fact.valid_from
            day = date.fromisoformat(changed.date).toordinal() if changed and entry.files else 0
            places = entry.files if entry.role == "folder" else (fact.path,)
            is_elsewhere = bool(self._scopes) and set(places).isdisjoint(self._scopes)
            score = round(scores[fact.id], 3)
            return fact.status == "ended", -score, is_elsewhere, self._precedence(entry), -day

        entries = [entry for entry in entries if entry.fact.id in scores]
        self._why = {entry.fact.id: whys[entry.fact.id] for entry in entries}
        return sorted(entries, key=lambda entry: (*rank(entry), entry.fact.path, entry.fact.id))

    def _precedence(self, entry: FactEntry) -> float:
        """Within a scope, what is in flux comes first: an agent is likeliest to be wrong there."""
        if not self._scopes or entry.is_under_way:
            return _ROLES.index(entry.role)
        if entry.role == "folder" and not set(entry.files).isdisjoint(self._scopes):
            return _ROLES.index("migration")
        if self._repeats_the_scope(entry) or (entry.role in _REPLACEMENTS and not entry.weight):
            return len(_ROLES)
        left, adopted = self._left_and_adopted
        if entry.role in _STATES and entry.subjects[0] in left:
            return _ROLES.index("migration") + 0.5
        is_move = entry.role in _MOVES or (entry.role == "use" and entry.subjects[0] in adopted)
        return _ROLES.index("transition" if is_move else entry.role)

    def _repeats_the_scope(self, entry: FactEntry) -> bool:
        """A finished migration's summary, of which the scope's own transitions tell enough."""
        is_summary = entry.role == "migration" and entry.fact.path not in entry.files
        return bool(self._scopes) and is_summary and not entry.is_under_way

    @cached_property
    def _left_and_adopted(self) -> tuple[set[str], set[str]]:
        """The libraries that the project ever left, and those that it moved to."""
        moves = [entry_of(row) for row in self._now.rows if row[0].endswith(_STORIES)]
        return {each.subjects[-1] for each in moves}, {each.subjects[0] for each in moves}

    def _with_transitions(self, entries: list[FactEntry], rows: list[Row]) -> list[FactEntry]:
        """A state resembles a question more than the change between two states does."""
        moves: dict[tuple[str, str], list[FactEntry]] = {}
        found = (entry_of(row) for row in rows if row[0].endswith(_MOVES))
        for move in filterfalse(self._repeats_the_scope, found):
            for key in ((file, library) for file in move.files for library in move.subjects):
                moves.setdefault(key, []).append(move)
        ordered: dict[str, FactEntry] = {}
        for entry in entries:
            is_state = entry.role in _STATES
            for move in moves.get((entry.fact.path, entry.subjects[0]), ()) if is_state else ():
                self._why.setdefault(move.fact.id, f"it is the transition of {entry.fact.id}")
                ordered.setdefault(move.fact.id, move)
            ordered.setdefault(entry.fact.id, entry)
        return list(ordered.values())

    def _merged(self, entries: list[FactEntry]) -> Iterator[FactEntry]:
        def story(entry: FactEntry) -> tuple[object, ...]:
            is_plain = entry.role in (*_STATES, "transition", "dependency")
            top = entry.fact.path.partition("/")[0].lower()
            key = (entry.role, entry.subjects, entry.fact.status, top in self._query.names and top)
            return key if is_plain and entry.fact.path not in self._scopes else (entry.fact.id,)

        alike: dict[tuple[object, ...], list[FactEntry]] = {}
        for entry in entries:
            alike.setdefault(story(entry), []).append(entry)
        adopted = {entry.subjects[0] for entry in entries if entry.role in _MOVES}
        for group in alike.values():
            most = _MAX_ALIKE_IF_NAMED if self._query.is_about(group[0]) else _MAX_ALIKE
            if len({entry.fact.path for entry in group}) <= most:
                yield from group
                continue
            first = group[0]
            is_part = first.role in _STATES and first.fact.status == "verified"
            merged = as_one(group, is_part=is_part and first.subjects[0] in adopted)
            self._why[merged.fact.id] = f"it stands for {len(group)} facts that match"
            for entry in group:
                del self._why[entry.fact.id]
                self._drop(entry, f"it is merged into {merged.fact.id}")
            yield merged

    def _with_ends(self, entries: list[FactEntry]) -> list[FactEntry]:
        """What held on that day and has ended since says so."""
        wanted = {entry.fact.id for entry in entries if entry.fact.status == "verified"}
        later = (entry_of(row).fact for row in self._now.rows if row[0][:16] in wanted)
        ends = {(fact.id, fact.valid_from): fact.valid_to for fact in later}
        for number, entry in enumerate(entries):
            if end := ends.get((entry.fact.id, entry.fact.valid_from)):
                caveat = f"this ended later, on {end.date} in {end.short}."
                entries[number] = entry._replace(fact=replace(entry.fact, caveats=(caveat,)))
        return entries

    def _drop(self, entry: FactEntry, why: str) -> None:
        self._dropped.append(Reason(entry.fact, False, why))


def _is_notable(entry: FactEntry) -> bool:
    return bool(entry.weight) or entry.role in ("lesson", "foreign")
