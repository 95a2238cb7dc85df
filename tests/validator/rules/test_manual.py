"""docs/rules.md has a section for every rule, and its example gives the finding that it shows."""

import json
import re
from pathlib import Path

import pytest

from harness import Repo
from stilltrue.validator.catalogue import catalogue
from stilltrue.validator.rule import all_rules

MANUAL = (Path(__file__).parents[3] / "docs" / "rules.md").read_text("utf-8")
SECTIONS = dict(re.findall(r"(?ms)^### (\S+)\n(.*?)(?=^##+ [A-Za-z-]+\n\n|\Z)", MANUAL))


def fenced(rule, language):
    return re.search(rf"(?s)```{language}\n(.*?)```", SECTIONS[rule])[1]


def files_without(sign):
    """One side of every example, each in a folder named for its rule."""
    for rule in SECTIONS:
        for part in fenced(rule, "diff").split("+++ ")[1:]:
            path, *lines = part.splitlines()
            if kept := [f"{line[1:]}\n" for line in lines if not line.startswith(sign)]:
                yield f"{rule}/{path}", "".join(kept)


@pytest.fixture(scope="module")
def findings(tmp_path_factory):
    repo = Repo(tmp_path_factory.mktemp("manual") / "repo")
    before = dict(files_without("+"))
    repo.commit("2025-01-01", before)
    repo.commit("2025-02-01", dict.fromkeys(before, False) | dict(files_without("-")))
    done = repo.run("check", "--base", "HEAD~1", "--notes", "--format", "json")
    return json.loads(done.stdout)["findings"]


def test_every_rule_has_a_section_and_is_in_the_index():
    names = {name for rule in all_rules() for name in rule.names}
    assert set(SECTIONS) == names
    index = re.findall(r"(?m)^\| \[`(\S+)`\]\(#\1\) \| (\w+) \| (.*) \|$", MANUAL)
    assert set(index) == {catalogue()[name][:3] for name in names}


@pytest.mark.parametrize("rule", SECTIONS)
def test_example(findings, rule):
    ours = [each for each in findings if each["path"].startswith(f"{rule}/")]
    ours = [each for each in ours if each["severity"] != "note" or each["rule"] == rule]
    assert [each["rule"] for each in ours] == [rule]
    shown = "{severity}[{rule}]: {message}\n".format(**ours[0]).replace(f"{rule}/", "")
    assert shown == fenced(rule, "text")
    assert SECTIONS[rule].lower().startswith(f"\n**{ours[0]['severity']}")
