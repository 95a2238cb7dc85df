"""All that is known of one snapshot, kept in the cache for as long as the snapshot stays the same.

With a warm cache no parser, rule or resolver is imported, which is most of a run's time.
"""

import marshal
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from ...core.clock import utc_today
from ...core.fact import Place
from ...core.stems import stem
from ...core.text import words
from ...repository.cache import fingerprint
from ...repository.repo import Repository
from ...repository.snapshot import Snapshot
from ..lessons.records import Records, Scope
from .entry import FactEntry, from_plain, to_plain

_SOURCES = ("core", "extractor", "repository", "resolver", "validator", "memory")
# An entry packed for searching: its id, stems and role between spaces, its files between NULs,
# and the marshalled entry.
Row = tuple[str, str, bytes]


class Stale(NamedTuple):
    """What an audit found. It did not verify `unchecked` sentences.

    Each of `promises` is a comment that waits for a finished migration: its id, path and symbol,
    the libraries that it names, and the files that it means.
    """

    corrections: list[FactEntry]
    promises: list[tuple[Any, ...]]
    unchecked: int

    def with_caveats(self, entry: FactEntry) -> FactEntry:
        """Adds a caveat to a migration for each comment that still says that it is to come."""
        is_move = entry.role in ("migration", "tool")
        for id, path, symbol, names, files in self.promises if is_move else ():
            from ...extractor.package_names import names_module

            if any(map(names_module, names, entry.subjects)) and set(files) & set(entry.files):
                said = f"the comment in {Place(path, symbol)} still says this migration is pending."
                fact = replace(entry.fact, caveats=tuple(sorted({*entry.fact.caveats, said})))
                entry = entry._replace(fact=fact, basis=(*(entry.basis or [fact.id]), id))
        return entry


class Knowledge:
    """`slot` keeps the answers for a past commit from displacing those for the work tree."""

    def __init__(self, repo: Repository, snapshot: Snapshot, slot: str = "") -> None:
        self.repo = repo
        self.snapshot = snapshot
        self.notices: list[str] = []
        self._slot = f"{repo.git.git_dir!a} {slot}"

    def rows(self, part: str = "all") -> list[Row]:
        """The facts of code, left packed until a search wants them.

        Of those that are worth exporting, `part` may ask for the "migrations", or for all "news".
        """

        def derive() -> list[Row]:
            from .code_facts import code_entries

            return list(map(row_of, code_entries(self.repo, self.snapshot, part)))

        return list(self._cached(part, (), derive))

    def stale(self, *, for_export: bool = False) -> Stale:
        """`for_export` reads only the sentences that could earn a line there."""

        def find() -> Any:
            from .corrections import stale_sentences

            return stale_sentences(self.repo, self.snapshot, for_export)

        key = (self.repo.outside_inputs(), str(utc_today()))
        packed, promises, unchecked, notices = self._cached(f"stale {for_export}", key, find)
        self.notices += notices
        return Stale(list(map(from_plain, packed)), promises, unchecked)

    def lessons(self, scopes: Sequence[Scope]) -> list[FactEntry]:
        records = Records(self.repo, self.snapshot, scopes)
        self.notices += (f"{name} is left out: {why}" for name, why in records.unreadable.items())
        if not records.lessons:
            return []

        def judge() -> list[tuple[Any, ...]]:
            from ..lessons.trust import Lessons

            return list(map(to_plain, Lessons(records).entries()))

        key = (repr(records.lessons), repr(records.warrants))
        return [from_plain(plain) for plain in self._cached(f"lessons {scopes}", key, judge)]

    def _cached(self, part: str, inputs: object, derive: Callable[[], Any]) -> Any:
        # A partial clone knows more once it has fetched another pack.
        packs = [name for name in self.repo.packs() if name.endswith(".promisor")]
        history = self.snapshot.commit, sorted(self.repo.shallow_ends), packs
        key = (fingerprint(*_SOURCES), history, dict(self.snapshot.changes), inputs)
        stored = self.repo.cache.get(f"memory {part}", self._slot)
        if not stored or stored[0] != key:
            self.repo.cache.put(f"memory {part}", self._slot, stored := (key, derive()))
        return stored[1]


def stems(text: str) -> set[str]:
    """The stem of each word, and of each part of an identifier."""
    return {each for word in re.findall(r"[^\W_]+", text) for each in _stems(word)}


@lru_cache(maxsize=50_000)
def _stems(word: str) -> tuple[str, ...]:
    return tuple(map(stem, (word.lower(), *(words(word) if word.isascii() else ()))))


def row_of(entry: FactEntry) -> Row:
    text = " ".join((entry.fact.text, *entry.subjects, *entry.files * (entry.role == "lesson")))
    text = " ".join((entry.fact.id, *sorted(stems(text)), entry.role))
    return text, "\0".join(("", *entry.files, "")), marshal.dumps(to_plain(entry))


def entry_of(row: Row) -> FactEntry:
    return from_plain(marshal.loads(row[2]))
