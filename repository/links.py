"""What a branch can plant in a checkout: links that lead out of it, and a cache of its own."""

import os
from collections.abc import Iterator

from ..core.errors import StilltrueError
from .git import Git


def refuse_escaping_link(root: str | os.PathLike[str], path: os.PathLike[str]) -> None:
    """Call this before writing to a path that may lie in the work tree `root`."""
    top = os.fspath(root)
    for link in filter(os.path.islink, _steps(os.fspath(path))):
        if _inside(top, link) and not _inside(top, os.path.realpath(link)):
            cause = f"{link} is a link that leaves the repository, so nothing is written through it"
            raise StilltrueError(cause, "remove the link, or name its target yourself")


def refuse_ignored(git: Git, path: str, remedy: str) -> None:
    """Call this before writing a record that is meant for the whole team."""
    if git.check_ignore(path).returncode == 0:
        raise StilltrueError(f"git ignores {path}, so the team would never get it", remedy)


def is_planted(git: Git, folder: str) -> bool:
    """Whether the checkout supplies the cache's folder, or a cache file in it."""
    if not git.work_tree:
        return False
    # Case is folded, since the file system may ignore it.
    steps = {_inside(git.work_tree, step) for step in _steps(folder)} - {None}
    files = _inside(git.work_tree, os.path.join(os.path.realpath(folder), "cache-"))
    if not steps and not files:
        return False
    tracked = map(str.casefold, git.files())
    return any(path in steps or (files and path.startswith(files)) for path in tracked)


def _steps(path: str) -> Iterator[str]:
    """Where the path and each folder on its way are themselves, even those that are links."""
    folder = os.path.join(os.getcwd(), path)
    while (split := os.path.split(folder))[0] != folder:
        folder, name = split
        yield os.path.normpath(os.path.join(os.path.realpath(folder), name))


def _inside(root: str, real: str) -> str | None:
    """The path from the top of the work tree. Git's own folder counts as outside."""
    top, real = (os.path.join(os.path.normcase(p), "") for p in (os.path.realpath(root), real))
    if not real.startswith(top):
        return None
    relative = real[len(top) : -1].replace(os.sep, "/").casefold() or "."
    return None if ".git" in relative.split("/") else relative
