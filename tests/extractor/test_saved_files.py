"""Files as people save and name them, and files past our limits."""

import json
import os
import sys

import pytest

from harness import Repo, cited, posix_only
from samples import FILES, FOUND, RENAME, places

SERVER = FILES["server.py"].replace("import os", "# Café.")
SAVED = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-unmarked": lambda text: text.encode("utf-16-be"),
    "utf-16-be": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "utf-32": lambda text: text.encode("utf-32"),
    "declared": lambda text: text.replace("# Café.", 'A = "表"  # coding: sjis').encode("sjis"),
    "cp1252": lambda text: text.encode("cp1252"),
    "shift-jis": lambda text: text.replace("Café", "設定表").encode("shift-jis"),
}
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="only Linux has this")


def nested(indents):
    return "".join(f"{indent}if x:\n" for indent in indents) + f"{indents[-1]} 'a'\n"


def outcome(repo, *args, **env):
    done = repo.run("check", "--format=json", *args, **env)
    assert done.returncode in (0, 1), done.stderr
    result = json.loads(done.stdout)
    return places(result["findings"]), {each["path"]: each["reason"] for each in result["skipped"]}


@pytest.mark.parametrize("save", SAVED.values(), ids=SAVED)
def test_encodings_and_line_ends(tmp_path, save):
    repo = Repo(tmp_path / "repo")
    config = FILES["config.py"]
    written = repo.commit("2025-01-01", {"server.py": save(SERVER), "config.py": save(config)})
    repo.stage({"config.py": save(config.replace("load_config", "read_settings"))})
    assert places(repo.check("--staged")) == FOUND
    broke = repo.commit("2025-01-02")
    [finding] = repo.check()
    assert (cited(finding["written"]), cited(finding["broken_by"])) == (written, broke)
    assert repo.check("--fix") == []
    repaired = save(SERVER.replace("load_config", "read_settings"))
    assert (repo.path / "server.py").read_bytes() == repaired


def test_saving_again_in_another_form_changes_nothing(breakable):
    broke = breakable.commit("2025-01-02", RENAME)
    for day, form in enumerate(("crlf", "utf-16", "cr"), 3):
        breakable.stage({"server.py": SAVED[form](FILES["server.py"])})
        assert breakable.check("--staged") == []
        breakable.commit(f"2025-01-0{day}")
    [finding] = breakable.check()
    assert (cited(finding["written"]), cited(finding["broken_by"])) == (breakable.written, broke)


@pytest.mark.parametrize(
    "name",
    [
        "my app/sérver 服务.py",
        "-x.py",
        pytest.param(':(top)a[1]*"\\.py', marks=posix_only),
        pytest.param(" two\nlines\t.py", marks=posix_only),
        pytest.param("caf\udce9.py", marks=linux_only, id="not-utf-8"),
    ],
)
def test_file_names(tmp_path, name):
    repo = Repo(tmp_path / "repo")
    loader = f"{name[:-3]}_config.py"
    written = repo.commit("2025-01-01", {loader: FILES["config.py"], name: SERVER})
    repo.stage({loader: RENAME["config.py"]})
    assert [each["path"] for each in repo.check("--staged")] == [name]
    broke = repo.commit("2025-01-02")
    [finding] = repo.check()
    assert (finding["path"], cited(finding["written"])) == (name, written)
    assert cited(finding["broken_by"]) == broke
    for format in ("text", "github", "sarif", "gitlab"):
        assert repo.run("check", "--format", format).returncode == 1
    assert repo.run("report", "-o", str(tmp_path / "r.html")).returncode == 0


@posix_only
def test_links_and_pipes_are_never_read(breakable, tmp_path):
    outside = tmp_path / "outside"
    outside.mkdir()
    (outside / "page.py").write_text("# TODO [2020-01-01]: remove this.\nX = 1\n")
    breakable.commit("2025-01-02", {"web/page.py": "X = 1\n", "pipe.py": "X = 1\n"})
    breakable.write({"web/page.py": False, "pipe.py": False})
    (breakable.path / "web").rmdir()
    (breakable.path / "web").symlink_to(outside)
    (breakable.path / "link.py").symlink_to(outside / "page.py")
    (breakable.path / "loop.py").symlink_to("loop.py")
    os.mkfifo(breakable.path / "pipe.py")
    assert outcome(breakable) == ([], {})
    breakable.write({"plain.py": (outside / "page.py").read_text()})
    assert outcome(breakable) == ([("plain.py", 1, "warning")], {})


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        pytest.param(b"\x7fELF\0\0\1\2" * 50, "binary", id="binary"),
        pytest.param("version https://git-lfs.github.com/spec/v1\nsize 9\n", "LFS", id="lfs"),
        pytest.param("X = [" + "1," * 1_100_000 + "]\n", "larger than", id="large"),
        pytest.param(nested([" " * n for n in range(300)]), "nests deeper", id="deep"),
    ],
)
def test_an_unreadable_file_is_named_and_proves_nothing(breakable, content, reason):
    kept = FILES["config.py"].encode() if reason != "LFS" else b""
    content = content if isinstance(content, bytes) else content.encode()
    breakable.stage({"config.py": content + kept})
    for args in (["--staged"], []):
        found, skipped = outcome(breakable, *args)
        assert found == [] and reason in skipped["config.py"]


