"""Which changes of a history are worth telling, and which are chance or noise."""

import pytest

from harness import Repo, cited
from pipelines import having


def each(pattern, count, before, after):
    return {pattern.format(n): (before, after) for n in range(count)}


def call(module, name="run"):
    return f"import {module}\n\n\ndef work(x):\n    return {module}.{name}(x)\n"


def named(module, name):
    return f"from {module} import {name}\n\n\ndef work(x):\n    return {name}(x)\n"


def script(module):
    return f"import paint from '{module}'\n\nexport const red = paint.red('x')\n"


def go(module):
    return f'package store\n\nimport (\n\t"{module}"\n)\n\nvar V = semver.New("1")\n'


def package(dependency, script):
    scripts = f'"scripts": {{"{script}": "vitest", "postinstall": "patch"}}'
    return f'{{"name": "web", "dependencies": {{"{dependency}": "1"}}, {scripts}}}\n'


STALE = "def {}():\n    return 1\n\n\n# Calls `fetch_rows()` once.\nX = 1\n"
FALLBACK = "try:\n    from compression import zstd\nexcept ImportError:\n"
OLD, NEW = "github.com/coreos/go-semver", "github.com/Masterminds/semver"
TARGETS = [f"{a}-{b}" for a in ("linux", "mac", "win") for b in "abcdefghi"] + ["test"]
# Each file as it was and as it is. False is no file.
FILES = {
    "requirements.txt": ("pytz\nrequests\nsix\nyaml\nzstandard\n", "requests\nhttpx\n"),
    **each("clock/c{}.py", 6, call("pytz"), call("zoneinfo")),
    "clock/new.py": (False, "import zoneinfo\n"),
    **each("api/a{}.py", 3, call("requests"), call("httpx")),
    **each("old/o{}.py", 3, call("requests"), call("requests")),
    **each("compat/k{}.py", 3, call("six"), "def work(x):\n    return x\n"),
    **each("views/v{}.py", 4, named("ids", "make_token"), named("ids", "new_token")),
    **each("shared/s{}.py", 4, named("ids", "parse"), named("ids", "parse_id")),
    **each("inner/i{}.py", 4, named("ids", "_salt"), named("ids", "_pepper")),
    "shared/late.py": (named("ids", "parse"), named("ids", "parse")),
    "ids.py": ("make_token = parse = str\n", "new_token = parse = parse_id = str\n"),
    **each("hints/h{}.py", 10, named("typing", "List"), call("typing", "cast")),
    "chance.py": (call("yaml"), call("yaml").replace("yaml.run(x)", "x") + "import csv\n"),
    "pack.py": (
        named("zstandard", "zstd"),
        FALLBACK + "    " + named("backports", "zstd"),
    ),
    "quoted.py": ("X = 1\n", 'X = """\nimport pytz\n"""\n'),
    "package.json": (package("chalk", "spec"), package("picocolors", "test")),
    **each("web/w{}.ts", 2, script("chalk"), script("picocolors")),
    "go.mod": tuple(f"module example.com/m\n\nrequire {each} v1.0.0\n" for each in (OLD, NEW)),
    "store/version.go": (go(OLD), go(NEW)),
    "examples/demo.py": (call("flask"), call("quart")),
    "tests/test_rows.py": (STALE.format("fetch_rows"), STALE.format("read_all")),
    "born.py": (False, 'def add(left):\n    """Adds.\n\n    :param right: more\n    """\n'),
    "Makefile": ("".join(f"{name}:\n\ttrue\n" for name in TARGETS),) * 2,
}


@pytest.fixture(scope="module")
def repo(tmp_path_factory):
    repo = Repo(tmp_path_factory.mktemp("stories") / "repo")
    repo.commit("2025-01-10", {path: old for path, (old, _) in FILES.items() if old})
    repo.changed = repo.commit("2025-03-10", {path: new for path, (_, new) in FILES.items()})
    repo.export = repo.facts("export")
    return repo


@pytest.mark.parametrize(
    "text",
    [
        "At least 6 files under clock/ use the standard library's zoneinfo; they used pytz before. "
        "No file imports pytz any more.",
        "3 files under api/ (a0.py, a1.py and a2.py) use httpx; they used requests before. "
        "requests is still used in 3 files under old/ (o0.py, o1.py and o2.py).",
        "pack.py uses the standard library's compression.zstd or backports.zstd; "
        "it used zstandard before. No file imports zstandard any more.",
        "2 files under web/ use picocolors; they used chalk before. "
        "No file imports chalk any more.",
        f"store/version.go uses {NEW}; it used {OLD} before. No file imports {OLD} any more.",
        "The package scripts in package.json: test. The latest change removed spec.",
        "No file imports six any more. 3 files did.",
        "No file imports `make_token` any more; at least 4 files use `new_token` instead.",
    ],
)
def test_it_is_told_once_and_dated(repo, text):
    assert [cited(f["valid_from"]) for f in repo.export if f["text"] == text] == [repo.changed]


