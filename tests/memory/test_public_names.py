"""Public names and parameters that are gone are told with what replaced them."""

import pytest

from harness import Repo, cited
from pipelines import having

APP = '''\
class App:
    def __init__(self, routes=(), on_boot=None, lifespan=None):
        self.routes = routes

    def before_first(self, work):
        """Runs once.

        .. deprecated:: 2.2
            Will be removed. Do the work in ``lifespan`` instead.
        """

    def shut_down(self):
        return self.routes


def parse_rows(text):
    return [line.split(",") for line in text.splitlines()]


def old_alias():
    return 1


def scratch_helper():
    return 2
'''
LATER = '''\
class Base:
    def shut_down(self):
        return self.routes


class App(Base):
    def __init__(self, routes=(), lifespan=None):
        """Once took `on_boot`."""
        self.routes = routes


def read_rows(text):
    return [line.split(",") for line in text.splitlines()]


def __getattr__(name):
    return {"old_alias": int}[name]
'''
TEST = "from shop import app\n\nA = app.App(on_boot=print)\nR = app.parse_rows('')\n"
MORE = "B = A.before_first, A.shut_down, app.old_alias, app.scratch_helper\n"
CHANGES = "# Changes\n\n- Remove `before_first`, `shut_down` and `old_alias`.\n"


def changed(folder, project):
    repo = Repo(folder / "repo")
    tests = {f"tests/test_{n}.py": TEST for n in "abc"}
    manifest = {"pyproject.toml": f"[project]\nname = '{project}'\n"}
    repo.commit("2024-01-10", {**manifest, **tests, "shop/app.py": APP, "tests/more.py": MORE})
    edits = [["on_boot", "lifespan"], ["parse_rows", "read_rows"]]
    change = {"shop/app.py": LATER, "CHANGES.md": CHANGES, "tests/more.py": "B = 1\n"}
    repo.end = repo.commit("2025-03-10", change | dict.fromkeys(tests, edits))
    return repo


@pytest.fixture(scope="module")
def repo(tmp_path_factory):
    return changed(tmp_path_factory.mktemp("api"), "shop")


def test_one_commits_names_are_one_fact_without_those_that_live_on(repo):
    [fact] = repo.facts("export")
    assert fact["text"] == (
        'The code no longer has `App.before_first` ("Do the work in `lifespan` instead"), '
        "the parameter `on_boot` of `App()` (use `lifespan`) or `parse_rows` (use `read_rows`)."
    )
    assert cited(fact["valid_from"]) == repo.end


def test_a_name_is_recalled_as_people_write_it(repo):
    assert having(repo.facts("recall", "what happened to app.parse_rows()?"), "`read_rows`")


def test_a_name_that_comes_back_uncommitted_is_not_gone(repo):
    repo.write({"shop/compat.py": "parse_rows = str.split\n"})
    facts = repo.facts("export")
    repo.write({"shop/compat.py": False})
    assert having(facts, "on_boot") and not having(facts, "parse_rows")


def test_an_applications_inner_names_are_only_recalled(tmp_path):
    repo = changed(tmp_path, "storefront")
    assert not having(repo.facts("export"), "parse_rows")
    assert having(repo.facts("recall", "parse_rows"), "`read_rows`")


def test_a_hint_is_the_things_own_notice_without_the_code_around_it(tmp_path):
    repo = Repo(tmp_path / "repo")
    code = "class OldBatch:\n    def sift(self):\n        deprecated('Use split() instead.')\n\n\n"
    code += (
        "@deprecated('[v1.2] Please use status_of() instead.')\ndef get_status():\n    return 1\n"
    )
    test = "from shop import app\n\nA = app.OldBatch, app.get_status\n"
    repo.commit("2024-01-10", {"shop/app.py": code, "tests/test_app.py": test})
    notes = "# Changes\n\n- Remove `OldBatch` and `get_status`.\n"
    repo.commit(
        "2025-03-10", {"shop/app.py": "X = 1\n", "tests/test_app.py": "\n", "CHANGES.md": notes}
    )
    [fact] = repo.facts("export")
    assert fact["text"] == 'The code no longer has `get_status` ("Please use status_of() instead").'
    assert repo.facts("recall", "OldBatch")[0]["text"] == "The code no longer has `OldBatch`."


@pytest.mark.parametrize(("page", "is_told"), [("docs/guide.md", True), ("HISTORY.md", False)])
def test_a_short_lived_name_is_told_only_while_a_page_teaches_it(tmp_path, page, is_told):
    repo = Repo(tmp_path / "repo")
    repo.commit("2023-01-10", {"pyproject.toml": "[project]\nname = 'shop'\n"})
    tests = {f"tests/test_{n}.py": TEST for n in "abc"}
    repo.commit("2025-01-10", {**tests, "shop/app.py": APP, page: "Start with parse_rows.\n"})
    edits = [["parse_rows", "read_rows"]]
    repo.commit("2025-03-10", dict.fromkeys((*tests, "shop/app.py"), edits))
    assert bool(having(repo.facts("export"), "`parse_rows` (use `read_rows`)")) == is_told


@pytest.mark.parametrize(
    ("shown", "is_told"),
    [
        ({"README.md": "# Shop\n\nCall `read_rows`.\n"}, True),
        ({"README.md": "# Shop\n", "shop/__init__.py": "from .app import read_rows\n"}, True),
        ({"README.md": "# Shop\n"}, False),
    ],
)
def test_a_name_that_only_tests_know_is_not_exported(tmp_path, shown, is_told):
    repo = changed(tmp_path, "shop")
    repo.commit("2025-04-10", shown)
    assert bool(having(repo.facts("export"), "`parse_rows` (use `read_rows`)")) == is_told


def test_a_warning_against_a_name_is_no_advice(tmp_path):
    repo = Repo(tmp_path / "repo")
    code = "@deprecated('Do not use in new work.')\ndef get_status():\n    return 1\n"
    test = "from shop import app\n\nA = app.get_status\n"
    repo.commit("2024-01-10", {"shop/app.py": code, "tests/test_app.py": test})
    notes = "# Changes\n\n- Remove `get_status`.\n"
    repo.commit(
        "2025-03-10", {"shop/app.py": "X = 1\n", "tests/test_app.py": "\n", "CHANGES.md": notes}
    )
    assert repo.facts("recall", "get_status")[0]["text"] == "The code no longer has `get_status`."


def test_a_parameter_is_found_behind_a_comment_that_reads_like_the_signatures_end(tmp_path):
    repo = Repo(tmp_path / "repo")
    code = "def start(\n    port,  # (optional): 80\n    on_boot=None,\n):\n    return port\n"
    tests = {f"tests/test_{n}.py": "from app import start\n\nstart(1, on_boot=2)\n" for n in "abc"}
    repo.commit("2024-01-10", {"app.py": code, **tests})
    later = dict.fromkeys(tests, "from app import start\n\nstart(1)\n")
    repo.commit("2025-03-10", {"app.py": [["    on_boot=None,\n", ""]], **later})
    assert having(repo.facts("recall", "on_boot"), "the parameter `on_boot` of `start()`")
