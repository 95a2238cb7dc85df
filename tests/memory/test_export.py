"""What an export says, and that it says the same whenever the facts are the same."""

import json

import jsonschema
import pytest

from harness import Repo, cited
from lessonbook import CHECKS, attested
from packaged import ROOT
from pipelines import FINISH, TO_DBOS, before_the_move, finished, halfway, having

SCHEMA = json.loads((ROOT / "docs" / "export.schema.json").read_text("utf-8"))


@pytest.fixture(scope="module")
def repo(tmp_path_factory):
    repo = finished(tmp_path_factory.mktemp("finished"))
    repo.write({"stilltrue.toml": CHECKS})
    attested(repo, "--since", "2025-11-03", cite="jobs.py#schedule_answers")
    repo.commit("2025-11-21")
    repo.export = json.loads(repo.run("export", "--format", "json").stdout)
    return repo


def test_it_tells_what_no_single_file_shows_and_no_inventory(repo):
    assert [(f["text"], cited(f["valid_from"])) for f in repo.export["facts"][1:]] == [
        (
            "slack/indexing.py uses dbos; it used celery before. No file imports celery any more.",
            repo.removed,
        ),
        ("threads/extraction.py uses dbos; it used celery before.", repo.moved),
    ]
    [moved] = having(repo.export["facts"], "threads/")
    assert moved["check"] == [{"path": "threads/extraction.py", "symbol": ""}]
    assert "jobs.py#schedule_answers still says" in moved["caveats"][0]
    assert "Runs as one step" not in json.dumps(repo.export)


def test_the_json_follows_the_published_schema(repo):
    jsonschema.Draft202012Validator.check_schema(SCHEMA)
    jsonschema.validate(repo.export, SCHEMA)
    described = SCHEMA["$defs"]["fact"]["properties"]
    assert set(repo.export) == set(SCHEMA["properties"])
    assert set(repo.export["facts"][0]) == set(described)
    facts = repo.facts("facts")
    jsonschema.validate(facts, {"items": {"$ref": "#/$defs/fact"}, "$defs": SCHEMA["$defs"]})
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(repo.export | {"facts": facts}, SCHEMA)


def test_text_carries_every_facts_date_source_and_check(repo):
    cards = repo.run("export").stdout.split("\n\n")[:-1]
    for card, fact in zip(cards, repo.export["facts"], strict=True):
        source = (fact["valid_from"]["commit"] or "stated ")[:7]
        assert f"Changed: {fact['valid_from']['date']}\nSource:  {source}" in card
        assert f"Check:   {fact['check'][0]['path']}" in card


def test_a_budget_is_kept_and_its_cut_is_stated(repo):
    text = repo.run("export", "--budget", "250").stdout
    kept = text.count("Fact: ")
    assert 0 < kept < 3 and len(text) <= 250 * 3.5
    assert f"{3 - kept} more facts did not fit the budget: `stilltrue recall" in text


def test_it_is_the_same_with_any_cache_zone_or_hash_seed(repo, tmp_path):
    other = {"STILLTRUE_CACHE_DIR": str(tmp_path), "TZ": "Asia/Tokyo", "PYTHONHASHSEED": "7"}
    assert json.loads(repo.run("export", "--format", "json", **other).stdout) == repo.export


def test_a_migration_under_way_names_both_sides(repo):
    [fact] = having(repo.facts("export", "--rev", repo.moved[0]), "dbos")
    assert fact["text"].endswith("celery is still used in slack/indexing.py and worker.py.")


def test_uncommitted_work_counts_and_is_undated(tmp_path):
    repo = halfway(tmp_path)
    assert not having(repo.facts("export"), "No file imports celery")
    repo.write(FINISH)
    [fact] = having(repo.facts("export"), "No file imports celery")
    assert fact["valid_from"] is None
    repo.git("checkout", "-q", ".")
    assert not having(repo.facts("export"), "No file imports celery")


def test_committing_does_not_move_the_budgets_cut(tmp_path):
    repo = halfway(tmp_path)
    repo.write(FINISH)

    def cuts():
        budgets = ("200", "250", "300", "350")
        return [[fact["id"] for fact in repo.facts("export", "--budget", n)] for n in budgets]

    before = cuts()
    repo.git("commit", "-qam", "Move the last pipeline, and delete the worker with its requirement")
    assert cuts() == before and before[0] != before[-1]


def test_a_reverted_migration_is_no_fact_of_the_present(tmp_path):
    repo = halfway(tmp_path)
    repo.commit("2025-11-03", {"threads/extraction.py": [edit[::-1] for edit in TO_DBOS]})
    assert not having(repo.facts("export"), "uses dbos")


def test_a_pull_requests_title_is_its_merges_subject(tmp_path):
    repo = before_the_move(tmp_path)
    repo.git("checkout", "-qb", "side")
    repo.commit("2025-11-02", {"threads/extraction.py": TO_DBOS})
    repo.git("checkout", "-q", "main")
    message = "Merge pull request #7 from team/side\n\nMove extraction to DBOS"
    repo.git("merge", "-q", "--no-ff", "-m", message, "side")
    [fact] = having(repo.facts("export"), "uses dbos")
    assert fact["valid_from"]["commit"] == repo.git("rev-parse", "HEAD")
    assert fact["valid_from"]["subject"] == "Move extraction to DBOS (#7)"


def test_a_shallow_clone_dates_nothing_by_its_oldest_commit(repo, tmp_path):
    repo.git("clone", "-q", "--depth=1", repo.path.as_uri(), str(tmp_path / "clone"))
    done = Repo(tmp_path / "clone").run("recall", "python", "--format", "json")
    [floor] = json.loads(done.stdout)["facts"]
    assert floor["text"] == "pyproject.toml requires Python 3.11 or later."
    assert floor["valid_from"] is None and "shallow" in done.stderr


def test_only_stale_instructions_are_exported_and_with_the_current_code(tmp_path):
    repo = Repo(tmp_path / "repo")
    code = "def load_rows(path):\n    return []\n\n\ndef save_rows(rows):\n    return len(rows)\n"
    code += '\n\ndef add(left, right):\n    """Adds.\n\n    :param right: more\n    """\n'
    pages = {"README.md": "Call `load_rows()`.\n", "tools/AGENTS.md": "Call `save_rows()`.\n"}
    pages[".claude/skills/tidy/SKILL.md"] = "Tidy with `load_rows()`.\n"
    repo.commit("2025-01-10", {"rows.py": code, **pages})
    edits = [["load_rows", "read_rows"], ["save_rows", "write_rows"], ["left, right", "left"]]
    repo.commit("2025-02-10", {"rows.py": edits})
    [first] = (fact["text"] for fact in repo.facts("export"))
    assert "tools/AGENTS.md" in first and 'rows.py now has "def write_rows(rows):"' in first
    assert having(repo.facts("recall", "load_rows"), "README.md", '"def read_rows(path):"')
    assert having(repo.facts("recall", "right"), "rows.py#add", "is stale")
