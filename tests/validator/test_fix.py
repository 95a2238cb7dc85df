import subprocess
from functools import partial

import pytest

from casebook import version
from harness import COMMAND, Repo

CODE = "def {}(path):\n    return open(path).read().split()\n"


@pytest.fixture
def repo(tmp_path):
    return Repo(tmp_path / "repo")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_rename_is_rewritten_and_no_other_byte(repo, encoding):
    text = "# Café: see {}(), not read_rows_fast.\r\nx = 1\r\n"
    user = text.format("read_rows").encode(encoding)
    repo.commit("2025-01-01", {"a.py": CODE.format("read_rows"), "b.py": user})
    repo.commit("2025-02-01", {"a.py": CODE.format("load_rows")})
    assert repo.run("check", "--fix").returncode == 0
    assert (repo.path / "b.py").read_bytes() == text.format("load_rows").encode(encoding)


def test_a_moved_file_is_rewritten(repo):
    repo.commit("2025-01-01", {"docs/a.md": "See [it](steps.md).\n", "docs/steps.md": "Steps.\n"})
    repo.commit("2025-02-01", {"docs/steps.md": False, "guide/steps.md": "Steps.\n"})
    repo.run("check", "--fix")
    assert (repo.path / "docs/a.md").read_text() == "See [it](../guide/steps.md).\n"


@pytest.mark.parametrize(
    ("label", "after"),
    [("src/pier.py", "lib/dock.py"), ("`pier.py`", "`dock.py`"), ("the pier", "the pier")],
)
def test_a_label_that_repeats_an_address_s_path_moves_with_it(repo, label, after):
    page = "See [{}](https://github.com/port/yard/blob/main/{}).\n"
    repo.git("remote", "add", "origin", "https://github.com/port/yard.git")
    repo.commit("2025-01-01", {"README.md": page.format(label, "src/pier.py"), "src/pier.py": CODE})
    repo.commit("2025-02-01", {"src/pier.py": False, "lib/dock.py": CODE})
    assert repo.run("check", "--fix").returncode == 0
    assert (repo.path / "README.md").read_text() == page.format(after, "lib/dock.py")


@pytest.mark.parametrize(
    ("user", "after"),
    [
        pytest.param("# See read_rows().\n", "def close():\n    pass\n", id="removed"),
        pytest.param(
            "# See read_rows().\n", CODE.format("rows_a") + CODE.format("rows_b"), id="two heirs"
        ),
        pytest.param('x = "read_rows"  # See read_rows().\n', CODE.format("rows_a"), id="in code"),
    ],
)
def test_anything_else_is_left(repo, user, after):
    repo.commit("2025-01-01", {"a.py": CODE.format("read_rows"), "b.py": user})
    repo.commit("2025-02-01", {"a.py": after})
    assert len(repo.check("--fix")) == 1
    assert repo.git("status", "--porcelain") == ""


@pytest.mark.parametrize(
    ("path", "text"),
    [
        pytest.param(
            "a.go",
            "package a\n\n// Seal closes it.\n<<<func Seal() {}\n|||>>>func Open() {}\n",
            id="a comment left on a neighbour",
        ),
        pytest.param(
            "a.go",
            "package a\n\n// See maxTries.\n\ntype A struct {\n\t<<<maxTries|||idleAt>>> int\n}\n",
            id="a field of the same type",
        ),
        pytest.param(
            "a.go",
            "package a\n\n// FullLoad gives the weight.\n"
            "func <<<FullLoad() int|||IsOverweight() bool>>> {\n"
            "\treturn crates.Len() + 8*len(sacks) + tare<<<||| > 9>>>\n}\n",
            id="a result of another kind",
        ),
        pytest.param(
            "a.js",
            "/** @param {Object} list The list. */\n"
            "function f(<<<list|||text>>>) {\n  return <<<list.codecs|||parse(text)>>>;\n}\n",
            id="another parameter in its place",
        ),
        pytest.param(
            "a.py",
            '# Sends read_rows() over.\nCALL = "read_rows"\n'
            + CODE.format("<<<read_rows|||load_rows>>>"),
            id="a name that is still sent",
        ),
    ],
)
def test_what_only_looks_renamed_is_left(repo, path, text):
    repo.commit("2025-01-01", {path: version(text, 0)})
    repo.commit("2025-02-01", {path: version(text, 1)})
    [finding] = repo.check("--fix")
    assert not finding["rename"]
    assert repo.git("status", "--porcelain") == ""


