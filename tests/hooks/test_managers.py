"""The real hook managers: the check outlives their regenerating the hook, and runs once."""

import json
import os
import shutil
import sys
import tomllib

import pytest
import yaml

from harness import posix_only
from samples import RENAME, REPAIR
from stilltrue.core.errors import StilltrueError
from stilltrue.hooks.install import lefthook, pre_commit

THEIRS = {"id": "theirs", "name": "theirs", "entry": "git --version", "language": "system"}
THEIRS |= {"pass_filenames": False}
PRE_COMMIT = yaml.dump({"repos": [{"repo": "local", "hooks": [THEIRS]}]})
PREK = '# keep me\n[[repos]]\nrepo = "builtin"\nhooks = [{ id = "check-json" }]\n'
LEFTHOOK = "# keep me\npre-commit:\n  commands:\n    theirs:\n      run: git --version\n"


def prepare(folder):
    return json.dumps({"scripts": {"prepare": f"husky {folder}".strip()}})


MANAGERS = {
    "lefthook": ({"lefthook.yml": LEFTHOOK}, "lefthook install --force"),
    "pre-commit": ({".pre-commit-config.yaml": PRE_COMMIT}, "pre-commit install"),
    "prek": ({"prek.toml": PREK, ".pre-commit-config.yaml": PRE_COMMIT}, "prek install"),
    "husky": ({"package.json": prepare(""), ".husky/pre-commit": "git --version\n"}, "husky"),
    "husky-elsewhere": ({"package.json": prepare("tools/hooks")}, "husky tools/hooks"),
}


@pytest.fixture
def repo(breakable, tmp_path):
    breakable.env |= {name: str(tmp_path / name) for name in ("PRE_COMMIT_HOME", "PREK_HOME")}
    return breakable


def manage(repo, command):
    name, *args = command.split()
    if name == "husky" and not shutil.which(name) and not os.getenv("STILLTRUE_REQUIRE_HUSKY"):
        pytest.skip("needs Husky on PATH, which npm installs")
    done = repo.call(shutil.which(name), *args)
    assert done.returncode == 0, done.stdout + done.stderr


def init(repo, *args):
    done = repo.run("init", *args)
    assert done.returncode == 0, done.stderr
    return done.stdout


def times_blocked(repo, files=RENAME, **env):
    """How often a commit was told of the stale comment."""
    repo.stage(files)
    done = repo.call("git", "commit", "-m", "Change", **env)
    count = (done.stdout + done.stderr).count("server.py:3")
    assert bool(count) == bool(done.returncode), done.stdout + done.stderr
    return count


@pytest.mark.parametrize("name", MANAGERS)
def test_the_check_survives_regeneration_and_uninstall_restores_the_files(repo, name):
    files, install = MANAGERS[name]
    repo.commit("2025-01-02", files)
    manage(repo, install)
    before = repo.git("write-tree")
    init(repo)
    assert "already" in init(repo)
    manage(repo, install)
    assert times_blocked(repo) == 1
    init(repo, "--uninstall")
    repo.stage({"config.py": [RENAME["config.py"][0][::-1]]})
    assert repo.git("write-tree") == before


@pytest.mark.parametrize("name", ["pre-commit", "prek", "husky-elsewhere"])
def test_in_a_new_clone_the_check_runs_before_and_after_the_manager_is_installed(repo, name):
    files, install = MANAGERS[name]
    repo.commit("2025-01-02", files)
    init(repo)
    assert times_blocked(repo) == 1
    manage(repo, install)
    assert times_blocked(repo, {}) == 1


def test_lines_that_were_put_in_a_managers_script_move_to_its_config(repo):
    init(repo)
    repo.commit("2025-01-02", MANAGERS["pre-commit"][0])
    manage(repo, "pre-commit install")
    init(repo)
    assert times_blocked(repo) == 1
    assert times_blocked(repo, REPAIR) == 0


def test_lefthook_checks_a_commit_that_only_deletes(repo):
    repo.commit("2025-01-02", {"lefthook.toml": "# keep me\n"})
    init(repo)
    repo.commit("2025-01-03")
    manage(repo, "lefthook install --force")
    assert times_blocked(repo, {"config.py": False}) == 1


@posix_only
@pytest.mark.parametrize("name", ["lefthook", "prek"])
def test_a_broken_copy_in_a_path_with_spaces_lets_the_commit_through(repo, name):
    files, install = MANAGERS[name]
    repo.commit("2025-01-02", files)
    manage(repo, install)
    init(repo)
    broken = repo.path / ".git/my tools"
    broken.write_text("#!/bin/sh\nexit 1\n")
    broken.chmod(0o755)
    repo.git("config", "stilltrue.command", str(broken))
    repo.stage(RENAME)
    done = repo.call("git", "commit", "-m", "Rename")
    assert done.returncode == 0 and "not checked" in done.stdout + done.stderr


def test_under_husky_8_our_lines_follow_the_one_that_restarts_the_script(repo):
    loader = '#!/bin/sh\n. "$(dirname -- "$0")/_/husky.sh"\n'
    repo.write({".husky/pre-commit": f"{loader}\nnpm test\n"})
    repo.git("config", "core.hooksPath", ".husky")
    init(repo)
    assert (repo.path / ".husky/pre-commit").read_text().startswith(f"{loader}# >>> stilltrue")


