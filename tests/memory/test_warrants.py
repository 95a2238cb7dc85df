"""Only a check from the config attests a lesson, and a pull request cannot choose the check."""

import json

import pytest

from harness import posix_only
from lessonbook import CHECKS, attested, lessons, remember, start


@pytest.fixture
def repo(tmp_path):
    return start(tmp_path)


@pytest.fixture
def branch(repo):
    repo.git("checkout", "-qb", "work")
    return repo


def recheck(repo):
    repo.commit("2025-06-05")
    done = repo.run("confirm", "--recheck", "--base", "main")
    assert repo.git("status", "--porcelain") == ""
    return done.returncode, done.stdout


def test_a_command_is_no_check_and_a_failure_no_warrant(repo):
    id = remember(repo)["id"]
    assert repo.run("confirm", id, "--check", "git init made").returncode == 2
    assert not (repo.path / "made").exists()
    assert repo.run("confirm", id).returncode == 2
    assert repo.run("confirm", id, "--check", "fails").returncode == 1
    [fact] = lessons(repo, "recall", "timeout", "--unverified")
    assert (fact["status"], fact["caveats"]) == ("unverified", ["check fails failed on it."])


def test_a_check_that_fails_later_takes_its_warrant_back(repo):
    repo.write({"stilltrue.toml": CHECKS + 'tagged = "git rev-parse --verify good"\n'})
    repo.git("tag", "good")
    id = attested(repo, check="tagged")
    repo.git("tag", "-d", "good")
    assert repo.run("confirm", id, "--check", "tagged").returncode == 1
    assert lessons(repo, "export") == []


def test_a_check_attests_only_its_paths(repo):
    limited = CHECKS + 'web = { command = "git --version", paths = ["web/"] }\n'
    repo.write({"stilltrue.toml": limited, "web/app.py": "def serve():\n    return 1\n"})
    done = repo.run("confirm", remember(repo)["id"], "--check", "web")
    assert done.returncode == 2 and "only lessons on web/" in done.stderr
    id = attested(repo, check="web", cite="web/app.py#serve")
    assert [fact["id"] for fact in lessons(repo, "export")] == [id]


def test_a_warrant_lapses_with_its_command(repo):
    attested(repo)
    repo.write({"stilltrue.toml": [["git --version", "git status"]]})
    assert lessons(repo, "export") == []


@posix_only
def test_a_check_is_ended_at_its_timeout_with_all_that_it_started(repo):
    # A survivor would hold our stderr open, and the harness would give up on it.
    slow = 'slow = { command = "sleep 100 & sleep 100", timeout = 0.2 }\n'
    repo.write({"stilltrue.toml": CHECKS + slow})
    done = repo.run("confirm", remember(repo)["id"], "--check", "slow")
    assert done.returncode == 1 and "timed out after 0.2 s" in done.stdout


def test_a_check_that_changes_the_cited_code_attests_nothing(repo):
    repo.write({"stilltrue.toml": CHECKS + 'undo = "git checkout importer.py"\n'})
    repo.write({"importer.py": [['"all"', '"some"']]})
    done = repo.run("confirm", remember(repo)["id"], "--check", "undo")
    assert done.returncode == 2 and "changed while the check ran" in done.stderr


def test_recheck_passes_an_honest_warrant_which_the_gate_lists(branch):
    id = attested(branch)
    assert recheck(branch) == (0, f"stilltrue: lesson {id}: check passes passed\n")
    gate = json.loads(branch.run("check", "--base", "main", "--format", "json").stdout)
    assert [waiver["reason"] for waiver in gate["waivers"]] == [f"check passes attests lesson {id}"]


def test_recheck_fails_a_warrant_that_was_edited_to_pass(branch):
    branch.run("confirm", remember(branch)["id"], "--check", "fails")
    [file] = branch.path.glob(".stilltrue/warrants/*")
    file.write_text(file.read_text().replace("false", "true"))
    code, output = recheck(branch)
    assert code == 1 and "failed with exit code" in output


def test_recheck_never_runs_the_changes_own_command(branch, tmp_path):
    branch.write({"stilltrue.toml": [["git no-such-command", "git tag ran"]]})
    attested(branch, check="fails")
    branch.git("tag", "-d", "ran")
    code, output = recheck(branch)
    assert code == 1 and "is not a check that main has" in output
    assert branch.git("tag") == ""


def test_recheck_leaves_old_warrants_alone_unless_their_lesson_is_reworded(repo):
    attested(repo)
    repo.commit("2025-06-02")
    repo.git("checkout", "-qb", "work")
    repo.write({"notes.txt": "one\n"})
    assert recheck(repo) == (0, "stilltrue: this change adds no warrant\n")
    [file] = repo.path.glob(".stilltrue/lessons/*")
    file.write_text(file.read_text().replace("fixed", "cured"))
    assert "check passes passed" in recheck(repo)[1]
