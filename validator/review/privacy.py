"""What never leaves the machine: ignored and excluded files, and files of keys."""

import posixpath
from collections.abc import Iterable

from ...core.errors import StilltrueError
from ...repository.git import path_bytes, path_text
from ...repository.repo import Repository
from ...repository.snapshot import Snapshot
from ..engine.session import policy_of

_SECRET_FILES = (".pem", ".key", ".p12", ".pfx", ".env", ".netrc", ".npmrc", ".pypirc", ".tfvars")
_SAMPLE_ENDINGS = (".example", ".sample", ".template", ".dist")


class Privacy:
    """What the config of any of the snapshots excludes is kept back."""

    def __init__(self, repo: Repository, snapshots: Iterable[Snapshot]) -> None:
        self._git = repo.git
        self._allowed: dict[str, bool] = {}
        self.notices: list[str] = []
        try:
            self._policies = list(map(policy_of, snapshots))
        except StilltrueError as error:
            self.notices.append(f"nothing is sent, since `exclude` is not known: {error.cause}")

    def allowed(self, paths: Iterable[str]) -> set[str]:
        """A file counts as ignored even if it was added by force."""
        paths = set() if self.notices else set(paths) - {""}
        if new := sorted(paths - self._allowed.keys()):
            ignored = self._ignored(new)
            for path in new:
                is_excluded = any(policy.excludes(path) for policy in self._policies)
                self._allowed[path] = not (path in ignored or is_excluded or _is_secret(path))
        return {path for path in paths if self._allowed[path]}

    def _ignored(self, paths: list[str]) -> set[str]:
        if not self._git.work_tree:
            return set()
        # The "./" keeps a name from being read as a pathspec's magic.
        feed = b"".join(b"./%b\0" % path_bytes(path) for path in paths)
        done = self._git.check_ignore("--no-index", "--stdin", "-z", feed=feed)
        if done.returncode in (0, 1):
            return {path[2:] for path in path_text(done.stdout).split("\0")}
        # Git stops at a path that it cannot place, as behind a link. That one is kept back.
        half = len(paths) // 2
        return self._ignored(paths[:half]) | self._ignored(paths[half:]) if half else set(paths)


def _is_secret(path: str) -> bool:
    name = posixpath.basename(path).lower()
    is_environment = name.startswith(".env.") and not name.endswith(_SAMPLE_ENDINGS)
    return is_environment or name.endswith(_SECRET_FILES)
