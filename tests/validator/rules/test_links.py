"""Links, anchors and paths, each silent kind beside the near case that is flagged."""

import pytest

from casebook import Case, Casebook, version
from harness import Repo


def fenced(language, *lines):
    return "\n".join((f"```{language}", *lines, "```\n"))


def site(settings, page, finds=None, **others):
    """A page `docs/a.md`, among the others that the keywords name."""
    pages = {f"docs/{name}.md": text for name, text in others.items()}
    return Case({settings: "{}\n", "docs/a.md": page} | pages, finds)


def cites(path, text, finds=None):
    return Case({"src/mill.py": "A = 1\n", path: text}, finds)


VITEPRESS = "docs/.vitepress/config.ts"
CASES = {
    "formula": cites("README.md", "So $g[n](x.y)$, and\n\n$$\nh[k](t.md)\n$$\n"),
    "prices-are-no-formula": cites(
        "README.md", "From $5, or [a plan](plan.md) at $9.\n", "warning broken-link: plan"
    ),
    "link-in-an-admonition": cites(
        "a.md", '!!! note "Mind"\n\n    See [it](sack.md).\n', "warning broken-link: sack"
    ),
    "link-in-a-tab": cites(
        "a.md", '=== "One"\n\n    See [it](bin.md).\n', "warning broken-link: bin"
    ),
    "link-in-a-component": cites(
        "a.mdx", "<Tabs>\n\n    See [it](vat.md).\n\n</Tabs>\n", "warning broken-link: vat"
    ),
    "link-in-indented-code": cites("a.md", "So:\n\n    See [it](tub.md).\n"),
    "link-in-an-admonition's-code": cites("a.md", "!!! note\n\n        See [it](tun.md).\n"),
    "file-that-a-contributor-installs": Case(
        {
            "needs-dev.txt": "<<<rye\n|||>>>",
            "CONTRIBUTING.md": fenced("sh", "(env)$ pip install -r needs-dev.txt"),
        },
        "error missing-file: needs-dev.txt",
    ),
    "file-that-a-user-installs": Case(
        {
            "needs-all.txt": "<<<oat\n|||>>>",
            "docs/use.md": fenced("sh", "pip install -r needs-all.txt"),
        },
        None,
    ),
    "file-that-is-denied-in-bold": cites("README.md", "There is **no `src/kiln.py`** here.\n"),
    "file-that-examples-are-in": cites(
        "AGENTS.md", "Examples can be found in `src/byre.py`.\n", "warning broken-link: byre"
    ),
    "file-that-is-an-example": cites("AGENTS.md", "Take a module, for example `src/sty.py`.\n"),
    "file-that-the-reader-names": cites("AGENTS.md", "It goes in `src/model_name.py`.\n"),
    "two-files-with-a-slash": cites("AGENTS.md", "It is in `src/mill.py/loft.py`.\n"),
    "page-that-a-script-copies": Case(
        {
            "docs/hay.md": "<<<Hay.\n|||>>>",
            "docs/a.md": "See [it](hay.md).\n",
            "site.sh": "cp HAY page-that-a-script-copies/docs/hay.md\n",
        },
        None,
    ),
    "heading-gains-a-badge": site(
        VITEPRESS, "[a](#grind)\n\n## Grind<<<||| [beta]>>>\nIt turns.\n"
    ),
    "heading-gains-words-in-brackets": cites(
        "README.md",
        "[a](#sift)\n\n## Sift<<<||| [beta]>>>\n\nShake it.\n",
        "error broken-link: #sift",
    ),
    "page-that-a-generator-owns": Case(
        {"api/.openapi-generator-ignore": "# None.\n", "api/a.md": "[Back](top.md)\n"}, None
    ),
    "file-in-bold": cites(
        "README.md", "There is **a `src/oast.py`** here.\n", "warning broken-link: oast"
    ),
    "link-in-an-html-comment": cites("README.md", '<!--\n<img src="gone.png">\n-->\n'),
    "image-in-html": cites(
        "README.md", '<p>\n<img src="gone.png">\n</p>\n', "warning broken-link: gone"
    ),
    "definition-in-use": cites(
        "README.md", "See [the map].\n\n[the map]: map.md\n", "warning broken-link: map.md"
    ),
    "footnote": cites("README.md", "So it is.[^1]\n\n[^1]: notes.md\n"),
    "import-in-an-example": cites(
        "README.md",
        "See [it](#go).\n\n" + fenced("js", "import a from 'a';"),
        "warning broken-link: #go",
    ),
    "import-of-a-partial": cites("a.mdx", "import A from './_a.mdx';\n\nSee [it](#go).\n"),
    "heading-in-an-example": cites(
        "README.md", "See [it](#go).\n\n" + fenced("sh", "# Go"), "warning broken-link: #go"
    ),
    "heading-in-html": cites("README.md", "See [it](#go-on).\n\n<h2>Go on</h2>\n"),
    "heading-is-removed": cites(
        "README.md", "See [it](#dust).\n<<<\n## Dust\n\nSweep.\n|||>>>", "error broken-link: #dust"
    ),
    "heading-keeps-an-id": cites(
        "README.md", 'See [it](#bran).\n\n<<<## Bran|||<a id="bran"></a>\n\n## Husks>>>\n'
    ),
    "anchor-as-the-site-spells-it": site("mkdocs.yml", "[a](#cafe-bar)\n\n## Café & bar\n"),
    "anchor-as-only-a-site-spells-it": cites(
        "README.md", "[a](#tea-cake)\n\n## Tea & cake\n", "warning broken-link: tea-cake"
    ),
    "link-from-the-top-of-a-site": Case(
        {"docs/_sidebar.md": "", "docs/oven/a.md": "[b](oven/b.md)\n", "docs/oven/b.md": ""}, None
    ),
    "link-from-the-top-of-no-site": Case(
        {"docs/kiln/a.md": "[b](kiln/b.md)\n", "docs/kiln/b.md": ""}, "warning broken-link: kiln"
    ),
    "anchor-of-generated-docs": site("mkdocs.yml", "See [it](b.md#mill.Stone).\n", b="# API\n"),
    "heading-with-an-icon": site("mkdocs.yml", "[a](#flour)\n\n## :material-sack: Flour\n"),
    "string-in-an-example": cites("a.py", '# Try it on "src/kiln.py".\n'),
    "written-for-users": Case(
        {
            "ci/checks/grind.yml": "<<<on: push\n|||>>>",
            "setup_ci.py": "TARGET = 'written-for-users/ci/checks/grind.yml'\n",
            "README.md": "It is set up in `ci/checks/grind.yml`.\n",
        }
    ),
    "file-set-as-code-in-a-readme": Case(
        {
            "ci/checks/sift.yml": "<<<on: tag\n|||>>>",
            "README.md": "It is set up in `ci/checks/sift.yml`.\n",
        },
        "error missing-file: sift",
    ),
    "route-never-was": site(VITEPRESS, "See [it](./sieves).\n", "warning broken-link: sieves"),
    "route-is-removed": site(
        VITEPRESS, "See [it](/querns).\n", "error missing-file: querns", querns="<<<Turn.\n|||>>>"
    ),
    "route-is-kept-by-a-slug": site(
        "docusaurus.config.js",
        "See [it](/hoppers).\n",
        hoppers="<<<Fill.\n|||>>>",
        bins="<<<|||---\nslug: /hoppers\n---\nOther words.\n>>>",
    ),
    "route-has-a-redirect": Case(
        {
            VITEPRESS: "{}\n",
            "docs/_redirects": "<<<|||/sacks /bags\n>>>",
            "docs/a.md": "See [it](/sacks).\n",
            "docs/sacks.md": "<<<Tie.\n|||>>>",
        }
    ),
    "comment-invents-a-file": cites("a.py", "# See src/kiln.py.\n", "warning broken-link: kiln"),
    "comment-plans-a-file": cites("a.py", "# TODO: split off src/oven.py.\n"),
    "folder-is-not-here": cites("a.py", "# See net/kiln.py.\n"),
    "file-of-another-repository": cites("a.py", "# See src/kiln.py in the bakery repository.\n"),
    "file-of-this-repository": cites(
        "a.py", "# See src/kiln.py in this repository.\n", "warning broken-link: kiln"
    ),
    "file-to-be-added": cites("AGENTS.md", "Add `src/flue.py`.\n"),
    "file-to-be-added-to": cites(
        "AGENTS.md", "Add a constant to `src/flue.py`.\n", "warning broken-link: flue"
    ),
    "file-in-a-page-for-users": cites("docs/use.md", "The routes are in `src/views.py`.\n"),
    "link-to-a-module-that-never-was": Case(
        {
            "granary/__init__.py": "A = 1\n",
            "granary/a.py": "# Gives a :class:`granary.silo.Bin`.\n",
        },
        "warning unknown-name: Gives",
    ),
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
        "error missing-file: bale_press",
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


def test_fix_writes_what_the_renderer_resolves(tmp_path):
    files = {
        "README.md": "> - See [<<<tools/a.sh|||bin/a.sh>>>](<<<tools/a.sh|||bin/a.sh>>>) and\n"
        ">   [it](#<<<setup|||quick-setup>>>), [that](#<<<use|||get-going>>>),\n"
        ">   [tips](<<<#tips|||more.md#tips>>>) or [a copy](https://example.com/tools/a.sh).\n\n",
        "AGENTS.md": "See `<<<queues/|||jobs/>>>` and `depot.<<<tariffs|||rates>>>.RATE`.\n",
        "docs/index.md": "See [it](/<<<carts|||shop/baskets>>>#pay), ![a](/<<<|||img/>>>a.svg)"
        " and [one](b#<<<first|||_1-cafe-bar>>>).\n",
        "site/docs/a.md": "See [it](b.md#<<<build|||build-run>>>).\n",
    }
    headings = (
        "## <<<Setup|||_Quick_ setup>>>\n\nUnpack.\n\n## <<<Use|||Start {#get-going}>>>\n\nRun.\n"
    )
    tips = "\n## Tips\n\nOil it often.\n"
    code = {
        "more.md": f"# More\n<<<|||{tips}>>>",
        "docs/b.md": "## <<<First|||1. Café & bar>>>\n\nOrder.\n",
        "site/docs/b.md": "## <<<Build|||Build & run>>>\n\nWait.\n",
    }
    moves = {
        ("tools/a.sh", "bin/a.sh"): "echo a\n",
        ("queues/mail.py", "jobs/mail.py"): "MAIL = 1\n",
        ("depot/tariffs.py", "depot/rates.py"): "RATE = 2\n",
        ("docs/carts.md", "docs/shop/baskets.md"): "## Pay\n",
        ("docs/public/a.svg", "docs/public/img/a.svg"): "<svg/>\n",
    }

    def side(texts, at):
        found = {path: version(text, at) for path, text in texts.items()}
        return found | {paths[at]: text for paths, text in moves.items()}

    def readme(links, rest):
        return version(files["README.md"], links) + version(f"{headings}<<<{tips}|||>>>", rest)

    repo = Repo(tmp_path / "repo")
    settings = {VITEPRESS: "{}\n", "site/mkdocs.yml": "{}\n", "depot/__init__.py": "A = 1\n"}
    repo.commit("2025-01-01", settings | side(files | code, 0) | {"README.md": readme(0, 0)})
    gone = {old: False for old, _ in moves}
    repo.commit("2025-02-01", side(code, 1) | gone | {"README.md": readme(0, 1)})
    assert repo.check("--fix") == []
    mended = {path: version(text, 1) for path, text in files.items()} | {"README.md": readme(1, 1)}
    assert {path: (repo.path / path).read_text("utf-8") for path in files} == mended


def test_a_page_that_a_build_writes_may_lie_in_a_folder_that_has_moved(tmp_path):
    repo, page = Repo(tmp_path / "repo"), "See [the flags](ref/flags.md) for all that it takes.\n"
    repo.commit("2025-01-01", {"old/use.md": page, "old/ref/flags.md": "Flags.\n"})
    moved = {"old/use.md": False, "old/ref/flags.md": False, "new/use.md": page}
    repo.commit("2025-02-01", moved | {"new/ref/.gitignore": "*.html\n"})
    assert [each["path"] for each in repo.check()] == ["new/use.md"]
    repo.commit("2025-03-01", {"new/ref/.gitignore": "flags.md\n"})
    assert repo.check() == []


def test_a_badge_follows_its_workflow(tmp_path):
    repo, job = Repo(tmp_path / "repo"), "on: push\n"
    badge = "![a](https://github.com/quay/crane/actions/workflows/ci.{}/badge.svg)\n"
    repo.commit("2025-01-01", {"README.md": badge.format("yml"), ".github/workflows/ci.yml": job})
    repo.commit("2025-02-01", {".github/workflows/ci.yml": False, ".github/workflows/ci.yaml": job})
    assert repo.check("--fix") == []
    assert (repo.path / "README.md").read_text() == badge.format("yaml")


def test_the_links_of_a_page_that_moves_are_mended(tmp_path):
    page = "# Hosting\n\nRead all of this before you start.\n\nThen see [the rules]({}).\n"
    repo = Repo(tmp_path / "repo")
    repo.commit("2025-01-01", {"host.md": page.format("RULES.md"), "RULES.md": "Be kind.\n"})
    repo.commit("2025-02-01", {"host.md": False, "docs/host.md": page.format("RULES.md")})
    assert [each["severity"] for each in repo.check("--base", "HEAD~1")] == ["error"]
    assert repo.check("--fix") == []
    assert (repo.path / "docs/host.md").read_text() == page.format("../RULES.md")


def test_a_name_in_a_heading_is_not_rewritten_under_a_link(tmp_path):
    code = "def {}():\n    return 1\n\n\ndef {}(rows):\n    return sorted(rows)\n"
    page = "See [it](#load_rows).\n\n## `load_rows()`\n\n## `{}()`\n"
    repo = Repo(tmp_path / "repo")
    before = {"a.py": code.format("load_rows", "sort_rows"), "README.md": page.format("sort_rows")}
    repo.commit("2025-01-01", before)
    repo.commit("2025-02-01", {"a.py": code.format("read_rows", "rank_rows")})
    [left] = repo.check("--fix")
    assert not left["fix"]["safe"]
    assert (repo.path / "README.md").read_text() == page.format("rank_rows")


def test_the_hook_loads_no_markdown_parser_for_an_edit_to_code(tmp_path):
    repo = Repo(tmp_path / "repo")
    repo.commit("2025-01-01", {"README.md": "[a](a.py)\n", "a.py": "A = 1\n", "b.md": "# B\n"})
    repo.stage({"a.py": "# See [the page](b.md).\nA = 1\n"})
    assert "markdown_it" not in repo.run("check", "--staged", PYTHONPROFILEIMPORTTIME="1").stderr
    repo.stage({"b.md": "# C\n"})
    assert "markdown_it" in repo.run("check", "--staged", PYTHONPROFILEIMPORTTIME="1").stderr


def test_an_image_by_its_raw_address_follows_its_file(tmp_path):
    repo, page = (
        Repo(tmp_path / "repo"),
        "![a](https://raw.githubusercontent.com/quay/crane/main/{})\n",
    )
    manifest = '{"repository": "https://github.com/quay/crane"}'
    files = {"package.json": manifest, "art/hook.svg": "<svg/>\n"}
    repo.commit("2025-01-01", files | {"README.md": page.format("art/hook.svg")})
    repo.commit("2025-02-01", {"art/hook.svg": False, "img/hook.svg": "<svg/>\n"})
    assert repo.check("--fix") == []
    assert (repo.path / "README.md").read_text() == page.format("img/hook.svg")
