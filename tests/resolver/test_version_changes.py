import pytest

from harness import Repo
from stilltrue.repository.repo import Repository
from stilltrue.resolver.changes.listing import changes
from stilltrue.validator.engine.session import Options, Session

GO = "module a\n\ngo 1.22\n\nrequire {}\n"
# Each has the files before, the edits, and the change: verb, kind, name, owner, and the new thing.
CASES = {
    "floor": (
        {"package.json": '{"engines": {"node": ">=18"}}'},
        {"package.json": [["18", "20"]]},
        ("changed", "version", "node", "floor", "node 20"),
    ),
    "pin": (
        {".nvmrc": "v18.1\n"},
        {".nvmrc": "22\n"},
        ("changed", "version", "node", "pin", "node 22"),
    ),
    "package manager": (
        {"package.json": '{"packageManager": "pnpm@8.1.0"}'},
        {"package.json": [["8.1.0", "9.0.2"]]},
        ("changed", "version", "pnpm", "pin", "pnpm 9.0.2"),
    ),
    "image": (
        {"compose.yml": "services:\n  db:\n    image: library/postgres:14-alpine\n"},
        {"compose.yml": [["14", "16"]]},
        ("changed", "version", "postgres", "image", "postgres 16"),
    ),
    "own": (
        {"_version.py": '__version__ = "1.2.0"\n'},
        {"_version.py": [["1.2", "1.3"]]},
        ("changed", "version", "", "own", " 1.3.0"),
    ),
    "removed, beside an unrelated new one": (
        {"requirements.txt": "arrow>=1\n", "a.py": "import arrow\n"},
        {"requirements.txt": "rich>=2\n", "a.py": "A = 1\n"},
        ("removed", "dependency", "arrow", "", None),
    ),
    "replaced": (
        {
            "go.mod": GO.format("github.com/a/old v1.0.0"),
            "a.go": 'package a\nimport "github.com/a/old"\n',
        },
        {"go.mod": [["a/old", "b/fresh"]], "a.go": [["a/old", "b/fresh/db"]]},
        ("replaced", "dependency", "github.com/a/old", "", "github.com/b/fresh 1.0.0"),
    ),
    "moved": (
        {"requirements.txt": "tqdm>=4\nnumpy\n"},
        {
            "requirements.txt": "numpy\n",
            "pyproject.toml": "[project]\ndependencies = ['tqdm>=4']\n",
        },
        ("moved", "dependency", "tqdm", "", "tqdm 4"),
    ),
    "broken manifest": (
        {"package.json": '{"dependencies": {"ky": "1"}}'},
        {"package.json": "{"},
        None,
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_change(tmp_path, name):
    before, edits, wanted = CASES[name]
    repo = Repo(tmp_path / "repo")
    repo.commit("2025-01-01", before)
    commit, _ = repo.commit("2025-02-01", edits)
    opened = Repository.open(repo.path)
    comparison = Session(opened, opened.at(commit), Options()).comparison_at(commit)
    found = [
        (verb, old.kind, old.name, old.owner, new and f"{new.name} {new.value}")
        for verb, old, new in changes(comparison, "version", "dependency")
    ]
    assert found == ([wanted] if wanted else [])
