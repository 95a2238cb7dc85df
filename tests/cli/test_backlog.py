"""From a first audit to zero: what is read first, what to do next, and advisory mode."""

import re
import shlex
import shutil

import pytest

from harness import Repo, posix_only
from samples import RENAME

TAG = 'def helper{0}(a):\n    """Help.\n\n    :param b: A number.\n    """\n    return a\n\n\n'


def test_the_most_harmful_is_read_first_and_json_keeps_its_order(breakable):
    page = "# Notes\n\nCall `load_config()` first.\n"
    files = {"a.py": TAG.format(""), "docs/use.md": page, "z/AGENTS.md": page}
    breakable.commit("2025-01-02", files | {"tests/test_a.py": "# Needs load_config().\nA = 1\n"})
    breakable.commit("2025-01-03", {"config.py": "LIMIT = 1\n"})
    harms = {"z/AGENTS.md": "high", "docs/use.md": "high", "server.py": "medium"}
    harms |= {"a.py": "low", "tests/test_a.py": "low"}
    assert [(each["path"], each["harm"]) for each in breakable.check()] == sorted(harms.items())
    for command in (["check"], ["check", "--format", "github"], ["report"]):
        shown = breakable.run(*command).stdout
        assert shown.index("z/AGENTS.md") < shown.index("server.py") < shown.index("a.py:4")


def test_a_long_audit_shows_its_top_and_counts_the_rest(breakable):
    breakable.commit("2025-01-02", RENAME | {"a.py": "".join(map(TAG.format, range(30)))})
    short, whole = (breakable.run("check", *flags).stdout for flags in ([], ["--all"]))
    assert (short.count("\nerror["), whole.count("\nerror[")) == (19, 30)
    assert short.startswith("error[missing-symbol]")
    assert "11 errors. --all lists them" in short and "--all" not in whole
    assert "31 errors in 2 files.\n`stilltrue check --fix` repairs 1" in short
    assert all(f"id {each['fact']}" in whole for each in breakable.check())
    assert breakable.run("check", "--base", "HEAD~1").stdout.count("error[") == 31


@posix_only
@pytest.mark.parametrize("flags", [[], ["-a"]])
def test_the_hook_prints_the_command_that_mends_it(breakable, flags):
    old = {"old.py": "def parse(text):\n    return text.split()\n\n\n# See parse().\nA = 1\n"}
    breakable.commit("2025-01-02", old)
    breakable.commit("2025-01-03", {"old.py": [["def parse", "def split_up"]]})
    breakable.run("init")
    (breakable.write if flags else breakable.stage)(RENAME)
    blocked = breakable.call("git", "commit", *flags, "-m", "Rename")
    [command] = re.findall("`(stilltrue check .*?)`", blocked.stderr)
    assert (blocked.returncode, breakable.call(*shlex.split(command)).returncode) == (1, 0)
    breakable.git("commit", *flags, "-m", "Rename")
    assert breakable.git("show", "--format=", "--name-only").split() == ["config.py", "server.py"]
    assert breakable.git("status", "--porcelain") == ""


def test_a_file_with_other_unstaged_edits_is_fixed_and_not_staged(breakable):
    breakable.commit("2025-01-02", {"README.md": "Call `load_config()`.\n"})
    breakable.stage(RENAME)
    breakable.write({"server.py": [["SETTINGS", "UNFINISHED"]]})
    done = breakable.run("check", "--staged", "--fix", "--add")
    assert done.returncode == 1 and "git add -p server.py" in done.stderr
    assert "1 error in 1 file" in done.stdout
    assert breakable.git("diff", "--cached", "--name-only").split() == ["README.md", "config.py"]
    assert "read_settings" in (breakable.path / "server.py").read_text()


def test_fail_on_is_a_setting_that_the_flag_overrides(breakable):
    breakable.commit("2025-01-02", {"stilltrue.toml": "fail-on = 'Never'\n"})
    breakable.stage(RENAME)
    assert breakable.run("check", "--staged", "--hook").returncode == 0
    breakable.commit("2025-01-03")
    for command in (["check"], ["ci", "--base", "HEAD~1"], ["check", "--fix", "--diff"]):
        done = breakable.run(*command, STILLTRUE_FAIL_ON="")
        assert done.returncode == 0 and "load_config" in done.stdout
        assert breakable.run(*command, "--fail-on", "error").returncode == 1


def test_a_pull_request_cannot_lower_fail_on_for_itself(breakable):
    breakable.commit("2025-01-02", RENAME | {"stilltrue.toml": "fail-on = 'never'\n"})
    assert [breakable.run(c, "--base", "HEAD~1").returncode for c in ("check", "ci")] == [1, 1]


@pytest.mark.parametrize("line", ["fail-on = 'note'", "fail-on = false", "fail_on = 'never'"])
def test_a_wrong_fail_on_is_named(breakable, line):
    breakable.write({"stilltrue.toml": line})
    done = breakable.run("check")
    assert done.returncode == 2 and "fail-on" in done.stderr


def test_the_summary_of_a_pull_request_has_a_patch_that_applies(breakable, tmp_path):
    page = "# Use\n\nCall `load_config()`:\n```\nok\n```\n"
    breakable.commit(
        "2025-01-02", {"README.md": page, "dos.py": b"# See load_config().\r\nA = 1\r\n"}
    )
    breakable.commit("2025-01-03", RENAME)
    summary = tmp_path / "summary.md"
    env = {"GITHUB_ACTIONS": "true", "GITHUB_STEP_SUMMARY": str(summary)}
    breakable.run("ci", "--base", "HEAD~1", "--audit", "never", **env)
    assert breakable.git("status", "--porcelain") == ""
    section = summary.read_text("utf-8").partition("## Safe fixes")[2]
    other = Repo(shutil.copytree(breakable.path, tmp_path / "other"))
    other.call(*shlex.split(re.search("`(stilltrue .*?)`", section)[1]))
    assert other.check() == []
    (tmp_path / "patch").write_text(re.search(r"(?s)````diff\n(.*)````", section)[1])
    breakable.git("apply", tmp_path / "patch")
    assert [each["path"] for each in breakable.check()] == ["dos.py"]
    assert "Only that repairs 1 file" in section and "check --fix" not in summary.read_text("utf-8")
