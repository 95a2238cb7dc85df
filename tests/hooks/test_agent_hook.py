"""The hook, fed the PostToolUse payloads that Claude Code documents."""

import json
import shlex
import subprocess

import pytest

from harness import COMMAND
from lessonbook import CHECKS, attested, remember
from pipelines import RENAME, TO_DBOS, before_the_move, halfway

INPUTS = {
    "Read": {"offset": 1, "limit": 50},
    "Edit": {"old_string": "a", "new_string": "b", "replace_all": False},
    "Write": {"content": "b"},
}


def feed(repo, payload, command=(COMMAND, "hook")):
    options = {"cwd": repo.path, "env": repo.env, "capture_output": True, "text": True}
    done = subprocess.run(command, input=payload, timeout=60, **options)
    assert done.returncode == 0, done.stderr
    return done


def event(repo, tool, path, conversation="abc123", cwd="."):
    file = str(repo.path / path)
    fields = {
        "session_id": conversation,
        "transcript_path": str(repo.path.parent / "transcript.jsonl"),
        "cwd": str(repo.path / cwd),
        "permission_mode": "default",
        "hook_event_name": "PostToolUse",
        "tool_name": tool,
        "tool_input": {"file_path": file, **INPUTS.get(tool, {})},
        "tool_response": {"filePath": file, "success": True},
        "tool_use_id": "toolu_01ABC123",
    }
    return json.dumps(fields)


def told(repo, *args, **options):
    done = feed(repo, event(repo, *args, **options))
    assert done.stderr == ""
    if not done.stdout:
        return ""
    output = json.loads(done.stdout)["hookSpecificOutput"]
    assert output["hookEventName"] == "PostToolUse" and len(output["additionalContext"]) <= 10_000
    return output["additionalContext"]


def test_a_read_names_the_files_stale_comments_and_its_side_of_a_migration(tmp_path):
    repo = halfway(tmp_path)
    context = told(repo, "Read", "jobs.py", cwd="slack")
    assert "- jobs.py:8: " in context and f"broken 2025-11-02 in {repo.moved[0][:7]}" in context
    assert "celery is still used in slack/indexing.py" in told(repo, "Read", "slack/indexing.py")
    assert told(repo, "Read", "limits.py") == ""
    repo.write(RENAME)
    assert "- limits.py:5: " in told(repo, "Read", "limits.py")
    repo.write({"jobs.py": [[" until we move this from Celery to DBOS", ""]]})
    assert told(repo, "Read", "jobs.py") == ""


def test_a_read_gives_only_attested_lessons(tmp_path):
    repo = before_the_move(tmp_path)
    repo.write({"stilltrue.toml": CHECKS})
    remember(repo, text="A guess.", cite="limits.py")
    attested(repo, text="Three tries are enough.", cite="limits.py")
    context = told(repo, "Read", "limits.py")
    assert "Three tries" in context and "A guess" not in context


def test_an_edit_tells_each_conversation_once_what_it_broke_elsewhere(tmp_path):
    repo = before_the_move(tmp_path)
    repo.commit("2025-10-27", RENAME)
    repo.write({"threads/extraction.py": TO_DBOS})
    context = told(repo, "Edit", "threads/extraction.py")
    assert "- jobs.py:8: " in context and "limits.py" not in context
    assert told(repo, "Edit", "threads/extraction.py") == ""
    assert told(repo, "Write", "threads/extraction.py", conversation="other") == context


def test_it_never_gets_in_the_agents_way(tmp_path):
    repo = halfway(tmp_path)
    for tool, path in (("Bash", "jobs.py"), ("Read", "../outside.py"), ("Read", "missing.py")):
        assert told(repo, tool, path) == ""
    repo.write({"stilltrue.toml": "exclude = 3\n"})
    for payload in ("", "[1]", event(repo, "Read", "jobs.py")):
        done = feed(repo, payload)
        assert (done.stdout, done.stderr.count("\n")) == ("", 1)


def test_init_wires_a_hook_that_runs_and_keeps_other_settings(tmp_path):
    repo = halfway(tmp_path)
    theirs = {"matcher": "Bash", "hooks": [{"type": "command", "command": "true"}]}
    settings = {"model": "x", "hooks": {"PostToolUse": [theirs]}}
    servers = {"mcpServers": {"other": {"command": "other"}}}
    repo.write({".claude/settings.json": json.dumps(settings), ".mcp.json": json.dumps(servers)})
    for _ in range(2):
        assert repo.run("init", "--claude").returncode == 0
    servers = json.loads((repo.path / ".mcp.json").read_text())["mcpServers"]
    assert list(servers) == ["other", "stilltrue"] and servers["stilltrue"]["args"] == ["mcp"]
    settings = json.loads((repo.path / ".claude/settings.json").read_text())
    kept, ours = settings["hooks"]["PostToolUse"]
    assert (kept, settings["model"]) == (theirs, "x") and "Read" in ours["matcher"].split("|")
    command = [COMMAND, *shlex.split(ours["hooks"][0]["command"])[1:]]
    assert "jobs.py:8" in feed(repo, event(repo, "Read", "jobs.py"), command).stdout


@pytest.mark.parametrize("text", ["{", '{"hooks": []}'])
def test_init_leaves_settings_that_it_cannot_read(tmp_path, text):
    repo = before_the_move(tmp_path)
    repo.write({".claude/settings.json": text})
    assert repo.run("init", "--claude").returncode == 2
    assert (repo.path / ".claude/settings.json").read_text() == text
    assert not (repo.path / ".mcp.json").exists()
