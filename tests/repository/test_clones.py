"""Repositories that are stored, configured or cut down in uncommon ways."""

import json
import os
import shutil
import subprocess

import pytest

from harness import Repo, cited, posix_only
from samples import FILES, FOUND, RENAME, places

ODD_SETTINGS = {
    "color.ui": "always",
    "core.abbrev": "4",
    "core.quotePath": "true",
    "core.pager": "false",
    "core.autocrlf": "true",
    "blame.ignoreRevsFile": "absent",
    "diff.noprefix": "true",
    "diff.renames": "copies",
    "diff.relative": "true",
    "diff.external": "false",
    "diff.orderFile": "absent",
    "diff.ignoreSubmodules": "all",
    "format.pretty": "oneline",
    "grep.patternType": "perl",
    "i18n.logOutputEncoding": "UTF-16",
    "log.date": "relative",
    "log.decorate": "full",
    "log.diffMerges": "combined",
    "log.follow": "true",
    "log.showRoot": "false",
    "log.showSignature": "true",
    "status.showUntrackedFiles": "no",
    "versionsort.suffix": "-rc",
    "tag.sort": "-taggerdate",
    "column.ui": "always",
}


def dates(repo, *args, **env):
    [finding] = repo.check(*args, **env)
    return cited(finding["written"]), cited(finding["broken_by"])


def assert_gates_and_dates(repo, written):
    repo.stage(RENAME)
    assert dates(repo, "--staged") == (written, None)
    broke = repo.commit("2025-03-01")
    assert dates(repo) == dates(repo, "--base", "HEAD~1") == (written, broke)


def clone(origin, *flags):
    origin.git("config", "uploadpack.allowFilter", "true")
    origin.git("clone", *flags, origin.path.as_uri(), "../clone")
    return Repo(origin.path.parent / "clone")


def stored_objects(repo):
    return sorted((repo.path / ".git/objects").rglob("*"))


@pytest.mark.parametrize("flag", ["--object-format=sha256", "--ref-format=reftable"])
def test_storage_formats(tmp_path, monkeypatch, flag):
    if folder := os.environ.get("STILLTRUE_NEW_GIT"):
        monkeypatch.setenv("PATH", folder, prepend=os.pathsep)
    if subprocess.run(["git", "init", flag, tmp_path / "probe"], capture_output=True).returncode:
        pytest.skip(f"this git has no {flag}")
    repo = Repo(tmp_path / "repo", flag)
    assert_gates_and_dates(repo, repo.commit("2025-01-01", FILES))
    repo.git("switch", "-c", "topic", "HEAD~1")
    repo.commit("2025-03-02", {"notes.txt": "x\n"})
    repo.git("merge", "--no-commit", "main")
    assert repo.check("--staged") == []


def test_split_index(breakable):
    breakable.git("update-index", "--split-index", "--index-version=4")
    assert_gates_and_dates(breakable, breakable.written)


@pytest.mark.parametrize("index", ["--sparse-index", "--no-sparse-index"])
def test_files_outside_a_sparse_checkout_still_count(tmp_path, index):
    repo = Repo(tmp_path / "repo")
    files = {"web/server.py": FILES["server.py"], "core/config.py": FILES["config.py"]}
    repo.commit("2025-01-01", files)
    repo.git("sparse-checkout", "set", "--cone", index, "web")
    assert repo.check() == repo.check("--staged") == []
    repo.git("sparse-checkout", "set", "core")
    repo.stage({"core/config.py": RENAME["config.py"]})
    assert places(repo.check("--staged")) == places(repo.check()) == [("web/server.py", 3, "error")]


def test_odd_user_config(breakable, tmp_path):
    settings = str(tmp_path / "gitconfig")
    for name, value in ODD_SETTINGS.items():
        breakable.git("config", "--file", settings, name, value)
    odd = {"GIT_CONFIG_GLOBAL": settings, "GIT_GLOB_PATHSPECS": "1", "GIT_TRACE": "1"}
    breakable.stage(RENAME)
    assert dates(breakable, "--staged", **odd) == (breakable.written, None)
    broke = breakable.commit("2025-03-01")
    assert dates(breakable, "--base=HEAD~1", **odd) == (breakable.written, broke)
    assert dates(breakable, **odd) == (breakable.written, broke)


def test_bare(breakable):
    broke = breakable.commit("2025-03-01", RENAME)
    bare = clone(breakable, "--bare")
    assert dates(bare) == dates(bare, "--base=HEAD~1") == (breakable.written, broke)
    assert bare.check("--rev=HEAD~1") == []
    staged = bare.run("check", "--staged")
    assert staged.returncode == 2 and "--rev" in staged.stderr


