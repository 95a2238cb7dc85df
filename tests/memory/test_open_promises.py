"""The list of open promises has plans for the code, and no prose about what the program does."""

import pytest

from harness import Repo

UNFOLLOWED = "no rule can follow this promise."
COMMENTS = {
    "TODO: drop this once we are off Celery.": "tasks.py still imports Celery",
    "Reports will be migrated from Celery to DBOS.": "tasks.py still imports Celery",
    "Still on Celery for now.": "tasks.py still imports Celery",
    "TODO: remove this once we drop Python 3.9.": "the oldest supported Python is 3.9",
    "TODO: delete this once we drop support for Celery < 5.2.": UNFOLLOWED,
    "TODO: describe the flag when it is fully supported.": UNFOLLOWED,
    "TODO: remove this when the upstream bug is fixed.": UNFOLLOWED,
    "A workaround until the vendor mends its parser.": UNFOLLOWED,
    "Turn it back on once we use the new bridge.": UNFOLLOWED,
    "A list from a handler will be converted to a JSON body.": None,
    "This will migrate all rows of one shard to another.": None,
    "In debug mode we're replacing the mapping with a stricter one.": None,
    "Clean up when the session stops.": None,
    "TODO: handle the case when the file is empty.": None,
    "TODO: delete the user after the test.": None,
    "Step 2: Remove hidden nodes.": None,
}
PAGE = "For the moment this only works with Celery.\n\nThe row will be deleted after a day.\n"


@pytest.fixture(scope="module")
def listed(tmp_path_factory):
    repo = Repo(tmp_path_factory.mktemp("promises") / "repo")
    project = "[project]\nname = 'shop'\nrequires-python = '>=3.9'\ndependencies = ['celery']\n"
    code = "".join(f"\n# {text}\nN{n} = f()\n" for n, text in enumerate(COMMENTS))
    files = {"pyproject.toml": project, "tasks.py": f"import json\nimport celery\n{code}"}
    repo.commit("2025-01-10", files | {"docs/use.md": PAGE})
    facts = repo.facts("facts", "--kind", "promise")
    assert facts == [fact for fact in repo.facts("facts") if fact["kind"] == "promise"]
    return {fact["text"]: " ".join(fact["caveats"]) for fact in facts}


@pytest.mark.parametrize(("text", "state"), COMMENTS.items())
def test_a_comment_is_listed_if_it_waits(listed, text, state):
    assert state in listed[text] if state else text not in listed


def test_a_manual_promises_nothing_by_describing_the_program(listed):
    assert set(listed) <= set(COMMENTS)
