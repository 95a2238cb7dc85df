"""Each kind of judge, against a stand-in program or a server on loopback."""

import json
import os
import signal
import subprocess
import sys
import time

import pytest

from harness import COMMAND, posix_only
from reviewing import ANSWER, BOTH, changed, completion, endpoint, reviewed, stand_in
from stilltrue.core.errors import StilltrueError
from stilltrue.repository.git import Git
from stilltrue.validator.review.answers import Answer, answer_in
from stilltrue.validator.review.asking import ask
from stilltrue.validator.review.judges.choice import Choice, chosen, judge_of
from stilltrue.validator.review.judges.judge import JudgeError

REPLY = json.dumps(ANSWER)


@pytest.fixture(autouse=True)
def no_settings(monkeypatch):
    for name in [name for name in os.environ if name.startswith(("STILLTRUE_", "OPENAI_"))]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)


@pytest.fixture(scope="module")
def repo(tmp_path_factory):
    return changed(tmp_path_factory.mktemp("judged"), change=BOTH)


def asked(repo, choice):
    told = []
    with reviewed(repo, base="HEAD~1") as review:
        return ask(review.repo, judge_of(choice), review.questions, told.append), told


@posix_only
@pytest.mark.parametrize(
    ("client", "output", "no_tools"),
    [
        ("claude", json.dumps({"result": "", "structured_output": ANSWER}), "--tools  "),
        ("codex", REPLY, "features.shell_tool=false"),
        ("gemini", json.dumps({"response": f"```json\n{REPLY}\n```"}), "--policy"),
        ("copilot", f"Here it is: {REPLY}", "--available-tools=none"),
    ],
)
def test_a_client_runs_without_tools_in_an_empty_folder(
    client, output, no_tools, tmp_path, monkeypatch
):
    seen, program = tmp_path / "seen.json", tmp_path / client
    record = "[' '.join(sys.argv), os.listdir(), os.getenv('GIT_DIR'), prompt]"
    command = stand_in(
        tmp_path, f"json.dump({record}, open({str(seen)!r}, 'w'))\nprint({output!r})"
    )
    program.write_text(f'#!/bin/sh\nexec {command} "$@"\n')
    program.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("GIT_DIR", "elsewhere")
    assert answer_in(judge_of(Choice(client, "small")).ask("See @notes.md")) == Answer(**ANSWER)
    arguments, files, git_dir, prompt = json.loads(seen.read_text())
    assert no_tools in arguments
    assert arguments.endswith("--model small")
    assert (files, git_dir, prompt) == ([], None, "See \uff20notes.md")


def test_a_missing_client_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(JudgeError, match="not on PATH"):
        judge_of(Choice("claude")).ask("")


def test_an_endpoint_is_told_of_first_and_paid_once(repo, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "for another host")
    with endpoint((500, {}), completion(REPLY)) as (url, requests):
        answers, [told] = asked(repo, Choice(url, "small"))
        assert asked(repo, Choice(url, "small")) == (answers, [])
        assert (len(answers.by_id), len(requests)) == (2, 3)
        asked(repo, Choice(url, "large"))
    assert len(requests) == 5
    assert told.startswith("sending 2 questions, about ")
    assert told.endswith(f"to small at {url}")
    assert {(r["path"], r["key"]) for r in requests} == {("/v1/chat/completions", "Bearer none")}


def test_an_endpoint_without_schemas_is_asked_plainly():
    refusal = 400, {"error": {"message": "response_format is not supported"}}
    with endpoint(refusal, completion(REPLY)) as (url, requests):
        assert judge_of(Choice(url, "small")).ask("?") == REPLY
    assert ["response_format" in each for each in requests] == [True, False]