def test_a_broken_manifest_is_named_unless_it_is_a_fixture(breakable):
    broken = dict.fromkeys(["package.json", "tests/bad/package.json", "old/package.json"], "{,}")
    breakable.commit("2025-01-02", {"stilltrue.toml": 'exclude = ["old/"]'})
    breakable.stage(broken)
    for args in (["--staged"], ["--base=HEAD"], []):
        done = breakable.run("check", *args)
        assert done.returncode == 0 and done.stderr.count("\n") == 1
        assert done.stderr.startswith("stilltrue: package.json cannot be read as a manifest (")


def test_a_parser_crash_costs_that_file_only(breakable):
    # Tabs keep the lines short, so the grammar itself meets this depth.
    crash = nested(["\t" * (n // 8) + " " * (n % 8) for n in range(720)])
    many = {f"pkg/m{number}.py": f"X = {number}\n" for number in range(120)}
    breakable.stage(RENAME | many | {"a.py": crash})
    for args in (["--staged"], []):
        found, skipped = outcome(breakable, *args)
        assert found == FOUND and list(skipped) == ["a.py"] and "crashed" in skipped["a.py"]


def test_a_file_that_is_too_slow_to_parse_ahead_costs_no_other(breakable):
    breakable.commit("2025-01-02", {"stilltrue.toml": 'exclude = ["a.js"]'})
    breakable.stage(RENAME | {"a.js": "x =\n" + ("(" * 50 + "\n") * 1000})
    assert outcome(breakable, "--staged") == (FOUND, {})


def test_an_endless_parse_costs_that_file_only(breakable):
    breakable.stage(RENAME | {"a.js": "// Opens.\nx =\n" + ("(" * 50 + "\n") * 20_000})
    for args in (["--staged"], []):
        found, skipped = outcome(breakable, *args, STILLTRUE_PARSE_SECONDS="0.5")
        assert (found, skipped) == (FOUND, {"a.js": "parsing it takes over 0.5 seconds"})


def test_a_file_that_is_judged_for_too_long_is_named(tmp_path):
    repo = Repo(tmp_path / "repo")
    repo.stage({"long.md": "".join(f"Run `make step_{n}` first.\n\n" for n in range(2000))})
    for args in (["--staged"], []):
        skipped = outcome(repo, *args, STILLTRUE_PARSE_SECONDS="0.0001")[1]
        assert skipped == {"long.md": "judging it takes over 0.0012 seconds"}


def test_no_pattern_backtracks_on_a_long_line(breakable):
    # A pattern that is quadratic in these lines outlasts the minute that a command is given.
    runs = [" ", "a", "1.", "a, ", "kept ", "(", "[", "<", "`", "*", ":", "-"]
    forms = {
        "py": '# TODO load_config() {0}\ndef f(a):\n    """Args:\n        a ({0}\n    """\n',
        "js": "/** @param {0}x */\nfunction f(a) {{}}\n",
        "md": "Run make {0}x\n",
    }
    files = {
        f"long/{number}.{ending}": form.format(run * (150_000 // len(run)))
        for number, run in enumerate(runs)
        for ending, form in forms.items()
    }
    files["requirements.txt"] = "\n" * 500_000 + "a>=1\n"
    files["pyproject.toml"] = "[project]\ndependencies = [\n" + " " * 500_000 + "]\n"
    files["imports.py"] = f"import {'a' * 500_000}\n"
    breakable.commit("2025-01-02", files | RENAME)
    found, skipped = outcome(breakable, "--base=HEAD~1")
    assert (found[-1:], skipped) == (FOUND, {})
    assert breakable.run("facts", "--kind=code").returncode == 0
