"""Reads objects: through `git cat-file` at first, and in process once that repays the import."""

import contextlib
import importlib
import re
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from typing import IO, NamedTuple

from ..core.citation import Citation
from ..core.errors import UnreadableError
from ..core.text import MAX_FILE_BYTES
from .git import Git, path_bytes

_READS_BEFORE_PYGIT2 = 1500
_READS_WORTH_A_PROCESS = 40
_MAX_TREE_BYTES = 64 * 1024 * 1024
_MODE = re.compile(rb"(?:100\d\d\d|1[26]0000|40000)\Z")
_AUTHOR_DATE = re.compile(rb"^author .* (-?\d+) ([+-])(\d\d)(\d\d)$", re.M)


class MissingObjectError(UnreadableError):
    def __init__(self) -> None:
        super().__init__("its content is not in this clone")


class TooLargeError(UnreadableError):
    def __init__(self) -> None:
        super().__init__(f"it is larger than {MAX_FILE_BYTES // 1024 // 1024} MiB")


class Commit(NamedTuple):
    tree: str
    parents: tuple[str, ...]
    citation: Citation


class Objects:
    def __init__(self, git: Git) -> None:
        self._git = git
        self._batch: subprocess.Popen[bytes] | None = None
        self._ahead: list[subprocess.Popen[bytes]] = []
        self._in_process: Callable[[str, int], bytes | None] | None = None
        self._reads = 0
        self._reads_before_pygit2 = 1 if "pygit2" in sys.modules else _READS_BEFORE_PYGIT2
        self.commit = lru_cache(maxsize=4_000)(self._commit)
        self._folder = lru_cache(maxsize=2_000)(self.find)
        self._tree = lru_cache(maxsize=1_500)(partial(self.read, limit=_MAX_TREE_BYTES))

    def read(self, oid: str, limit: int = MAX_FILE_BYTES) -> bytes:
        """Raises UnreadableError if the object is missing or too large."""
        self._reads += 1
        if self._reads == self._reads_before_pygit2:
            self._in_process = _pygit2_reader(self._git)
            self.close()
        if self._in_process and (data := self._in_process(oid, limit)) is not None:
            return data
        return self._ask(oid, limit)[1]

    def head(self) -> str | None:
        """None before the first commit. It needs no process but the one that reads objects."""
        try:
            return self._ask("HEAD^{commit}", _MAX_TREE_BYTES)[0]
        except MissingObjectError:
            return None

    def _ask(self, name: str, limit: int) -> tuple[str, bytes]:
        batch = self._batch = self._batch or self._git.start("cat-file", "--batch")
        assert batch.stdin and batch.stdout
        with contextlib.suppress(OSError):
            batch.stdin.write(name.encode() + b"\n")
            batch.stdin.flush()
        try:
            return _answer(batch.stdout, limit)
        except EOFError:
            # Some versions of git exit on an object that a partial clone lacks.
            self.close()
            raise MissingObjectError from None

    def read_many(self, oids: Sequence[str]) -> Iterator[tuple[str, bytes]]:
        """The readable ones among `oids`. If many, git unpacks them on another core meanwhile."""
        if len(oids) < _READS_WORTH_A_PROCESS:
            for oid in oids:
                with contextlib.suppress(UnreadableError):
                    yield oid, self.read(oid)
            return
        done = 0
        while done < len(oids):
            batch = self._git.start("cat-file", "--batch", "--buffer")
            assert batch.stdin and batch.stdout
            threading.Thread(target=_feed, args=(batch.stdin, oids[done:]), daemon=True).start()
            try:
                for oid in oids[done:]:
                    done += 1
                    with contextlib.suppress(UnreadableError):
                        yield oid, _answer(batch.stdout, MAX_FILE_BYTES)[1]
            except EOFError:
                continue  # Git exited on a missing object, so a new process reads the rest.
            finally:
                batch.kill()
                batch.stdout.close()
                batch.wait()

    def start_ahead(self, *args: str) -> Callable[[], bytes]:
        """Gives a way to get the command's output later, which is empty if it failed."""
        process = self._git.start(*args)
        self._ahead.append(process)

        def output() -> bytes:
            data = b"" if process.returncode is not None else process.communicate()[0]
            return b"" if process.returncode else data

        return output

    def find(self, tree: str, path: str) -> tuple[bytes, str] | None:
        """The mode and id at `path` under a tree, without listing the rest of it."""
        folder, _, name = path.rpartition("/")
        entry = self._folder(tree, folder) if folder else (b"40000", tree)
        return self._entry(entry[1], path_bytes(name)) if entry and entry[0] == b"40000" else None

    def names(self, tree: str) -> list[bytes]:
        """The entries of a tree. A folder's name ends in a slash."""
        entries = re.findall(rb"(?s)(\d+) ([^\0]+)\0.{%d}" % (len(tree) // 2), self._tree(tree))
        return [name + b"/" if mode == b"40000" else name for mode, name in entries]

    def close(self) -> None:
        processes, self._batch, self._ahead = (self._batch, *self._ahead), None, []
        for process in filter(None, processes):
            process.kill()
            with contextlib.suppress(OSError):
                process.__exit__(None, None, None)

    def _entry(self, tree: str, name: bytes) -> tuple[bytes, str] | None:
        data = self._tree(tree)
        label, at = b" %b\0" % name, -1
        while (at := data.find(label, at + 1)) >= 0:
            # A longer name may end so too.
            if mode := _MODE.search(data, max(at - 6, 0), at):
                start = at + len(label)
                return mode[0], data[start : start + len(tree) // 2].hex()
        return None

    def _commit(self, oid: str) -> Commit:
        header, _, message = self.read(oid, _MAX_TREE_BYTES).partition(b"\n\n")
        lines = header.split(b"\n")
        parents = tuple(line[7:].decode() for line in lines if line.startswith(b"parent "))
        subject = message.strip().split(b"\n", 1)[0].decode(errors="replace").strip()
        return Commit(lines[0][5:].decode(), parents, Citation(oid, _author_day(header), subject))


def expect_reads(count: int) -> None:
    """Imports pygit2 now if the reads will repay it, so that forked workers share the import."""
    if count >= _READS_BEFORE_PYGIT2:
        importlib.import_module("pygit2")


def _author_day(header: bytes) -> str:
    """The day on the author's own calendar."""
    seconds = 0
    if match := _AUTHOR_DATE.search(header):
        offset = int(match[3]) * 3600 + int(match[4]) * 60
        seconds = int(match[1]) + (offset if match[2] == b"+" else -offset)
    return time.strftime("%Y-%m-%d", time.gmtime(min(max(seconds, 0), 2**34)))


def _feed(pipe: IO[bytes], oids: Sequence[str]) -> None:
    with contextlib.suppress(OSError), pipe:
        pipe.write("\n".join(oids).encode() + b"\n")


def _answer(pipe: IO[bytes], limit: int) -> tuple[str, bytes]:
    """The object's id and content."""
    header = pipe.readline().split()
    if not header:
        raise EOFError
    if len(header) != 3:
        raise MissingObjectError
    size = int(header[2])
    if size > limit:
        for left in range(size + 1, 0, -limit):
            pipe.read(min(left, limit))
        raise TooLargeError
    data = pipe.read(size)
    if not pipe.read(1):
        raise EOFError
    return header[0].decode(), data


def _pygit2_reader(git: Git) -> Callable[[str, int], bytes | None] | None:
    """None where libgit2 cannot open the repository. The reader gives None to defer to git."""
    import pygit2
    from pygit2.enums import Option

    pygit2.option(Option.ENABLE_STRICT_HASH_VERIFICATION, False)
    pygit2.option(Option.ENABLE_CACHING, False)
    # By default whole packs stay mapped, which counts as our memory.
    pygit2.option(Option.SET_MWINDOW_SIZE, 8 << 20)
    pygit2.option(Option.SET_MWINDOW_MAPPED_LIMIT, 48 << 20)
    try:
        database = pygit2.Repository(git.common_dir).odb
    except (pygit2.GitError, ValueError, OSError):
        return None

    def read(oid: str, limit: int) -> bytes | None:
        try:
            if database.read_header(oid)[1] > limit:
                raise TooLargeError
            return database.read(oid)[1]
        except (KeyError, pygit2.GitError, ValueError, OSError):
            return None

    return read
