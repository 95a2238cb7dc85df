"""Changes that no import shows: tools, variables and folders."""

import json

import pytest

from harness import Repo, cited
from pipelines import having


def package(*tools, **scripts):
    return json.dumps({"scripts": scripts, "devDependencies": dict.fromkeys(tools, "1")}, indent=1)


def project(*tools, more=""):
    return f"[project]\nname = 'shop'\n\n[dependency-groups]\ndev = {list(tools)}\n{more}"


def reads(*names):
    return "import os\n\n" + "".join(f"V{n} = os.environ['{x}']\n\n" for n, x in enumerate(names))


def folder(name, count):
    return {f"{name}/test_{n}.py": f"def test_{n}():\n    assert {n}\n" for n in range(count)}


BEFORE = {
    "api/pyproject.toml": project("black", "ruff", "mypy"),
    "api/poetry.lock": "# Locked.\n",
    "api/settings.py": reads("SHOP_DB_HOST", "OLD_TOKEN", "LOG_STYLE"),
    "api/legacy.py": "NAMES = ['OLD_TOKEN']\n",
    "web/package.json": package("jest", "eslint", spec="run --all", gone="a"),
    "web/package-lock.json": "{}\n",
    "site/package.json": package("prettier"),
    "site/package-lock.json": "{ }\n",
    "examples/blog/yarn.lock": "# Locked by yarn.\n",
    "Makefile": "lint:\n\ttrue\n",
    **folder("api/app/tests", 9),
    "api/app/main.py": "X = 1\n",
}
CHANGE = {
    "api/pyproject.toml": project("ruff", more="\n[tool.ruff.format]\npreview = true\n"),
    "api/poetry.lock": False,
    "api/uv.lock": "version = 1\n",
    "api/settings.py": reads("DATABASE_URL", "NEW_TOKEN"),
    "web/package.json": package("vitest", "eslint", check="run --all", fresh="b"),
    "web/package-lock.json": False,
    "web/pnpm-lock.yaml": "lockfileVersion: 9\n",
    "site/package.json": package(),
    "examples/blog/yarn.lock": False,
    "examples/blog/bun.lock": "[]\n",
    "Makefile": False,
    "Taskfile.yml": "tasks:\n  lint:\n    cmds: ['true']\n",
    **dict.fromkeys(folder("api/app/tests", 9), False),
    **folder("api/tests", 9),
}
TOLD = {
    "poetry": "api/ uses `uv` as the Python package manager, in place of `poetry`.",
    "pnpm": "web/ uses `pnpm` as the JavaScript package manager, in place of `npm`. "
    "`npm` is still used in site/.",
    "which formatter": "api/ uses `ruff` as the Python formatter, in place of `black`.",
    "test runner": "web/ uses `vitest` as the JavaScript test runner, in place of `jest`.",
    "make": "This repository uses `task` as the task runner, in place of `make`.",
    "DATABASE_URL": "The code no longer has the environment variable `SHOP_DB_HOST` "
    "(use `DATABASE_URL`).",
    "api/app/tests/test_1.py": "The code no longer has the folder `api/app/tests` "
    "(use `api/tests`).",
}


@pytest.fixture(scope="module")
def repo(tmp_path_factory):
    repo = Repo(tmp_path_factory.mktemp("changes") / "repo")
    repo.commit("2025-01-10", BEFORE)
    repo.changed = repo.commit("2025-03-10", CHANGE)
    # A workspace takes the lock file to the top, which is no change of tool.
    repo.commit("2025-09-10", {"api/uv.lock": False, "uv.lock": "revision = 3\n"})
    repo.export = repo.facts("export")
    return repo


def test_the_export_has_these_changes_and_no_other(repo):
    assert sorted(fact["text"] for fact in repo.export) == sorted(TOLD.values())
    assert {cited(fact["valid_from"]) for fact in repo.export} == {repo.changed}


@pytest.mark.parametrize("words", TOLD)
def test_a_change_is_the_first_answer(repo, words):
    assert repo.facts("recall", words)[0]["text"] == TOLD[words]


def test_a_file_in_a_folders_new_place_is_no_question_about_the_move(repo):
    assert not having(repo.facts("recall", "api/tests/helpers"), "the folder")


def test_a_role_is_answered_for_a_folder_and_a_day(repo):
    asked = ("recall", "which package manager", "--path", "api/app")
    assert [fact["text"] for fact in repo.facts(*asked)] == [TOLD["poetry"]]
    [then] = repo.facts(*asked, "--as-of", "2025-02-01")
    assert then["text"] == "api/ uses `poetry` as the Python package manager."


def test_what_went_with_nothing_in_its_place_is_only_recalled(repo):
    assert having(repo.facts("recall", "LOG_STYLE"), "no longer has", "variable `LOG_STYLE`")
    assert having(repo.facts("recall", "mypy"), "api/pyproject.toml required mypy.")


def test_a_small_budget_keeps_the_costliest(repo):
    kept = repo.facts("export", "--budget", "250")
    assert having(kept, "in place of") and not having(kept, "the folder")


