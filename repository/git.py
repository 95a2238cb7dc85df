"""Runs git plumbing, out of reach of the user's display settings and of the network."""

import os
import subprocess
from typing import NamedTuple

from ..core.errors import StilltrueError

_SETTINGS = (
    *("protocol.allow=never", "gc.auto=0", "i18n.logOutputEncoding=UTF-8"),
    *("core.deltaBaseCacheLimit=32m", "core.packedGitWindowSize=8m", "core.packedGitLimit=64m"),
    *("log.showSignature=false", "log.follow=false", "diff.orderFile=/dev/null"),
    # Git streams a blob above this size, which we skip, instead of holding it in memory.
    "core.bigFileThreshold=8m",
)
_ENVIRONMENT = {
    "GIT_NO_LAZY_FETCH": "1",
    "GIT_NO_REPLACE_OBJECTS": "1",
    "GIT_OPTIONAL_LOCKS": "0",
    "GIT_LITERAL_PATHSPECS": "1",
    "GIT_TERMINAL_PROMPT": "0",
    "LC_ALL": "C",
}
_PATH_VARIABLES = ("GIT_DIR", "GIT_INDEX_FILE", "GIT_WORK_TREE", "GIT_COMMON_DIR")
_PATHSPEC_MODES = ("GIT_GLOB_PATHSPECS", "GIT_NOGLOB_PATHSPECS", "GIT_ICASE_PATHSPECS")


class MissingTreeError(StilltrueError):
    """Git needed a folder's listing that a partial or damaged clone does not have."""


class Git(NamedTuple):
    """Where a repository is. `prefix` is the starting folder, relative to the work tree."""

    git_dir: str
    common_dir: str
    work_tree: str | None
    prefix: str
    environment: dict[str, str]

    @classmethod
    def discover(cls, directory: str) -> "Git":
        directory = os.path.abspath(directory)
        if not os.path.isdir(directory):
            raise StilltrueError(f"{directory} is not a folder", "name a git repository with -C")
        environment = os.environ | _ENVIRONMENT
        for name in _PATHSPEC_MODES:
            environment.pop(name, None)
        # Git gives hooks relative paths, and we run it from the top of the work tree.
        for name in _PATH_VARIABLES:
            if environment.get(name):
                environment[name] = os.path.join(directory, environment[name])
        asked = ("--absolute-git-dir", "--git-common-dir", "--is-inside-work-tree", "--show-cdup")
        done = cls(directory, directory, directory, "", environment).attempt("rev-parse", *asked)
        if done.returncode:
            if b"not a git repository" in done.stderr:
                cause = f"{directory} is not in a git repository"
                raise StilltrueError(cause, "run this inside one, or name one with -C")
            raise _failure("rev-parse", done.stderr)
        git_dir, common_dir, inside, up = os.fsdecode(done.stdout).split("\n")[:4]
        directory = os.path.realpath(directory)
        common_dir = os.path.normpath(os.path.join(directory, common_dir))
        if inside != "true":
            return cls(git_dir, common_dir, None, "", environment)
        top = os.path.normpath(os.path.join(directory, up))
        prefix = os.path.relpath(directory, top).replace(os.sep, "/") if up else ""
        return cls(git_dir, common_dir, top, prefix, environment)

    @property
    def root(self) -> str:
        """The top of the work tree, or a bare repository's own folder."""
        return self.work_tree or self.git_dir

    def start(self, *args: str, errors: int = subprocess.DEVNULL) -> "subprocess.Popen[bytes]":
        settings = [part for setting in _SETTINGS for part in ("-c", setting)]
        try:
            return subprocess.Popen(
                ["git", *settings, *args],
                cwd=self.root,
                env=self.environment,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=errors,
            )
        except FileNotFoundError as error:
            raise StilltrueError("git is not on PATH", "install git 2.31 or newer") from error

    def attempt(self, *args: str, feed: bytes = b"") -> "subprocess.CompletedProcess[bytes]":
        with self.start(*args, errors=subprocess.PIPE) as process:
            output, errors = process.communicate(feed)
        return subprocess.CompletedProcess(args, process.returncode, output, errors)

    def run(self, *args: str, feed: bytes = b"") -> bytes:
        """The command's output. Its failure is a StilltrueError."""
        done = self.attempt(*args, feed=feed)
        if done.returncode:
            raise _failure(args[0], done.stderr)
        return done.stdout

    def ask(self, *args: str) -> str | None:
        """The command's output as text, or None if it failed."""
        done = self.attempt(*args)
        return None if done.returncode else path_text(done.stdout).strip()

    def files(self, *options: str) -> list[str]:
        """The tracked paths, or those that the options of `ls-files` choose."""
        return path_text(self.run("ls-files", "-z", *options)).split("\0")[:-1]

    def check_ignore(self, *args: str, feed: bytes = b"") -> "subprocess.CompletedProcess[bytes]":
        """This command takes no pathspec mode."""
        plain = self._replace(environment=self.environment | {"GIT_LITERAL_PATHSPECS": "0"})
        return plain.attempt("check-ignore", *args, feed=feed)

    def commit_of(self, rev: str) -> str | None:
        return self.ask("rev-parse", "-q", "--verify", "--end-of-options", f"{rev}^{{commit}}")


def path_text(raw: bytes) -> str:
    """A file name as text that turns back into the same bytes."""
    return raw.decode("utf-8", "surrogateescape")


def path_bytes(path: str) -> bytes:
    return path.encode("utf-8", "surrogateescape")


def _failure(command: str, errors: bytes) -> StilltrueError:
    cause = f"git {command} failed: {complaint(errors)}"
    if b"unable to read tree" in errors or b"from promisor remote" in errors:
        remedy = "fetch what this clone lacks: git fetch --refetch --no-filter"
        return MissingTreeError(cause, remedy)
    if b"dubious ownership" in errors:
        return StilltrueError(cause, "if you trust it, add it to git's safe.directory setting")
    return StilltrueError(cause, "mend that and run again")


def complaint(errors: bytes) -> str:
    """The line of git's error output that says what went wrong."""
    lines = errors.decode(errors="replace").strip().splitlines() or ["no message"]
    return next((line for line in lines if line.startswith(("fatal", "error"))), lines[0])