def test_a_shallow_clone_invents_no_date_and_learns_it_once_deepened(breakable):
    breakable.commit("2025-02-01", {"notes.txt": "x\n"})
    broke = breakable.commit("2025-03-01", RENAME)
    shallow = clone(breakable, "--depth=1")
    assert shallow.check() == [] and "shallow" in shallow.run("check").stderr
    missing = shallow.run("check", "--base=HEAD~1")
    assert missing.returncode == 2 and "git fetch" in missing.stderr
    shallow.git("fetch", "--deepen=1")
    assert dates(shallow) == dates(shallow, "--base=HEAD~1") == (None, broke)
    shallow.git("fetch", "--unshallow")
    assert dates(shallow) == dates(shallow, "--base=HEAD~1") == (breakable.written, broke)


@pytest.mark.parametrize("kept", ["blob:none", "tree:0"])
def test_a_partial_clone_fetches_nothing_and_says_what_it_lacks(breakable, kept):
    breakable.commit("2025-02-01", {"server.py": FILES["server.py"] + "MORE = 1\n"})
    partial = clone(breakable, f"--filter={kept}")
    partial.stage(RENAME)
    before = stored_objects(partial)
    assert dates(partial, "--staged") == dates(partial) == (None, None)
    assert "not in this clone" in partial.run("check").stderr
    for command in (
        ["report"],
        ["export"],
        ["facts"],
        ["recall", "config"],
        ["why", "server.py:3"],
    ):
        done = partial.run(*command)
        assert done.returncode == 0, done.stderr
    assert stored_objects(partial) == before


def test_a_blob_missing_from_history_is_no_evidence(breakable):
    blob = breakable.git("rev-parse", "HEAD:config.py")
    breakable.commit("2025-03-01", RENAME)
    lost = breakable.path / ".git/objects" / blob[:2] / blob[2:]
    lost.chmod(0o644)
    lost.unlink()
    assert breakable.check() == breakable.check("--base=HEAD~1") == []
    assert "not in this clone" in breakable.run("check").stderr
    assert "not in this clone" in breakable.run("check", "--base=HEAD~1").stderr


def test_a_blob_missing_from_the_snapshot_is_skipped_and_has_lost_nothing(breakable):
    breakable.commit("2025-03-01", {"config.py": [["{}", "None"]]})
    blob = breakable.git("rev-parse", "HEAD:config.py")
    lost = breakable.path / ".git/objects" / blob[:2] / blob[2:]
    lost.chmod(0o644)
    lost.unlink()
    for args in ([], ["--base=HEAD~1"]):
        result = json.loads(breakable.run("check", "--rev=HEAD", "--format=json", *args).stdout)
        assert result["findings"] == []
        assert [each["path"] for each in result["skipped"]] == ["config.py"]


def test_rewritten_history_under_a_warm_cache(breakable):
    breakable.commit("2025-03-01", RENAME)
    assert places(breakable.check()) == FOUND
    breakable.git("reset", "--soft", "HEAD~1")
    rewritten = breakable.commit("2025-04-01")
    breakable.git("reflog", "expire", "--expire=now", "--all")
    breakable.git("gc", "--prune=now")
    assert dates(breakable) == (breakable.written, rewritten)
    breakable.git("reset", "--hard", "HEAD~1")
    assert breakable.check() == []


@posix_only
def test_a_read_only_git_directory(breakable, tmp_path):
    broke = breakable.commit("2025-03-01", RENAME)
    git_dir = breakable.path / ".git"
    if os.geteuid() == 0:
        # No mode stops root, but a file in the way of our folder does.
        (git_dir / "stilltrue").touch()
    subprocess.run(["chmod", "-R", "a-w", git_dir], check=True)
    before = sorted(git_dir.rglob("*"))
    try:
        for home in (tmp_path / "cache", git_dir / "HEAD"):
            assert dates(breakable, XDG_CACHE_HOME=str(home)) == (breakable.written, broke)
        assert sorted(git_dir.rglob("*")) == before
    finally:
        subprocess.run(["chmod", "-R", "u+w", git_dir], check=True)


def test_no_git_on_the_path(breakable, tmp_path):
    done = breakable.call(shutil.which("stilltrue"), "check", PATH=str(tmp_path))
    assert done.returncode == 2 and "install git" in done.stderr
