"""`init` for each coding agent."""

import json
import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness import posix_only
from stilltrue.hooks.agents.clients import CLIENTS
from stilltrue.hooks.agents.wiring import parts_set_up
from stilltrue.hooks.install import json_file

EVERY_CLIENT = [f"--{name}" for name in CLIENTS]


def content(repo, name):
    return (repo.path / name).read_bytes().decode()


def test_every_client_is_set_up_once_and_nothing_written_is_stale(breakable):
    assert not any(
        any(parts_set_up(breakable.path, client).values()) for client in CLIENTS.values()
    )
    assert breakable.run("init", *EVERY_CLIENT).returncode == 0
    assert all(all(parts_set_up(breakable.path, client).values()) for client in CLIENTS.values())
    breakable.commit("2025-01-02")
    assert breakable.run("init", *EVERY_CLIENT).stdout.count("set up already") == 5
    assert breakable.git("status", "--porcelain") == "" and breakable.check() == []
    assert json.loads(content(breakable, ".cursor/hooks.json")) == {
        "version": 1,
        "hooks": {
            "postToolUse": [
                {"matcher": "Read|Write|Delete|Shell", "command": "stilltrue hook", "timeout": 120}
            ]
        },
    }


def test_settings_keep_every_byte_that_they_had(breakable):
    before = {
        ".gemini/settings.json": '\ufeff{\r\n\t// Ours.\r\n\t"tools": {"core": ["a",   "é"]},\r\n'
        '\t"hooks": {\r\n\t\t"AfterTool": [\r\n'
        '\t\t\t{"matcher": "x"} // Theirs.\r\n\t\t]\r\n\t}\r\n}',
        ".codex/config.toml": '# Ours.\r\n[mcp_servers.other]\r\ncommand = "other"',
    }
    breakable.write(before)
    assert breakable.run("init", "--gemini", "--codex").returncode == 0
    for name, text in before.items():
        after = content(breakable, name)
        rest = iter(after)
        assert all(character in rest for character in text)
        assert after.count("\n") == after.count("\r\n")
    gemini = content(breakable, ".gemini/settings.json")
    assert '{"matcher": "x"}, // Theirs.\r\n\t\t\t{\r\n\t\t\t\t"matcher": "read_file|' in gemini
    servers = tomllib.loads(content(breakable, ".codex/config.toml"))["mcp_servers"]
    assert list(servers) == ["other", "stilltrue"]


VALUES = st.recursive(
    st.none() | st.integers() | st.text() | st.just("// /* }"),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=6,
)


@given(st.dictionaries(st.text(), VALUES, max_size=3), st.lists(VALUES, max_size=2), st.data())
def test_an_addition_to_any_json_changes_only_that(others, items, data):
    hooks = data.draw(st.sampled_from([{}, {"hooks": {}}, {"hooks": {"after": items}}]))
    layout = {"indent": data.draw(st.sampled_from([None, 0, 4, "\t"])), "ensure_ascii": False}
    text = json_file.add(json.dumps(others | hooks, **layout), ["hooks", "after"], [{"a": 1}])
    kept = hooks.get("hooks", {}).get("after", [])
    assert (
        json.loads(text) == json_file.load(text) == others | {"hooks": {"after": [*kept, {"a": 1}]}}
    )


def test_the_first_releases_hook_gains_the_shell_and_its_failures(breakable):
    entries = [
        {"matcher": "Read|Edit|MultiEdit|Write", "hooks": [{"type": "command", **handler}]}
        for handler in ({"command": "true"}, {"command": "stilltrue hook", "timeout": 120})
    ]
    breakable.write({".claude/settings.json": json.dumps({"hooks": {"PostToolUse": entries}})})
    advice = "hook for failed commands"
    assert advice in breakable.run("doctor").stdout
    breakable.run("init", "--claude")
    hooks = json.loads(content(breakable, ".claude/settings.json"))["hooks"]
    shell = entries[1] | {"matcher": "Bash|PowerShell"}
    assert hooks == {"PostToolUse": [*entries, shell], "PostToolUseFailure": [shell]}
    assert "set up already" in breakable.run("init", "--claude").stdout
    assert advice not in breakable.run("doctor").stdout


@pytest.mark.parametrize(
    ("flag", "name", "text"),
    [
        ("--claude", ".claude/settings.json", "{"),
        ("--claude", ".claude/settings.json", '{"hooks": []}'),
        ("--codex", ".codex/config.toml", "model ="),
        ("--codex", ".codex/config.toml", "mcp_servers = {}"),
    ],
)
def test_settings_that_cannot_be_added_to_stop_every_write(breakable, flag, name, text):
    breakable.commit("2025-01-02", {name: text})
    done = breakable.run("init", flag)
    assert done.returncode == 2 and name in done.stderr
    assert breakable.git("status", "--porcelain") == ""


@posix_only
@pytest.mark.parametrize("link", [".codex", ".agents"])
def test_no_link_out_of_the_repository_is_followed(breakable, tmp_path, link):
    (outside := tmp_path / "outside").mkdir()
    (breakable.path / link).symlink_to(outside)
    assert breakable.run("init", "--codex").returncode == 2 and not any(outside.iterdir())
