"""Findings that rest on less common files, markup and wordings."""

import pytest

from casebook import Case, Casebook, case

WAITS = "# Workaround; remove this when we require bobbin 2.0.\nA = 1\n"
CASES = {
    "justfile": Case(
        {"justfile": "<<<warp|||weave>>>:\n    true\n", "guide.md": "Run `just warp`.\n"},
        "warning missing-command: just warp",
    ),
    "mise": Case(
        {
            "mise.toml": "[tasks.<<<card|||comb>>>]\nrun = 'true'\n",
            "guide.md": "Run `mise run card`.\n",
        },
        "warning missing-command: mise run card",
    ),
    "pipfile": Case(
        {"Pipfile": '[packages]\nbobbin = ">=<<<1.4|||2.1>>>"\n', "a.py": WAITS},
        "warning dependency-raised: Workaround",
    ),
    "pixi": Case(
        {"pixi.toml": '[dependencies]\nbobbin = ">=<<<1.4|||2.1>>>"\n', "a.py": WAITS},
        "warning dependency-raised: Workaround",
    ),
    "image": Case(
        {"Dockerfile": "FROM ruby:<<<3.1|||3.4>>>\n", "README.md": "It builds on `ruby:3.1`.\n"},
        "warning version-changed: ruby:3.1",
    ),
    "count": Case(
        {
            "AGENTS.md": "There are 3 files in `dyes/`.\n",
            **{f"dyes/{name}.txt": f"{name}\n" for name in ("red", "blue", "green")},
            "dyes/black.txt": "<<<|||black\n>>>",
        },
        "warning count-changed: 3 files",
    ),
    "an example in tags": case(
        "a.py",
        '"""Use it so.\n\n<pre>\nwind_spool(3) first\n</pre>\n"""\n',
        "warning missing-symbol: wind_spool",
        b="<<<def wind_spool(n): ...\n|||>>>KEPT = 1\n",
    ),
    "an opener that a neighbour has too": case(
        "a.go",
        "package a\n\nvar (\n\t// MaxWarp is the limit.\n\tMaxWarp = 1\n"
        "\t// MaxWarp is the other limit.\n\tMaxWeft = 2\n)\n",
        "warning wrong-opener: other limit",
    ),
}


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    return Casebook(tmp_path_factory.mktemp("sources"), CASES)


@pytest.mark.parametrize("name", CASES)
def test_case(book, name):
    book.verify(name)
