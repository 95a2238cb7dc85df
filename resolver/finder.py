"""Narrows a search to a few files. A finder may name too many, never too few."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from heapq import merge
from itertools import groupby, takewhile
from typing import TYPE_CHECKING, Protocol

from ..core.groups import grouped
from ..core.text import byte_tokens, searchable
from ..repository.change import Edit
from ..repository.history.removed_tokens import IMPORTED
from ..repository.repo import Repository
from ..repository.search import TokenSearch, may_be_text
from ..repository.snapshot import Snapshot

if TYPE_CHECKING:
    from ..repository.history.index import HistoryIndex

_MAX_KEPT_TOKENS = 3_000
_FEW_CHANGED = 20


class Finder(Protocol):
    def with_token(self, token: str) -> list[str]:
        """Files whose text may hold the token, in order."""

    def with_part(self, name: str) -> Iterable[str]:
        """Files that may have this name, or lie under a folder that has, in order."""

    def starting_with(self, start: str) -> Iterable[str]:
        """Tokens that start so, in lower case. Only the checked snapshot is sure to give all."""


class SnapshotFinder:
    def __init__(self, repo: Repository, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self.search = TokenSearch(repo, snapshot)
        self._found = lru_cache(maxsize=_MAX_KEPT_TOKENS)(self._find)

    def with_token(self, token: str) -> list[str]:
        return self._found(token)

    def with_part(self, name: str) -> list[str]:
        return self._by_part.get(name, [])

    def starting_with(self, start: str) -> set[str]:
        return self.search.starting_with(start)

    def _find(self, token: str) -> list[str]:
        return sorted(self.search.candidates(token))

    @cached_property
    def _by_part(self) -> dict[str, list[str]]:
        paths = sorted(self._snapshot.blobs)
        return grouped((name, path) for path in paths for name in {*path.split("/")})


class EarlierFinder:
    """Serves earlier snapshots from a later one, so that no old tree is ever indexed.

    A file that held a token then holds it still, is among `changed`, or had it removed since.
    """

    def __init__(
        self,
        later: Finder,
        changed: Collection[str],
        history_index: "Callable[[], HistoryIndex] | None",
        snapshot: Snapshot,
    ) -> None:
        self._snapshot = snapshot
        self._later = later
        self._changed = changed
        self._history_index = history_index

    def with_token(self, token: str) -> list[str]:
        losses = self._history_index().last_losses(token) if self._history_index else {}
        since = (path for path, age in losses.items() if age < self._age)
        later = self._later.with_token(token)
        return sorted([*later, *{*self._changed_with(token), *since}.difference(later)])

    def with_part(self, name: str) -> Iterator[str]:
        deletions = self._history_index().deletions.get(name, ()) if self._history_index else ()
        changed = (path for path in self._changed if name in path)
        others = sorted({*changed, *self._since(deletions)})
        return (path for path, _ in groupby(merge(self._later.with_part(name), others)))

    def starting_with(self, start: str) -> Iterable[str]:
        return self._later.starting_with(start)

    def _changed_with(self, token: str) -> Iterable[str]:
        """Otherwise a large change would have each of its files read again for each name."""
        # The mark of a lost import stands in no file's text.
        if len(self._changed) <= _FEW_CHANGED or token.startswith(IMPORTED):
            return self._changed
        wanted = byte_tokens(token.encode(errors="replace").lower())
        return (path for path, had in self._changed_tokens.items() if had is None or wanted <= had)

    @cached_property
    def _changed_tokens(self) -> dict[str, set[bytes] | None]:
        """None for a file that cannot be read."""
        snapshot = self._snapshot
        blobs = {e: snapshot.blobs[e] for e in self._changed if e in snapshot.blobs}
        read = snapshot.read_blobs([blob for e, blob in blobs.items() if blob and may_be_text(e)])
        found = {blob: byte_tokens(searchable(data).lower()) for blob, data in read}
        return {path: found.get(blob or "") for path, blob in blobs.items()}

    def _since(self, edits: Sequence[Edit]) -> Iterator[str]:
        age = self._history_index().age if self._history_index and edits else {}
        return (edit.path for edit in takewhile(lambda e: age[e.commit] < self._age, edits))

    @cached_property
    def _age(self) -> int:
        """A commit off the first-parent line counts as older than all on it."""
        age = self._history_index().age if self._history_index else {}
        return age.get(self._snapshot.commit or "", len(age))
