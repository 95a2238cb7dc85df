"""A migration is claimed only when one library takes over another's work."""

import pytest

from harness import Repo, cited
from stilltrue.memory.timeline.migrations import migrations
from stilltrue.repository.repo import Repository


def uses(module, name, path, count=1):
    text = f"from {module} import {name}\n\n\ndef work(x):\n    return {name}(x)\n"
    return {path.format(n): f"{text}\n\nN = {n}\n" for n in range(count)}


BEFORE = {
    "requirements.txt": "pages\nsigner\nqueues\nfakes\n",
    **uses("pages", "escape", "views/v{}.py", 3),
    **uses("pages", "Environment", "views/setup.py"),
    **uses("signer", "dumps", "seal/s{}.py", 4),
    **uses("queues", "task", "jobs/j{}.py", 4),
    **uses("fakes", "Mock", "tests/test_{}.py", 5),
    "tests/test_home.py": "import sample_plugin\n\n\ndef test(p):\n    sample_plugin.at(str(p))\n",
}
LONG_AGO = {
    **uses("codec", "encode", "seal/s{}.py", 2),
    **uses("doubles", "Mock", "tests/test_{}.py", 3),
    "tests/test_3.py": False,
    "tests/test_4.py": "N = 4\n",
}
LATELY = {
    **uses("markup", "escape", "views/v{}.py", 3),
    **uses("flows", "step", "jobs/j{}.py", 2),
    "tests/test_home.py": "import os\n\n\ndef test(p):\n    os.fspath(p)\n",
}


@pytest.fixture(scope="module")
def found(tmp_path_factory):
    repo = Repo(tmp_path_factory.mktemp("takeovers") / "repo")
    for day, files in (("2023-01-10", BEFORE), ("2023-06-10", LONG_AGO), ("2025-03-10", LATELY)):
        repo.commit(day, files)
    with Repository.open(str(repo.path)) as opened:
        return {each.old: each for each in migrations(opened, opened.snapshot())}


def test_a_library_that_keeps_work_of_its_own_is_not_being_left(found):
    claimed = {old: (each.new, each.is_under_way) for old, each in found.items()}
    assert claimed == {"queues": ("flows", True), "fakes": ("doubles", False)}


def test_every_file_that_used_the_old_library_has_a_lane(found):
    scopes = {usage.scope for usage in found["fakes"].usages if usage.library == "fakes"}
    assert scopes == {f"tests/test_{n}.py" for n in range(5)}


def test_libraries_that_went_with_their_files_are_one_line(tmp_path):
    repo = Repo(tmp_path / "repo")
    front = uses("pages", "render", "views/v{}.py", 9) | uses("styles", "paint", "looks/l{}.py", 8)
    repo.commit("2025-01-10", {"requirements.txt": "pages\nstyles\n", **front})
    repo.commit("2025-03-10", {"requirements.txt": "\n", **dict.fromkeys(front, False)})
    [fact] = repo.facts("export")
    assert fact["text"] == "No file imports pages or styles any more."


def test_a_library_that_lasted_only_days_is_not_missed(tmp_path):
    repo = Repo(tmp_path / "repo")
    front = uses("pages", "render", "views/v{}.py", 9)
    repo.commit("2024-01-10", {"requirements.txt": "\n"})
    repo.commit("2025-01-10", {"requirements.txt": "pages\n", **front})
    repo.commit("2025-01-13", {"requirements.txt": "\n", **dict.fromkeys(front, False)})
    assert repo.facts("export") == []


def test_a_package_with_both_names_is_no_leftover(tmp_path):
    repo = Repo(tmp_path / "repo")
    repo.commit("2025-01-10", {"requirements.txt": "attrs\n", **uses("attr", "field", "m{}.py", 3)})
    repo.commit("2025-03-10", uses("attrs", "field", "m{}.py", 3))
    [fact] = repo.facts("export")
    assert fact["text"] == "Code moved from attr to attrs. No file imports attr any more."


def test_a_crate_that_is_still_required_may_be_used_with_no_import(tmp_path):
    repo = Repo(tmp_path / "repo")
    manifest = '[package]\nname = "app"\n\n[dependencies]\nhours = "1"\nticks = "1"\n'
    full = {"Cargo.toml": manifest, "src/log.rs": "fn stamp() { hours::Clock::now(); }\n"}
    for day, crate in (("2025-01-10", "hours"), ("2025-03-10", "ticks")):
        code = f"use {crate}::Clock;\n\nfn run() {{ Clock::now(); }}\n"
        repo.commit(day, full | {f"src/m{n}.rs": code for n in range(3)})
    [fact] = repo.facts("export")
    assert fact["text"].endswith("from hours to ticks. hours is still required in Cargo.toml.")


