"""A judge in a CI job, and an agent as the judge."""

import json

import pytest

from harness import cited
from reviewing import ANSWER, changed, completion, endpoint, questions
from stilltrue.hooks.agents.mcp_server import GivenAnswer, review_answers, review_questions


@pytest.fixture
def repo(tmp_path):
    return changed(tmp_path)


def job(repo, tmp_path, url, **env):
    summary = tmp_path / "summary.md"
    env |= {"GITHUB_ACTIONS": "true", "GITHUB_STEP_SUMMARY": str(summary), "OPENAI_API_KEY": ""}
    env |= {"STILLTRUE_JUDGE": url, "STILLTRUE_MODEL": "small"}
    options = ("--audit", "never", "--outputs", "report json", "--output-dir", tmp_path / "out")
    done = repo.run("ci", "--base", "HEAD~1", *options, **env)
    assert done.returncode == 0, done.stderr
    return done, summary.read_text("utf-8")


def test_a_warning_reaches_the_annotations_the_summary_and_the_files(repo, tmp_path):
    with endpoint(completion(json.dumps(ANSWER))) as (url, requests):
        done, summary = job(repo, tmp_path, url, STILLTRUE_API_KEY="ours")
    assert [each["key"] for each in requests] == ["Bearer ours"]
    assert "::warning file=stock.py,line=2" in done.stdout
    report = (tmp_path / "out" / "report.html").read_text("utf-8")
    assert all("model says" in text for text in (done.stdout, summary, report))
    [finding] = json.loads((tmp_path / "out" / "stilltrue.json").read_bytes())["findings"]
    assert (cited(finding["written"]), cited(finding["broken_by"])) == (repo.written, repo.broken)


def test_with_no_key_or_a_refused_one_the_rules_run_alone(repo, tmp_path):
    with endpoint((401, {})) as (url, requests):
        assert "has no key" in job(repo, tmp_path, url.replace("http", "https"))[0].stderr
        assert requests == []
        done, _ = job(repo, tmp_path, url, STILLTRUE_API_KEY="old")
    assert "refused the key" in done.stderr
    assert "the rules ran alone" in done.stderr


def test_a_flag_wins_over_the_variable_for_another_judge(repo):
    with endpoint(completion(json.dumps(ANSWER))) as (url, requests):
        flags = ("--base", "HEAD~1", "--with", url, "--model", "small")
        done = repo.run("ci", *flags, STILLTRUE_JUDGE_COMMAND="false", OPENAI_API_KEY="")
    assert done.returncode == 0 and len(requests) == 1, done.stderr


def test_an_agent_gets_each_question_until_it_answers(repo, monkeypatch):
    monkeypatch.chdir(repo.path)
    [question] = questions(repo, base="HEAD~1")
    assert review_questions() == "No question is open."
    assert question.prompt in review_questions("HEAD~1")
    assert "No question has the id x" in review_answers([GivenAnswer(id="x", **ANSWER)], "HEAD~1")
    told = review_answers([GivenAnswer(id=question.id, **ANSWER)], "HEAD~1")
    assert "warning[reviewed]" in told
    assert "2025-01-10" in told
    assert review_questions("HEAD~1") == "No question is open."
