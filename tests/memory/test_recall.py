"""Recall filters by scope, time and status, then ranks; `facts` and `why` show the same facts."""

import json

import pytest

from harness import Repo, cited
from pipelines import finished, having


@pytest.fixture(scope="module")
def repo(tmp_path_factory):
    return finished(tmp_path_factory.mktemp("finished"))


def current(facts):
    return [fact for fact in facts if fact["status"] == "verified"]


def test_the_old_tool_brings_its_transitions_first_and_is_marked_ended(repo):
    facts = repo.facts("recall", "celery")
    assert {cited(fact["valid_from"]) for fact in facts[:2]} == {repo.moved, repo.removed}
    assert not having(current(facts), "uses celery") + having(current(facts), "requires celery")
    [ended] = having(facts, "requirements.txt")
    assert (ended["status"], cited(ended["valid_to"])) == ("ended", repo.removed)
    text = repo.run("recall", "celery").stdout
    assert "Ended:   requirements.txt required celery.\nHeld:    2025-06-16 to 2025-11-15" in text


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ("do we still use Celery at night?", "it used celery before"),
        ("oldest supported python", "requires Python 3.11 or later"),
        ("which Python version do I need to build this?", "requires Python 3.11 or later"),
        ("maxRetries", "`max_retries` was renamed"),
        ('"dbos" AND (* OR -:', "uses dbos"),
    ],
)
def test_the_first_fact_answers_the_question(repo, question, words):
    assert words in repo.facts("recall", question)[0]["text"]


@pytest.mark.parametrize(
    "question",
    [
        "how do I configure celery retries",
        "which tool is used to load test the dbos workers?",
        "who reviews the slack indexing",
        "why is the python build slow",
        "what should dbos use instead of Queue.limit_of?",
        "which tool should I use for retries?",
        "which timeout does github/sync.py use",
    ],
)
def test_a_shared_word_is_no_answer(repo, question):
    assert repo.facts("recall", question) == []


def test_nothing_relevant_gives_nothing(repo):
    done = repo.run("recall", "kubernetes ingress")
    assert (done.returncode, done.stdout) == (0, "") and "no verified fact" in done.stderr
    assert repo.facts("recall", "celery", "--path", "github") == []
    assert repo.facts("recall", "celery", "--as-of", "2020-01-01") == []


def test_a_path_keeps_other_scopes_out(repo):
    facts = repo.facts("-C", "slack", "recall", "--path", ".")
    assert {fact["path"] for fact in facts} == {"slack/indexing.py", "pyproject.toml"}
    assert "slak matches no file" in repo.run("recall", "--path", "slak").stderr


def test_a_path_among_the_words_is_a_scope(repo):
    for question in ("Does github/sync.py use celery or dbos?", "what does github/sync.py import"):
        facts = repo.facts("recall", question)
        assert facts[0]["text"] == "github/sync.py uses dbos." and not having(facts, "slack")


def test_as_of_answers_for_that_day_with_its_overlap(repo):
    facts = current(repo.facts("recall", "celery", "--as-of", "2025-11-02"))
    [slack] = having(facts, "slack/indexing.py uses celery through worker.py#app")
    assert cited(slack["valid_from"]) == repo.started
    assert having(facts, "threads/extraction.py uses dbos")
    assert facts == current(repo.facts("recall", "celery", "--as-of", repo.moved[0]))
    before = repo.facts("recall", "--path", "threads", "--as-of", "2025-11-01")
    assert having(current(before), "uses celery") and not having(before, "dbos")


@pytest.mark.parametrize("when", ["2025-13-01", "yesterday-ish"])
def test_a_bad_day_is_one_line(repo, when):
    done = repo.run("recall", "celery", "--as-of", when)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1) and when in done.stderr


def test_slots_that_a_filter_empties_are_refilled_and_each_drop_explained(repo):
    asked = ("recall", "dbos", "--budget", "100", "--explain", "--format", "json")
    everywhere = json.loads(repo.run(*asked).stdout)
    assert everywhere["omitted"] and not having(everywhere["facts"], "github/")
    assert "it is over the budget" in [each["reason"] for each in everywhere["explain"]]
    scoped = json.loads(repo.run(*asked, "--path", "github").stdout)
    assert [fact["text"] for fact in scoped["facts"]] == ["github/sync.py uses dbos."]
    dropped = {each["reason"] for each in scoped["explain"] if not each["included"]}
    assert "it is not about github" in dropped


