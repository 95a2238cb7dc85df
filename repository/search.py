"""Finds the files of a snapshot that hold a token."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache

from ..core.errors import UnreadableError
from ..core.text import byte_tokens, searchable
from .objects import TooLargeError
from .repo import Repository
from .snapshot import Snapshot
from .workers import batches

_NOT_TEXT = frozenset(
    """.png .jpg .jpeg .gif .ico .webp .svg .bmp .pdf .psd .woff .woff2 .ttf .otf .eot .mp3 .mp4
    .webm .wav .ogg .zip .gz .bz2 .xz .tar .jar .whl .class .so .dll .exe .map .po .mo .csv .tsv
    .npy .parquet .wasm .bin .snap .xlf .xliff .pot .jsonl .ndjson .har .pkl .xlsx .db""".split()
)
# Indexing costs about as much as this many scans.
_SCANS_BEFORE_INDEXING = 40
_MAX_SCANNED_BYTES = 200 * 1024 * 1024


def may_be_text(path: str) -> bool:
    return path[path.rfind(".") :].lower() not in _NOT_TEXT


class TokenSearch:
    """Answers from the cache's index. A run that found no cache scans instead, as on CI."""

    def __init__(self, repo: Repository, snapshot: Snapshot) -> None:
        self._repo = repo
        self._snapshot = snapshot
        self._scans_left = _SCANS_BEFORE_INDEXING if repo.cache.is_new else 0
        self._paths_by_row: dict[int, list[str]] | None = None
        self.starting_with = lru_cache(maxsize=200)(self._starting_with)

    def candidates(self, token: str) -> list[str]:
        """Every file that holds the token, and a few that hold it in another case or word."""
        if self._scans_left and self._lowered is not None:
            self._scans_left -= 1
            wanted = token.encode().lower()
            blobs = [blob for blob, data in self._lowered.items() if wanted in data]
            return [path for blob in blobs for path in self._paths[blob]]
        by_row = self.index()
        query = "SELECT rowid FROM blob_tokens WHERE blob_tokens MATCH ?"
        rows = self._repo.cache.database.execute(query, (phrase(token),))
        return [path for (row,) in rows for path in by_row.get(row, ())]

    def _starting_with(self, start: str) -> set[str]:
        """Every token that starts so, in lower case, and some that the snapshot does not have."""
        if self._scans_left and self._lowered is not None:
            self._scans_left -= 1
            pattern = re.compile(re.escape(start.encode()) + rb"\w*")
            return {e.decode() for data in self._lowered.values() for e in pattern.findall(data)}
        self.index()
        query = "SELECT term FROM vocabulary WHERE term >= ? AND term < ?"
        return {term for (term,) in self._repo.cache.database.execute(query, (start, f"{start}~"))}

    def contents(self, paths: Sequence[str]) -> Iterator[tuple[str, bytes]]:
        """The readable ones among `paths`, as bytes that can be searched."""
        by_blob = defaultdict(list)
        for path in paths:
            if blob := self._snapshot.blob_of(path):
                by_blob[blob].append(path)
        for blob, data in self._snapshot.read_blobs(list(by_blob)):
            yield from ((path, searchable(data)) for path in by_blob[blob])

    def index(self) -> dict[int, list[str]]:
        """Adds the blobs that the index lacks, and gives the paths of each of its rows."""
        if self._paths_by_row is None:
            self._scans_left = 0
            self.__dict__.pop("_lowered", None)
            rows = self._rows()
            if missing := [blob for blob in self._paths if blob not in rows]:
                work = batches(missing, 400)
                for done, blobs in enumerate(work, 1):
                    self._add(blobs)
                    self._repo.progress("Indexing files", done, len(work))
                rows = self._rows()
            self._paths_by_row = {rows[b]: paths for b, paths in self._paths.items() if b in rows}
        return self._paths_by_row

    @cached_property
    def _paths(self) -> dict[str, list[str]]:
        paths = defaultdict(list)
        for path, blob in self._snapshot.blobs.items():
            if blob and may_be_text(path):
                paths[blob].append(path)
        return paths

    @cached_property
    def _lowered(self) -> dict[str, bytes] | None:
        contents, size = {}, 0
        for blob, data in self._snapshot.read_blobs(list(self._paths)):
            contents[blob] = searchable(data).lower()
            if (size := size + len(data)) > _MAX_SCANNED_BYTES:
                return None
        return contents

    def _rows(self) -> dict[str, int]:
        return dict(self._repo.cache.database.execute("SELECT oid, id FROM blobs"))

    def _add(self, blobs: Sequence[str]) -> None:
        found = {
            blob: b" ".join(byte_tokens(searchable(data))).decode()
            for blob, data in self._snapshot.read_blobs(blobs)
        }
        # A file that is too large gets an empty row, or every run would unpack it again.
        for blob in set(blobs) - found.keys():
            try:
                self._snapshot.read_blob(blob)
            except UnreadableError as error:
                found |= {blob: ""} if isinstance(error, TooLargeError) else {}
        with self._repo.cache.transaction() as database:
            for blob, tokens in found.items():
                added = database.execute("INSERT OR IGNORE INTO blobs(oid) VALUES (?)", (blob,))
                if added.rowcount:
                    insert = "INSERT INTO blob_tokens(rowid, tokens) VALUES (?, ?)"
                    database.execute(insert, (added.lastrowid, tokens))


def phrase(token: str) -> str:
    """A full-text query for one token, which no input can turn into query syntax."""
    found = byte_tokens(token.encode(errors="replace"))
    return '"{}"'.format(max(sorted(found), key=len, default=b"").decode())
