"""Checks style, types and the layers: python scripts/lint.py"""

import shutil
import sys
import tempfile
import tomllib
from pathlib import Path

from environment import ROOT, prepare, run


def copy_package(target):
    """mypy names a package after its folder, and a clone's folder can have any name."""
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    for package in settings["tool"]["setuptools"]["packages"]:
        parts = package.split(".")
        folder = target.joinpath(*parts)
        folder.mkdir(parents=True, exist_ok=True)
        for module in ROOT.joinpath(*parts[1:]).glob("*.py"):
            shutil.copy2(module, folder)


def main():
    commands = prepare("lint", "lsp", "mcp", "review")
    codes = [
        run(commands, "ruff", "check", cwd=ROOT),
        run(commands, "ruff", "format", "--check", cwd=ROOT),
    ]
    config = ROOT / "pyproject.toml"
    with tempfile.TemporaryDirectory() as scratch:
        copy_package(Path(scratch))
        mypy = ("--strict", "--config-file", config)
        # The second pass finds any use of what only POSIX has.
        for platform in ("linux", "win32"):
            target = ("--platform", platform, "--cache-dir", ROOT / ".mypy_cache" / platform)
            codes.append(run(commands, "mypy", *mypy, *target, "-p", "stilltrue", cwd=scratch))
        codes.append(run(commands, "lint-imports", config, "--no-cache", "--no-logo", cwd=scratch))
    return int(any(codes))


if __name__ == "__main__":
    sys.exit(main())
