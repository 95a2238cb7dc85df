"""The manual's pages on commands and CI: their examples work, and they leave nothing out."""

import re
import shutil
import sys
import textwrap
import tomllib
from dataclasses import fields

import pytest
import yaml
from pre_commit.clientlib import load_config

from harness import Repo
from packaged import ROOT
from samples import RENAME, REPAIR
from stilltrue.cli.group import COMMANDS, stilltrue
from stilltrue.core.config import Config
from stilltrue.core.finding import Finding, Result

PAGES = {
    name: (ROOT / "docs" / f"{name}.md").read_text("utf-8") for name in ("commands", "ci", "limits")
}


def blocks(language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", "\n".join(PAGES.values()))


def unmentioned(names, page):
    return [name for name in names if not re.search(rf"`{re.escape(name)}[` ]", PAGES[page])]


def flags(command):
    return [flag for each in stilltrue.get_command(None, command).params for flag in each.opts]


def test_every_command_runs_in_the_example(breakable, tmp_path):
    script = ROOT / "examples" / "celery_to_dbos.py"
    breakable.call(sys.executable, script, tmp_path / "example", "--finish")
    breakable.git("clone", "../example", "../clone")
    clone = Repo(tmp_path / "clone")
    clone.write({"stilltrue.toml": blocks("toml")[0]})
    for line in "".join(blocks("sh")).splitlines():
        done = clone.call(shutil.which("bash"), "-c", line)
        assert done.returncode in ((0, 1) if " check" in line else (0,)), (line, done.stderr)
    assert "2 sentences have gone stale" in (clone.path / "report.html").read_text("utf-8")


def test_the_ignores_silence_what_would_be_a_finding(breakable):
    code, page = blocks("python")[0] + "APP = 1\n", blocks("markdown")[0]
    plain = {"plain.py": code.partition("\n")[2], "AGENTS.md": page.partition("\n")[2]}
    marked = {"marked.py": code, "README.md": page}
    breakable.commit("2025-01-02", plain | marked | {"Makefile": "serve:\n\ttrue\n"})
    breakable.commit("2025-01-03", RENAME | REPAIR | {"Makefile": [["serve", "start"]]})
    assert {each["path"] for each in breakable.check()} == set(plain)


def test_the_yaml_fits_its_schema(breakable):
    pre_commit, hook, workflow, step, matrix, gitlab = blocks("yaml")
    folder = ".github/workflows"
    workflows = {f"{folder}/a.yml": workflow + textwrap.indent(step, " " * 6)}
    workflows[f"{folder}/b.yml"] = matrix
    breakable.write(workflows | {"gitlab.yml": gitlab})
    breakable.write({"pre-commit.yml": pre_commit + textwrap.indent(hook, " " * 6)})
    [repo] = load_config(breakable.path / "pre-commit.yml")["repos"]
    floor = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"][
        "requires-python"
    ]
    assert repo["hooks"][-1]["language_version"] == floor.replace(">=", "python")
    for schema, files in (("github-workflows", workflows), ("gitlab-ci", ["gitlab.yml"])):
        done = breakable.call("check-jsonschema", "--builtin-schema", f"vendor.{schema}", *files)
        assert done.returncode == 0, done.stdout
    if shutil.which("actionlint"):
        assert breakable.call("actionlint").stdout == ""


@pytest.mark.parametrize("command", ["check", "report", "facts", "why", "init", "ci"])
def test_every_flag_is_described(command):
    named = [flag for flag in flags(command) if flag.startswith("-")]
    assert unmentioned(named, "ci" if command == "ci" else "commands") == []


@pytest.mark.parametrize("command", ["export", "recall", "remember", "confirm"])
def test_every_flag_for_agents_is_described(command):
    page = (ROOT / "docs" / "agents.md").read_text("utf-8")
    options = [each.opts for each in stilltrue.get_command(None, command).params]
    flagged = [names for names in options if names[0].startswith("-")]
    assert [names for names in flagged if not any(name in page for name in names)] == []


def test_every_command_key_field_and_input_is_described():
    keys = [each.name for kind in (Config, Result, Finding) for each in fields(kind)]
    assert unmentioned({*COMMANDS, *keys} - {"source"}, "commands") == []
    action = yaml.safe_load((ROOT / "action.yml").read_text("utf-8"))
    assert unmentioned([*action["inputs"], *action["outputs"]], "ci") == []
