"""The hook in every state that a commit can be made from."""

import pytest

from harness import Repo, cited
from samples import FILES, FOUND, RENAME, REPAIR, places

NOTES = {"notes.txt": "one\n"}


@pytest.fixture
def repo(breakable):
    assert breakable.run("init").returncode == 0
    return breakable


def is_blocked(repo, *args):
    """Tries a commit. Whichever way it goes, the hook must have done its check."""
    done = repo.call("git", "commit", "-m", "Change", *args)
    assert "not checked" not in done.stderr, done.stderr
    assert (done.returncode != 0) == ("server.py:" in done.stderr), done.stdout + done.stderr
    return done.returncode != 0


def conflict(repo, operation, theirs):
    """Stops in a conflict in notes.txt, with the other side's `theirs` staged."""
    repo.commit("2025-01-02", NOTES)
    repo.git("switch", "-c", "topic")
    repo.commit("2025-01-03", theirs | {"notes.txt": "theirs\n"})
    repo.git("switch", "main")
    repo.commit("2025-01-04", {"notes.txt": "ours\n"})
    args = ("main", "topic") if operation == "rebase" else ("topic",)
    assert "CONFLICT" in repo.call("git", operation, *args).stdout


def test_first_commit(tmp_path):
    repo = Repo(tmp_path / "new")
    repo.run("init")
    assert repo.check() == []
    repo.stage(FILES)
    assert repo.check() == []
    assert not is_blocked(repo)


def test_commit_all_and_commit_path_are_judged_by_what_they_commit(repo):
    repo.write(RENAME)
    assert is_blocked(repo, "--all")
    repo.stage(REPAIR)
    assert is_blocked(repo, "config.py")
    assert not is_blocked(repo, "config.py", "server.py")


def test_partial_staging(repo):
    repo.stage({"config.py": FILES["config.py"] + "LIMIT = 1\n"})
    repo.write(RENAME)
    assert not is_blocked(repo)
    repo.git("add", "config.py")
    repo.write(REPAIR)
    assert is_blocked(repo)


def test_a_file_that_is_only_intended_is_not_in_the_commit(repo):
    repo.git("rm", "config.py")
    repo.write({"loader.py": FILES["config.py"]})
    repo.git("add", "--intent-to-add", "loader.py")
    assert repo.check() == []
    assert is_blocked(repo)


def test_amend(repo):
    repo.stage(RENAME)
    assert is_blocked(repo, "--amend")
    repo.stage(REPAIR)
    assert not is_blocked(repo, "--amend")


def test_detached_head(repo):
    repo.git("switch", "--detach")
    repo.stage(RENAME)
    assert is_blocked(repo)


@pytest.mark.parametrize("operation", ["merge", "rebase", "cherry-pick"])
def test_a_conflict_resolved_badly_is_blocked(repo, operation):
    conflict(repo, operation, {})
    assert repo.check("--staged") == repo.check() == []
    repo.stage(NOTES | RENAME)
    assert is_blocked(repo)
    repo.stage(REPAIR)
    assert not is_blocked(repo)


def test_a_merge_does_not_answer_for_the_other_side(repo):
    conflict(repo, "merge", RENAME)
    repo.stage(NOTES)
    assert not is_blocked(repo)


def test_a_merge_answers_for_what_only_the_two_sides_together_break(repo):
    repo.commit("2025-01-02", {"server.py": "SETTINGS = {}\n"})
    repo.git("switch", "-c", "topic")
    repo.commit("2025-01-03", RENAME)
    repo.git("switch", "main")
    repo.commit("2025-01-04", {"server.py": FILES["server.py"]})
    repo.git("merge", "--no-commit", "topic")
    assert is_blocked(repo)


@pytest.mark.parametrize("theirs", [[["{}", "[]"]], False], ids=["edited", "deleted"])
def test_a_file_in_conflict_has_not_lost_its_definitions(repo, theirs):
    repo.git("switch", "-c", "topic")
    repo.commit("2025-01-02", {"config.py": theirs})
    repo.git("switch", "main")
    repo.commit("2025-01-03", {"config.py": [["{}", "None"]]})
    assert "CONFLICT" in repo.call("git", "merge", "topic").stdout
    assert repo.check("--staged") == repo.check() == []


def test_linked_worktree(repo, tmp_path):
    repo.git("worktree", "add", "../linked")
    linked = Repo(tmp_path / "linked")
    linked.write(RENAME)
    assert is_blocked(linked, "--all")
    assert places(linked.check()) == FOUND
    assert repo.check() == []


def test_a_subfolder_as_the_current_one(repo):
    repo.commit("2025-01-02", {"docs/notes.txt": "x\n"})
    repo.write(RENAME)
    inside = Repo(repo.path / "docs")
    assert is_blocked(inside, "--all")
    assert places(inside.check()) == places(inside.check("../server.py")) == FOUND
    assert inside.check(".") == []


def test_a_submodule_is_a_repository_of_its_own(breakable, tmp_path):
    outer = Repo(tmp_path / "outer")
    outer.git("-c", "protocol.file.allow=always", "submodule", "add", "../repo", "lib")
    outer.commit("2025-02-01", {"app.py": "# The loader is in lib/config.py.\nAPP = 1\n"})
    inner = Repo(outer.path / "lib")
    inner.run("init")
    inner.write(RENAME)
    assert is_blocked(inner, "--all")
    broke = inner.commit("2025-02-02")
    outer.git("add", "lib")
    assert outer.check("--staged") == outer.check() == []
    assert cited(inner.check()[0]["broken_by"]) == broke


def test_code_moved_into_a_submodule_is_not_gone(breakable, tmp_path):
    outer = Repo(tmp_path / "outer")
    comment = "# The loader is in lib/config.py.\nAPP = 1\n"
    outer.commit("2025-02-01", {"lib/config.py": "X = 1\n", "app.py": comment})
    outer.git("rm", "-r", "lib")
    outer.git("-c", "protocol.file.allow=always", "submodule", "add", "../repo", "lib")
    assert outer.check("--staged") == []


def test_git_dir_and_work_tree_from_the_environment(repo, tmp_path):
    (repo.path / ".git").rename(tmp_path / "elsewhere")
    repo.env |= {"GIT_DIR": "../elsewhere", "GIT_WORK_TREE": "."}
    repo.write(RENAME)
    assert places(repo.check()) == FOUND
    assert is_blocked(repo, "--all")
