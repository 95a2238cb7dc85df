"""The built package, used outside the checkout."""

import os
import subprocess
import sys
import zipfile

import pytest

from packaged import OFFLINE, ROOT, source_folders
from samples import RENAME


def call(*command):
    done = subprocess.run(command, env=os.environ | OFFLINE, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.fixture(scope="module")
def wheel(project, tmp_path_factory):
    """`build` makes the sdist, and the wheel from that."""
    folder = tmp_path_factory.mktemp("dist")
    call(sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, project.path)
    assert list(folder.glob("*.tar.gz"))
    return next(folder.glob("*.whl"))


def test_the_wheel_holds_every_source_file_and_no_other(wheel, project):
    beside = (":(glob)*.py", "py.typed", "templates")
    tracked = project.git("ls-files", *beside, *source_folders()).split("\n")
    with zipfile.ZipFile(wheel) as archive:
        packed = {name for name in archive.namelist() if ".dist-info/" not in name}
    assert packed == {f"stilltrue/{name}" for name in tracked}


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_installed_command_does_the_main_job(request, project, breakable, tmp_path, source):
    target = (
        request.getfixturevalue("wheel") if source == "wheel" else f"git+{project.path.as_uri()}"
    )
    venv = tmp_path / "venv"
    call(sys.executable, "-m", "venv", "--without-pip", venv)
    commands = venv / ("Scripts" if os.name == "nt" else "bin")
    call(commands / "python", "-m", "pip", "install", target)
    breakable.env["PYTHONPATH"] = OFFLINE["PYTHONPATH"]
    origin = breakable.call(
        commands / "python", "-c", "import stilltrue; print(stilltrue.__file__)"
    )
    assert origin.stdout.startswith(str(venv))

    assert breakable.call(commands / "stilltrue", "init").returncode == 0
    assert breakable.git("config", "stilltrue.command").startswith(venv.as_posix())
    breakable.write(RENAME)
    assert "server.py:3" in breakable.call("git", "commit", "-am", "Rename").stderr
    assert breakable.call(commands / "stilltrue", "report", "-o", "r.html").returncode == 0
    assert "server.py" in (breakable.path / "r.html").read_text("utf-8")


def test_the_example_shows_a_block(breakable, tmp_path):
    script = ROOT / "examples" / "celery_to_dbos.py"
    done = breakable.call(sys.executable, script, tmp_path / "example", "--finish")
    assert done.returncode == 0 and "jobs.py:9" in done.stderr, done.stderr
    assert "threads/extraction.py:3" in done.stderr
    audit = breakable.run("-C", str(tmp_path / "example"), "check").stdout
    assert "jobs.py:9" in audit and "jobs.py:15" in audit