def fixed(repo, path, text, *flags, new="fetch_all_rows", before=None):
    """The file after `read_rows` is renamed under it, and the fixes are made."""
    repo.commit("2025-01-01", {"a.py": before or CODE.format("read_rows"), path: text})
    repo.commit("2025-02-01", {"a.py": [["read_rows", new]]})
    repo.run("check", "--fix", *flags)
    return (repo.path / path).read_text("utf-8")


@pytest.mark.parametrize(
    "text",
    [
        "# Call @() and not otherlib.read_rows(), then @() again.\nX = 1\n",
        "x = 'é'  # Don't wait. Call @().\n",
        '"""Start with\n@(). Then stop. Or call @().\n"""\n',
    ],
    ids=["a library's namesake", "after code", "over two lines"],
)
def test_only_the_mentions_are_edited(repo, text):
    after = fixed(repo, "b.py", text.replace("@", "read_rows"))
    assert after == text.replace("@", "fetch_all_rows")


def test_a_link_to_a_page_of_that_name_stays(repo):
    repo.write({"docs/read_rows.md": "# Rows\n"})
    page = "Call `{}()`, see [the page](docs/read_rows.md).\n"
    assert fixed(repo, "README.md", page.format("read_rows")) == page.format("fetch_all_rows")


def test_an_unproven_fix_waits_to_be_asked_for(repo):
    text = "# For example, {}() does.\nX = 1\n"
    assert fixed(repo, "b.py", text.format("read_rows")) == text.format("read_rows")
    [finding] = repo.check()
    edit = {"line": 1, "column": 16, "end_line": 1, "end_column": 25, "text": "fetch_all_rows"}
    assert (finding["fix"], finding["rename"]) == ({"safe": False, "edits": [edit]}, None)
    assert "add --fix" in repo.run("check", "--unsafe-fixes").stderr
    assert repo.check("--fix", "--unsafe-fixes") == []
    assert (repo.path / "b.py").read_text() == text.format("fetch_all_rows")


def test_a_name_is_followed_through_later_renames_and_moves(repo):
    repo.commit("2025-01-01", {"a.py": CODE.format("read_rows"), "b.md": "Call `read_rows()`.\n"})
    repo.commit("2025-02-01", {"a.py": CODE.format("load_rows")})
    repo.commit("2025-03-01", {"a.py": False, "c.py": CODE.format("load_rows")})
    repo.commit("2025-04-01", {"c.py": CODE.format("take_rows")})
    assert repo.check("--fix") == []
    assert (repo.path / "b.md").read_text() == "Call `take_rows()`.\n"


def test_a_name_that_was_renamed_and_then_removed_is_not_written(repo):
    repo.commit("2025-01-01", {"a.py": CODE.format("read_rows"), "b.md": "Call `read_rows()`.\n"})
    repo.commit("2025-02-01", {"a.py": CODE.format("load_rows")})
    repo.commit("2025-03-01", {"a.py": "A = 1\n"})
    [finding] = repo.check()
    assert (finding["fix"], finding["message"]) == (None, "`read_rows` no longer exists")


ALIGNED = {
    "a title": (
        "a.rst",
        "=================\n``read_rows()`` x\n=================\n",
        "======================\n``fetch_all_rows()`` x\n======================\n",
    ),
    "a long underline": (
        "a.rst",
        "``read_rows()``\n------------------------\n",
        "``fetch_all_rows()``\n------------------------\n",
    ),
    "a cell with room": (
        "a.md",
        "| call               | n |\n|--------------------|---|\n| `read_rows()`      | 1 |\n",
        "| call               | n |\n|--------------------|---|\n| `fetch_all_rows()` | 1 |\n",
    ),
    "a column that must widen": (
        "a.rst",
        "+-----------------+---+\n| call            | n |\n+=================+===+\n"
        "| ``read_rows()`` | 1 |\n+-----------------+---+\n",
        "+----------------------+---+\n| call                 | n |\n+======================+===+\n"
        "| ``fetch_all_rows()`` | 1 |\n+----------------------+---+\n",
    ),
    "a table that was never in line": (
        "a.md",
        "| call | use |\n|---|---|\n| `read_rows()` | all |\n",
        "| call | use |\n|---|---|\n| `fetch_all_rows()` | all |\n",
    ),
    "a simple table with room": (
        "a.rst",
        "====================  ===\n``read_rows()``       all\n====================  ===\n",
        "====================  ===\n``fetch_all_rows()``  all\n====================  ===\n",
    ),
    "a simple table with none": (
        "a.rst",
        "===============  ===\n``read_rows()``  all\n===============  ===\n",
        "===============  ===\n``read_rows()``  all\n===============  ===\n",
    ),
}


