"""Which changes of a history are worth telling, and which are chance or noise."""

import json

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


def package(*dependencies):
    return json.dumps({"name": "web", "dependencies": dict.fromkeys(dependencies, "1")}, indent=1)


STALE = "def {}():\n    return 1\n\n\n# Calls `fetch_rows()` once.\nX = 1\n"
FALLBACK = "try:\n    from compression import zstd\nexcept ImportError:\n"
OLD, NEW = "github.com/coreos/go-semver", "github.com/Masterminds/semver"
# Each file as it was and as it is. False is no file.
FILES = {
    "requirements.txt": ("pytz\nrequests\nsix\nyaml\nzstandard\n", "requests\nhttpx\n"),
    **each("clock/c{}.py", 6, call("pytz"), call("zoneinfo")),
    "clock/new.py": (False, "import zoneinfo\n"),
    **each("api/a{}.py", 3, call("requests"), call("httpx")),
    **each("old/o{}.py", 3, call("requests"), call("requests")),
    **each("compat/k{}.py", 3, call("six"), "def work(x):\n    return x\n"),
    **each("query/q{}.ts", 3, script("fetching"), script("@kit/fetching")),
    "chance.py": (call("yaml"), call("yaml").replace("yaml.run(x)", "x") + "import csv\n"),
    "pack.py": (
        named("zstandard", "zstd"),
        FALLBACK + "    " + named("backports", "zstd"),
    ),
    "quoted.py": ("X = 1\n", 'X = """\nimport pytz\n"""\n'),
    "package.json": (package("chalk", "fetching"), package("picocolors", "@kit/fetching")),
    **each("web/w{}.ts", 2, script("chalk"), script("picocolors")),
    "go.mod": tuple(f"module example.com/m\n\nrequire {each} v1.0.0\n" for each in (OLD, NEW)),
    "store/version.go": (go(OLD), go(NEW)),
    "examples/demo.py": (call("flask"), call("quart")),
    "tests/test_rows.py": (STALE.format("fetch_rows"), STALE.format("read_all")),
    "born.py": (False, 'def add(left):\n    """Adds.\n\n    :param right: more\n    """\n'),
    "Makefile": ("test:\n\ttrue\n",) * 2,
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
        "Code under clock/ moved from pytz to the standard library's zoneinfo. "
        "No file imports pytz any more.",
        "Code under api/ moved from requests to httpx. "
        "requests is still used in old/o0.py, old/o1.py and old/o2.py.",
        "Code under query/ moved from fetching to @kit/fetching. "
        "No file imports fetching any more.",
    ],
)
def test_it_is_told_once_and_dated(repo, text):
    assert [cited(f["valid_from"]) for f in repo.export if f["text"] == text] == [repo.changed]


@pytest.mark.parametrize("word", ["csv", "quart", "fetch_rows", "born.py", "chalk", "Makefile"])
def test_it_is_not_exported(repo, word):
    assert having(repo.export, word) == []


@pytest.mark.parametrize(
    ("word", "text"),
    [
        ("fetch_rows", "tests/test_rows.py#X is stale"),
        ("flask", "examples/demo.py uses quart"),
        ("chalk", "Code under web/ moved from chalk to picocolors."),
        ("six", "No file imports six any more."),
        ("zstandard", "pack.py uses the standard library's compression.zstd;"),
        (OLD, f"store/version.go uses {NEW}; it used {OLD} before."),
    ],
)
def test_what_the_export_leaves_out_can_be_recalled(repo, word, text):
    assert text in repo.facts("recall", word)[0]["text"]


def test_a_comment_that_was_never_true_is_dated_by_its_writing(repo):
    [fact] = having(repo.facts("recall", "right"), "born.py")
    assert cited(fact["valid_from"]) == repo.changed and "wrote it" in fact["caveats"][0]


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
    uses = {(f["path"], f["valid_from"]["date"]) for f in having(facts, " uses ", "mega")}
    assert uses == {(path, "2025-03-10") for path in code}
    moved = {f["path"] for f in having(facts, "it used ") + having(facts, " moved from ")}
    assert moved == {"rs/src/lib.rs", "jv", "ph/app.php"}
