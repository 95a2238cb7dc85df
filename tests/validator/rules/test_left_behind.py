"""A number that was raised together with the code is expected to follow it."""

import pytest

from harness import Repo

PAGE = "Fetch `ferry-{}.tar.gz` from the mirror.\n"
CODE = 'package ferry\n\nconst Release = "{}"\n'


def history(folder, *steps, page=PAGE, code="release.go"):
    """Each step is the page's number and the code's."""
    repo = Repo(folder / "repo")
    for day, (said, given) in enumerate(steps, 1):
        files = {"docs/setup.md": page.format(said), code: CODE.format(given), "day": str(day)}
        repo.commit(f"2025-03-0{day}", files)
    return repo


IN_STEP = ("1.4.0", "1.4.0"), ("1.4.1", "1.4.1")


def test_the_commit_that_leaves_it_behind_is_warned_and_mended(tmp_path):
    repo = history(tmp_path, *IN_STEP, ("1.4.1", "1.4.2"))
    [finding] = repo.check("--base", "HEAD~1")
    assert (finding["rule"], finding["severity"]) == ("version-changed", "warning")
    assert "release.go" in finding["message"]
    assert [each["fact"] for each in repo.check()] == [finding["fact"]]
    repo.run("check", "--fix", "--unsafe-fixes")
    assert (repo.path / "docs/setup.md").read_text() == PAGE.format("1.4.2")


def test_a_staged_change_is_warned(tmp_path):
    repo = history(tmp_path, *IN_STEP)
    (repo.path / "release.go").write_text(CODE.format("1.5.0"))
    repo.git("add", "release.go")
    assert [each["rule"] for each in repo.check("--staged")] == ["version-changed"]


def test_a_later_commit_is_not_blamed_and_the_fix_has_the_latest_number(tmp_path):
    repo = history(tmp_path, *IN_STEP, ("1.4.1", "1.4.2"), ("1.4.1", "1.5.0"))
    assert repo.check("--base", "HEAD~1") == []
    [finding] = repo.check()
    assert finding["broken_by"]["date"] == "2025-03-03"
    assert [each["text"] for each in finding["fix"]["edits"]] == ["1.5.0"]
    assert not finding["fix"]["safe"]


@pytest.mark.parametrize(
    "steps",
    [
        pytest.param([("1.4.1", "1.4.1")], id="only written together"),
        pytest.param([("1.4.0", "1.4.1"), ("1.4.1", "1.4.1")], id="raised apart"),
        pytest.param([("0.9.0", "1.4.0"), ("1.4.1", "1.4.1")], id="raised from another number"),
    ],
)
def test_an_equal_number_alone_shows_nothing(tmp_path, steps):
    repo = history(tmp_path, *steps, ("1.4.1", "1.4.2"))
    assert repo.check() == repo.check("--base", "HEAD~1") == []


def test_the_data_of_a_test_sets_no_pace(tmp_path):
    assert history(tmp_path, *IN_STEP, ("1.4.1", "1.4.2"), code="release_test.go").check() == []


def test_a_list_is_not_given_a_number_twice(tmp_path):
    page = "Mirrors carry {} and 1.4.2.\n"
    [finding] = history(tmp_path, *IN_STEP, ("1.4.1", "1.4.2"), page=page).check()
    assert finding["fix"] is None


@pytest.mark.parametrize(("raised", "count"), [("a", 0), ("ab", 1)])
def test_most_of_the_lines_decide(tmp_path, raised, count):
    repo = Repo(tmp_path / "repo")
    for day, number in enumerate(("1.4.0", "1.4.1"), 1):
        code = {f"{name}/release.go": CODE.format(number) for name in "abc"}
        repo.commit(f"2025-03-0{day}", code | {"docs/setup.md": PAGE.format(number)})
    repo.commit("2025-03-03", {f"{name}/release.go": CODE.format("1.4.2") for name in raised})
    assert len(repo.check()) == len(repo.check("--base", "HEAD~1")) == count


@pytest.mark.parametrize(("rows", "count"), [(3, 1), (300, 0)])
def test_a_table_of_data_sets_no_pace(tmp_path, rows, count):
    repo = Repo(tmp_path / "repo")
    for day, (said, given) in enumerate((*IN_STEP, ("1.4.1", "1.4.2")), 1):
        table = "".join(f"row{row}: {given}\n" for row in range(rows))
        repo.commit(f"2025-03-0{day}", {"docs/setup.md": PAGE.format(said), "rates.yaml": table})
    assert len(repo.check()) == count
