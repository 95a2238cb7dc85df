import pytest

from harness import Repo
from stilltrue.repository.repo import Repository
from stilltrue.resolver.changes.listing import changes
from stilltrue.validator.engine.session import Session

CALL = "import yaml\n\n\ndef load(text):\n    return yaml.parse(text)\n"
NAMED = "from ids import token\n\n\ndef sign(x):\n    return token(x)\n"
TASK = "from worker import app\n\n\n@app.task\ndef send(x):\n    return x\n"
# Each has a file, its edits, and every change to its imports: verb, old name and new name.
CASES = {
    "its uses are rewritten": (CALL, [["yaml", "toml"]], {("replaced", "yaml", "toml")}),
    "another comes by chance": (
        CALL,
        [["import yaml", "import csv"], ["yaml.parse(text)", "text"]],
        {("removed", "yaml", None)},
    ),
    "a name is bound anew": (
        CALL.replace("import yaml", "import old as yaml"),
        [["old", "fresh"]],
        {("replaced", "old", "fresh")},
    ),
    "a name is renamed": (NAMED, [["token", "stamp"]], {("renamed", "token", "stamp")}),
    "a name goes as another comes": (
        NAMED,
        [["import token", "import stamp"], ["token(x)", "[stamp, x]"]],
        {("removed", "token", None)},
    ),
    "an object gives way to a library": (
        TASK,
        [["from worker import app", "import flow"], ["app.task", "flow.step()"]],
        {("replaced", "app", "flow"), ("replaced", "worker", "flow")},
    ),
}


@pytest.mark.parametrize(("text", "edits", "expected"), CASES.values(), ids=CASES)
def test_what_became_of_an_import(tmp_path, text, edits, expected):
    repo = Repo(tmp_path / "repo")
    repo.commit("2025-01-10", {"a.py": text})
    repo.write({"a.py": edits})
    with Repository.open(str(repo.path)) as opened:
        found = changes(Session(opened, opened.snapshot()).comparison_at(None), "import")
        assert {(verb, old.name, new and new.name) for verb, old, new in found} == expected