@pytest.mark.parametrize(("path", "before", "after"), ALIGNED.values(), ids=ALIGNED)
def test_underlines_and_borders_stay_in_line(repo, path, before, after):
    assert fixed(repo, path, before) == after
    assert len(repo.check()) == (before == after)


def test_the_hook_fails_until_the_fix_is_staged(repo):
    repo.commit("2025-01-01", {"a.py": CODE.format("read_rows"), "b.md": "Call `read_rows()`.\n"})
    repo.stage({"a.py": CODE.format("load_rows")})
    done = repo.run("check", "--staged", "--fix")
    assert done.returncode == 1 and "git add" in done.stderr
    repo.stage({})
    assert repo.check("--staged") == []


def test_lines_that_differ_on_disk_are_left_with_a_word(repo):
    repo.commit("2025-01-01", {"a.py": CODE.format("read_rows"), "b.md": "Call `read_rows()`.\n"})
    repo.stage({"a.py": CODE.format("load_rows")})
    repo.write({"b.md": "New.\nCall `read_rows()`.\n"})
    assert "b.md:1 is not fixed" in repo.run("check", "--staged", "--fix").stderr
    assert (repo.path / "b.md").read_text() == "New.\nCall `read_rows()`.\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"], ids=["lf", "crlf", "cr"])
def test_the_patch_applies_in_any_encoding(repo, encoding, end):
    path, text = "a é.md", f"Café: see `{{}}()`.{end}{end}The end"
    files = {"a.py": CODE.format("read_rows"), path: text.format("read_rows").encode(encoding)}
    repo.commit("2025-01-01", files)
    repo.commit("2025-02-01", {"a.py": CODE.format("load_rows")})
    run = partial(subprocess.run, cwd=repo.path, env=repo.env, capture_output=True)
    patch = run([COMMAND, "check", "--fix", "--diff"]).stdout
    assert run(["git", "apply"], input=patch).returncode == 0
    assert (repo.path / path).read_bytes() == text.format("load_rows").encode(encoding)


def test_an_empty_patch_says_why(repo):
    page = {"README.md": "Call `read_rows()`.\n"}
    repo.commit("2025-01-01", {"a.py": CODE.format("read_rows")} | page)
    assert "nothing stale found" in repo.run("check", "--fix", "--diff").stderr
    repo.commit("2025-02-01", {"a.py": "A = 1\n"})
    done = repo.run("check", "--fix", "--diff")
    assert (done.returncode, done.stdout) == (1, "")
    assert "nothing for --fix to change; 1 error found" in done.stderr


def test_a_name_that_was_split_in_two_gets_no_fix(repo):
    repo.commit("2025-01-01", {"a.py": CODE.format("read_rows"), "b.md": "Call `read_rows()`.\n"})
    other = "def read_json_rows(text):\n    return loads(text)\n"
    repo.commit("2025-02-01", {"a.py": CODE.format("read_csv_rows") + other})
    [finding] = repo.check("--fix")
    assert finding["fix"] is None


def test_a_thing_that_was_remade_before_its_rename_gets_no_fix(repo):
    repo.commit("2025-01-01", {"a.py": CODE.format("read_rows"), "b.md": "Call `read_rows()`.\n"})
    remade = "def read_rows(a, b, c):\n    for x in a:\n        yield x + b[c] - 1, {x: b}\n"
    repo.commit("2025-02-01", {"a.py": remade})
    repo.commit("2025-03-01", {"a.py": [["read_rows", "read_shifts"]]})
    [finding] = repo.check("--fix")
    assert finding["fix"] is None


def test_a_copied_opener_is_not_given_its_sibling_s_new_name(repo):
    text = (
        "package a\n\n// SealLid - shuts.\nfunc <<<SealLid|||ClampLid>>>() { a(1) }\n\n"
        "// SealLid - shuts twice.\nfunc ClampBoth() {}\n"
    )
    repo.commit("2025-01-01", {"a.go": version(text, 0)})
    repo.commit("2025-02-01", {"a.go": version(text, 1)})
    repo.run("check", "--fix")
    assert (repo.path / "a.go").read_text() == version(text, 1).replace("SealLid", "ClampLid", 1)


