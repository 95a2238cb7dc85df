import pytest

from casebook import version
from harness import Repo

CODE = "def {}(path):\n    return open(path).read().split()\n"


@pytest.fixture
def repo(tmp_path):
    return Repo(tmp_path / "repo")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_rename_is_rewritten_and_no_other_byte(repo, encoding):
    text = "# Café: see {}(), not read_rows_fast.\r\nx = 1\r\n"
    user = text.format("read_rows").encode(encoding)
    repo.commit("2025-01-01", {"a.py": CODE.format("read_rows"), "b.py": user})
    repo.commit("2025-02-01", {"a.py": CODE.format("load_rows")})
    assert repo.run("check", "--fix").returncode == 0
    assert (repo.path / "b.py").read_bytes() == text.format("load_rows").encode(encoding)


def test_a_moved_file_is_rewritten(repo):
    repo.commit("2025-01-01", {"docs/a.md": "See [it](steps.md).\n", "docs/steps.md": "Steps.\n"})
    repo.commit("2025-02-01", {"docs/steps.md": False, "guide/steps.md": "Steps.\n"})
    repo.run("check", "--fix")
    assert (repo.path / "docs/a.md").read_text() == "See [it](../guide/steps.md).\n"


@pytest.mark.parametrize(
    ("user", "after"),
    [
        pytest.param("# See read_rows().\n", "def close():\n    pass\n", id="removed"),
        pytest.param(
            "# See read_rows().\n", CODE.format("rows_a") + CODE.format("rows_b"), id="two heirs"
        ),
        pytest.param('x = "read_rows"  # See read_rows().\n', CODE.format("rows_a"), id="in code"),
    ],
)
def test_anything_else_is_left(repo, user, after):
    repo.commit("2025-01-01", {"a.py": CODE.format("read_rows"), "b.py": user})
    repo.commit("2025-02-01", {"a.py": after})
    assert len(repo.check("--fix")) == 1
    assert repo.git("status", "--porcelain") == ""


@pytest.mark.parametrize(
    ("path", "text"),
    [
        pytest.param(
            "a.go",
            "package a\n\n// Seal closes it.\n<<<func Seal() {}\n|||>>>func Open() {}\n",
            id="a comment left on a neighbour",
        ),
        pytest.param(
            "a.go",
            "package a\n\n// See maxTries.\n\ntype A struct {\n\t<<<maxTries|||idleAt>>> int\n}\n",
            id="a field of the same type",
        ),
        pytest.param(
            "a.js",
            "/** @param {Object} list The list. */\n"
            "function f(<<<list|||text>>>) {\n  return <<<list.codecs|||parse(text)>>>;\n}\n",
            id="another parameter in its place",
        ),
        pytest.param(
            "a.py",
            '# Sends read_rows() over.\nCALL = "read_rows"\n'
            + CODE.format("<<<read_rows|||load_rows>>>"),
            id="a name that is still sent",
        ),
    ],
)
def test_what_only_looks_renamed_is_left(repo, path, text):
    repo.commit("2025-01-01", {path: version(text, 0)})
    repo.commit("2025-02-01", {path: version(text, 1)})
    [finding] = repo.check("--fix")
    assert not finding["rename"]
    assert repo.git("status", "--porcelain") == ""
