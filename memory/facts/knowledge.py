"""All that is known of one snapshot, kept in the cache for as long as its inputs stay the same.

With a warm cache no parser, rule or resolver is imported, which is most of a run's time.
"""

import marshal
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any

from ...core.clock import utc_today
from ...core.config import CONFIG_FILES
from ...core.finding import Finding
from ...repository.cache import fingerprint
from ...repository.repo import Repository
from ...repository.snapshot import Snapshot
from ..lessons.records import Records, Scope
from .entry import FactEntry, from_plain, to_plain
from .stale import Stale

_SOURCES = ("core", "extractor", "repository", "resolver", "validator", "memory")
# An entry for searching: its words in lower case, its files between NULs, and itself, packed.
Row = tuple[str, str, bytes]


class Knowledge:
    """`slot` keeps the answers for a past commit from displacing those for the work tree."""

    def __init__(self, repo: Repository, snapshot: Snapshot, slot: str = "") -> None:
        self.repo = repo
        self.snapshot = snapshot
        self.notices: list[str] = []
        self._slot = f"{repo.git.git_dir!a} {slot}"

    def export_entries(self) -> list[FactEntry]:
        """The code facts that are worth exporting."""
        plains = self._kept("export_entries", self._code_key, self._export_entries)
        return [from_plain(plain) for plain in plains]

    @cached_property
    def rows(self) -> list[Row]:
        """Every code fact, left packed until a search wants it."""
        rows: list[Row] = self._kept("rows", self._code_key, self._rows)
        return rows

    @cached_property
    def exportable(self) -> Stale:
        """The stale sentences that could earn a line of an export."""
        return self._stale("exportable")

    def audit(self, paths: tuple[str, ...] = ("",)) -> Stale:
        return self._stale("whole audit" if paths == ("",) else "part audit", paths)

    def maybe_stale(self) -> Stale | None:
        """What the last commit had, and what has been broken since. Some may be repaired by now.

        After an edit this costs a hook's run, where an audit costs many. None if it cannot help.
        """
        commit, changes = self.snapshot.commit, self.snapshot.changes
        if not commit or not changes:
            return None
        committed = Knowledge(self.repo, self.repo.at(commit))
        if not changes.keys().isdisjoint(CONFIG_FILES):
            from ...validator.engine.session import policy_of

            if policy_of(self.snapshot).config != policy_of(committed.snapshot).config:
                return None
        old, new = committed.audit(), self._stale("newly broken")
        self.notices += committed.notices
        return Stale(old.packed + new.packed, old.promises + new.promises)

    def stale_in(self, path: str) -> list[Finding]:
        """One file's errors and warnings, without auditing the rest."""
        from ...validator.engine.audit import audit
        from ...validator.engine.session import Options

        findings = audit(self.repo, self.snapshot, Options((path,))).findings
        return [finding for finding in findings if finding.severity != "note"]

    def lessons(self, scopes: Sequence[Scope]) -> list[FactEntry]:
        records = Records(self.repo, self.snapshot, scopes)
        self.notices += records.problems
        if not records.lessons:
            return []

        def judge() -> list[tuple[Any, ...]]:
            from ..lessons.trust import Lessons

            return [to_plain(each) for each in Lessons(self.repo, self.snapshot, records).entries()]

        key = (self._state, repr(records.lessons), repr(records.warrants))
        return [from_plain(plain) for plain in self._kept(f"lessons {scopes}", key, judge)]

    def with_caveats(self, entries: Iterable[FactEntry]) -> Iterator[FactEntry]:
        """Tells each transition of the comments that still say it is to come."""
        return (self.exportable.with_caveats(e) if e.migration else e for e in entries)

    def _stale(self, part: str, paths: tuple[str, ...] = ()) -> Stale:
        def find() -> Any:
            from .auditing import stale_sentences

            return stale_sentences(self.repo, self.snapshot, part, paths)

        key = (self._state, self.repo.outside_inputs(), str(utc_today()), paths)
        found = Stale(*self._kept(part, key, find))
        self.notices += found.notices
        return found

    @cached_property
    def _code_key(self) -> tuple[object, ...]:
        """Most edits change no import, and leave this key as it is."""
        if not self.snapshot.changes:
            return self._history, (), []
        edits = self._kept("uncommitted", self._state, self._uncommitted_edits)
        changes = self.snapshot.changes
        return self._history, edits, [(f, changes[f]) for f in CONFIG_FILES if f in changes]

    def _uncommitted_edits(self) -> tuple[tuple[Any, ...], ...]:
        from ..timeline.revisions import uncommitted

        base, changes = self.repo.at(self.snapshot.commit), self.snapshot.changes
        came_or_went = (path for path in changes if None in (changes[path], base.blob_of(path)))
        edits = uncommitted(self.repo, self.snapshot).edits
        return (*map(tuple, edits), tuple(sorted(came_or_went)))

    def _export_entries(self) -> list[tuple[Any, ...]]:
        from ..timeline.horizon import horizon

        entries = self._code_entries(horizon(self.repo, self.snapshot.commit), for_export=True)
        return [to_plain(entry) for entry in entries if entry.weight]

    def _rows(self) -> list[Row]:
        return [row_of(entry) for entry in self._code_entries(None, for_export=False)]

    def _code_entries(self, horizon: str | None, *, for_export: bool) -> list[FactEntry]:
        from ...validator.engine.session import policy_of
        from ..timeline.revisions import revisions, uncommitted
        from .code_facts import code_entries

        repo, snapshot = self.repo, self.snapshot
        history = [*revisions(repo, snapshot.commit, horizon), uncommitted(repo, snapshot)]
        return code_entries(
            repo, snapshot, history, policy_of(snapshot).excludes, for_export=for_export
        )

    @cached_property
    def _history(self) -> tuple[object, ...]:
        # A partial clone knows more once it has fetched another pack.
        packs = [name for name in self.repo.packs() if name.endswith(".promisor")]
        return self.snapshot.commit, sorted(self.repo.shallow_ends), packs

    @cached_property
    def _state(self) -> tuple[object, ...]:
        return self._history, dict(self.snapshot.changes)

    def _kept(self, part: str, key: object, derive: Callable[[], Any]) -> Any:
        stored = self.repo.cache.get(f"memory {part}", self._slot)
        if stored and stored[:2] == (fingerprint(*_SOURCES), key):
            return stored[2]
        value = derive()
        self.repo.cache.put(f"memory {part}", self._slot, (fingerprint(*_SOURCES), key, value))
        return value


def row_of(entry: FactEntry) -> Row:
    words = " ".join(
        (entry.fact.id, entry.fact.text, *entry.subjects, entry.topic, entry.role)
    ).lower()
    return words, "\0".join(("", *entry.files, "")), marshal.dumps(to_plain(entry))


def entry_of(row: Row) -> FactEntry:
    return from_plain(marshal.loads(row[2]))
