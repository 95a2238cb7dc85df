"""The pre-commit framework: our entry in its config, and our hooks run by the real tool."""

import sys

import pytest
import yaml
from pre_commit.clientlib import load_config

from packaged import OFFLINE

CONFIG = ".pre-commit-config.yaml"
SOURCE = "https://example.com/tools/stilltrue@v1"
OTHER = "repo: https://example.com/other  # keep me\n{0}  rev: v2\n{0}  hooks:\n{0}  - id: other\n"


def test_the_framework_blocks_a_commit_that_only_deletes_a_file(breakable, project, tmp_path):
    repo = breakable
    repo.env |= OFFLINE | {"PRE_COMMIT_HOME": str(tmp_path / "home")}
    hooks = [{"id": "stilltrue"}, {"id": "stilltrue-audit", "stages": ["manual"]}]
    entry = {"repo": str(project.path), "rev": project.git("rev-parse", "HEAD"), "hooks": hooks}
    repo.commit("2025-01-02", {CONFIG: yaml.dump({"repos": [entry]})})

    def framework(*args):
        return repo.call(sys.executable, "-m", "pre_commit", *args)

    installed = framework("install", "--install-hooks")
    assert installed.returncode == 0, installed.stdout
    repo.git("rm", "config.py")
    blocked = repo.call("git", "commit", "-m", "Drop the loader")
    assert blocked.returncode != 0 and "server.py:3" in blocked.stderr, blocked.stderr

    broke, _ = repo.commit("2025-01-03")
    repo.write({"more.py": "x = 1\n"})
    repo.git("add", "more.py")
    repo.git("commit", "-m", "An old finding does not stop this")
    audit = framework("run", "stilltrue-audit", "--hook-stage=manual")
    assert audit.returncode == 1 and "server.py:3" in audit.stdout

    repo.git("switch", "--detach", "HEAD~2")
    pushed = framework("run", "stilltrue", "--from-ref=HEAD", f"--to-ref={broke}")
    assert pushed.returncode == 1 and "server.py:3" in pushed.stdout


@pytest.mark.parametrize(
    "before",
    [
        pytest.param("", id="empty"),
        pytest.param("# keep me\nrepos: []  # none yet\n", id="empty-list"),
        pytest.param("# keep me\nfail_fast: true", id="no-repos"),
        pytest.param("repos:\n- " + OTHER.format(""), id="flush"),
        pytest.param("repos:\n  - " + OTHER.format("  ") + "\n# ci\nci: {}\n", id="key-after"),
        pytest.param("\ufeffrepos:\r\n- " + OTHER.format("").replace("\n", "\r\n"), id="windows"),
    ],
)
def test_init_adds_the_entry_once_and_keeps_the_rest(breakable, before):
    breakable.write({CONFIG: before})
    file = breakable.path / CONFIG
    assert breakable.run("init", "--pre-commit", "--source", SOURCE).returncode == 0
    after = file.read_bytes()
    entry = load_config(str(file))["repos"][-1]
    assert (entry["repo"], entry["rev"]) == tuple(SOURCE.split("@"))
    assert entry["hooks"] == [{"id": "stilltrue"}]
    for line in before.replace(" []", "").splitlines():
        assert line in after.decode()
    assert (b"\r\n" in after) == ("\r\n" in before) == (after.count(b"\n") == after.count(b"\r"))
    breakable.run("init", "--pre-commit", "--source", SOURCE)
    assert file.read_bytes() == after
    assert not (breakable.path / ".git/hooks/pre-commit").exists()


@pytest.mark.parametrize("before", ["repos: [{repo: meta, hooks: []}]\n", "repos: [\n", "- a\n"])
def test_a_config_that_cannot_be_extended_is_left_alone(breakable, before):
    breakable.write({CONFIG: before})
    done = breakable.run("init", "--pre-commit")
    assert done.returncode == 2 and CONFIG in done.stderr
    assert (breakable.path / CONFIG).read_text() == before
