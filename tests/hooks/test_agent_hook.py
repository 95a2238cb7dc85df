"""The hook, fed the events that the clients sent. Cursor's follow its documentation."""

import json
import re
import subprocess
from pathlib import Path

import pytest

from harness import COMMAND, Repo
from lessonbook import CHECKS, attested, remember
from pipelines import RENAME, TO_DBOS, before_the_move, halfway
from stilltrue.hooks.agents.events import read_event

FORMS = {
    "claude": "hookSpecificOutput",
    "codex": "hookSpecificOutput",
    "gemini": "hookSpecificOutput",
    "copilot": "additionalContext",
    "copilot-through-claude": "additionalContext",
    "cursor": "additional_context",
}
ROWS = "def load_rows():\n    return []\n\n\n# Call `load_rows()` first.\nY = 1\n"
INPUTS = {
    "Read": {"offset": 1, "limit": 50},
    "Edit": {"old_string": "a", "new_string": "b", "replace_all": False},
    "Write": {"content": "b"},
}


def recorded(repo, client):
    """A read, an edit, and an edit through the shell."""
    text = Path(__file__).with_name("agent_events.jsonl").read_text("utf-8")
    rows = map(json.loads, text.replace("@REPO@", repo.path.as_posix()).splitlines())
    return [row["event"] for row in rows if row["client"] == client]


def feed(repo, payload):
    options = {"cwd": repo.path, "env": repo.env, "capture_output": True, "text": True}
    done = subprocess.run((COMMAND, "hook"), input=payload, timeout=60, **options)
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


def test_an_edit_is_told_though_the_cache_is_damaged(tmp_path):
    repo = before_the_move(tmp_path)
    repo.env["STILLTRUE_CACHE_DIR"] = str(tmp_path / "cache")
    repo.check()
    [file] = (tmp_path / "cache").glob("*.sqlite")
    file.write_bytes(b"no database" * 99)
    repo.write(RENAME)
    assert "- limits.py:5: " in told(repo, "Edit", "limits.py")


def test_an_edit_is_shown_the_sentence_the_code_and_the_edit(tmp_path):
    repo = Repo(tmp_path / "repo")
    files = {"rows.py": "def load_rows():\n    return []\n", "AGENTS.md": "Call `load_rows()`.\n"}
    repo.commit("2025-01-10", files)
    repo.write({"rows.py": [["load_rows", "fetch_rows"]]})
    assert told(repo, "Edit", "rows.py").splitlines()[2:] == [
        "  it says: | Call `load_rows()`.",
        "  rows.py:1 is now: | def fetch_rows():",
        "  the edit: on line 1, `load_rows` becomes `fetch_rows`",
    ]


def test_new_names_that_lead_nowhere_are_told_once_in_a_few_lines(tmp_path):
    repo = Repo(tmp_path / "repo")
    repo.commit("2025-01-10", {"rows.py": ROWS, "AGENTS.md": "Call `warm_shelf()` first.\n"})
    new = "".join(f"\nCall `rinse_{word}()` last.\n" for word in "abcdefgh")
    repo.write({"AGENTS.md": [["first.\n", f"first, then `load_rows()`.\n{new}"]]})
    first = told(repo, "Edit", "AGENTS.md")
    assert first.count("rinse_") == 6 and "warm_shelf" not in first and "load_rows" not in first
    repo.write({"rows.py": [["Y = 1", "Y = 2"]]})
    assert re.findall(r"rinse_\w", told(repo, "Edit", "rows.py")) == ["rinse_g", "rinse_h"]
    repo.write({"rows.py": [["Y = 2", "Y = 3"]]})
    assert told(repo, "Edit", "rows.py") == ""


def test_giving_something_up_asks_once_and_review_checks_the_answer(tmp_path):
    repo = Repo(tmp_path / "repo")
    wait = "# TODO: drop the padding once everything goes by courier.\nPAD = 2\n"
    post = "def send(letter):\n    return dial(letter)\n"
    repo.commit("2025-01-10", {"page.py": wait, "fax.py": "TONE = 1\n", "post.py": post})
    repo.write({"fax.py": False, "post.py": [["dial", "courier.take"]]})
    context = told(repo, "Edit", "post.py")
    assert "removed the file `fax.py`" in context and "courier.take(letter)" in context
    [id] = re.findall(r"page.py:1, question (\w+)", context)
    for quote, count in (("It removed the file `fax.py`.", 1), ("It was all removed.", 0)):
        file = tmp_path / "answers.json"
        file.write_text(json.dumps([{"id": id, "verdict": "contradicted", "quote": quote}]))
        done = repo.run("review", "--base", "HEAD", "--answers", str(file), "--format", "json")
        assert len(json.loads(done.stdout)["findings"]) == count
    repo.write({"post.py": [["letter", "parcel"]]})
    assert told(repo, "Edit", "post.py") == ""