@pytest.mark.parametrize(
    ("reply", "calls", "cause"),
    [((401, {}), 1, "wants a key"), ((429, {}), 3, "rate limit"), ((200, []), 1, "not a chat")],
)
def test_a_lasting_refusal_ends_the_run_with_its_cause(repo, monkeypatch, reply, calls, cause):
    monkeypatch.setenv("STILLTRUE_JUDGE_JOBS", "1")
    with endpoint(reply) as (url, requests):
        answers, _ = asked(repo, Choice(url, "refusing"))
    assert (answers.by_id, answers.is_mute, len(requests)) == ({}, True, calls)
    assert cause in answers.failure


@posix_only
def test_a_command_that_hangs_is_ended(tmp_path, monkeypatch):
    monkeypatch.setenv("STILLTRUE_JUDGE_SECONDS", "0.1")
    with pytest.raises(JudgeError, match=r"no reply came in 0\.1 seconds"):
        judge_of(Choice(command=stand_in(tmp_path, "time.sleep(600)"))).ask("")


@posix_only
def test_a_command_that_fails_is_tried_twice_and_exits_2(repo, tmp_path):
    calls = tmp_path / "calls"
    code = f"open({str(calls)!r}, 'a').write('.')\nsys.exit('Not signed in')"
    done = repo.run("review", "--base", "HEAD~1", "--command", stand_in(tmp_path, code))
    assert (done.returncode, done.stdout, calls.read_text()) == (2, "", "....")
    assert "2 of 2 questions went unanswered" in done.stderr
    assert "exited with 1: Not signed in" in done.stderr


@posix_only
def test_an_interrupted_run_keeps_its_answers(repo, tmp_path):
    calls = tmp_path / "calls"
    calls.touch()
    code = f"open({str(calls)!r}, 'a').write('.')\n"
    code += f"time.sleep(600 * (os.path.getsize({str(calls)!r}) == 2))\nprint({REPLY!r})"
    choice = Choice(command=stand_in(tmp_path, code))
    command = [COMMAND, "review", "--base", "HEAD~1", "--command", choice.command]
    with subprocess.Popen(
        command,
        cwd=repo.path,
        env=repo.env | {"STILLTRUE_JUDGE_JOBS": "1"},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        while calls.read_text() != ".." and process.poll() is None:
            time.sleep(0.05)
        process.send_signal(signal.SIGINT)
    assert process.returncode == 130
    assert len(asked(repo, choice)[0].by_id) == 2
    assert calls.read_text() == "..."


def test_flags_win_over_the_environment_and_a_tracked_file_has_no_say(tmp_path, monkeypatch):
    repo = changed(tmp_path, change={"team.gitconfig": "[stilltrue]\njudgeCommand = theirs\n"})
    repo.git("config", "include.path", "../team.gitconfig")
    assert chosen(Git.discover(str(repo.path)), Choice()) == Choice()
    repo.git("config", "stilltrue.judge", "codex")
    repo.git("config", "stilltrue.model", "small")
    git = Git.discover(str(repo.path))
    assert chosen(git, Choice()) == Choice("codex", "small")
    assert chosen(git, Choice(model="large")) == Choice("codex", "large")
    monkeypatch.setenv("STILLTRUE_JUDGE", "gemini")
    assert chosen(git, Choice()) == Choice("gemini")
    assert chosen(git, Choice("claude")) == Choice("claude")


@pytest.mark.parametrize(
    ("choice", "words"),
    [
        (Choice(), "--with"),
        (Choice("claud"), "did you mean 'claude'"),
        (Choice("localhost:8080"), "http://"),
        (Choice("http://localhost:port", "small"), "cannot be read"),
        (Choice("http://localhost:8080"), "--model"),
        (Choice("http://localhost:8080", "small"), "review extra"),
    ],
)
def test_a_judge_that_cannot_be_used_is_explained(choice, words, monkeypatch):
    monkeypatch.setitem(sys.modules, "openai", None)
    with pytest.raises(StilltrueError) as raised:
        judge_of(choice)
    assert words in str(raised.value)
