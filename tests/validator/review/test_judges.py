"""Each kind of judge, against a stand-in program or a server on loopback."""

import json
import os
import signal
import subprocess
import sys
import time
import tomllib

import pytest

from harness import COMMAND, posix_only
from reviewing import ANSWER, BOTH, ENDLESS, changed, completion, endpoint, reviewed, stand_in
from stilltrue.core.errors import StilltrueError
from stilltrue.repository.git import Git
from stilltrue.validator.review.answers import Answer, answer_in
from stilltrue.validator.review.asking import ask
from stilltrue.validator.review.judges.choice import Choice, chosen, judge_of
from stilltrue.validator.review.judges.judge import JudgeError

REPLY = json.dumps(ANSWER)


@pytest.fixture(autouse=True)
def no_settings(monkeypatch, tmp_path):
    for name in [name for name in os.environ if name.startswith(("STILLTRUE_", "OPENAI_"))]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.setenv("CODEX_HOME", str(tmp_path))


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


CODEX_CONFIG = """\
profile = "work"
cli_auth_credentials_store = "keyring"
notify = ["ring"]
profiles.work = { model = "small", model_provider = "our.proxy" }
mcp_servers.files.command = "serve"

[model_providers."our.proxy"]
base_url = "http://127.0.0.1:1/v1"
experimental_bearer_token = "opensesame"
http_headers = { X-Team = "blue" }
"""


@posix_only
def test_codex_keeps_the_provider_and_the_sign_in_and_nothing_else(tmp_path, monkeypatch):
    program = tmp_path / "codex"
    command = stand_in(tmp_path, "print(json.dumps([sys.argv, dict(os.environ)]))")
    program.write_text(f'#!/bin/sh\nexec {command} "$@"\n')
    program.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    (tmp_path / "config.toml").write_text(CODEX_CONFIG, "utf-8-sig")
    arguments, variables = json.loads(judge_of(Choice("codex")).ask("?"))
    given = tomllib.loads("\n".join(a for a in arguments if a.startswith(("model", "cli_"))))
    provider = given.pop("model_providers")[given.pop("model_provider")]
    assert given == {"model": "small", "cli_auth_credentials_store": "keyring"}
    assert provider["base_url"] == "http://127.0.0.1:1/v1"
    assert variables[provider["env_key"]] == "opensesame"
    assert variables[provider["env_http_headers"]["X-Team"]] == "blue"
    assert not any(word in str(arguments) for word in ("opensesame", "notify", "mcp_servers"))
    (tmp_path / "config.toml").write_text("model_provider = ")
    with pytest.raises(JudgeError, match=r"config\.toml cannot be read"):
        judge_of(Choice("codex")).ask("?")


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


@pytest.mark.parametrize("header", ["Authorization", "authorization"])
@pytest.mark.parametrize("is_their_host", [False, True])
def test_openai_variables_go_only_to_their_host(monkeypatch, header, is_their_host):
    monkeypatch.setenv("STILLTRUE_API_KEY", "mine")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", f"{header}: Bearer other\nX-Team: theirs")
    monkeypatch.setenv("OPENAI_ORG_ID", "theirs")
    monkeypatch.setenv("OPENAI_PROJECT_ID", "theirs")
    with endpoint(completion(REPLY)) as (url, requests):
        if is_their_host:
            monkeypatch.setenv("OPENAI_BASE_URL", url)
        judge_of(Choice(url, "small")).ask("?")
    assert requests[0]["key"] == "Bearer mine"
    assert requests[0]["headers"].count("theirs") == 3 * is_their_host
    assert os.environ["OPENAI_ORG_ID"] == "theirs"


@pytest.mark.parametrize("tail", ["", "/", "/chat/completions"])
def test_an_address_keeps_its_query_and_does_not_show_it(tail):
    with endpoint(completion(REPLY)) as (url, requests):
        judge = judge_of(Choice(f"{url}{tail}?api-version=2024-10-21&code=a%2Fb", "small"))
        judge.ask("?")
    assert requests[0]["path"] == "/v1/chat/completions?api-version=2024-10-21&code=a%2Fb"
    assert judge.name == f"small at {url}"


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ((200, {"error": {"code": 502, "message": "Overloaded"}}), "error (200): Overloaded"),
        ((200, {"choices": [{"error": {"message": "Overloaded"}}]}), "error (200): Overloaded"),
        ((403, {"error": {"message": "Input was flagged"}}), "refused (403): Input was flagged"),
        (completion(None, refusal="Not this one"), "the model refused: Not this one"),
        (completion([{"type": "refusal", "refusal": "No"}]), "the model refused: No"),
        (completion(None, "content_filter"), "the model refused: a content filter"),
        (completion('{"verdict": "hol', "length"), "cut short"),
        (completion(""), "holds no answer"),
        (completion(7), "not a chat completion"),
        (completion([{"text": ["?"]}]), "not a chat completion"),
    ],
)
def test_a_failure_of_one_prompt_is_named_and_the_run_goes_on(repo, monkeypatch, reply, cause):
    monkeypatch.setenv("STILLTRUE_JUDGE_JOBS", "1")
    blocks = [{"type": "thinking", "thinking": []}, {"type": "text", "text": REPLY}]
    with endpoint(reply, completion(blocks)) as (url, _):
        answers, _ = asked(repo, Choice(url, str(reply)))
    assert list(answers.by_id.values()) == [Answer(**ANSWER)]
    assert cause in answers.failure.rpartition(url)[2]


def test_keep_alive_lines_do_not_outlast_the_time_limit(monkeypatch):
    monkeypatch.setenv("STILLTRUE_JUDGE_SECONDS", "1")
    with endpoint(ENDLESS) as (url, _), pytest.raises(JudgeError, match="no reply came in 1 s"):
        judge_of(Choice(url, "small")).ask("?")


def test_an_endpoint_without_schemas_is_asked_plainly():
    refusal = 400, {"error": {"message": "response_format is not supported"}}
    with endpoint(refusal, completion(REPLY)) as (url, requests):
        assert judge_of(Choice(url, "small")).ask("?") == REPLY
    assert ["response_format" in each for each in requests] == [True, False]


@pytest.mark.parametrize(
    ("reply", "calls", "cause"),
    [((401, {}), 1, "wants a key"), ((429, {}), 3, "rate limit"), ((200, []), 2, "not a chat")],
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
