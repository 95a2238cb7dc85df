"""What never leaves the machine: ignored and excluded files, and lines that look like secrets."""

import posixpath
import re
from collections.abc import Iterable

from ...core.secrets import secret_in
from ...repository.git import path_bytes, path_text
from ..engine.session import Session

_SECRET_FILES = (".pem", ".key", ".p12", ".pfx", ".env", ".netrc", ".npmrc", ".pypirc", ".tfvars")
_SAMPLE_ENDINGS = (".example", ".sample", ".template", ".dist")
# Stricter than for a lesson, since a line left out of a prompt costs little.
_NAMED_SECRET = re.compile(
    r"""(?i)(?:passw(?:or)?d|passphrase|secret|(?:secret|api|access|private)[-_]?key)["']?"""
    r"""(?: *: *\w+)? *(?::=|=>|[=:]) *b?["'][^\s"'$<{]{4,}["']|^\W*[a-z0-9+/]{60,}=*\W*$"""
)


def looks_secret(line: str) -> bool:
    return bool(secret_in(line) or _NAMED_SECRET.search(line))


class Privacy:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._allowed: dict[str, bool] = {}

    def allowed(self, paths: Iterable[str]) -> set[str]:
        """A file counts as ignored even if it was added by force."""
        paths = set(paths) - {""}
        if new := sorted(paths - self._allowed.keys()):
            ignored, excludes = self._ignored(new), self._session.policy.excludes
            for path in new:
                self._allowed[path] = not (path in ignored or excludes(path) or _is_secret(path))
        return {path for path in paths if self._allowed[path]}

    def _ignored(self, paths: list[str]) -> set[str]:
        git = self._session.repo.git
        if not git.work_tree:
            return set()
        # This command takes no pathspec mode, and "./" keeps a name from being read as one.
        environment = {k: v for k, v in git.environment.items() if k != "GIT_LITERAL_PATHSPECS"}
        plain = git._replace(environment=environment)
        feed = b"".join(b"./%b\0" % path_bytes(path) for path in paths)
        done = plain.attempt("check-ignore", "--no-index", "--stdin", "-z", feed=feed)
        if done.returncode in (0, 1):
            return {path[2:] for path in path_text(done.stdout).split("\0")}
        # Git stops at a path that it cannot place, as behind a link. That one is kept back.
        half = len(paths) // 2
        return self._ignored(paths[:half]) | self._ignored(paths[half:]) if half else set(paths)


def _is_secret(path: str) -> bool:
    name = posixpath.basename(path).lower()
    is_environment = name.startswith(".env.") and not name.endswith(_SAMPLE_ENDINGS)
    return is_environment or name.endswith(_SECRET_FILES)
