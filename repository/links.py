"""What a branch can plant in a checkout: links that lead out of it, and a cache of its own."""

import os
from pathlib import Path

from ..core.errors import StilltrueError
from .git import Git, path_text


def refuse_escaping_link(root: Path, path: Path) -> None:
    """Call this before writing to a path that may lie in the work tree `root`."""
    if link := _escaping_link(root, path):
        cause = f"{link} is a link that leaves the repository, so nothing is written through it"
        raise StilltrueError(cause, "remove the link, or name its target yourself")


def planted_cache(git: Git) -> str | None:
    """The folder in STILLTRUE_CACHE_DIR, if the checkout supplies it or a cache file in it."""
    chosen = os.environ.get("STILLTRUE_CACHE_DIR")
    if not chosen or not git.work_tree:
        return None
    root, folder = Path(git.work_tree), Path(chosen).absolute()
    # Case is folded, since the file system may ignore it.
    steps = {_inside(root, _place(step)) for step in (folder, *folder.parents)} - {None}
    files = _inside(root, Path(os.path.realpath(folder), "cache-"))
    if not steps and not files:
        return None
    tracked = path_text(git.run("ls-files", "-z")).casefold().split("\0")
    is_planted = any(path in steps or (files and path.startswith(files)) for path in tracked[:-1])
    return chosen if is_planted else None


def _escaping_link(root: Path, path: Path) -> Path | None:
    for step in (path.absolute(), *path.absolute().parents):
        is_in_checkout = step.is_symlink() and _inside(root, _place(step))
        if is_in_checkout and not _inside(root, Path(os.path.realpath(step))):
            return step
    return None


def _place(path: Path) -> Path:
    """Where the path itself is, even if it is a link."""
    return Path(os.path.realpath(path.parent), path.name)


def _inside(root: Path, real: Path) -> str | None:
    """The path from the top of the work tree. Git's own folder counts as outside."""
    top = os.path.realpath(root)
    if not real.is_relative_to(top):
        return None
    relative = real.relative_to(top).as_posix().casefold()
    return None if ".git" in relative.split("/") else relative
