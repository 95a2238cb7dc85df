"""The disposable SQLite cache. Whatever happens to it, results stay the same."""

import contextlib
import marshal
import os
import sqlite3
import sys
import time
import zlib
from collections.abc import Iterator
from functools import cache
from typing import Any

from ..core.environment import number_from_environment

MAX_BYTES = 512 * 1024 * 1024

_TOKEN_TABLE = """fts5(tokens, content='', detail=none, columnsize=0,
    tokenize="ascii tokenchars '_'")"""
_SCHEMA = (
    "CREATE TABLE entries(space TEXT, key TEXT, sum INTEGER, value BLOB, UNIQUE(space, key))",
    "CREATE TABLE blobs(id INTEGER PRIMARY KEY, oid TEXT UNIQUE)",
    f"CREATE VIRTUAL TABLE blob_tokens USING {_TOKEN_TABLE}",
    "CREATE VIRTUAL TABLE vocabulary USING fts5vocab(blob_tokens, row)",
    "CREATE TABLE commits(oid TEXT PRIMARY KEY) WITHOUT ROWID",
    "CREATE TABLE edits(id INTEGER PRIMARY KEY, oid TEXT, path BLOB, old TEXT, new TEXT)",
    "CREATE INDEX edits_by_path ON edits(path)",
    "CREATE INDEX edits_by_commit ON edits(oid)",
    "CREATE INDEX deletions ON edits(new) WHERE new IS NULL",
    "CREATE TABLE unread_edits(id INTEGER PRIMARY KEY)",
    "CREATE TABLE removals(id INTEGER PRIMARY KEY, tokens TEXT)",
    f"CREATE VIRTUAL TABLE removed_tokens USING {_TOKEN_TABLE}",
    "PRAGMA user_version = 1",
)
_PENDING_LIMIT = 200
# The code that fills the tables. Entries carry their own versions, in the name of their space.
_TABLE_SOURCES = (
    "core/text.py",
    "repository/cache.py",
    "repository/change.py",
    "repository/history/index.py",
    "repository/history/line.py",
    "repository/history/removed_tokens.py",
    "repository/search.py",
)
# Two versions may be in use side by side, such as pre-commit's and the user's own.
_SECONDS_KEPT_UNUSED = 14 * 24 * 3600


class Cache:
    """With no `folder` it lives in memory. `is_new` tells that this run found no cache."""

    def __init__(self, folder: str | None) -> None:
        self.folder = folder
        self.is_new = False
        self._limit = number_from_environment("STILLTRUE_CACHE_BYTES", MAX_BYTES, below=1e18)
        self._pending: dict[tuple[str, str], bytes] = {}
        file = os.path.join(folder, file_name()) if folder else ":memory:"
        self.database = sqlite3.connect(
            file, timeout=60, isolation_level=None, check_same_thread=False
        )
        try:
            self._prepare()
        except sqlite3.Error:
            self.database.close()
            raise

    def get(self, space: str, key: str) -> Any:
        """The stored value, or None."""
        if (data := self._pending.get((space, key))) is None:
            query = "SELECT sum, value FROM entries WHERE space = ? AND key = ?"
            row = self.database.execute(query, (space, key)).fetchone()
            if not row or not isinstance(row[1], bytes) or zlib.crc32(row[1]) != row[0]:
                return None
            data = row[1]
        return marshal.loads(data)

    def put(self, space: str, key: str, value: Any) -> None:
        """Stores plain tuples, lists, dicts, strings and numbers."""
        self._pending[space, key] = marshal.dumps(value)
        if len(self._pending) >= _PENDING_LIMIT:
            self.flush()

    def keys(self, space: str) -> set[str]:
        self.flush()
        rows = self.database.execute("SELECT key FROM entries WHERE space = ?", (space,))
        return {key for (key,) in rows}

    def flush(self) -> None:
        pending, self._pending = self._pending, {}
        if pending:
            rows = [(*name, zlib.crc32(data), data) for name, data in pending.items()]
            with self.transaction() as database:
                database.executemany("INSERT OR REPLACE INTO entries VALUES (?, ?, ?, ?)", rows)

    @contextlib.contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        self.database.execute("BEGIN IMMEDIATE")
        with self.database:
            yield self.database

    def close(self, *, prune: bool = True) -> None:
        with contextlib.suppress(sqlite3.Error):
            self.flush()
            if prune:
                self._prune()
        self.database.close()

    def _prepare(self) -> None:
        self.database.execute("PRAGMA synchronous = OFF")
        if self._pragma("user_version"):
            return
        self.database.execute("PRAGMA auto_vacuum = INCREMENTAL")
        self.database.execute("PRAGMA journal_mode = WAL")
        with self.transaction() as database:
            if not self._pragma("user_version"):
                self.is_new = True
                for statement in _SCHEMA:
                    database.execute(statement)
        if self.folder:
            _discard_unused(self.folder)

    def _prune(self) -> None:
        """Over the bound, drops the older half of the entries; if that is not enough, all."""
        if not self.folder or self._size() <= self._limit:
            return
        middle = "SELECT (min(rowid) + max(rowid)) / 2 FROM entries"
        self.database.execute(f"DELETE FROM entries WHERE rowid <= ({middle})")
        self.database.executescript("PRAGMA incremental_vacuum")
        if self._size() > self._limit:
            self.database.close()
            discard(self.folder)

    def _size(self) -> int:
        return self._pragma("page_count") * self._pragma("page_size")

    def _pragma(self, name: str) -> int:
        return int(self.database.execute(f"PRAGMA {name}").fetchone()[0])


