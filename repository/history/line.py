"""A commit's first-parent line, and the way into the branches that it merged."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import islice

from ...core.citation import Citation
from ..change import RAW_DIFF, Edit, parse_edits
from ..git import MissingTreeError
from ..repo import Repository

_STEPS_BEFORE_LEAPING = 4
# A commit and its first parent.
Step = tuple[str, str | None]


class History:
    """Asks git one file at a time. `HistoryIndex` answers the same from one pass over all files."""

    def __init__(self, repo: Repository, tip: str | None) -> None:
        self.repo = repo
        self.tip = tip
        self.edits_of = lru_cache(maxsize=200)(self._edits_of)

    @cached_property
    def commits(self) -> list[str]:
        """The first-parent line, newest first."""
        if not self.tip:
            return []
        return self.repo.git.run("rev-list", "--first-parent", self.tip, "--").decode().split()

    @cached_property
    def age(self) -> dict[str, int]:
        """How many commits of the line each one is behind the tip."""
        return {commit: age for age, commit in enumerate(self.commits)}

    def cite(self, commit: str) -> Citation:
        return self.repo.objects.commit(commit).citation

    def parent(self, commit: str) -> str | None:
        return next(iter(self.repo.parents(commit)), None)

    def edits_in(self, commit: str) -> list[Edit]:
        return list(self.diff([commit]))

    def may_have_lost(self, edit: Edit, wording: bytes) -> bool:
        """False if the edit is known to have taken none of a sentence's words out of its file.

        Raises UnreadableError.
        """
        return True

    def diff(self, commits: Sequence[str]) -> Iterator[Edit]:
        """The edits of each commit against its first parent."""
        return edits_of_steps(self.repo, [(commit, self.parent(commit)) for commit in commits])

    def origin(self, commit: str, is_so: Callable[[str], bool]) -> str:
        """Where a state that `commit` brought to its line began: in it, or in a merged branch."""
        while side := next(filter(is_so, self.repo.parents(commit)[1:]), None):
            commit = last_of_run(self.line_from(side), is_so)
        return commit

    def line_from(self, commit: str | None) -> Iterator[str]:
        while commit:
            yield commit
            commit = self.parent(commit)

    def _edits_of(self, path: str) -> list[Edit]:
        """The edits at one path, newest first. A shallow clone's oldest commit makes none."""
        if not self.tip:
            return []
        key = f"{self.tip} {path!a}"
        is_whole = not self.repo.shallow_ends
        if is_whole and (stored := self.repo.cache.get("edits", key)) is not None:
            return [Edit(*edit) for edit in stored]
        options = ("--first-parent", "--diff-merges=first-parent", "--root", "--format=%H")
        try:
            output = self.repo.git.run("log", *options, *RAW_DIFF, self.tip, "--", path)
        except MissingTreeError:
            return []
        edits = [
            edit
            for edit in parse_edits(output)
            if edit.path == path and edit.commit not in self.repo.shallow_ends
        ]
        if is_whole:
            self.repo.cache.put("edits", key, [tuple(edit) for edit in edits])
        return edits


def edits_of_steps(repo: Repository, steps: Sequence[Step]) -> Iterator[Edit]:
    feed = "".join(f"{commit} {parent or ''}".strip() + "\n" for commit, parent in steps).encode()
    return parse_edits(repo.git.run("diff-tree", "--stdin", "--root", *RAW_DIFF, feed=feed))


def last_of_run(items: Iterator[str], is_so: Callable[[str], bool]) -> str:
    """The last of the leading items that pass, given that the first does.

    It steps at first, so that a recent flip and flop is seen, then leaps and bisects.
    """
    seen = [next(items)]
    passed = 0
    while True:
        step = 1 if passed < _STEPS_BEFORE_LEAPING else passed
        seen.extend(islice(items, step))
        if len(seen) - 1 == passed:
            return seen[passed]
        if not is_so(seen[-1]):
            break
        passed = len(seen) - 1
    failed = len(seen) - 1
    while failed - passed > 1:
        middle = (passed + failed) // 2
        passed, failed = (middle, failed) if is_so(seen[middle]) else (passed, middle)
    return seen[passed]
