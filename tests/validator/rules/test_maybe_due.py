"""The questions that a change raises when it gives something up."""

import pytest

from harness import Repo

WAITS = "# TODO: drop the padding once everything goes by courier.\nPAD = 2\n"
BEFORE = {
    "page.py": WAITS + "\n# TODO: use tabs once the linter allows it.\nGAP = 4\n",
    "send/fax.py": "def dial(number):\n    return beep(number)\n",
    "send/post.py": "def send(letter):\n    return dial(letter)\n",
    "send/bills.py": "def bill(letter):\n    return dial(letter.total)\n",
} | {f"lib/part{n}.py": f"N = {n}\n" for n in range(30)}
TO_COURIER = {f"send/{name}.py": [["dial", "courier.take"]] for name in ("post", "bills")}
ASKED = (
    "page.py:1: this change removed the file `send/fax.py`: is that what this comment waits for?"
)


@pytest.fixture
def repo(tmp_path):
    repo = Repo(tmp_path / "repo")
    repo.commit("2025-01-10", BEFORE)
    return repo


def test_the_hook_and_the_summary_ask_and_nothing_fails(repo):
    repo.stage(TO_COURIER | {"send/fax.py": False})
    done = repo.run("check", "--staged", "--fail-on", "warning")
    assert (done.returncode, done.stderr) == (0, f"stilltrue: {ASKED}\n")
    repo.commit("2025-02-10")
    assert "is that what this comment waits for?" in repo.run("report", "--base", "HEAD~1").stdout
    repo.stage({"send/post.py": [["letter", "parcel"]]})
    assert repo.run("check", "--staged").stderr == ""


@pytest.mark.parametrize(
    "more",
    [
        {},
        {"send/fax.py": False, "wire/fax.py": BEFORE["send/fax.py"]},
        {"send/fax.py": False, "page.py": [["the padding", "the margin"]]},
    ],
    ids=["nothing is given up", "a file only moves", "the change wrote the comment"],
)
def test_no_question(repo, more):
    repo.stage(TO_COURIER | more)
    assert repo.run("check", "--staged").stderr == ""


def test_there_are_at_most_three(repo):
    repo.commit("2025-01-11", {f"p{n}.py": WAITS.replace("padding", "x" * n) for n in range(2, 6)})
    repo.stage(TO_COURIER | {"send/fax.py": False})
    assert repo.run("check", "--staged").stderr.count("waits for?") == 3
