"""Links and caches that a branch commits get no say in what is written or believed."""

import pytest

from harness import posix_only
from samples import RENAME


def commit_link(repo, name, target):
    link = repo.path / name
    link.parent.mkdir(parents=True, exist_ok=True)
    link.symlink_to(target)
    repo.commit("2025-02-01")


@pytest.fixture
def outside(tmp_path):
    folder = tmp_path / "outside"
    folder.mkdir()
    (folder / "file").write_text("")
    yield folder
    assert [(file.name, file.read_text()) for file in folder.iterdir()] == [("file", "")]


@posix_only
@pytest.mark.parametrize(
    ("link", "target"), [("out", ""), ("out/stilltrue.json", "file"), ("out/stilltrue.json", "new")]
)
def test_ci_refuses_a_link_that_leaves_the_repository(breakable, outside, link, target):
    commit_link(breakable, link, outside / target)
    done = breakable.run("ci", "--base=HEAD~1", "--output-dir=out", "--outputs=json")
    assert done.returncode == 2 and f"{link} is a link" in done.stderr


@posix_only
@pytest.mark.parametrize(("target", "code"), [(".git", 2), (".", 0)])
def test_a_link_may_stay_in_the_work_tree_but_not_enter_gits_folder(breakable, target, code):
    commit_link(breakable, "out", target)
    done = breakable.run("ci", "--base=HEAD~1", "--output-dir=out", "--outputs=json")
    assert done.returncode == code
    assert (breakable.path / "out/stilltrue.json").exists() == (code == 0)


@posix_only
@pytest.mark.parametrize(
    ("flag", "link", "target"),
    [
        ("--github", ".github", ""),
        ("--gitlab", ".gitlab-ci.yml", "file"),
        ("--pre-commit", ".pre-commit-config.yaml", "file"),
        ("--hook", "lefthook.yml", "file"),
        ("--hook", ".husky", ""),
    ],
)
def test_init_refuses_a_link_that_leaves_the_repository(breakable, outside, flag, link, target):
    if link == ".husky":
        breakable.git("config", "core.hooksPath", ".husky/_")
    commit_link(breakable, link, outside / target)
    done = breakable.run("init", flag)
    assert done.returncode == 2 and f"{link} is a link" in done.stderr


def test_a_tracked_cache_is_not_opened_and_a_notice_says_so(breakable):
    folder = breakable.path / "cache"
    breakable.commit("2025-01-02", {"cache/.gitkeep": ""})
    assert "cache" not in breakable.run("check", STILLTRUE_CACHE_DIR="cache").stderr
    [file] = folder.glob("*.sqlite")
    # A run that opened this would find it damaged, and replace it.
    file.write_text("planted")
    breakable.commit("2025-02-01", RENAME)
    done = breakable.run("ci", "--base=HEAD~1", STILLTRUE_CACHE_DIR=str(folder))
    assert done.returncode == 1 and "was not read, since git tracks it" in done.stderr
    assert file.read_text() == "planted"


@posix_only
def test_a_tracked_link_cannot_move_the_cache(breakable, outside):
    commit_link(breakable, "cache", outside)
    done = breakable.run("check", STILLTRUE_CACHE_DIR="cache/stilltrue")
    assert done.returncode == 0 and "was not read" in done.stderr
