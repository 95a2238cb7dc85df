"""One pass over history that records every edit, and which tokens left which file with it."""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from functools import cache, cached_property, lru_cache, partial
from itertools import zip_longest
from typing import Any

from ...core.errors import UnreadableError
from ...core.text import is_minified, searchable
from ..change import Edit
from ..git import MissingTreeError, path_bytes, path_text
from ..objects import MissingObjectError, expect_reads
from ..repo import Repository
from ..search import may_be_text, phrase
from ..workers import batches, run_jobs
from .line import History, Step, edits_of_steps
from .removed_tokens import removed_tokens

_FRONT_BYTES = 2000
# A shorter word is a part of almost any sentence.
_SHORTEST_WORD = 4
# Lock files, and the data that tests record.
_NOT_BY_HAND = re.compile(
    r"(?:\.lock|-lock\.json|-lock\.yaml|\.sum)$"
    r"|(?:cassettes|recordings|snapshots|testdata)_*/.*(?:json|\.ya?ml|\.xml|\.txt|\.golden)$"
)
_COLUMNS = "edits.oid, path, old, new"
_WITH_TOKEN = """FROM removed_tokens
    JOIN removals ON removals.id = removed_tokens.rowid JOIN edits USING (id)
    WHERE removed_tokens MATCH ? AND instr(removals.tokens, ?)"""


class HistoryIndex(History):
    """A token is *removed* when it is on a line that an edit removes and on none that it adds.

    So a file that once held a token either holds it still or has a removal of it. Of a page
    only the front matter counts, since no rule asks what left its prose.
    """

    def __init__(self, repo: Repository, tip: str | None) -> None:
        super().__init__(repo, tip)
        self.removals = lru_cache(maxsize=500)(self._removals)
        self.last_losses = lru_cache(maxsize=2000)(self._last_losses)
        self.was_removed = cache(self._was_removed)
        self._words_removed = lru_cache(maxsize=50)(self._find_words_removed)

    def update(self) -> int:
        """Records the commits not seen before. Gives the number of edits that cannot be read."""
        database = self.repo.cache.database
        known = {oid for (oid,) in database.execute("SELECT oid FROM commits")}
        line = zip_longest(self.commits, self.commits[1:])
        new = [(c, p) for c, p in line if c not in known and c not in self.repo.shallow_ends]
        missing = len(new)
        for commits, edits in run_jobs(self.repo, "Listing commits", _lister, batches(new, 1000)):
            self._record_edits(commits, edits)
            missing -= len(commits)
        query = "SELECT id, oid FROM unread_edits JOIN edits USING (id) ORDER BY path, id"
        rows = self.repo.cache.database.execute(query)
        unread = [row for row, commit in rows if commit in self.age]
        missing += len(unread)
        expect_reads(len(unread))
        for removals in run_jobs(self.repo, "Reading history", _differ, batches(unread, 1000)):
            self._record_removals(removals)
            missing -= len(removals)
        return missing

    def _removals(self, token: str) -> list[Edit]:
        """The edits with which the token left a file, newest first."""
        return self._edits(f"SELECT {_COLUMNS} {_WITH_TOKEN}", phrase(token), f" {token} ")

    def _last_losses(self, token: str) -> dict[str, int]:
        """For each file that lost the token in any case, the age of the commit that last did so."""
        query = """SELECT oid, path FROM removed_tokens JOIN edits ON id = removed_tokens.rowid
            WHERE removed_tokens MATCH ?"""
        rows, age = self.repo.cache.database.execute(query, (phrase(token),)), self.age
        oldest_first = sorted(((age[oid], path) for oid, path in rows if oid in age), reverse=True)
        return {path_text(path): at for path, at in {p: at for at, p in oldest_first}.items()}

    def _was_removed(self, token: str) -> bool:
        """Whether `removals` has any. A common word has thousands, and the first one tells."""
        query, values = f"SELECT oid {_WITH_TOKEN}", (phrase(token), f" {token} ")
        with closing(self.repo.cache.database.execute(query, values)) as rows:
            return any(commit in self.age for (commit,) in rows)

    def removals_from(self, path: str) -> dict[Edit, str]:
        """For each edit of a file, the tokens that left it, each between spaces."""
        query = f"SELECT {_COLUMNS}, tokens FROM edits JOIN removals USING (id) WHERE path = ?"
        rows = self.repo.cache.database.execute(query, (path_bytes(path),))
        return {Edit(row[0], path, row[2], row[3]): row[4] for row in rows if row[0] in self.age}

    def removals_in(self, commit: str) -> dict[str, str]:
        """The same for each file that a commit edited."""
        query = "SELECT path, tokens FROM edits JOIN removals USING (id) WHERE oid = ?"
        rows = self.repo.cache.database.execute(query, (commit,))
        return {path_text(path): tokens for path, tokens in rows}

    @cached_property
    def deletions(self) -> dict[str, list[Edit]]:
        """The edits that deleted a file, newest first, under each part of its path."""
        by_name: dict[str, list[Edit]] = {}
        for edit in self._edits(f"SELECT {_COLUMNS} FROM edits WHERE new IS NULL"):
            for name in {*edit.path.split("/"), edit.path.rpartition("/")[2].rpartition(".")[0]}:
                by_name.setdefault(name, []).append(edit)
        return by_name

    def edits_in(self, commit: str) -> list[Edit]:
        if commit not in self.age:
            return super().edits_in(commit)
        return self._edits(f"SELECT {_COLUMNS} FROM edits WHERE oid = ?", commit)

    def may_have_lost(self, edit: Edit, wording: bytes) -> bool:
        if edit.commit not in self.age or not wording.isascii():
            return True
        if _is_page(edit.path):
            words = self._page_words_removed(edit)
        else:
            words = self._words_removed(edit.commit).get(edit.path, "")
        return any(map(wording.decode().__contains__, words.split()))

    def _page_words_removed(self, edit: Edit) -> str:
        """Worked out when first asked for, since few edits of pages ever are."""
        key = f"{edit.old} {edit.new}"
        words: str | None = self.repo.cache.get("page words", key)
        if words is None:
            left = removed_tokens(_content(self.repo, edit.old), _content(self.repo, edit.new))
            self.repo.cache.put("page words", key, words := _long_words(b" ".join(left).decode()))
        return words

    def _find_words_removed(self, commit: str) -> dict[str, str]:
        return {path: _long_words(tokens) for path, tokens in self.removals_in(commit).items()}

    def _edits_of(self, path: str) -> list[Edit]:
        return self._edits(f"SELECT {_COLUMNS} FROM edits WHERE path = ?", path_bytes(path))

    def _edits(self, query: str, *values: Any) -> list[Edit]:
        age = self.age
        edits = [
            Edit(commit, path_text(path), old, new)
            for commit, path, old, new in self.repo.cache.database.execute(query, values)
            if commit in age
        ]
        return sorted(edits, key=lambda edit: (age[edit.commit], edit.path))

    def _record_edits(self, commits: Iterable[str], edits: Iterable[Edit]) -> None:
        with self.repo.cache.transaction() as database:
            # Another run may have recorded some of them meanwhile.
            claim = "INSERT OR IGNORE INTO commits VALUES (?)"
            ours = {commit for commit in commits if database.execute(claim, (commit,)).rowcount}
            (last,) = database.execute("SELECT coalesce(max(id), 0) FROM edits").fetchone()
            rows = list(enumerate((edit for edit in edits if edit.commit in ours), last + 1))
            database.executemany(
                "INSERT INTO edits VALUES (?, ?, ?, ?, ?)",
                [(row, e.commit, path_bytes(e.path), e.old, e.new) for row, e in rows],
            )
            database.executemany(
                "INSERT INTO unread_edits VALUES (?)",
                [(row,) for row, edit in rows if edit.old and _may_have_names(edit.path)],
            )

    def _record_removals(self, removals: Iterable[tuple[int, str]]) -> None:
        with self.repo.cache.transaction() as database:
            claim = "DELETE FROM unread_edits WHERE id = ?"
            # The full-text index writes a new segment whenever a row id goes down.
            rows = [
                (row, f" {tokens} ")
                for row, tokens in sorted(removals)
                if database.execute(claim, (row,)).rowcount and tokens
            ]
            database.executemany("INSERT INTO removals VALUES (?, ?)", rows)
            database.executemany("INSERT INTO removed_tokens(rowid, tokens) VALUES (?, ?)", rows)