def test_a_major_version_is_dated_by_its_first_step_and_only_recalled(tmp_path):
    repo = Repo(tmp_path / "repo")
    repo.commit("2025-01-10", {"requirements.txt": "models>=1.9\n"})
    raised = repo.commit("2025-03-10", {"requirements.txt": "models>=2.0\n"})
    repo.commit("2025-04-10", {"requirements.txt": "models>=2.4\n"})
    [fact] = repo.facts("recall", "models")
    assert fact["text"] == "requirements.txt requires models 2.x or later."
    assert cited(fact["valid_from"]) == raised and repo.facts("export") == []


@pytest.mark.parametrize(("others", "lines"), [(5, 1), (60, 0)])
def test_a_change_in_a_librarys_only_user_is_exported_only_in_a_small_project(
    tmp_path, others, lines
):
    repo = Repo(tmp_path / "repo")
    rest = {f"app/m{n}.py": f"N = {n}\n" for n in range(others)}
    repo.commit(
        "2025-01-10", {**rest, "requirements.txt": "shapes\n", **uses("shapes", "fit", "form.py")}
    )
    repo.commit("2025-03-10", {"requirements.txt": "moulds\n", **uses("moulds", "fit", "form.py")})
    assert len(repo.facts("export")) == lines
    assert "it used shapes before" in repo.facts("recall", "shapes")[0]["text"]


def test_a_framework_that_stands_everywhere_takes_no_helpers_place(tmp_path):
    repo = Repo(tmp_path / "repo")
    rest = uses("kit", "draw", "views/v{}.py", 30)
    repo.commit("2024-01-10", {**rest, **uses("styles", "paint", "looks/l{}.py", 3)})
    repo.commit("2024-03-10", uses("kit", "frame", "looks/l{}.py", 3))
    [fact] = repo.facts("recall", "styles")
    assert fact["text"] == "No file imports styles any more."


@pytest.mark.parametrize(("day", "lines"), [("2025-03-10", 0), ("2025-11-20", 1)])
def test_a_folder_that_lasted_only_weeks_is_no_habit(tmp_path, day, lines):
    repo = Repo(tmp_path / "repo")
    drafts = uses("json", "dumps", "drafts/d{}.py", 9)
    repo.commit("2024-01-10", {"app.py": "import os\n"})
    repo.commit("2025-01-10", drafts)
    repo.commit(day, dict.fromkeys(drafts, False) | uses("json", "dumps", "papers/d{}.py", 9))
    assert len(repo.facts("export")) == lines
    assert "`drafts` (use `papers`)" in repo.facts("recall", "drafts")[0]["text"]


def test_a_library_that_was_made_for_a_tool_goes_with_it_untold(tmp_path):
    def project(tool):
        tests = {
            f"t{n}.test.js": f"import {{ axe }} from '{tool}-axe';\naxe({n});\n" for n in "123"
        }
        return tests | {
            "package.json": f'{{"devDependencies": {{"{tool}": "1", "{tool}-axe": "1"}}}}'
        }

    repo = Repo(tmp_path / "repo")
    repo.commit("2025-01-10", project("jest"))
    repo.commit("2025-03-10", project("vitest"))
    [fact] = repo.facts("export")
    assert "in place of `jest`" in fact["text"]
    assert "to vitest-axe" in repo.run("recall", "jest-axe").stdout


def test_a_library_of_the_jvm_may_start_with_a_country(tmp_path):
    def project(group):
        build = f"dependencies {{\n    implementation '{group}:{group[3:]}:1.0'\n}}\n"
        code = f"import {group}.Call;\n\nclass A {{ Call c; }}\n"
        return {"build.gradle": build, "src/A.java": code, "src/B.java": code.replace(" A ", " B ")}

    repo = Repo(tmp_path / "repo")
    repo.commit("2025-01-10", project("io.calls"))
    repo.commit("2025-03-10", project("nl.rings"))
    [fact] = repo.facts("export")
    assert "from io.calls to nl.rings." in fact["text"]


def test_the_end_of_a_backport_is_only_recalled(tmp_path):
    repo = Repo(tmp_path / "repo")
    repo.commit("2025-01-10", uses("mock", "patch", "jobs/j{}.py", 6))
    repo.commit("2025-03-10", uses("unittest.mock", "patch", "jobs/j{}.py", 6))
    assert not repo.facts("export")
    assert "from mock to the standard library's unittest.mock" in repo.run("recall", "mock").stdout