@pytest.mark.parametrize(("pin", "after"), [("1.0.6", "1.0.6"), ("1.0", "4.1")])
def test_an_exact_release_may_be_asked_for_on_purpose(repo, pin, after):
    page, manifest = "```sh\nnpx loom@{}\n```\n", '{"name": "loom", "version": "1.0.6"}'
    repo.commit("2025-01-01", {"package.json": manifest, "README.md": page.format(pin)})
    repo.commit("2025-02-01", {"package.json": [["1.0.6", "4.1.0"]]})
    assert repo.check("--fix") == []
    assert ("note[version-changed]" in repo.run("check", "--notes").stdout) == (pin == after)
    assert (repo.path / "README.md").read_text() == page.format(after)


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("See [the tides](tide_tables.md).", "See [the tides](../notes/tide_tables.md)."),
        ("The sums are in `src/tide_sums.py`.", "The sums are in `src/tide_sum.py`."),
    ],
)
def test_a_path_that_never_led_anywhere_gets_its_near_one_only_when_asked(repo, wrong, right):
    files = {"notes/tide_tables.md": "# Tides\n", "src/tide_sum.py": "A = 1\n"}
    repo.commit("2025-01-01", files | {"docs/CONTRIBUTING.md": f"{wrong}\n"})
    page = repo.path / "docs/CONTRIBUTING.md"
    repo.run("check", "--fix")
    assert page.read_text() == f"{wrong}\n"
    repo.run("check", "--fix", "--unsafe-fixes")
    assert page.read_text() == f"{right}\n"


def test_a_file_that_was_put_aside_is_not_its_backup(repo):
    text = "The tides are in `data/tide_sums.py`.\n"
    repo.commit("2025-01-01", {"data/tide_sums.py": "A = 1\n", "CONTRIBUTING.md": text})
    repo.commit("2025-02-01", {"data/tide_sums.py": False, "data/tide_sums.py.bak": "A = 1\n"})
    [finding] = repo.check()
    assert (finding["message"], finding["fix"]) == ("`data/tide_sums.py` no longer exists", None)


@pytest.mark.parametrize("own", ["", "// Tack turns the bow.\n"])
def test_a_comment_goes_back_to_the_declaration_that_it_was_parted_from(repo, own):
    furl, tack = "// Furl folds the sail.\n// It takes a while.\n", f"{own}func Tack() {{}}\n\n"
    repo.commit("2025-01-01", {"a.go": f"package a\n\n{furl}func Furl() {{}}\n"})
    repo.commit("2025-02-01", {"a.go": f"package a\n\n{furl}{tack}func Furl() {{}}\n"})
    assert len(repo.check("--fix")) == 1
    assert repo.check("--fix", "--unsafe-fixes") == []
    assert (repo.path / "a.go").read_text() == f"package a\n\n{tack}{furl}func Furl() {{}}\n"


def test_an_entry_of_the_contents_goes_with_its_section(repo):
    kept = "- [Oars](#oars)\n- [Sails](#sails)\n  - [Oars](#oars)\n- See [Masts](#masts) too\n"
    sections = "\n## Oars\n\nPull.\n", "\n## Sails\n\nHoist.\n\n## Masts\n\nClimb.\n"
    repo.commit("2025-01-01", {"README.md": "- [Masts](#masts)\n" + kept + "".join(sections)})
    repo.commit("2025-02-01", {"README.md": [[sections[1], ""]]})
    assert len(repo.check("--fix")) == 3
    assert len(repo.check("--fix", "--unsafe-fixes")) == 2
    assert (repo.path / "README.md").read_text() == kept + sections[0]


@pytest.mark.parametrize(
    ("said", "kept", "is_safe"),
    [("It is", 9, True), ("`tally_bales()` is", 9, False), ("It is", 3, False)],
)
def test_a_file_that_was_split_since_it_moved_gives_no_safe_fix(repo, said, kept, is_safe):
    parts = [CODE.format(f"stack_{n}") for n in range(9)]
    whole, page = "".join(parts) + CODE.format("tally_bales"), f"{said} in `barn/hay/loop.py`.\n"
    repo.commit("2025-01-01", {"barn/hay/loop.py": whole, "AGENTS.md": page})
    repo.commit("2025-02-01", {"barn/hay/loop.py": False, "barn/hay/run.py": whole})
    rest = "".join(parts[kept:]) + CODE.format("tally_bales")
    repo.commit("2025-03-01", {"barn/hay/run.py": "".join(parts[:kept]), "barn/hay/sum.py": rest})
    assert [each["fix"]["safe"] for each in repo.check()] == [is_safe]