def cache_folder(common_dir: str) -> str | None:
    """A folder that we can write: the one asked for, else git's, else the user's cache."""
    if chosen := os.environ.get("STILLTRUE_CACHE_DIR"):
        folders = [os.path.abspath(chosen)]
    else:
        home = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser(os.path.join("~", ".cache"))
        folders = [
            os.path.join(common_dir, "stilltrue", "cache"),
            os.path.join(home, "stilltrue", f"{zlib.crc32(os.fsencode(common_dir)):08x}"),
        ]
    for folder in folders:
        with contextlib.suppress(OSError):
            os.makedirs(folder, exist_ok=True)
            if os.access(folder, os.W_OK):
                return folder
    return None


def discard(folder: str) -> None:
    for suffix in ("", "-wal", "-shm"):
        with contextlib.suppress(OSError):
            os.remove(os.path.join(folder, file_name() + suffix))


def file_name() -> str:
    return f"cache-{fingerprint(*_TABLE_SOURCES)}.sqlite"


def _discard_unused(folder: str) -> None:
    for entry in os.scandir(folder):
        with contextlib.suppress(OSError):
            is_ours = entry.name.startswith("cache-") and ".sqlite" in entry.name
            if is_ours and entry.stat().st_mtime < time.time() - _SECONDS_KEPT_UNUSED:
                os.remove(entry)


@cache
def fingerprint(*parts: str) -> str:
    """Changes with the grammars, and with the named files and folders of this package."""
    root = os.path.dirname(os.path.dirname(__file__))
    checksum = zlib.crc32(_grammars().encode())
    for part in parts:
        start = os.path.join(root, part)
        files = [os.path.join(at, name) for at, _, names in os.walk(start) for name in names]
        assert files or os.path.isfile(start), part
        for file in sorted(files or [start]):
            if file.endswith((".py", ".scm", ".toml")):
                with open(file, "rb") as stream:
                    checksum = zlib.crc32(stream.read(), checksum)
    return f"{checksum:08x}"


@cache
def _grammars() -> str:
    """Their versions, from the names of their folders: importlib.metadata is slow to load."""
    folders = filter(os.path.isdir, sys.path)
    names = (name for folder in folders for name in os.listdir(folder))
    return " ".join(sorted({n for n in names if n.startswith("tree_sitter") and "-" in n}))
