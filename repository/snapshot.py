"""The files of a commit, of the index or of the work tree."""

import contextlib
import os
import stat
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property

from ..core.errors import UnreadableError
from ..core.text import MAX_FILE_BYTES
from .change import RAW_DIFF, blob_id, parse_edits
from .git import Git, path_text
from .objects import Objects, TooLargeError

_LIST_FILES = ("ls-tree", "-r", "-z", "--full-tree")
# What another process needs to make the same snapshot.
Recipe = tuple[str | None, Mapping[str, str | None], Mapping[str, str]]


class Snapshot:
    """A commit's files with `changes` laid over them.

    A blob id is None for an absent file and "" for a link or submodule, which is never read.
    `on_disk` maps the ids of blobs that git does not hold to their files.
    """

    def __init__(
        self,
        git: Git,
        objects: Objects,
        commit: str | None,
        changes: Mapping[str, str | None] | None = None,
        on_disk: Mapping[str, str] | None = None,
    ) -> None:
        self._git = git
        self._objects = objects
        self.commit = commit
        self.changes = changes or {}
        self.on_disk = on_disk or {}
        self._ahead: Callable[[], bytes] | None = None
        self._found: dict[str, str | None] = {}

    @property
    def recipe(self) -> Recipe:
        return self.commit, self.changes, self.on_disk

    @cached_property
    def blobs(self) -> dict[str, str]:
        """Every path with its blob id."""
        blobs: dict[str, str | None] = {}
        if self.commit:
            listing = (self._ahead and self._ahead()) or self._git.run(*_LIST_FILES, self.commit)
            for entry in path_text(listing).split("\0")[:-1]:
                details, _, path = entry.partition("\t")
                blobs[path] = details[12:] if details.startswith("100") else ""
        blobs.update(self.changes)
        return {path: blob for path, blob in blobs.items() if blob is not None}

    def list_ahead(self) -> None:
        """Has git list the files on another core, for a caller that will probably want them."""
        if self.commit and "blobs" not in self.__dict__:
            self._ahead = self._objects.start_ahead(*_LIST_FILES, self.commit)

    def blob_of(self, path: str) -> str | None:
        if path in self.changes:
            return self.changes[path]
        if "blobs" in self.__dict__ or not self.commit:
            return self.blobs.get(path)
        if path not in self._found:
            entry = self._objects.find(self._objects.commit(self.commit).tree, path)
            self._found[path] = blob_id(*entry) if entry else None
        return self._found[path]

    def has(self, path: str) -> bool:
        """Whether a file is at or under the path. The top, "", is always there."""
        return not path or any(f"{file}/".startswith(f"{path}/") for file in self.blobs)

    def listing(self, folder: str) -> list[str]:
        """The names in a folder, "" or "a/b/", without listing the rest. A folder's ends in "/"."""
        names: set[str] = set()
        if self.commit:
            top = self._objects.commit(self.commit).tree
            entry = self._objects.find(top, folder[:-1]) if folder else (b"40000", top)
            if entry and entry[0] == b"40000":
                names.update(map(path_text, self._objects.names(entry[1])))
        for path, blob in self.changes.items():
            if path.startswith(folder):
                name, slash, _ = path[len(folder) :].partition("/")
                if blob is not None:
                    names.add(name + slash)
                elif not slash:
                    names.discard(name)
        return sorted(names)

    def read(self, path: str) -> bytes | None:
        """None if there is no such regular file. Raises UnreadableError."""
        blob = self.blob_of(path)
        return self.read_blob(blob) if blob else None

    def read_blob(self, blob: str) -> bytes:
        return _read_file(self.on_disk[blob]) if blob in self.on_disk else self._objects.read(blob)

    def read_blobs(self, blobs: Sequence[str]) -> Iterator[tuple[str, bytes]]:
        """The readable ones among `blobs`, in no set order."""
        yield from self._objects.read_many([blob for blob in blobs if blob not in self.on_disk])
        for blob in self.on_disk.keys() & blobs:
            with contextlib.suppress(UnreadableError):
                yield blob, self.read_blob(blob)

    def differences(self, other: "Snapshot") -> list[str]:
        """The paths whose content is not the same in both."""
        paths = {*self.changes, *other.changes}
        if self.commit and other.commit and self.commit != other.commit:
            output = self._git.run("diff-tree", *RAW_DIFF, other.commit, self.commit)
            paths.update(edit.path for edit in parse_edits(output))
        elif self.commit != other.commit:
            paths.update(self.blobs, other.blobs)
        return sorted(path for path in paths if self.blob_of(path) != other.blob_of(path))


def index_snapshot(git: Git, objects: Objects, head: str | None) -> Snapshot:
    output = git.run(
        "diff-index", "--cached", "--ita-invisible-in-index", *RAW_DIFF, head or _empty_tree(git)
    )
    changes = {edit.path: edit.new for edit in parse_edits(output) if edit.new != edit.old}
    return Snapshot(git, objects, head, changes)


def work_tree_snapshot(git: Git, objects: Objects, head: str | None) -> Snapshot:
    """Takes in files that are untracked and not ignored, since code may have moved to one."""
    assert git.work_tree
    base = head or _empty_tree(git)
    edits = list(parse_edits(git.run("diff-index", "--ignore-submodules=dirty", *RAW_DIFF, base)))
    changes = {edit.path: edit.new for edit in edits}
    unhashed = [edit.path for edit in edits if edit.new and not edit.new.strip("0")]
    on_disk = {}
    for path in (*unhashed, *git.files("--others", "--exclude-standard")):
        file = os.path.join(git.work_tree, path)
        blob = changes[path.rstrip("/")] = _hash_file(file, "sha1" if len(base) == 40 else "sha256")
        if blob:
            on_disk[blob] = file
    for edit in edits:
        if changes[edit.path] == edit.old:
            del changes[edit.path]
    return Snapshot(git, objects, head, changes, on_disk)


def _empty_tree(git: Git) -> str:
    return git.run("hash-object", "-t", "tree", "--stdin").decode().strip()


def _hash_file(file: str, algorithm: str) -> str | None:
    import hashlib

    try:
        if not stat.S_ISREG(os.lstat(file).st_mode):
            return ""
    except OSError:
        return None
    try:
        data = _read_file(file)
    except UnreadableError:
        # Any id that no content has will do: reading it fails again, with the reason.
        return hashlib.new(algorithm, os.fsencode(file)).hexdigest()
    return hashlib.new(algorithm, b"blob %d\0%b" % (len(data), data)).hexdigest()


def _read_file(file: str) -> bytes:
    try:
        with open(file, "rb") as stream:
            data = stream.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise UnreadableError(f"it cannot be opened ({error.strerror})") from error
    if len(data) > MAX_FILE_BYTES:
        raise TooLargeError
    return data
