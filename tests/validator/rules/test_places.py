"""Files, modules and commands that a sentence names, and that go."""

import pytest

from harness import Repo

GONE = dict.fromkeys(
    (
        "tools/ship.sh",
        "tools/load_all.sh",
        "docs/setup.md",
        "docs/intro.rst",
        "depot/tariffs.py",
        "build/stamp.txt",
        "tests/prepare.js",
        "examples/shop/views.py",
        "setup.cfg",
        "depot_rules.yaml",
        "docs/themes/plain/index.md",
        "depot/frames.py",
        "depot/packages/wirekit/reply.py",
    ),
    False,
)
BEFORE = {path: f"# {number}\n" for number, path in enumerate(GONE)} | {
    "depot/__init__.py": "",
    "depot/frames.py": "FLAG_LAST = 0x1\n",
    "depot/packages/wirekit/reply.py": "class ReplyStream:\n    pass\n",
    "tox.ini": "[tox]\nenvlist = py312, docs, lint\n",
    "Makefile": "all:\n\ttrue\nsmoke:\n\tfalse\n",
    "package.json": '{"scripts": {"bundle": "a", "lint": "b"}}',
}
CHANGE = GONE | {
    "depot/net.py": "import wirekit\n",
    "docs/intro.md": "Other words.\n",
    "tox.ini": "[tox]\nenvlist = lint\n",
    ".gitignore": "build/\n*.sh\n!tools/*.sh\n!load_all.sh\n",
    "Makefile": "all:\n\ttrue\n",
    "package.json": '{"scripts": {"lint": "b"}}',
}
CASES = {
    "a1.py": ("# Run by tools/ship.sh.", "error missing-file"),
    "a2.py": ("# Run by ship.sh.", "warning missing-file"),
    "a3.py": ("# Moved here from tools/ship.sh.", None),
    "a4.py": ("# Reads build/stamp.txt.", None),
    "a5.py": ("# Options go in setup.cfg.", "warning missing-file"),
    "a6.py": ("# Like other/project/ship.py.", None),
    "a7.py": ("# Rates come from depot.tariffs.", "error missing-module"),
    "a8.py": ("# from depot.tariffs import RATE, \\", None),
    "a9.py": ("# Gives a ReplyStream.", None),
    "a10.py": ("# The peer sets FLAG_LAST.", "warning missing-symbol"),
    "a11.py": ("# We take it that your system has ship.sh.", None),
    "a12.py": ("# The packer runs its tools/ship.sh first.", "warning missing-file"),
    "docs/b1.md": ("See [the steps](setup.md).", "error missing-file"),
    "docs/b2.md": ("```sh\nbash tools/ship.sh\n```", "warning missing-file"),
    "docs/b3.md": ("```\ntools/ship.sh:3: a match\n```", None),
    "docs/b4.md": ("```sh\nrunner --require tests/prepare.js\n```", None),
    "docs/b5.md": ("Put this in `shop/views.py`.", None),
    "docs/b6.rst": (".. toctree::\n\n   intro.rst", None),
    "docs/b7.md": ("Run `npm run bundle`.", "warning missing-command"),
    "docs/b8.md": ("Always make smoke tests short.", None),
    "docs/b9.md": ("Edit your `tools/ship.sh`.\n\nThe runner calls `tools/ship.sh`.", None),
    "docs/b10.md": ("Create a shell script at `tools/ship.sh`.", None),
    "docs/b11.md": ("Create a release with `tools/ship.sh`.", "warning missing-file"),
    "docs/b12.md": ("```\n$ tidy .\nreformatted depot/tariffs.py\n```", None),
    "docs/b13.md": ("```\n$ tox -e py312\n```", None),
    "docs/b14.md": ("```\n$ tox -e docs\n```", "warning missing-command"),
    "docs/use/c1.md": ("See [themes](/themes/plain/).", None),
    "docs/use/c2.md": ("Put yours in `themes/plain`.", None),
    "docs/b15.md": ("Open your client's launcher (often `load_all.sh`).", None),
    "docs/b16.md": ("# Proposal: faster releases\n\nToday `tools/ship.sh` does it.", None),
    "docs/b17.md": ("# Trial\n\n**Date:** 3 May 2024\n\nIt starts `tools/ship.sh`.", None),
    "docs/b18.md": ("- [x] Speed up `tools/ship.sh`", None),
    "docs/b19.md": ("Thanks for reading.\n\n[shot]: no-shot.png", None),
    "docs/plans/faster.md": ("Start from `tools/ship.sh`.", None),
    "docs/2024-05-03-trial.md": ("Start from `tools/ship.sh`.", None),
    "docs/b20.md": ("Options go in `depot_rules.yaml`.", None),
    "depot/fixtures/reply.md": ("Release with `tools/ship.sh`.", None),
    "docs/v1/use.md": ("Release with `tools/ship.sh`.", None),
    "docs/v2/use.md": ("Release with `tools/ship.sh`.", "warning missing-file"),
    "docs/gemini.md": ("Release with `tools/ship.sh`.", "warning missing-file"),
    "skills/deploy/SKILL.md": ("Release with `tools/ship.sh`.", "warning missing-file"),
    ".claude/commands/plan.md": ("Release with `tools/ship.sh`.", "error missing-file"),
    "CLAUDE.md": ("Keep scripts short, like `tools/ship.sh`.", "warning missing-file"),
    "GEMINI.md": ("```sh\ngrep -n push tools/ship.sh\n```", "warning missing-file"),
    ".claude/CLAUDE.md": ("```sh\nbash tools/ship.sh --dry\n```", "error missing-file"),
    "AGENTS.md": ("Release with `tools/ship.sh`.", "error missing-file"),
    "README.md": ("```sh\nmake smoke\n```", "error missing-command"),
}