def test_a_wait_that_is_likely_over_is_told(tmp_path):
    repo = Repo(tmp_path / "repo")
    wait = "# TODO: drop the padding once the fax sender is gone.\nPAD = 2\n"
    repo.commit("2025-01-10", {"page.py": wait, "post.py": "class FaxSender:\n    tone = 1\n"})
    repo.write({"post.py": "TONE = 1\n"})
    assert "page.py:1 (likely)" in told(repo, "Edit", "post.py")


def test_it_never_gets_in_the_agents_way(tmp_path):
    repo = halfway(tmp_path)
    for tool, path in (("Bash", "jobs.py"), ("Read", "../outside.py"), ("Read", "missing.py")):
        assert told(repo, tool, path) == ""
    repo.write({"stilltrue.toml": "exclude = 3\n"})
    for payload in ("", "[1]", event(repo, "Read", "jobs.py")):
        done = feed(repo, payload)
        assert (done.stdout, done.stderr.count("\n")) == ("", 1)


@pytest.mark.parametrize("client", FORMS)
def test_each_client_is_answered_in_its_own_form(tmp_path, client):
    repo = halfway(tmp_path)
    repo.commit("2025-11-03", {"rows.py": ROWS})
    for edit, sent, place in zip(
        ({}, RENAME, {"rows.py": [["def load_rows", "def fetch_rows"]]}),
        recorded(repo, client),
        ("jobs.py:8", "limits.py:5", "rows.py:5"),
        strict=True,
    ):
        repo.write(edit)
        [(key, answer)] = json.loads(feed(repo, json.dumps(sent)).stdout).items()
        assert key == FORMS[client]
        if key == "hookSpecificOutput":
            assert answer.pop("hookEventName") == sent["hook_event_name"]
            answer = answer["additionalContext"]
        assert re.findall(r"(?m)^- (\S+): ", answer) == [place]


def test_an_edit_by_a_command_that_then_fails_is_told(tmp_path):
    repo = before_the_move(tmp_path)
    repo.write(RENAME)
    [sent] = recorded(repo, "claude-failing")
    answer = json.loads(feed(repo, json.dumps(sent)).stdout)["hookSpecificOutput"]
    assert answer["hookEventName"] == "PostToolUseFailure"
    assert "- limits.py:5: " in answer["additionalContext"]


@pytest.mark.parametrize(
    ("root", "folder"), [("/c:/src/app", "c:/src/app"), ("/D:", "D:"), ("/c/app", "/c/app")]
)
def test_cursors_windows_paths_start_with_their_drive(root, folder):
    sent = {
        "hook_event_name": "postToolUse",
        "workspace_roots": [root],
        "tool_name": "Read",
        "tool_input": {"file_path": f"{root}/a.py"},
    }
    read = read_event(json.dumps(sent).encode("utf-8-sig"))
    assert (read.folder, read.reads) == (folder, [f"{folder}/a.py"])


def test_copilot_is_told_once_though_it_runs_claudes_hook_too(tmp_path):
    repo = halfway(tmp_path)
    own, other = (recorded(repo, client)[0] for client in ("copilot", "copilot-through-claude"))
    own["timestamp"] = 1798217397442
    other |= {"session_id": own["sessionId"], "timestamp": "2026-12-25T16:49:57.442Z"}
    assert [bool(feed(repo, json.dumps(sent)).stdout) for sent in (own, other)] == [True, False]


@pytest.mark.parametrize(
    ("command", "reads"),
    [
        ("nl -ba 'a b.py' | head -n5", ["-ba", "a b.py", "-n5"]),
        ("git rm a.py && cat b.py > c.py\nls d.py", ["b.py"]),
        ("sed -i s/a/b/ a.py", []),
        ("cat 'a.py", []),
    ],
)
def test_a_shell_reads_only_what_it_prints(command, reads):
    sent = {
        "hook_event_name": "PostToolUse",
        "tool_name": "Bash",
        "tool_input": {"command": command},
    }
    assert read_event(json.dumps(sent).encode()).reads == reads
