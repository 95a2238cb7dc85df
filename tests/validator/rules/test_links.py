"""Links, anchors and paths, each silent kind beside the near case that is flagged."""

import pytest

from casebook import Case, Casebook
from harness import Repo


def fenced(language, *lines):
    return "\n".join((f"```{language}", *lines, "```\n"))


CASES = {
    "data-that-a-run-leaves": Case(
        {"src/a.py": "a = 1\n", "AGENTS.md": "Then look at `src/last_reply.json`.\n"}, None
    ),
    "tree-amid-output": Case(
        {
            "src/keep.py": "a = 1\n",
            "src/gone.py": "<<<b = 2|||>>>",
            "README.md": fenced(
                "text", *["Packed some files for you."] * 3, "src/", "  keep.py", "  gone.py"
            ),
        },
        None,
    ),
    "bare-name-of-far-data": Case(
        {"out/day_01.txt": "<<<hay|||>>>", "AGENTS.md": "Name them as `day_01.txt` is.\n"}, None
    ),
    "bare-name-of-far-code": Case(
        {"src/bale_press.py": "<<<a = 1|||>>>", "AGENTS.md": "Start at `bale_press.py`.\n"},
        "warning missing-file: bale_press",
    ),
    "tree-of-what-a-generator-makes": Case(
        {"AGENTS.md": fenced("", "shop/", "├── till.py", "└── stock.py")},
        None,
    ),
    "site-links-leave-out-endings": Case(
        {
            "mkdocs.yml": "site_name: a\n",
            "docs/kilns/firing.md": "# Firing\n\n## Cones & heat {#cones}\n",
            "docs/start.md": "[a](/en/firing/), [b](../firing.html), [c](kilns/firing#cones).\n",
        },
        None,
    ),
    "link-never-led-anywhere": Case(
        {"README.md": "See [the steps](guide/steps.md), not `[this](one.md)`.\n"},
        "warning broken-link: steps",
    ),
    "path-that-the-reader-makes": Case(
        {"conf/base.toml": "", "AGENTS.md": "Put overrides in `conf/local.toml`.\n"},
        None,
    ),
    "path-never-was": Case(
        {"conf/base.toml": "", "AGENTS.md": "The limits are in `conf/limits.toml`.\n"},
        "warning broken-link: limits",
    ),
    "name-leaves-its-file": Case(
        {
            "pen.py": "<<<def count_sheep(): ...|||from b import count_sheep>>>\n",
            "b.py": "<<<|||def count_sheep(): ...>>>\n",
            "AGENTS.md": "`count_sheep()` is defined in `pen.py`.\n",
        },
        "warning symbol-moved: count_sheep",
    ),
    "name-is-only-called-there": Case(
        {
            "pen.py": "<<<def shear_sheep(): ...|||from b import shear_sheep>>>\n",
            "b.py": "<<<|||def shear_sheep(): ...>>>\n",
            "AGENTS.md": "`pen.py` calls `shear_sheep()`.\n",
        },
        None,
    ),
    "link-bound-by-a-template": Case({"buy.md": '<a :href="shop.address">Buy</a>\n'}, None),
    "headings-made-by-a-plugin": Case(
        {"a.md": "See [it](b.md#loom-new).\n", "b.md": "# Commands\n\n::: mkdocs-click\n"}, None
    ),
}


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    return Casebook(tmp_path_factory.mktemp("links"), CASES)


@pytest.mark.parametrize("name", CASES)
def test_case(book, name):
    book.verify(name)


def test_a_drawn_tree_is_told_only_of_what_left_it(tmp_path):
    def drawn(top):
        return fenced("", f"{top}/", "├── bins/", "│   └── oats.py", "├── hay.py", "└── straw.py")

    files = [f"{t}/{n}" for t in ("barn", "loft") for n in ("bins/oats.py", "hay.py", "straw.py")]
    repo = Repo(tmp_path / "repo")
    repo.commit(
        "2025-01-01", {f: f for f in files} | {"a.md": drawn("barn"), "b.md": drawn("loft")}
    )
    moved = {f"farm/{file}": file for file in files[3:]} | dict.fromkeys(files[3:], False)
    repo.stage(moved | {files[0]: False})
    assert [(each["path"], each["line"]) for each in repo.check("--staged")] == [("a.md", 3)]
