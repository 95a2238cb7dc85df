"""Whatever interrupts a run, the next one gives the same result and no file is half written."""

import os
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest

from harness import COMMAND, Repo, posix_only
from samples import FILES, FOUND, RENAME, places


@pytest.fixture(scope="module")
def large(tmp_path_factory):
    """Enough files for worker processes to start."""
    repo = Repo(tmp_path_factory.mktemp("faults") / "repo")
    step = "# Follows step_{0}().\ndef step_{0}():\n    return {0}\n"
    repo.commit("2025-01-01", FILES | {f"pkg/m{n}.py": step.format(n) for n in range(110)})
    repo.commit("2025-01-02", RENAME)
    repo.findings = repo.check()
    assert places(repo.findings) == FOUND
    return repo


@pytest.fixture
def cache(large, tmp_path, monkeypatch):
    monkeypatch.setitem(large.env, "STILLTRUE_CACHE_DIR", str(tmp_path / "cache"))
    return tmp_path / "cache"


def start(repo, *args, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "env": repo.env} | options
    return subprocess.Popen([COMMAND, *args], cwd=repo.path, encoding="utf-8", **options)


def start_with_room_for(size, repo, *args):
    import resource

    # Python would leave cut-off bytecode behind, and break every later run.
    env = repo.env | {"PYTHONDONTWRITEBYTECODE": "1"}
    limit = (resource.RLIMIT_FSIZE, (size, size))
    return start(repo, *args, env=env, preexec_fn=lambda: resource.setrlimit(*limit))


def test_killed_at_any_moment(large, cache, tmp_path):
    report = tmp_path / "report.md"
    began = time.monotonic()
    large.run("report", "-o", str(report))
    duration, whole = time.monotonic() - began, report.read_text("utf-8")
    for share in (0.3, 0.5, 0.7, 0.9):
        shutil.rmtree(cache)
        report.write_text("untouched")
        process = start(large, "report", "-o", str(report))
        time.sleep(duration * share)
        process.kill()
        # The pipes close only once every worker has ended too.
        process.communicate(timeout=60)
        assert report.read_text("utf-8") in ("untouched", whole)
        assert large.check() == large.findings


def test_eight_runs_at_once(large, cache):
    processes = [start(large, "check") for _ in range(8)]
    outputs = {(*process.communicate(timeout=120), process.returncode) for process in processes}
    assert outputs == {(large.run("check").stdout, "", 1)}


def drop_a_table(file):
    with closing(sqlite3.connect(file)) as database:
        database.execute("DROP TABLE edits")


def age(file):
    """As another version would have left it, with a table of other columns."""
    drop_a_table(file)
    with closing(sqlite3.connect(file)) as database:
        database.executescript("CREATE TABLE edits(oid TEXT); PRAGMA user_version = 99")


def garble(file):
    data = bytearray(file.read_bytes())
    data[4096::97] = bytes(len(data[4096::97]))
    file.write_bytes(data)


@pytest.mark.parametrize(
    "damage",
    [
        pytest.param(lambda file: file.write_bytes(b"no database" * 99), id="overwritten"),
        pytest.param(lambda file: file.write_bytes(file.read_bytes()[:9000]), id="cut-short"),
        pytest.param(lambda file: (file.unlink(), file.mkdir()), id="folder"),
        garble,
        drop_a_table,
        age,
    ],
)
def test_a_damaged_cache(breakable, tmp_path, damage):
    breakable.env["STILLTRUE_CACHE_DIR"] = str(tmp_path / "cache")
    breakable.commit("2025-01-02", RENAME)
    breakable.check()
    breakable.commit("2025-01-03", {"config.py": [["{}", "None"]]})
    findings = breakable.check(STILLTRUE_CACHE_DIR=str(tmp_path / "cold"))
    [file] = (tmp_path / "cache").glob("*.sqlite")
    damage(file)
    assert breakable.check() == findings != []


@posix_only
def test_a_full_disk(large, cache, tmp_path):
    def run(*args):
        process = start_with_room_for(9000, large, *args)
        return (*process.communicate(timeout=60), process.returncode)

    report = tmp_path / "out" / "report.html"
    report.parent.mkdir()
    report.write_text("untouched")
    output, _, code = run("check")
    assert code == 1 and "server.py:3" in output
    _, errors, code = run("report", "-o", str(report))
    assert code == 2 and "cannot write" in errors
    assert [file.read_text() for file in report.parent.iterdir()] == ["untouched"]
    assert large.check() == large.findings


