"""Keeps a virtual environment in step with this checkout. Needs only the standard library.

As a script, it installs stilltrue in the folder given (default .venv) and prints the command.
"""

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def prepare(*extras, folder=ROOT / ".venv", pins=("--constraint", ROOT / "constraints.txt")):
    """Installs what is missing or out of date, and returns the folder of the commands.

    `pins` are the arguments of pip that choose the versions.
    """
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"stilltrue needs Python 3.11 or newer, not {sys.version.split()[0]}")
    commands = folder / ("Scripts" if os.name == "nt" else "bin")
    python = commands / ("python.exe" if os.name == "nt" else "python")
    stamp = folder / "stilltrue-installed"
    wanted = {_requirements_digest(folder), *extras}
    installed = set(stamp.read_text().split()) if stamp.exists() and python.exists() else set()
    if not wanted <= installed:
        print(f"Setting up {folder}; later runs skip this.", file=sys.stderr)
        stamp.unlink(missing_ok=True)
        _step(
            "create the environment (on Debian, install python3-venv)",
            sys.executable,
            "-m",
            "venv",
            folder,
        )
        target = f"{ROOT}[{','.join(extras)}]" if extras else ROOT
        options = ("--quiet", "--disable-pip-version-check", *pins)
        _step(
            "install the packages", python, "-m", "pip", "install", *options, "--editable", target
        )
        kept = installed if _requirements_digest(folder) in installed else set()
        stamp.write_text(" ".join(sorted(wanted | kept)))
    return commands


def run(commands, name, *args, cwd=None):
    """Runs one of the environment's commands as if it were activated; returns the exit code."""
    path = os.pathsep.join((str(commands), os.environ.get("PATH", "")))
    # The tests start stilltrue thousands of times, and without bytecode each start compiles it.
    env = os.environ | {"PATH": path, "PYTHONDONTWRITEBYTECODE": ""}
    try:
        return subprocess.call([shutil.which(name, path=commands), *args], cwd=cwd, env=env)
    except KeyboardInterrupt:
        return 130


def _requirements_digest(folder):
    """The paths count too, because an environment does not survive being moved."""
    digest = hashlib.sha256(os.fsencode(ROOT) + os.fsencode(folder))
    for name in ("pyproject.toml", "constraints.txt"):
        digest.update((ROOT / name).read_bytes())
    return digest.hexdigest()


def _step(purpose, python, *args):
    if subprocess.call([python, "-I", *args], stdout=sys.stderr):
        print(f"Could not {purpose}; see above, then run this again.", file=sys.stderr)
        sys.exit(2)


if __name__ == "__main__":
    place = Path(sys.argv[1]).absolute() if sys.argv[1:] else ROOT / ".venv"
    has_endpoint = os.environ.get("STILLTRUE_JUDGE", "").strip().lower().startswith("http")
    extras = ["review"] if has_endpoint else []
    sys.stdout.write((prepare(*extras, folder=place) / "stilltrue").as_posix())
