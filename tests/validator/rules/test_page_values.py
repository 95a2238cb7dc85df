"""The defaults, versions and counts that pages state."""

import pytest

from casebook import Case, Casebook
from harness import Repo


def fenced(language, *lines):
    return "\n".join((f"```{language}", *lines, "```\n"))


VERSION = "warning version-changed: "
NODE = {"package.json": '{"name": "gauge", "engines": {"node": ">=<<<18|||20>>>"}}'}
IMAGE = {"compose.yml": "services:\n  cache:\n    image: redis:<<<6|||7>>>\n"}
PIN = '[project]\ndependencies = [\n  # {}\n  "mypy==1.<<<4|||9>>>.1",\n]\n'
CASES = {
    "a-floor-of-the-project-itself": Case(
        {
            "pyproject.toml": "[project]\nname = 'treadle'\nversion = '<<<0.4.2|||0.9.0>>>'\n",
            "README.md": "This demo requires treadle v0.4.2+.\n",
        }
    ),
    "a-pre-release-as-a-floor": Case(
        {
            "requirements.txt": "spindle>=<<<0.4|||0.7>>>\n",
            "README.md": "It requires spindle 0.7b1 or newer.\n",
        },
        None,
    ),
    "default-moves-into-a-constant": Case(
        {
            "a.py": "LAPS = 3\ndef race(lap_count=<<<3|||LAPS>>>): ...\n",
            "README.md": "- `lap_count` (default: `3`): how far.\n",
        },
        None,
    ),
    "default-under-a-heading-with-a-full-stop": Case(
        {"README.md": "# Timeout.\n\nDefaults to 3.\n"}
    ),
    "default-has-a-namesake": Case(
        {
            "a.py": "class Oven:\n    def bake(self, tray_count=<<<2|||6>>>): ...\n"
            "def _probe(tray_count=2): ...\n",
            "README.md": "# Oven\n\n- `tray_count` (default: `2`): how many.\n",
        },
        "warning default-changed: tray_count",
    ),
    "default-in-a-table": Case(
        {
            "a.py": "size = os.getenv('CRATE_SIZE', '<<<4|||12>>>')\n",
            "README.md": "| A | B | Default |\n|-|-|-|\n| `CRATE_SIZE` | Packs. All | 4 |\n",
        },
        "error default-changed: CRATE_SIZE",
    ),
    "default-that-was-never-right": Case(
        {
            "a.py": "def dig(trench_depth=5): ...\n",
            "README.md": "- `trench_depth` (default: 2): for beds with roots.\n",
        },
        "note wrong-default: trench_depth",
    ),
    "version-after-a-link": Case(
        NODE | {"README.md": "# Requirements\n\n- [Node](https://example.com/) 18 or later\n"},
        VERSION + "18",
    ),
    "version-on-the-next-line": Case(NODE | {"README.md": "It needs Node\n18+.\n"}, VERSION + "18"),
    "version-as-an-entry": Case(NODE | {"AGENTS.md": "- **Node version:** 18\n"}, VERSION + "18"),
    "versions-that-are-supported": Case(
        NODE | {"README.md": "The gauge supports Node 18 - 22 for the present.\n"}, VERSION + "18"
    ),
    "version-tells-when": Case(
        {
            "go.mod": "module a\ngo <<<1.21|||1.24>>>\n",
            "README.md": "Since Go 1.21 you need no shim.\n",
        },
        None,
    ),
    "version-of-the-page-itself": Case(
        {"package.json": '{"name": "a", "version": "3.1.0"}', "AGENTS.md": "Version: 1.0.0\n"},
        None,
    ),
    "floor-is-below-the-pin": Case({".nvmrc": "22\n", "README.md": "Needs Node 20+.\n"}, None),
    "pin-is-still-compatible": Case(
        {
            "Cargo.toml": '[package]\nname = "tally"\nversion = "<<<1.2.0|||1.5.0>>>"\n',
            "README.md": fenced("toml", 'tally = "1.2"'),
        },
        None,
    ),
    "count-is-an-estimate": Case(
        {"a.py": "# About two reasons.\nREASONS = [1, 2<<<|||, 3>>>]\n"},
        None,
    ),
    "own-release-as-an-illustration": Case(
        {
            "Cargo.toml": '[package]\nname = "sieve"\nversion = "<<<0.3.2|||0.5.0>>>"\n',
            "packaging.md": fenced("toml", "[dependencies]", 'sieve = "0.3"'),
        },
        None,
    ),
    "count": Case(
        {"a.py": "# The two reasons.\nREASONS = [1, 2<<<|||, 3>>>]\n"}, "warning count-changed: two"
    ),
    "count-in-a-design": Case(
        {
            "ways/a.py": "A = 1",
            "ways/b.py": "B = 1",
            "ways/c.py": "<<<|||C = 1>>>",
            "guide.md": "`ways/` has two files.\n",
        },
        "note count-changed",
    ),
    "floor": Case(NODE | {"README.md": "It needs Node 18+.\n"}, f"{VERSION}Node"),
    "floor-that-never-held": Case(
        {"go.mod": "module a\ngo 1.24\n", "README.md": "It needs Go 1.20+.\n"},
        "note version-changed",
    ),
    "floor-of-one-release": Case(NODE | {"README.md": "Gauge 2.1 needs Node 18+.\n"}),
    "pairs-of-old-versions": Case(
        NODE | {"README.md": "# Requirements\n\n- Node 18: take 2.1 or earlier\n"}
    ),
    "supported-versions": Case(
        NODE | {"README.md": "It runs on Node 18, 20 and 22.\n"}, f"{VERSION}Node"
    ),
    "badge": Case(
        NODE | {"README.md": "![](https://example.com/badge/node-%3E%3D18-green)\n"},
        f"{VERSION}badge",
    ),
    "package-manager": Case(
        {
            "package.json": '{"packageManager": "yarn@<<<3|||4>>>.1.0"}',
            "README.md": "# Prerequisites\n\n- Yarn 3\n",
        },
        f"{VERSION}Yarn",
    ),
    "target-of-a-project-below": Case(
        {
            "src/a.csproj": "<Project><PropertyGroup><TargetFramework>net<<<7|||9>>>.0"
            "</TargetFramework></PropertyGroup></Project>",
            "README.md": "Building requires .NET 7.\n",
        },
        f"{VERSION}.NET",
    ),
    "image": Case(IMAGE | {"README.md": "# Stack\n\n- Redis 6\n"}, f"{VERSION}Redis"),
    "floor-below-an-image": Case(IMAGE | {"README.md": "# Stack\n\n- Redis 6+\n"}),
    "comment-on-a-pin": Case(
        {"pyproject.toml": PIN.format("We keep mypy pinned at 1.4.1.")}, f"{VERSION}pinned"
    ),
    "comment-on-a-release": Case({"pyproject.toml": PIN.format("mypy 1.4.1 knows ParamSpec.")}),
    "dependency-in-the-stack": Case(
        {"requirements.txt": "<<<ujson|||orjson>>>\n", "README.md": "# Stack\n\n- JSON: `ujson`\n"},
        "warning missing-dependency: ujson",
    ),
    "dependency-that-is-still-imported": Case(
        {
            "requirements.txt": "<<<cattrs|||rich>>>\n",
            "a.py": "import cattrs\n",
            "README.md": "# Stack\n\n- `cattrs`\n",
        }
    ),
    "dependency-for-the-reader": Case(
        {"requirements.txt": "<<<uvloop|||rich>>>\n", "README.md": "# Tips\n\n- Try `uvloop`\n"}
    ),
    "default-of-a-flag-that-was-never-right": Case(
        {
            "cli.py": "parser.add_argument('--row-gap', default=5)\n",
            "README.md": "`--row-gap` defaults to 2.\n",
        },
        "warning wrong-default: row-gap",
    ),
    "an-older-series": Case(
        {
            "package.json": '{"name": "awl", "version": "<<<4|||5>>>.1.0"}',
            "README.md": "# Requirements\n\n- Old browsers: Awl 4.x\n",
        }
    ),
}


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    return Casebook(tmp_path_factory.mktemp("pages"), CASES)


@pytest.mark.parametrize("name", CASES)
def test_case(book, name):
    book.verify(name)


def test_the_hook_judges_a_change_to_a_file_that_no_language_reads(tmp_path):
    repo = Repo(tmp_path / "repo")
    repo.commit("2025-01-01", {"README.md": "Building needs Node 20.\n", ".nvmrc": "20.4.0\n"})
    repo.stage({".nvmrc": "24.1.0\n"})
    assert [each["rule"] for each in repo.check("--staged")] == ["version-changed"]