def test_a_tool_ends_with_its_last_sign(tmp_path):
    repo = Repo(tmp_path / "repo")
    manifest = '{"devDependencies": {"jest-cli": "^24.0.0"}, "jest": {"bail": true}}'
    repo.commit("2025-01-10", {"package.json": manifest})
    repo.commit("2025-02-10", {"package.json": [[', "jest": {"bail": true}', ""]]})
    end = repo.commit("2025-06-10", {"package.json": [["jest-cli", "vitest"]]})
    [fact] = repo.facts("export")
    assert "`vitest`" in fact["text"] and cited(fact["valid_from"]) == end


@pytest.mark.parametrize(("day", "is_leftover"), [("2025-04-10", True), ("2025-11-10", False)])
def test_a_leftover_settings_file_does_not_date_the_change(tmp_path, day, is_leftover):
    repo = Repo(tmp_path / "repo")
    repo.commit("2025-01-10", {"pyproject.toml": project("flake8"), ".flake8": "[flake8]\n"})
    switch = repo.commit("2025-03-10", {"pyproject.toml": project("ruff")})
    tidied = repo.commit(day, {".flake8": False})
    [fact] = repo.facts("export")
    assert cited(fact["valid_from"]) == (switch if is_leftover else tidied)


def test_a_tool_that_the_team_has_written_down_is_not_told_again(tmp_path):
    repo = Repo(tmp_path / "repo")
    repo.commit("2025-01-10", {"package.json": package("jest")})
    repo.commit("2025-03-10", {"package.json": package("vitest")})
    repo.run("export", "--to", "agents")
    assert having(repo.facts("export"), "`vitest`")
    for words, is_told in (("Test with Vitest.", False), ("Test with jest or vitest.", True)):
        repo.write({"AGENTS.md": f"{words}\n"})
        assert bool(having(repo.facts("export"), "in place of `jest`")) == is_told


def test_a_folder_is_dated_by_its_last_move_and_one_that_was_split_has_no_successor(tmp_path):
    repo = Repo(tmp_path / "repo")
    texts = {f"m{n}.py": f"def work_{n}():\n    return {n}\n" for n in range(20)}

    def at(name, part):
        return {f"{name}/{file}": texts[file] for file in list(texts)[part]}

    whole, split = slice(10), slice(10, 20)
    repo.commit("2025-01-10", at("first", whole) | at("mixed", split))
    gone = dict.fromkeys(at("first", whole) | at("mixed", split), False)
    parts = at("server", slice(10, 17)) | at("client", slice(17, 20))
    repo.commit("2025-03-10", gone | at("second", whole) | parts)
    last = repo.commit("2025-03-12", dict.fromkeys(at("second", whole), False) | at("third", whole))
    [fact] = repo.facts("export")
    assert "`first` (use `third`)" in fact["text"] and cited(fact["valid_from"]) == last


def test_a_tool_that_comes_weeks_after_the_others_end_dates_the_change(tmp_path):
    repo = Repo(tmp_path / "repo")
    repo.commit("2025-01-10", {"package.json": package("mocha")})
    repo.commit("2025-03-10", {"package.json": package()})
    came = repo.commit("2025-04-10", {"package.json": package("vitest")})
    [fact] = repo.facts("export")
    assert "in place of `mocha`" in fact["text"] and cited(fact["valid_from"]) == came


@pytest.mark.parametrize(("day", "is_exported"), [("2025-02-10", False), ("2025-12-10", True)])
def test_a_short_lived_tool_is_recalled_and_not_exported(tmp_path, day, is_exported):
    repo = Repo(tmp_path / "repo")
    repo.commit("2023-01-10", {"package.json": package()})
    repo.commit("2025-01-10", {"package.json": package("mocha")})
    repo.commit(day, {"package.json": package("vitest")})
    assert having(repo.facts("recall", "mocha"), "`vitest`", "in place of `mocha`")
    assert bool(repo.facts("export")) == is_exported


def test_a_change_counts_before_it_is_committed(tmp_path):
    repo = Repo(tmp_path / "repo")
    repo.commit("2025-01-10", {"package.json": package(), "yarn.lock": "# Locked.\n"})
    repo.commit("2025-03-10", {"notes.txt": "Later.\n"})
    repo.write({"yarn.lock": False, "bun.lock": "[]\n"})
    [fact] = having(repo.facts("export"), "`bun`", "in place of `yarn`")
    assert fact["valid_from"] is None


def test_a_tool_that_went_with_its_whole_project_has_no_successor(tmp_path):
    repo = Repo(tmp_path / "repo")
    old = {"ui/package.json": package(), "ui/package-lock.json": "{}\n"}
    repo.commit("2025-01-10", old)
    repo.commit("2025-02-10", {"bot/package.json": package(), "bot/bun.lock": "[]\n"})
    repo.commit("2025-03-10", dict.fromkeys(old, False))
    assert repo.facts("export") == []
    assert having(repo.facts("recall", "bun"), "bot/ uses `bun`")
