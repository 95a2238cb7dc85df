"""Writes a file whole or not at all."""

import contextlib
import errno
import os
import stat
from pathlib import Path

from ..core.errors import StilltrueError

_REMEDIES = {
    errno.ENOSPC: "free some disk space and run again",
    errno.EDQUOT: "free some disk space and run again",
    errno.EACCES: "make its folder writable, or choose another place",
    errno.EPERM: "make its folder writable, or choose another place",
    errno.EROFS: "choose a place that is not read-only",
    errno.EISDIR: "name a file, not a folder",
}


def write_atomically(
    path: Path, data: bytes, *, executable: bool = False, follow_link: bool = True
) -> None:
    """Creates missing folders and keeps the file's mode. A link not followed is replaced."""
    try:
        if follow_link and path.exists() and not path.is_file():
            # A device or a pipe, such as /dev/stdout, must not be replaced by a regular file.
            path.write_bytes(data)
        else:
            _replace(Path(os.path.realpath(path)) if follow_link else path, data, executable)
    except OSError as error:
        remedy = _REMEDIES.get(error.errno or 0, "check the path and run again")
        raise StilltrueError(f"cannot write {path}: {error.strerror or error}", remedy) from error


def _replace(path: Path, data: bytes, executable: bool) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".stilltrue-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        mode = stat.S_IMODE((path if path.exists() else draft).stat().st_mode)
        # Whoever may read an executable may run it.
        draft.chmod(mode | (mode & 0o444) >> 2 if executable else mode)
        os.replace(draft, path)
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()
