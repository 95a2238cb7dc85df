"""Follows a sentence back through history, past re-wrapping and from file to file.

Blame cannot do this: it re-dates a line that was only re-wrapped.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from ...core.citation import Citation
from ...core.errors import UnreadableError
from ...core.recent import Recent
from ...core.text import decode, squeeze
from ..change import Edit
from ..search import may_be_text
from .line import History, last_of_run
from .renames import moved_files

_MAX_SOURCES = 300
_MAX_KEPT_BYTES = 4 << 20
# The sentences of one file come back to the same versions, however large those are.
_FEWEST_KEPT = 100
# Following every sentence of a long file comes back to hundreds of its versions.
_MAX_KEPT_BYTES_FOR_ALL = 48 << 20
# A shorter sentence turns up in another file of the same commit by chance.
_DISTINCT_WORDING = 24


class SentenceHistory(NamedTuple):
    """`edits` are those of the sentence's file since it was written, newest first.

    If `is_whole`, the last of them wrote it; otherwise history ends before its beginning.
    """

    path: str
    edits: tuple[Edit, ...]
    is_whole: bool
    # For each move between files, newest first: the commit, and the path before it.
    moves: tuple[tuple[str, str], ...]


class SentenceTracker:
    def __init__(self, history: History, *, follows_all: bool = False) -> None:
        self._history = history
        self._repo = history.repo
        self._read = history.repo.objects.read
        room = _MAX_KEPT_BYTES_FOR_ALL if follows_all else _MAX_KEPT_BYTES
        self._wordings: Recent[bytes] = Recent(room, _FEWEST_KEPT)
        self._origins = lru_cache(maxsize=1000)(self._origins_in)
        self._edits_in = lru_cache(maxsize=20)(history.edits_in)

    def has(self, blob: str | None, wording: bytes) -> bool:
        """Raises UnreadableError if the blob is missing."""
        if not blob:
            return False
        return wording in self._wordings.get(blob, lambda: wording_of(self._read(blob)))

    def follow(self, path: str, wording: bytes) -> SentenceHistory:
        """The history of a sentence that is at `path` at the tip of history."""
        edits: list[Edit] = []
        moves: list[tuple[str, str]] = []
        remaining = self._history.edits_of(path)
        try:
            while remaining:
                run = self._run(remaining, wording)
                edits.extend(run)
                if self.has(run[-1].old, wording):
                    break
                if not (source := self._source(run[-1], wording)):
                    return SentenceHistory(path, tuple(edits), True, tuple(moves))
                moves.append((source.commit, source.path))
                remaining = self._history.edits_of(source.path)
                remaining = remaining[remaining.index(source) + 1 :]
        except UnreadableError:
            pass
        return SentenceHistory(path, tuple(edits), False, tuple(moves))

    def written(self, past: SentenceHistory, wording: bytes) -> Citation | None:
        if not past.is_whole:
            return None
        first = past.edits[-1]

        def is_there(commit: str) -> bool:
            return self.has(self._repo.at(commit).blob_of(first.path), wording)

        try:
            commit = self._history.origin(first.commit, is_there)
        except UnreadableError:
            return None
        return None if commit in self._repo.shallow_ends else self._history.cite(commit)

    def path_at(self, past: SentenceHistory, commit: str) -> str:
        """Where the sentence was at a commit of the first-parent line."""
        path = past.path
        for moved, before in past.moves:
            if self._history.age.get(commit, -1) > self._history.age[moved]:
                path = before
        return path

    def names_of(self, path: str) -> Iterator[tuple[str, int]]:
        """The paths that a file has had, each with the age of its last commit under that path."""
        age = 0
        while True:
            yield path, age
            edits = (e for e in self._history.edits_of(path) if self._history.age[e.commit] >= age)
            birth = next((edit for edit in edits if edit.old is None), None)
            if not birth or not (source := self._origins(birth.commit).get(path)):
                return
            path, age = source, self._history.age[birth.commit] + 1

    def _origins_in(self, commit: str) -> dict[str, str]:
        return moved_files(self._edits_in(commit), self._read, may_split=True)

    def _run(self, edits: list[Edit], wording: bytes) -> list[Edit]:
        """The leading edits after each of which the file has the sentence."""
        by_commit = {edit.commit: edit for edit in edits}
        last = last_of_run(iter(by_commit), lambda c: self.has(by_commit[c].new, wording))
        return edits[: edits.index(by_commit[last]) + 1]

    def _source(self, arrival: Edit, wording: bytes) -> Edit | None:
        """The edit that took the sentence out of another file in the same commit."""
        if arrival.old and len(wording) < _DISTINCT_WORDING:
            return None
        name = arrival.path.rpartition("/")[2]
        others = [
            edit
            for edit in self._edits_in(arrival.commit)
            if edit.old and edit.path != arrival.path and may_be_text(edit.path)
        ]
        others.sort(key=lambda e: (e.old != arrival.new, not e.path.endswith(name), bool(e.new)))
        for edit in others[:_MAX_SOURCES]:
            try:
                if edit.new and not self._history.may_have_lost(edit, wording):
                    continue
                if self.has(edit.old, wording) and not self.has(edit.new, wording):
                    return edit
            except UnreadableError:
                continue
        return None


def wording_of(data: bytes) -> bytes:
    """A whole file in the form of `Claim.wording`."""
    return squeeze(data if data.isascii() and b"\0" not in data else decode(data).encode())
