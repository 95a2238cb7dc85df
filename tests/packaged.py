"""This project as others get it, installed with no network."""

import shutil
import sysconfig
import tomllib
from pathlib import Path

from harness import Repo

ROOT = Path(__file__).resolve().parent.parent
SITE_PACKAGES = sysconfig.get_path("purelib")
# pip builds with our setuptools and leaves out the dependencies, which PYTHONPATH lends. That
# does not lend stilltrue itself: Python follows an editable install only in a site folder.
OFFLINE = {
    "PYTHONPATH": SITE_PACKAGES,
    "PIP_NO_INDEX": "1",
    "PIP_NO_DEPS": "1",
    "PIP_NO_BUILD_ISOLATION": "false",  # pip reads this one backwards
    "PIP_IGNORE_INSTALLED": "1",
    "PIP_DISABLE_PIP_VERSION_CHECK": "1",
}


def source_folders():
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    return settings["tool"]["importlinter"]["contracts"][0]["layers"]


def committed_copy(path):
    """A repository of the source as it is on disk, committed or not."""
    copy = Repo(path)
    for entry in ROOT.iterdir():
        if entry.is_file() and entry.name != ".git":
            shutil.copy(entry, path)
    for name in (*source_folders(), "scripts", "templates"):
        shutil.copytree(ROOT / name, path / name, ignore=shutil.ignore_patterns("__pycache__"))
    copy.commit("2025-01-01")
    return copy
