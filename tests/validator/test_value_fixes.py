"""A fix writes the new value in the stated value's own span, and only where a change proves it."""

import re

import pytest

from casebook import version
from harness import Repo

NODE = '{"name": "gauge", "engines": {"node": ">=<<<16|||20>>>"}}'
# In the first file, `<<<old|||new>>>` is the change, and `[[old|new]]` in either is the fix.
CASES = {
    "version": ("package.json", NODE, "Requires Node [[16|20]] or newer and PostgreSQL 16."),
    "minor of a floor": ("package.json", NODE.replace("20", "20.9"), "Needs Node [[16|20.9]]+."),
    "one of several": ("package.json", NODE, "The 2.4 line requires Node 16.0 or newer."),
    "list": ("package.json", NODE, "It runs on Node 16, 18 and 20."),
    "two": ("package.json", NODE, "It requires Node 16 or 18."),
    "link": ("package.json", NODE, "It requires [Node 16](https://example.com/v16/)."),
    "page": (
        "a.py",
        "def f(lap_count=<<<3|||5>>>): ...",
        "`lap_count` (Python 3.11): see below.\n\n`lap_count` defaults to `[[3|5]]`.",
    ),
    "table": (
        "a.py",
        "def f(ink_hue=<<<'red'|||'tan'>>>): ...",
        "| Name | Default |\n|-|-|\n| `ink_hue` | `[[red|tan]]` |",
    ),
    "plain name": ("a.py", "def f(laps=<<<3|||5>>>): ...", "`laps` defaults to 3."),
    "entry": (
        "a.py",
        'def f(n=<<<3|||5>>>):\n    """:param n: Needs Python 3.11 (default: ``[[3|5]]``)."""',
        "",
    ),
    "flag": (
        "a.py",
        'def f(on=<<<True|||False>>>):\n    """:param on: Defaults to [[True|False]]."""',
        "",
    ),
    "unit": (
        "a.ts",
        "// Polls every [[5|2]] minutes.\nconst POLL_MS = <<<5 * 60e3|||120_000>>>;",
        "",
    ),
    "odd amount": ("a.ts", "// Naps for 5 minutes.\nconst NAP_MS = <<<5 * 60e3|||100_000>>>;", ""),
    "two amounts": ("a.py", "# Waits 30 seconds, or half a minute.\nWAIT = <<<30|||45>>>", ""),
    "no declaration": (
        "a.py",
        "def f():\n    # Waits 30 seconds.\n    get(timeout=<<<30|||45>>>)",
        "",
    ),
    "parameter": (
        "a.rs",
        "/// Sleeps until `[[when|due]]`.\nfn nap(<<<when|||due>>>: Instant) {}",
        "",
    ),
}


def files(side, is_fixed):
    def text(written):
        return re.sub(r"\[\[(.*?)\|(.*?)\]\]", r"\2" if is_fixed else r"\1", version(written, side))

    return {
        f"{name}/{path}": f"{text(written)}\n"
        for name, (file, code, page) in CASES.items()
        for path, written in ((file, code), ("README.md", page))
    }


@pytest.fixture(scope="module")
def fixed(tmp_path_factory):
    repo = Repo(tmp_path_factory.mktemp("fixes") / "repo")
    repo.commit("2025-01-01", files(0, False))
    repo.commit("2025-02-01", files(1, False))
    flagged = {each["path"].partition("/")[0] for each in repo.check()}
    repo.run("check", "--fix")
    return repo, flagged


@pytest.mark.parametrize("name", CASES)
def test_fix(fixed, name):
    repo, flagged = fixed
    assert name in flagged
    for path, text in files(1, True).items():
        if path.startswith(f"{name}/"):
            assert (repo.path / path).read_text("utf-8") == text