@pytest.mark.parametrize(
    "word", ["`parse`", "`List`", "_salt", "csv", "quart", "fetch_rows", "postinstall"]
)
def test_it_is_not_exported(repo, word):
    assert having(repo.export, word) == []


def test_what_the_export_leaves_out_can_be_recalled(repo):
    assert having(repo.facts("recall", "fetch_rows"), "tests/test_rows.py", "is stale")
    assert having(repo.facts("recall", "List"), "No file imports `List` from typing any more")
    assert having(repo.facts("recall", "_salt"), "4 files use `_pepper` instead")
    assert having(repo.facts("recall", "flask"), "examples/demo.py uses quart")


def test_a_comment_that_was_never_true_is_dated_by_its_writing(repo):
    [fact] = having(repo.export, "born.py")
    assert cited(fact["valid_from"]) == repo.changed and "wrote it" in fact["caveats"][0]


def test_a_long_list_of_commands_is_folded_without_loss(repo):
    assert having(repo.export, "Makefile: test and {linux,mac,win}-{a,b,c,d,e,f,g,h,i}.")


def test_old_news_leaves_the_export_with_newer_changes_and_not_with_the_clock(tmp_path):
    repo = Repo(tmp_path / "repo")
    repo.commit("2015-01-10", {"requirements.txt": "pytz\n", "clock.py": call("pytz")})
    repo.commit("2015-03-10", {"requirements.txt": "\n", "clock.py": call("zoneinfo")})
    assert having(repo.facts("export"), "pytz")
    repo.commit("2020-01-10", {"requirements.txt": "rich\n"})
    assert repo.facts("export") == []
    assert having(repo.facts("recall", "pytz"), "clock.py uses")


def test_a_use_is_dated_in_the_other_languages_too(tmp_path):
    pom = "<project><dependencies><dependency><groupId>com.LIB.core</groupId>"
    pom += "<artifactId>core</artifactId></dependency></dependencies></project>\n"
    files = {
        "rs/Cargo.toml": '[package]\nname = "app"\n\n[dependencies]\nLIB = "1"\n',
        "rs/src/lib.rs": "use LIB::Client;\n\nfn run() { Client::new(); }\n",
        "jv/pom.xml": pom,
        "jv/App.java": "import com.LIB.core.Client;\n\nclass App { Client client; }\n",
        "jv/Job.kt": "import com.LIB.core.Client\n\nval client = Client()\n",
        "rb/Gemfile": 'gem "LIB"\n',
        "rb/app.rb": 'require "LIB"\n\nNAME.get("/")\n',
        "ph/composer.json": '{"require": {"LIB/client": "1"}}\n',
        "ph/app.php": "<?php\nuse NAME\\Client;\n\n$client = new Client();\n",
        "cs/App.csproj": '<Project><ItemGroup><PackageReference Include="NAME" Version="1" />'
        "</ItemGroup></Project>\n",
        "cs/App.cs": "using NAME;\n\nclass App { Client client; }\n",
    }
    repo = Repo(tmp_path / "repo")
    for day, name in (("2025-01-10", "alpha"), ("2025-03-10", "omega")):
        named = {p: t.replace("LIB", name).replace("NAME", name.title()) for p, t in files.items()}
        repo.commit(day, named)
    facts = repo.facts("facts", "--kind", "code")
    code = {path for path in files if path.endswith((".rs", ".java", ".kt", ".rb", ".php", ".cs"))}
    uses = [(f["path"], f["valid_from"]["date"]) for f in having(facts, " uses ", "mega")]
    assert sorted(uses) == sorted((path, "2025-03-10") for path in code)
    moved = {fact["path"] for fact in having(facts, "it used ")}
    assert moved == code - {"rb/app.rb", "cs/App.cs"}


def test_an_old_fault_beside_its_signature_leaves_the_export(tmp_path):
    repo = Repo(tmp_path / "repo")
    repo.commit("2022-01-10", {"born.py": FILES["born.py"][1]})
    repo.commit("2025-01-10", {"notes.txt": "Later.\n"})
    assert repo.facts("export") == []
    assert having(repo.facts("recall", "right"), "born.py", "is stale")