@pytest.fixture(scope="module")
def repo(tmp_path_factory):
    repo = Repo(tmp_path_factory.mktemp("places") / "repo")
    repo.commit("2025-01-01", BEFORE | {path: f"{text}\n" for path, (text, _) in CASES.items()})
    repo.broken_by = repo.commit("2025-02-01", CHANGE)
    return repo


@pytest.mark.parametrize("flags", [(), ("--base", "HEAD~1")], ids=["audit", "gate"])
def test_what_is_found(repo, flags):
    findings = repo.check(*flags)
    found = {each["path"]: f"{each['severity']} {each['rule']}" for each in findings}
    assert found == {path: finds for path, (_, finds) in CASES.items() if finds}
    assert {each["broken_by"]["commit"] for each in findings} == {repo.broken_by[0]}


def test_a_cited_line_that_was_lost_earlier_is_not_blamed_on_each_later_change(tmp_path):
    repo, more = Repo(tmp_path / "repo"), "".join(f"A{n} = {n}\n" for n in range(9))
    repo.commit("2025-01-01", {"deck.py": "LIMIT = 9\n", "AGENTS.md": "It is at `deck.py:1`.\n"})
    repo.commit("2025-02-01", {"deck.py": "SIZE = 2\n"})
    repo.commit("2025-03-01", {"deck.py": more + "SIZE = 2\n"})
    assert repo.check("--base", "HEAD^") == []
    repo.commit("2025-04-01", {"AGENTS.md": "See `deck.py:10`.\n"})
    repo.commit("2025-05-01", {"deck.py": more.replace("A", "B") + more + "SIZE = 2\n"})
    assert [each["rule"] for each in repo.check("--base", "HEAD^")] == ["line-moved"]


def test_a_cited_line_that_was_blank_is_blamed_on_no_change(tmp_path):
    repo, more = Repo(tmp_path / "repo"), "".join(f"A{n} = {n}\n" for n in range(9))
    repo.commit("2025-01-01", {"deck.py": "\nLIMIT = 9\n", "AGENTS.md": "It is at `deck.py:1`.\n"})
    repo.commit("2025-02-01", {"deck.py": "LIMIT = 9\n"})
    repo.commit("2025-03-01", {"deck.py": more + "LIMIT = 9\n"})
    assert repo.check("--base", "HEAD^") == repo.check() == []