def test_many_files_with_one_story_are_one_fact(tmp_path):
    repo = Repo(tmp_path / "repo")
    repo.commit("2025-01-10", {f"app/m{n}.py": f"import rich\nX = {n}\n" for n in range(5)})
    last = repo.commit("2025-02-10", {"app/m5.py": "import rich\n", "app/m0.py": "X = 0\n"})
    [fact] = repo.facts("recall", "rich")
    assert fact["text"].startswith("At least 5 files under app/ use rich, one since 2025-01-10")
    assert "m0.py" not in fact["text"] and cited(fact["valid_from"]) == last


def test_a_use_is_dated_by_its_return_and_through_a_move(tmp_path):
    repo = Repo(tmp_path / "repo")
    body = "".join(f"N{n} = {n}\n" for n in range(20))
    for month, top in enumerate(["import rich\n"] * 3 + [""], 1):
        repo.commit(f"2024-{month:02}-10", {"a.py": f"{top}{body}X = {month}\n"})
    back = repo.commit("2024-05-10", {"a.py": f"import rich\n{body}"})
    for day in range(10, 20):
        repo.commit(f"2024-06-{day}", {"a.py": f"import rich\n{body}X = {day}\n"})
    repo.commit("2024-07-10", {"a.py": False, "app/b.py": f"import rich\n{body}X = 19\n"})
    [fact] = repo.facts("recall", "rich")
    assert (fact["text"], cited(fact["valid_from"])) == ("app/b.py uses rich.", back)


@pytest.mark.parametrize("command", [["export"], ["recall", "celery"]])
def test_a_second_run_loads_no_parser_and_no_rule(repo, command):
    repo.run(*command)
    loaded = repo.run(*command, PYTHONPROFILEIMPORTTIME="1").stderr
    assert "stilltrue.memory" in loaded
    assert not [name for name in ("tree_sitter", "pygit2", "validator.rule") if name in loaded]


def test_facts_lists_every_status_with_its_dates(repo):
    facts = repo.facts("facts")
    [promise] = [fact for fact in facts if fact["kind"] == "promise"]
    assert (promise["status"], promise["line"]) == ("contradicted", 8)
    assert (cited(promise["valid_from"]), cited(promise["valid_to"])) == (repo.wrote, repo.moved)
    [ended] = having(facts, "requirements.txt required celery")
    assert (cited(ended["valid_from"]), cited(ended["valid_to"])) == (repo.started, repo.removed)
    assert repo.facts("facts", "jobs.py", "--kind", "promise") == [promise]
    assert repo.run("facts", "jobz.py").returncode == 2


def test_why_gives_a_timeline_by_place_or_id(repo):
    account = json.loads(repo.run("why", "jobs.py:8", "--format", "json").stdout)
    events = [(each["event"], cited(each["at"])) for each in account["timeline"]]
    assert events == [("written", repo.wrote), ("contradicted", repo.moved)]
    assert account["evidence"][0]["path"] == "threads/extraction.py"
    assert repo.facts("why", account["facts"][0]["id"][:8]) == account["facts"]
    text = repo.run("why", "slack/indexing.py:1").stdout
    assert "it used celery before" in text and "2025-11-15  began" in text


@pytest.mark.parametrize("target", ["jobs.py:2", "nowhere.py:1", "0000dead", "jobs.py"])
def test_why_says_when_there_is_no_such_fact(repo, target):
    done = repo.run("why", target)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)


def test_an_uncommitted_edit_breaks_and_repairs_in_other_files(tmp_path):
    def stale(word):
        return [
            fact["path"] for fact in having(repo.facts("recall", word, "--unverified"), f"`{word}`")
        ]

    repo = Repo(tmp_path / "repo")
    code = "def load_rows():\n    pass\n\n\ndef save_rows():\n    pass\n"
    pages = {"AGENTS.md": "Call `load_rows()`.\n", "README.md": "Call `save_rows()`.\n"}
    repo.commit("2025-01-10", {"rows.py": code, **pages})
    repo.commit("2025-02-10", {"rows.py": [["load_rows", "read_rows"]]})
    assert (stale("load_rows"), stale("save_rows")) == (["AGENTS.md"], [])
    repo.write({"rows.py": code.replace("save_rows", "write_rows")})
    assert (stale("load_rows"), stale("save_rows")) == ([], ["README.md"])
