"""The remote: its address, and the fetches that `stilltrue ci` needs. Nothing else fetches."""

import re

from .git import Git, complaint, path_text
from .repo import Repository

_DEEPENINGS = (32, 256, 2048)
_LIST_OBJECTS = ("rev-list", "--objects", "--missing=print", "--no-walk")
_SCP_STYLE = re.compile(r"((?:[^@/]+@)?[\w.-]{2,}):(?!//)/?(.+)")


def remote_name(git: Git) -> str | None:
    names = (git.ask("remote") or "").split()
    return "origin" if "origin" in names else next(iter(names), None)


def remote_url(git: Git) -> str:
    name = remote_name(git)
    return (name and git.ask("config", "--get", f"remote.{name}.url")) or ""


def as_url(remote: str) -> str:
    """Spells out git's short form for SSH, `user@host:path`."""
    match = _SCP_STYLE.fullmatch(remote)
    return f"ssh://{match[1]}/{match[2]}" if match else remote


class Fetcher:
    """Brings in the history that a CI checkout lacks. `problem` is git's last complaint."""

    def __init__(self, git: Git) -> None:
        self.git = git
        self.remote = remote_name(git) or "origin"
        self.problem = ""

    @property
    def shallow_ends(self) -> frozenset[str]:
        return Repository(self.git).shallow_ends

    def commit(self, rev: str) -> str | None:
        """The id of `rev`, which is fetched if the clone does not have it."""
        name = rev.removeprefix(f"{self.remote}/")
        found = self.git.commit_of(rev) or self._tip(name)
        if found := found or self.git.commit_of(f"{self.remote}/{name}"):
            return found
        # Such as HEAD~3, or an abbreviated id.
        return self.git.commit_of(rev) if self.shallow_ends and self.complete() else None

    def branch(self, name: str) -> str | None:
        """The branch as the remote has it now, or else as it was last fetched."""
        fetched = f"refs/remotes/{self.remote}/{name}"
        return self._tip(f"refs/heads/{name}") or self.git.commit_of(fetched)

    def merge_base(self, base: str, head: str) -> str | None:
        """Deepens until no commit of either side is cut off, since a cut can hide the true base."""
        for depth in _DEEPENINGS:
            if self._connected(base, head) or not self._fetch(f"--deepen={depth}", base, head):
                break
        if not (self._connected(base, head) or self.complete(base) or self.complete()):
            return None
        return self.git.ask("merge-base", base, head) if self._connected(base, head) else None

    def complete(self, *commits: str) -> bool:
        """Fetches all history, and says whether the clone now has it."""
        return not self.shallow_ends or self._fetch("--unshallow", *commits)

    def fill(self, *commits: str) -> None:
        """Fetches the folders, then the files, of these commits that a partial clone lacks."""
        if not self.git.ask("config", "--get", f"remote.{self.remote}.promisor"):
            return
        for _ in ("folders", "files"):
            listing = self.git.run(*_LIST_OBJECTS, *commits)
            if missing := re.findall(rb"^\?(\w+\n)", listing, re.MULTILINE):
                self._fetch("--filter=blob:none", feed=b"".join(missing))

    def _connected(self, base: str, head: str) -> bool:
        if not (ends := self.shallow_ends):
            return True
        return ends.isdisjoint(path_text(self.git.run("rev-list", f"{base}...{head}")).split())

    def _tip(self, ref: str) -> str | None:
        if self.git.ask("check-ref-format", "--normalize", f"refs/{ref}") is None:
            return None
        # A depth would make a full clone shallow.
        depth = "--depth=1" if self.shallow_ends else "--quiet"
        return self.git.commit_of("FETCH_HEAD") if self._fetch(depth, ref) else None

    def _fetch(self, option: str, *refs: str, feed: bytes = b"") -> bool:
        command = ["-c", "protocol.allow=user", "fetch", "--no-tags", "--no-recurse-submodules"]
        if feed:
            # Told which commits we have, the remote would leave out the files in them.
            command = ["-c", "fetch.negotiationAlgorithm=noop", *command, "--stdin"]
        done = self.git.attempt(*command, option, "--", self.remote, *refs, feed=feed)
        if done.returncode:
            self.problem = complaint(done.stderr)
        return not done.returncode
