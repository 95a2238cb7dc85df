"""One open repository: its git, its objects, its cache and its snapshots."""

import os
import posixpath
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from ..core.errors import StilltrueError
from .git import Git
from .objects import Objects
from .snapshot import Snapshot, index_snapshot, work_tree_snapshot

if TYPE_CHECKING:
    from .cache import Cache

T = TypeVar("T")


class Repository:
    def __init__(self, git: Git) -> None:
        self.git = git
        # Called with the name of a stage, the steps done and the steps in all.
        self.progress: Callable[[str, int, int], None] = lambda stage, done, total: None
        self.objects = Objects(git)
        self._cache: Cache | None = None
        self._cache_in_memory = False

    @classmethod
    def open(cls, directory: str = ".") -> "Repository":
        return cls(Git.discover(directory))

    def __enter__(self) -> "Repository":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self, *, is_pause: bool = False) -> None:
        """Saves the cache and ends our git processes. Both start again when next needed.

        In a pause the cache keeps all that it has, since the run still counts on that.
        """
        self.objects.close()
        cache, self._cache = self._cache, None
        if cache:
            cache.close(prune=not is_pause)

    @property
    def cache(self) -> "Cache":
        if not self._cache:
            from .cache import Cache

            self._cache = Cache(None if self._cache_in_memory else self._cache_folder())
        return self._cache

    @cached_property
    def planted_cache(self) -> str | None:
        """A cache that the checkout tracks could say anything, so it is never opened."""
        if not (chosen := os.environ.get("STILLTRUE_CACHE_DIR")):
            return None
        from .links import is_planted

        return chosen if is_planted(self.git, chosen) else None

    def _cache_folder(self) -> str | None:
        from .cache import cache_folder

        return None if self.planted_cache else cache_folder(self.git.common_dir)

    def surviving_cache_faults(self, work: Callable[[], T]) -> T:
        """Runs `work`; again on a rebuilt cache if it was damaged, then in memory if need be."""
        import sqlite3

        from .cache import discard

        for attempt in range(2):
            try:
                return work()
            except sqlite3.DatabaseError as error:
                self.close()
                is_busy = "locked" in str(error) or "full" in str(error)
                if not is_busy and (folder := self._cache_folder()):
                    discard(folder)
                self._cache_in_memory = attempt > 0
        return work()

    @cached_property
    def head(self) -> str | None:
        """None before the first commit."""
        return self.objects.head()

    @cached_property
    def shallow_ends(self) -> frozenset[str]:
        """The commits whose parents this clone lacks."""
        return frozenset(_lines(os.path.join(self.git.common_dir, "shallow")))

    @property
    def merging(self) -> list[str]:
        """The other parents of the merge that is under way, if one is."""
        return _lines(os.path.join(self.git.git_dir, "MERGE_HEAD"))

    def packs(self) -> list[str]:
        """Changes when a partial clone fetches objects that it lacked."""
        folder = os.path.join(self.git.common_dir, "objects", "pack")
        return sorted(os.listdir(folder)) if os.path.isdir(folder) else []

    @cached_property
    def origin_url(self) -> str:
        return self.git.ask("config", "--get", "remote.origin.url") or ""

    def outside_inputs(self) -> dict[str, str]:
        """What a verdict may rest on that no commit holds."""
        tags = self.git.ask("for-each-ref", "--format=%(objectname) %(refname)", "refs/tags")
        return {"tags": tags or "", "remote": self.origin_url}

    def parents(self, commit: str) -> tuple[str, ...]:
        return () if commit in self.shallow_ends else self.objects.commit(commit).parents

    def resolve(self, rev: str) -> str:
        if commit := self.git.commit_of(rev):
            return commit
        remedy = "check the spelling, or fetch it first"
        if self.shallow_ends:
            remedy = "this clone is shallow, so fetch it first: git fetch --unshallow origin"
        raise StilltrueError(f"{rev!r} is not a commit in this repository", remedy)

    def merge_base(self, ref: str, commit: str) -> str:
        if base := self.git.ask("merge-base", self.resolve(ref), commit):
            return base
        remedy = "name a base that shares history with it"
        if self.shallow_ends:
            remedy = "this clone is shallow, so deepen it: git fetch --unshallow origin"
        raise StilltrueError(f"{ref!r} and {commit[:7]} have no merge base", remedy)

    def at(self, commit: str | None) -> Snapshot:
        """The snapshot of a full commit id. That of None is empty."""
        return Snapshot(self.git, self.objects, commit)

    def index(self) -> Snapshot:
        self._require_work_tree()
        return index_snapshot(self.git, self.objects, self.head)

    def work_tree(self) -> Snapshot:
        self._require_work_tree()
        return work_tree_snapshot(self.git, self.objects, self.head)

    def snapshot(self, rev: str | None = None) -> Snapshot:
        """What a command reads: `rev`, else the work tree, or HEAD in a bare repository."""
        if rev is None and self.git.work_tree:
            return self.work_tree()
        return self.at(self.resolve("HEAD" if rev is None else rev))

    def relative(self, path: str) -> str:
        """A path as the user typed it, made relative to the top of the repository."""
        if os.path.isabs(path) and self.git.work_tree:
            folder, name = os.path.split(path)
            real = os.path.join(os.path.realpath(folder), name)
            same_drive = os.path.splitdrive(real)[0] == os.path.splitdrive(self.git.work_tree)[0]
            inside = os.path.relpath(real, self.git.work_tree) if same_drive else ".."
            inside = inside.replace(os.sep, "/")
        else:
            inside = posixpath.normpath(posixpath.join(self.git.prefix, path.replace(os.sep, "/")))
        if inside.split("/")[0] in ("..", ""):
            raise StilltrueError(f"{path} is outside the repository", "name a path inside it")
        return "" if inside == "." else inside

    def _require_work_tree(self) -> None:
        if not self.git.work_tree:
            raise StilltrueError("this git repository has no work tree", "name a commit with --rev")


def _lines(file: str) -> list[str]:
    try:
        with open(file, encoding="ascii", errors="replace") as stream:
            return stream.read().split()
    except OSError:
        return []