def test_a_file_that_was_set_aside_for_a_namesake_is_followed_no_further(tmp_path):
    repo, code = Repo(tmp_path / "repo"), "export const frame = (tile) => [tile, tile.size];\n"
    repo.commit("2025-01-01", {"src/tile-frame.jsx": code, "src/a.js": "// See tile-frame.jsx.\n"})
    repo.commit("2025-02-01", {"src/tile-frame.jsx": False, "src/tile-frame.tsx": code})
    repo.commit("2025-03-01", {"src/tile-frame.tsx": False, "src/tile-frame.old.tsx": code})
    repo.commit("2025-04-01", {"src/tile-frame.tsx": "export const framed = 1;\n"})
    [finding] = repo.check()
    assert finding["message"].endswith("was moved to `src/tile-frame.tsx`")


def test_what_a_go_package_lost_is_told_of_its_folder(tmp_path):
    repo = Repo(tmp_path / "repo")
    user = 'package main\n\nimport "example.org/m/feed"\n\n'
    user += "// It follows feed.ParseItems.\nvar n = feed.Size\n"
    files = {"go.mod": "module example.org/m\n", "main.go": user}
    files |= {"feed/a.go": "package feed\n\nconst Size = 1\n"}
    repo.commit("2025-01-01", files | {"feed/b.go": "package feed\n\nfunc ParseItems() {}\n"})
    repo.commit("2025-02-01", {"feed/b.go": "package feed\n"})
    for flags in ((), ("--base", "HEAD~1")):
        assert [each["message"] for each in repo.check(*flags)] == [
            "`feed/` no longer has `ParseItems`"
        ]


def test_a_go_package_at_the_top_has_no_folder_to_be_named_for(tmp_path):
    repo = Repo(tmp_path / "repo")
    user = 'package main\n\nimport "example.org/feed"\n\n'
    user += "// It follows feed.ParseItems.\nvar n = feed.Size\n"
    files = {"go.mod": "module example.org/feed\n", "cmd/main.go": user}
    files |= {"a.go": "package feed\n\nconst Size = 1\n"}
    repo.commit("2025-01-01", files | {"b.go": "package feed\n\nfunc ParseItems() {}\n"})
    repo.commit("2025-02-01", {"b.go": "package feed\n"})
    for flags in ((), ("--base", "HEAD~1")):
        [finding] = repo.check(*flags)
        assert finding["message"] == "`./` no longer has `ParseItems`"


@pytest.mark.parametrize(("prefix", "is_safe"), [("size", True), ("mass", False)])
def test_a_file_that_was_rewritten_since_it_moved_gives_no_safe_fix(tmp_path, prefix, is_safe):
    repo, code = Repo(tmp_path / "other"), "".join(f"print(size_{n})\n" for n in range(40))
    repo.commit(
        "2025-01-01", {"old/gauge_list.py": code, "AGENTS.md": "See `old/gauge_list.py`.\n"}
    )
    repo.commit("2025-02-01", {"old/gauge_list.py": False, "new/gauge_list.py": code})
    repo.commit("2025-03-01", {"new/gauge_list.py": code.replace("size", prefix) + "print()\n"})
    assert [each["fix"]["safe"] for each in repo.check()] == [is_safe]


NEVER_HELD = {
    "default": (
        "a.py",
        'def f(size=4):\n    """Runs.\n\n    :param size: How many. Defaults to 3.\n    """\n',
        ("to 3", "to 4"),
    ),
    "case": (
        "a.rs",
        "enum Mode {\n    AlwaysFlush,\n}\n\n/// Uses `Mode::ALwaysFlush`.\nfn f() {}\n",
        ("ALways", "Always"),
    ),
    "ending": ("README.md", "Read [the rules](src/rules.js).\n", ("rules.js", "rules.ts")),
    "variant": (
        "a.go",
        "package a\n\n// addRule adds a rule.\nfunc addRuleQuietly() {}\n\n"
        "// addRule adds a rule.\nfunc addRule() {}\n",
        ("addRule adds a rule.\nfunc addRuleQ", "addRuleQuietly adds a rule.\nfunc addRuleQ"),
    ),
}


@pytest.mark.parametrize("name", NEVER_HELD)
def test_what_never_held_is_mended_only_when_asked(tmp_path, name):
    (path, text, edit), repo = NEVER_HELD[name], Repo(tmp_path / "other")
    repo.commit("2025-01-01", {"src/rules.ts": "export const rules = [];\n", path: text})
    assert len(repo.check("--fix")) == 1 and not repo.git("diff")
    assert repo.check("--fix", "--unsafe-fixes") == []
    assert (repo.path / path).read_text() == text.replace(*edit)