@pytest.mark.parametrize(
    ("file", "before"),
    [
        ("lefthook.yml", "# only comments\n"),
        ("lefthook.yml", "pre-push:\n  commands:\n    a: {run: b}\n"),
        (".lefthook.yaml", "pre-commit:\n    jobs:\n    - run: a\n\n# next\npre-push: {}\n"),
        (
            "lefthook.yml",
            "pre-commit:\n  commands:\n    a:\n      run: |\n        b\n  piped: true\n",
        ),
        (".config/lefthook.yml", "\ufeff" + LEFTHOOK.replace("\n", "\r\n")),
        ("lefthook.toml", '# keep me\n[pre-commit.commands.a]\nrun = "b"\n'),
        ("lefthook.json", '{\n\t"colors": false\n}\n'),
        ("prek.toml", "repos = []\n"),
        ("pyproject.toml", '[[tool.prek.repos]]\nrepo = "builtin"\n\n[tool.other]\na = 1\n'),
    ],
)
def test_an_entry_goes_in_and_comes_out_without_a_trace(tmp_path, file, before):
    def manager():
        return lefthook.find(tmp_path) or pre_commit.find(tmp_path)

    path = tmp_path / file
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(before.encode())
    assert manager().add(None) and not manager().add(None)
    parse = {".toml": tomllib.loads, ".json": json.loads}.get(path.suffix, yaml.safe_load)
    assert "check --staged --hook" in str(parse(path.read_text("utf-8")))
    assert manager().remove()
    assert path.read_bytes() == before.encode()


@pytest.mark.parametrize(
    ("file", "before"),
    [
        ("lefthook.yml", "pre-commit: {commands: {a: {run: b}}}\n"),
        ("lefthook.yml", "pre-commit: &shared\n  parallel: true\npre-push: *shared\n"),
        ("lefthook.yml", "pre-commit: [a]\n"),
        ("lefthook.yml", "pre-commit:\n  commands: 3\n"),
        ("lefthook.toml", "pre-commit = { parallel = true }\n"),
    ],
)
def test_an_edit_that_would_mean_something_else_is_refused(tmp_path, file, before):
    (tmp_path / file).write_text(before)
    with pytest.raises(StilltrueError, match=file):
        lefthook.find(tmp_path).add(None)
    assert (tmp_path / file).read_text() == before


def test_uninstall_leaves_the_entry_that_a_team_pinned(repo):
    init(repo, "--pre-commit", "--source", "https://example.com/stilltrue@v1")
    assert "stays" in init(repo, "--uninstall")
    assert pre_commit.find(repo.path).place()


def test_json_keeps_its_comments(tmp_path):
    file = tmp_path / "lefthook.jsonc"
    file.write_text('// keep me\n{"colors": false}\n')
    assert lefthook.find(tmp_path).add(None)
    with pytest.raises(StilltrueError, match="by hand"):
        lefthook.find(tmp_path).remove()
    assert file.read_text().startswith("// keep me\n") and "--hook" in file.read_text()


@pytest.fixture
def framework(repo):
    repo.commit("2025-01-02", MANAGERS["pre-commit"][0])
    pre_commit.install(repo.path, None)
    repo.commit("2025-01-03")
    return repo


@pytest.mark.parametrize("tool", ["pre-commit", "prek"])
def test_a_push_answers_for_its_own_commits_and_not_for_main(framework, tmp_path, tool):
    repo = framework
    repo.git("clone", "--bare", ".", "../origin")
    repo.git("remote", "add", "origin", str(tmp_path / "origin"))
    repo.git("switch", "-c", "topic")
    repo.commit(
        "2025-02-01", {"more.py": "def count():\n    return 1\n\n\n# Calls `count()`.\nX = 1\n"}
    )
    repo.git("switch", "main")
    repo.commit("2025-02-02", RENAME)
    repo.git("push", "origin", "main", "topic")
    manage(repo, f"{tool} install --hook-type pre-push")
    repo.git("switch", "topic")
    repo.git("merge", "--no-edit", "main")
    repo.commit("2025-02-03", {"more.py": [["def count", "def tally"]]})
    refused = repo.call("git", "push", "origin", "topic")
    said = refused.stdout + refused.stderr
    assert refused.returncode != 0 and "more.py:5" in said and "server.py" not in said, said
    repo.git("push", "origin", "topic~1:topic")


@pytest.mark.parametrize("tool", ["pre-commit", "prek"])
def test_all_files_says_that_it_checked_nothing(framework, tool):
    done = framework.call(shutil.which(tool), "run", "--all-files")
    assert done.returncode == 0 and "nothing was checked" in done.stdout, done.stdout
    assert "stilltrue-audit" in done.stdout


def test_a_commit_with_nothing_staged_is_quiet(breakable):
    init(breakable)
    assert breakable.call("git", "commit", "--amend", "-m", "Reword").stderr == ""


def test_all_files_judges_the_pull_request_in_ci(framework, tmp_path):
    origin = framework
    base = origin.git("rev-parse", "HEAD")
    origin.git("switch", "-c", "topic")
    head, _ = origin.commit("2025-02-01", RENAME)
    origin.git("clone", "--depth=1", origin.path.as_uri(), "../checkout")
    origin.path = tmp_path / "checkout"
    event = tmp_path / "event.json"
    sides = {"base": {"ref": "main", "sha": base}, "head": {"sha": head}}
    event.write_text(json.dumps({"pull_request": sides}))
    env = {"GITHUB_ACTIONS": "true", "GITHUB_EVENT_NAME": "pull_request"}
    env["GITHUB_EVENT_PATH"] = str(event)
    done = origin.call(sys.executable, "-m", "pre_commit", "run", "--all-files", **env)
    assert done.returncode == 1 and "server.py:3" in done.stdout, done.stdout
    event.write_text("{}")
    assert origin.run("check", "--staged", "--hook", **env).returncode == 2
