"""Answers a question: filters by scope, time and status, then ranks, then fills the budget."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from ...core.errors import StilltrueError
from ...core.fact import Fact, fact_id
from ...repository.repo import Repository
from ..facts.entry import ROLES, FactEntry, common_folder, counted_files, listed
from ..facts.knowledge import Knowledge, Row, entry_of, row_of
from ..lessons.organisation import foreign_entries
from ..lessons.records import EVERY_SCOPE
from .budget import DEFAULT_TOKENS, Size, fill
from .relevance import Query, typed_names

# If more files than this use one library, they are told as one fact.
_MAX_ALIKE = 3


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


def _typed_day(when: str) -> str:
    """The day as YYYY-MM-DD, or "" if the text names a commit instead."""
    if not re.fullmatch(r"\d{4}-\d\d?-\d\d?", when):
        return ""
    try:
        return date(*map(int, when.split("-"))).isoformat()
    except ValueError as error:
        raise StilltrueError(f"{when} is not a date", "write it as YYYY-MM-DD") from error


def _commit_as_of(repo: Repository, when: str) -> str | None:
    """A day means the last first-parent commit made by its end; None if there was none yet."""
    if not (day := _typed_day(when)):
        return repo.resolve(when)
    asked = ("rev-list", "--first-parent", "--format=%cs %H", repo.resolve("HEAD"), "--")
    lines = repo.git.run(*asked).decode().split("\n")[1::2]
    commit = next((line[11:] for line in lines if line[:10] <= day), None)
    if not commit and repo.shallow_ends:
        raise StilltrueError(f"this clone does not reach {day}", "run git fetch --unshallow")
    return commit


class _Recall:
    def __init__(self, repo: Repository, question: Question) -> None:
        self._question = question
        if question.as_of is None:
            self._knowledge = Knowledge(repo, repo.snapshot())
        else:
            commit = _commit_as_of(repo, question.as_of.strip())
            self._knowledge = Knowledge(repo, repo.at(commit), "past")
        # A path among the words is a scope. A bare folder's name may as well be a library's.
        typed = [n for n in typed_names(question.words) if "/" in n or "." in n]
        named = [name for name in typed if self._knowledge.snapshot.has(name)]
        self._scopes = [question.path] if question.path else named
        self._query = Query.of(question.words, without=named)
        self._dropped: list[Reason] = []

    def answer(self, size: Size) -> Answer:
        knowledge, path = self._knowledge, self._question.path
        if self._question.as_of is None:
            stale = knowledge.stale()
            live = [*knowledge.lessons(EVERY_SCOPE), *foreign_entries(knowledge)]
            entries = list(map(stale.with_caveats, self._search(live + stale.corrections)))
        else:
            entries = self._search(self._past_lessons())
        kept, cut = fill(self._merged(entries), self._question.tokens, size)
        asked = " ".join(self._query.names) or " or ".join(self._scopes) or "the repository"
        reasons = [Reason(entry.fact, True, f"it is about {asked}") for entry in kept]
        reasons += [Reason(entry.fact, False, "it is over the budget") for entry in cut]
        notices = list(dict.fromkeys(knowledge.notices))
        # This is no error, since the file may be gone, or about to be written.
        if not knowledge.snapshot.has(path):
            then = " then" * (self._question.as_of is not None)
            notices.append(f"{path} matches no file that git sees{then}")
        return Answer([entry.fact for entry in kept], len(cut), reasons + self._dropped, notices)

    def _past_lessons(self) -> Iterator[FactEntry]:
        """The lessons that the team had then, less those whose `--since` is a later day."""
        commit, when = self._knowledge.snapshot.commit, (self._question.as_of or "").strip()
        if not commit:
            return
        day = _typed_day(when) or self._knowledge.repo.objects.commit(commit).citation.date
        for entry in self._knowledge.lessons(("team",)):
            start = entry.fact.valid_from
            if not start or start.commit or start.date <= day:
                yield entry

    def _search(self, live: Iterable[FactEntry]) -> list[FactEntry]:
        """The answers among these entries and the code facts, best first."""
        query, rows = self._query, [*map(row_of, live), *self._knowledge.rows()]
        found = [(entry_of(row), row) for row in rows if self._may_match(row)]
        subjects = {name for entry, _ in found for name in query.named(entry)}
        scored = []
        for entry, row in found:
            is_notable = self._scopes or entry.weight or entry.role in ("lesson", "foreign")
            score = query.score(entry, row, subjects) if query.names else int(bool(is_notable))
            if why := self._objection(entry) if score else "it shares only some of the words":
                self._dropped.append(Reason(entry.fact, False, why))
            else:
                scored.append((score, entry))

        def rank(pair: tuple[int, FactEntry]) -> tuple[object, ...]:
            score, (fact, role, *_) = pair
            changed = fact.valid_to or fact.valid_from
            day = date.fromisoformat(changed.date).toordinal() if changed else 0
            return fact.status == "ended", -score, ROLES.index(role), -day, fact.path, fact.id

        return [entry for _, entry in sorted(scored, key=rank)]

    def _may_match(self, row: Row) -> bool:
        if self._query.names:
            return self._query.may_match(row)
        is_under = any(f"\0{path}" in row[1] for path in self._scopes)
        return is_under or not self._scopes or row[0].endswith(("floor", "folder"))

    def _objection(self, entry: FactEntry) -> str:
        status = entry.fact.status
        if self._scopes and not any(self._bears_on(entry, path) for path in self._scopes):
            return f"it is not about {' or '.join(self._scopes)}"
        if status == "ended" and entry.role != "lesson":
            return "" if self._query.named(entry) else "it has ended"
        is_shown = status == "verified" or entry.role == "foreign" or self._question.unverified
        return "" if is_shown else f"it is {status}; --unverified shows it"

    def _bears_on(self, entry: FactEntry, path: str) -> bool:
        """A tool or a floor holds for all the files of its project."""
        if any(f"{file}/".startswith(f"{path}/") for file in entry.files):
            return True
        if entry.role == "floor":
            return path.startswith(entry.fact.path[: entry.fact.path.rfind("/") + 1])
        if entry.role == "folder":
            return f"{path}/".startswith(tuple(f"{each}/" for each in entry.subjects[::2]))
        is_tool = entry.role in ("tool", "tool use") and bool(self._query.names)
        return is_tool and any(each == "." or path.startswith(f"{each}/") for each in entry.files)

    def _merged(self, entries: list[FactEntry]) -> Iterator[FactEntry]:
        """Drops a use that a migration already tells of, and joins many uses of one library."""
        moved = {(e.fact.path, e.subjects[0]) for e in entries if e.role == "migration"}
        alike: dict[object, list[FactEntry]] = {}
        for entry in entries:
            fact, role = entry[:2]
            if role != "use":
                alike[fact.id] = [entry]
            elif (fact.path, entry.subjects[0]) not in moved:
                alike.setdefault(entry.subjects, []).append(entry)
        for group in alike.values():
            if len(group) <= _MAX_ALIKE:
                yield from group
                continue
            # It is dated by the latest, since the whole statement holds only from then.
            first, paths = group[0], sorted(entry.fact.path for entry in group)
            folder, start = common_folder(paths), group[-1].fact.valid_from
            text = f"At least {counted_files(paths)} use {first.subjects[0]}"
            text += f", one since {start.date}" if start and start != first.fact.valid_from else ""
            text += f": {listed([path.removeprefix(f'{folder}/') for path in paths], 4)}."
            id = fact_id("code", folder, *sorted(entry.fact.id for entry in group))
            self._dropped += (Reason(e.fact, False, f"it is merged into {id}") for e in group)
            yield first._replace(fact=replace(first.fact, id=id, text=text, path=folder))