@posix_only
@pytest.mark.parametrize("fault", ["full-disk", "killed"])
@pytest.mark.parametrize(
    "command",
    [["remember", "Caching it was slower.", "--cite=config.py"], ["export", "--to=agents"]],
    ids=["record", "export"],
)
def test_a_write_that_is_cut_short_leaves_every_file_as_it_was(breakable, tmp_path, command, fault):
    breakable.commit("2025-01-02", {"AGENTS.md": "Our own words.\n"})
    if fault == "killed":
        kill = "import os\nos.fsync = lambda file: os.kill(os.getpid(), 9)\n"
        (tmp_path / "sitecustomize.py").write_text(kill)
        process = start(breakable, *command, env=breakable.env | {"PYTHONPATH": str(tmp_path)})
    else:
        process = start_with_room_for(20, breakable, *command)
    errors = process.communicate(timeout=60)[1]
    assert process.returncode == (-9 if fault == "killed" else 2), errors
    assert breakable.git("diff", "HEAD") == ""
    assert breakable.facts("facts", "--kind=lesson") == []
    again = breakable.run(*command)
    assert again.returncode == 0 and "left out" not in again.stderr


def test_eight_lessons_at_once_are_all_kept(breakable):
    tries = ["caching", "batching", "sorting", "locking", "paging", "pooling", "polling", "zipping"]
    lessons = [f"We tried {each} the settings." for each in tries]
    processes = [start(breakable, "remember", text, "--cite=config.py") for text in lessons]
    for process in processes:
        errors = process.communicate(timeout=120)[1]
        assert process.returncode == 0, errors
    assert len(breakable.facts("facts", "--kind=lesson")) == 8


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_output_that_cannot_be_written_is_exit_two(large):
    with open("/dev/full", "w") as full:
        process = start(large, "check", "--format=json", stdout=full)
        errors = process.communicate(timeout=60)[1]
    assert process.returncode == 2 and errors.count("\n") == 1 and "space" in errors


@posix_only
@pytest.mark.parametrize(("command", "code"), [("check", 1), ("report", 0)])
def test_a_closed_pipe_keeps_the_exit_code(large, command, code):
    reader, writer = os.pipe()
    os.close(reader)
    process = start(large, command, stdout=writer)
    os.close(writer)
    assert (process.communicate(timeout=60)[1], process.returncode) == ("", code)


@posix_only
@pytest.mark.parametrize("during", ["rev-parse", "diff-tree", "cat-file"])
def test_control_c(large, cache, tmp_path, during):
    # The terminal's signal reaches the whole process group, which here is the run's own.
    git = tmp_path / "git"
    real = shutil.which("git")
    git.write_text(f'#!/bin/sh\ncase "$*" in *{during}*) kill -INT 0;; esac\nexec "{real}" "$@"\n')
    git.chmod(0o755)
    process = start(
        large,
        "check",
        env=large.env | {"PATH": f"{tmp_path}{os.pathsep}{os.environ['PATH']}"},
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    output, errors = process.communicate(timeout=60)
    assert (output, errors.strip(), process.returncode) == ("", "", 130)
    assert large.check() == large.findings


@pytest.mark.parametrize(
    ("module", "text", "cause"),
    [
        ("sqlite3", "raise RuntimeError('broken')", "internal error"),
        ("tree_sitter_python", "raise ImportError", "install stilltrue again"),
    ],
)
def test_our_own_fault_passes_the_hook_and_stops_ci(breakable, tmp_path, module, text, cause):
    (tmp_path / f"{module}.py").write_text(text)
    breakable.run("init")
    breakable.write(RENAME)
    commit = breakable.call("git", "commit", "-am", "Rename", PYTHONPATH=str(tmp_path))
    assert commit.returncode == 0 and cause in commit.stderr and "not checked" in commit.stderr
    for command in ("check", "ci"):
        done = breakable.run(command, "--base=HEAD~1", PYTHONPATH=str(tmp_path))
        assert done.returncode == 2 and cause in done.stderr and done.stderr.count("\n") == 1


def test_the_repository_s_code_is_never_imported(large, cache, tmp_path):
    large.git("clone", ".", str(tmp_path / "clone"))
    clone = Repo(tmp_path / "clone")
    names = ("tree_sitter", "stilltrue", "signal", "multiprocessing", "sitecustomize", "yaml")
    clone.write({f"{name}.py": "open('imported', 'w')\n" for name in names})
    assert clone.check() == large.findings
    assert not (clone.path / "imported").exists()