def _is_page(path: str) -> bool:
    return path.lower().endswith((".md", ".mdx", ".markdown", ".rst", ".adoc"))


def _may_have_names(path: str) -> bool:
    return may_be_text(path) and not _NOT_BY_HAND.search(path)


def _long_words(tokens: str) -> str:
    return " ".join([word for word in tokens.split() if len(word) >= _SHORTEST_WORD])


def _lister(repo: Repository) -> Callable[[Sequence[Step]], tuple[list[str], list[Edit]]]:
    return partial(_list_edits, repo)


def _list_edits(repo: Repository, commits: Sequence[Step]) -> tuple[list[str], list[Edit]]:
    """The leading commits whose trees this clone has, and their edits."""
    try:
        return [commit for commit, _ in commits], list(edits_of_steps(repo, commits))
    except MissingTreeError:
        if len(commits) == 1:
            return [], []
    half = len(commits) // 2
    newer, edits = _list_edits(repo, commits[:half])
    older, more = _list_edits(repo, commits[half:]) if len(newer) == half else ([], [])
    return [*newer, *older], edits + more


def _differ(repo: Repository) -> Callable[[Sequence[int]], list[tuple[int, str]]]:
    return partial(_find_removals, repo)


def _find_removals(repo: Repository, rows: Sequence[int]) -> list[tuple[int, str]]:
    """A file's edits come newest first, so each one's old blob is the next one's new blob."""
    removals = []
    last_blob, last_data = None, b""
    listed = ",".join(map(str, rows))
    query = f"SELECT id, path, old, new FROM edits WHERE id IN ({listed}) ORDER BY path, id"
    for row, path, old, new in repo.cache.database.execute(query).fetchall():
        try:
            after = last_data if new == last_blob else _content(repo, new)
            last_blob, last_data = old, _content(repo, old)
        except MissingObjectError:
            continue
        part = _front_matter if _is_page(path_text(path)) else _written_by_hand
        removals.append((row, b" ".join(removed_tokens(part(last_data), part(after))).decode()))
    return removals


def _written_by_hand(data: bytes) -> bytes:
    return b"" if is_minified(data) else data


def _front_matter(page: bytes) -> bytes:
    return page.partition(b"\n---")[0][:_FRONT_BYTES] if page.startswith((b"---", b"+++")) else b""


def _content(repo: Repository, blob: str | None) -> bytes:
    try:
        return searchable(repo.objects.read(blob)) if blob else b""
    except MissingObjectError:
        raise
    except UnreadableError:
        return b""
