"""Whole small projects, each with one commit, as the gate and the audit see them.

In a story's files `<<<old|||new>>>` is the change, and `moves` renames files. It may `expect`:

block   an error on the line of `path` that has `words`; after `--fix` that line has `fixed`
        or, if that is false, nothing has changed
flag    the same, but a warning will do
pass    no error, and no safe fix
silent  no error and no warning
"""

import re
import tomllib
from pathlib import Path

import pytest

from harness import Repo

STORIES = {
    name: story
    for file in sorted(Path(__file__).with_name("stories").glob("*.toml"))
    for name, story in tomllib.loads(file.read_text("utf-8")).items()
}


def files_of(story, side):
    """A file that one side leaves empty is absent there."""
    moves = story.get("moves", {}) if side == "new" else {}
    for path, text in story["files"].items():
        kept = re.sub(r"(?s)<<<(?P<old>.*?)\|\|\|(?P<new>.*?)>>>(?!>)", rf"\g<{side}>", text)
        if kept.strip() or "<<<" not in text:
            yield moves.get(path, path), kept


@pytest.mark.parametrize("name", STORIES)
def test_story(tmp_path, name):
    story, repo = STORIES[name], Repo(tmp_path / "repo")
    before = dict(files_of(story, "old"))
    repo.commit("2025-02-10", before | {"notes.txt": "one\n"})
    repo.commit("2025-03-10", dict.fromkeys(before, False) | dict(files_of(story, "new")))
    # A rule that raises is otherwise only silent.
    gate, audit = (repo.check(*each, STILLTRUE_DEBUG="1") for each in (["--base", "HEAD~1"], []))
    assert {each["fact"] for each in gate} <= {each["fact"] for each in audit}
    if story["expect"] in ("pass", "silent"):
        harmful = [e for e in gate if e["severity"] == "error" or (e["fix"] and e["fix"]["safe"])]
        assert (harmful if story["expect"] == "pass" else gate) == []
        return
    file = repo.path / story["path"]
    lines = file.read_text("utf-8").split("\n")
    line = next(number for number, text in enumerate(lines, 1) if story["words"] in text)
    found = [e for e in gate if e["path"] == story["path"] and e["line"] <= line <= e["end_line"]]
    assert found and (story["expect"] == "flag" or "error" in [e["severity"] for e in found]), gate
    if "fixed" in story:
        repo.run("check", "--fix")
        assert bool(repo.git("diff")) == bool(story["fixed"])
        assert (story["fixed"] or "") in file.read_text("utf-8").split("\n")[line - 1]
