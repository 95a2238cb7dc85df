"""Changes are read some years back, and what is there today is dated from the whole history."""

import pytest

from harness import Repo, cited
from pipelines import having
from stilltrue.memory.timeline import past
from stilltrue.memory.timeline.migrations import migrations
from stilltrue.repository import cache, workers
from stilltrue.repository.repo import Repository

USER = "import {0}\n\n\ndef load():\n    return {0}.get('{1}')\n"


def users(library):
    return {f"shop/{name}.py": USER.format(library, name) for name in ("cart", "stock", "tax")}


@pytest.fixture(scope="module")
def repo(tmp_path_factory):
    repo = Repo(tmp_path_factory.mktemp("old") / "repo")
    project = "[project]\nname = 'shop'\nrequires-python = '>=3.4'\ndependencies = ['requests']\n"
    repo.started = repo.commit("2012-01-10", {"pyproject.toml": project, **users("urllib2")})
    repo.first_move = repo.commit("2014-01-10", users("requests"))
    for day in range(10, 20):
        repo.commit(f"2025-01-{day}", {"notes.txt": str(day)})
    change = {"pyproject.toml": [["requests", "httpx"]], **users("httpx")}
    repo.moved = repo.commit("2025-03-10", change)
    return repo


def test_a_library_older_than_the_horizon_is_still_seen_to_go(repo):
    [fact] = having(repo.facts("export"), "moved from requests to httpx")
    assert cited(fact["valid_from"]) == repo.moved
    assert "httpx" in repo.run("why", fact["id"]).stdout


def test_manifests_are_dated_from_the_whole_history(repo):
    [fact] = repo.facts("recall", "python")
    assert cited(fact["valid_from"]) == repo.started


def test_an_older_change_is_recalled_as_of_its_time(repo):
    assert repo.facts("recall", "urllib2") == []
    [fact] = repo.facts("recall", "urllib2", "--as-of", "2014-06-01")
    assert "from urllib2 to requests" in fact["text"]
    assert cited(fact["valid_from"]) == repo.first_move


def test_the_report_dates_a_use_that_began_before_the_horizon(repo):
    assert "| `shop/tax.py` | requests | 2014-01-10 in " in repo.run("report").stdout


def test_the_cache_outlasts_reading_changes_in_workers(tmp_path, monkeypatch):
    repo = Repo(tmp_path / "repo")
    for month, library in enumerate(("urllib2", "requests", "urllib3", "httpx", "niquests"), 1):
        repo.commit(f"2025-0{month}-10", users(library))
    monkeypatch.setattr(past, "_COMMITS_A_JOB", 1)
    monkeypatch.setattr(cache, "_PENDING_LIMIT", 1)
    monkeypatch.setattr(workers, "_cores", lambda: 2)
    with Repository.open(str(repo.path)) as opened:
        assert "niquests" in [each.new for each in migrations(opened, opened.snapshot())]
