"""The plain git hook, through real commits."""

import sys

import pytest

from harness import Repo, posix_only
from samples import RENAME, REPAIR

HOOK = ".git/hooks/pre-commit"


def init(repo, *args, **env):
    done = repo.run("init", *args, **env)
    assert done.returncode == 0, done.stderr
    return done.stdout


def try_commit(repo, files, **env):
    repo.write(files)
    return repo.call("git", "commit", "-am", "Change", **env)


def is_blocked(done):
    return done.returncode != 0 and "server.py:3" in done.stderr


def write_script(repo, name, text):
    repo.write({name: text})
    (repo.path / name).chmod(0o755)


def test_blocks_the_breaking_commit_and_lets_the_repair_through(breakable):
    init(breakable)
    assert is_blocked(try_commit(breakable, RENAME))
    assert try_commit(breakable, REPAIR).returncode == 0


def test_a_commit_of_named_paths_is_told_to_name_the_repairs_too(breakable):
    init(breakable)
    breakable.write(RENAME | REPAIR)
    done = breakable.call("git", "commit", "-m", "Change", "config.py")
    assert is_blocked(done) and "name the repaired files too" in done.stderr


def test_settings_count_once_they_are_staged_and_the_hook_says_so(breakable):
    init(breakable)
    done = try_commit(breakable, RENAME | {"stilltrue.toml": 'fail-on = "never"\n'})
    assert is_blocked(done) and "stilltrue.toml is not staged" in done.stderr
    breakable.git("add", "stilltrue.toml")
    done = try_commit(breakable, {})
    assert done.returncode == 0 and "this blocks nothing" in done.stderr


def test_a_second_run_changes_nothing_and_uninstall_leaves_nothing(breakable):
    config = (breakable.path / ".git/config").read_text()
    init(breakable)
    hook = (breakable.path / HOOK).read_bytes()
    assert "already" in init(breakable)
    assert (breakable.path / HOOK).read_bytes() == hook
    init(breakable, "--uninstall")
    assert not (breakable.path / HOOK).exists()
    assert (breakable.path / ".git/config").read_text() == config


@pytest.mark.parametrize(
    "script",
    [
        pytest.param("#!/bin/sh\necho theirs ran\nexit $THEIRS\n", id="sh"),
        pytest.param("#!/usr/bin/env bash\nset -eu\necho theirs ran\nexit $THEIRS", id="bash"),
        pytest.param(
            f"#!{sys.executable}\nimport os\nprint('theirs ran')\nexit(int(os.getenv('THEIRS')))\n",
            id="python",
            marks=posix_only,
        ),
    ],
)
def test_a_hook_that_was_there_still_runs_and_is_restored(breakable, script):
    write_script(breakable, HOOK, script)
    init(breakable)
    init(breakable)
    assert is_blocked(try_commit(breakable, RENAME, THEIRS="0"))
    refused = try_commit(breakable, REPAIR, THEIRS="1")
    assert refused.returncode != 0 and refused.stderr.count("theirs ran") == 1
    assert try_commit(breakable, {}, THEIRS="0").returncode == 0
    init(breakable, "--uninstall")
    assert (breakable.path / HOOK).read_text() == script


@posix_only
def test_a_linked_hook_is_not_edited(breakable):
    script = "#!/bin/sh\necho theirs ran\n"
    write_script(breakable, "tools/hook.sh", script)
    (breakable.path / HOOK).symlink_to("../../tools/hook.sh")
    init(breakable)
    assert "theirs ran" in try_commit(breakable, RENAME | REPAIR).stderr
    assert (breakable.path / "tools/hook.sh").read_text() == script


@posix_only
def test_a_switched_off_hook_stays_off(breakable):
    breakable.write({HOOK: "#!/bin/sh\nexit 1\n"})
    init(breakable)
    assert try_commit(breakable, RENAME | REPAIR).returncode == 0


def test_follows_hooks_path_from_a_subfolder(breakable):
    breakable.git("config", "core.hooksPath", ".githooks")
    breakable.write({"docs/a.txt": ""})
    assert breakable.run("-C", "docs", "init").returncode == 0
    assert (breakable.path / ".githooks/pre-commit").exists()
    assert is_blocked(try_commit(breakable, RENAME))


def test_a_shared_hooks_folder_turns_on_no_other_repository(breakable, tmp_path):
    settings = tmp_path / "gitconfig"
    settings.write_text(f"[core]\nhooksPath = {(tmp_path / 'hooks').as_posix()}\n")
    breakable.git("clone", ".", "../other")
    init(breakable, GIT_CONFIG_GLOBAL=str(settings))
    assert is_blocked(try_commit(breakable, RENAME, GIT_CONFIG_GLOBAL=str(settings)))
    other = Repo(tmp_path / "other")
    assert try_commit(other, RENAME, GIT_CONFIG_GLOBAL=str(settings)).returncode == 0


def test_a_broken_installation_lets_the_commit_through(breakable):
    init(breakable)
    write_script(breakable, ".git/broken", "#!/bin/sh\nexit 1\n")
    breakable.git("config", "stilltrue.command", (breakable.path / ".git/broken").as_posix())
    done = try_commit(breakable, RENAME)
    assert done.returncode == 0 and "not checked" in done.stderr


def test_a_bad_config_is_named_and_lets_the_commit_through(breakable):
    init(breakable)
    breakable.stage({"stilltrue.toml": "exclued = []\n"})
    done = try_commit(breakable, RENAME)
    assert done.returncode == 0 and "exclued" in done.stderr and "not checked" in done.stderr
