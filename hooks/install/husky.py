"""Husky regenerates the folder `_` that git is pointed at, and calls the scripts above it."""

import contextlib
import json
import re
from pathlib import Path

from ...repository.git import Git
from .scaffold import read_if_present

_SETS_UP = re.compile(
    r"(?:^|[\s;&|(])husky(?: +(?:install|init))?(?: +(\.?\w[\w./-]*))?(?= *(?:$|[;&|)]))"
)


def is_generated(folder: Path) -> bool:
    is_filled = (folder / "h").is_file() or (folder / "husky.sh").is_file()
    # A new work tree has git's setting but not yet the folder.
    is_new = not folder.exists() and (folder.parent / "pre-commit").is_file()
    return folder.name == "_" and (is_filled or is_new or folder.parent.name == ".husky")


def future_folder(git: Git) -> Path | None:
    """The folder of a Husky that the project uses, which nobody has installed in this clone."""
    root = Path(git.root)
    with contextlib.suppress(ValueError, KeyError, TypeError, AttributeError):
        scripts = json.loads(read_if_present(root / "package.json"))["scripts"]
        for name in ("prepare", "postinstall"):
            if match := _SETS_UP.search(scripts.get(name, "")):
                return None if ".." in (match[1] or "") else root / (match[1] or ".husky")
    tracked = map(Path, git.files())
    hooks = [file for file in tracked if file.parent.name == ".husky" and len(file.parts) <= 3]
    return root / min(hooks, key=lambda file: len(file.parts)).parent if hooks else None
