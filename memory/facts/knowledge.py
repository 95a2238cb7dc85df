"""All that is known of one snapshot, kept in the cache for as long as its inputs stay the same.

With a warm cache no parser, rule or resolver is imported, which is most of a run's time.
"""

import marshal
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from ...core.clock import utc_today
from ...core.config import CONFIG_FILES
from ...core.finding import Finding, Result
from ...core.migration import Migration
from ...repository.cache import fingerprint
from ...repository.repo import Repository
from ...repository.snapshot import Snapshot
from ..lessons.records import Records, Scope
from .entry import FactEntry, from_plain, to_plain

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

    def headlines(self) -> list[FactEntry]:
        """The code facts that are worth exporting."""
        plains = self._kept("headlines", self._code_key, self._headlines)
        return [from_plain(plain) for plain in plains]

    @cached_property
    def rows(self) -> list[Row]:
        """Every code fact, left packed until a search wants it."""
        rows: list[Row] = self._kept("rows", self._code_key, self._rows)
        return rows

    def corrections(self, *, everywhere: bool = True) -> list[FactEntry]:
        """Without `everywhere`, only the files and rules that could earn an export's line."""
        audit = self._whole_audit if everywhere else self._audit
        return [from_plain(plain) for plain in audit["corrections"]]

    def stale_in(self, path: str) -> list[Finding]:
        """One file's errors and warnings, without auditing the rest."""
        from ...validator.engine.audit import audit
        from ...validator.engine.session import Options

        findings = audit(self.repo, self.snapshot, Options((path,))).findings
        return [finding for finding in findings if finding.severity != "note"]

    @property
    def unchecked(self) -> int:
        """How many sentences were not checked, in the files that an export audits."""
        return int(self._audit["unchecked"])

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

    def with_caveats(
        self, entries: Iterable[FactEntry], *, everywhere: bool = False
    ) -> Iterator[FactEntry]:
        """Tells each transition of the comments that still say it is to come.

        `everywhere` spares a second audit to a caller that has asked for all corrections.
        """
        for entry in entries:
            migration = entry.migration
            audit = (self._whole_audit if everywhere else self._audit) if migration else {}
            for id, place, awaited in audit.get("promises", ()):
                if migration and is_awaited(migration, Migration(*awaited)):
                    caveat = f"the comment in {place} still says this migration is pending."
                    fact = replace(entry.fact, caveats=tuple(sorted({*entry.fact.caveats, caveat})))
                    entry = entry._replace(fact=fact, basis=(*entry.basis, id))
            yield entry

    @cached_property
    def _audit(self) -> dict[str, Any]:
        return self._audit_of("audit", everywhere=False)

    @cached_property
    def _whole_audit(self) -> dict[str, Any]:
        return self._audit_of("whole audit", everywhere=True)

    def _audit_of(self, part: str, *, everywhere: bool) -> dict[str, Any]:
        def audit() -> dict[str, Any]:
            from ...validator.engine.audit import run_audit
            from ...validator.engine.session import Options, Session
            from .corrections import (
                correction_entries,
                exported_rules,
                may_mislead,
                pending_promises,
            )

            paths = ("",) if everywhere else tuple(filter(may_mislead, self.snapshot.blobs))
            options = Options(paths, comment_rules=None if everywhere else exported_rules())
            session = Session(self.repo, self.snapshot, options)
            result = run_audit(session) if paths else Result()
            findings = [finding for finding in result.findings if finding.confidence != "possible"]
            corrections = correction_entries(findings, self.snapshot.changes, session.view.day)
            return {
                "corrections": [to_plain(entry) for entry in corrections],
                "promises": list(pending_promises(findings)),
                "unchecked": sum(result.counts.get(each, 0) for each in ("unverified", "partly")),
                "notices": result.notices,
            }

        key = (self._state, self.repo.outside_inputs(), str(utc_today()))
        found: dict[str, Any] = self._kept(part, key, audit)
        self.notices += found["notices"]
        return found

    @cached_property
    def _code_key(self) -> tuple[object, ...]:
        """Most edits change no import, and leave this key as it is."""
        if not self.snapshot.changes:
            return self._history, (), []
        steps = self._kept("uncommitted", self._state, self._uncommitted_steps)
        changes = self.snapshot.changes
        return self._history, steps, [(f, changes[f]) for f in CONFIG_FILES if f in changes]

    def _uncommitted_steps(self) -> tuple[tuple[Any, ...], ...]:
        from ..timeline.steps import uncommitted

        base, changes = self.repo.at(self.snapshot.commit), self.snapshot.changes
        came_or_went = (path for path in changes if None in (changes[path], base.blob_of(path)))
        steps = uncommitted(self.repo, self.snapshot).steps
        return (*map(tuple, steps), tuple(sorted(came_or_went)))

    def _headlines(self) -> list[tuple[Any, ...]]:
        from ..timeline.horizon import horizon

        entries = self._code_entries(horizon(self.repo, self.snapshot.commit), weighty=True)
        return [to_plain(entry) for entry in entries if entry.weight]

    def _rows(self) -> list[Row]:
        return [row_of(entry) for entry in self._code_entries(None, weighty=False)]

    def _code_entries(self, horizon: str | None, *, weighty: bool) -> list[FactEntry]:
        from ...validator.engine.session import policy_of
        from ..timeline.steps import strides, uncommitted
        from .code_facts import code_entries

        repo, snapshot = self.repo, self.snapshot
        history = [*strides(repo, snapshot.commit, horizon), uncommitted(repo, snapshot)]
        return code_entries(repo, snapshot, history, policy_of(snapshot).excludes, weighty=weighty)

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


def is_awaited(migration: Migration, awaited: Migration) -> bool:
    """Whether a comment that waits for one migration means the other."""
    from ...extractor.package_names import names_module

    names = ((awaited.old, migration.old), (awaited.new, migration.new))
    is_named = any(names_module(said, known) for said, known in names)
    return is_named and not set(awaited.files).isdisjoint(migration.files)


def row_of(entry: FactEntry) -> Row:
    words = " ".join(
        (entry.fact.id, entry.fact.text, *entry.subjects, entry.topic, entry.role)
    ).lower()
    return words, "\0".join(("", *entry.files, "")), marshal.dumps(to_plain(entry))


def entry_of(row: Row) -> FactEntry:
    return from_plain(marshal.loads(row[2]))
