"""The defaults, versions and counts that pages state."""

import pytest

from casebook import Case, Casebook
from harness import Repo


def fenced(language, *lines):
    return "\n".join((f"```{language}", *lines, "```\n"))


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
        "warning default-changed: CRATE_SIZE",
    ),
    "default-that-was-never-right": Case(
        {
            "a.py": "def dig(trench_depth=5): ...\n",
            "README.md": "- `trench_depth` (default: 2): for beds with roots.\n",
        },
        "warning wrong-default: trench_depth",
    ),
    "default-comes-from-shipped-settings": Case(
        {
            "a.py": "def pour(jug_litres=5): ...\n",
            "settings.yaml": "jug_litres: 2\n",
            "README.md": "- `jug_litres` (default: 2): how much.\n",
        },
        None,
    ),
    "version-tells-when": Case(
        {
            "go.mod": "module a\ngo <<<1.21|||1.24>>>\n",
            "README.md": "Since Go 1.21 you need no shim.\n",
        },
        None,
    ),
    "numbered-name": Case(
        {"a.py": "MODEL = 'scribe-<<<4|||5>>>-mini'\n", "README.md": "It uses Scribe-4.\n"},
        "warning version-changed: Scribe-4",
    ),
    "numbered-name-is-one-on-offer": Case(
        {"a.py": "MODEL = 'quill-<<<4|||5>>>'\n", "README.md": "- `quill-4`: cheap and quick\n"},
        None,
    ),
    "version-of-the-page-itself": Case(
        {"package.json": '{"name": "a", "version": "3.1.0"}', "AGENTS.md": "Version: 1.0.0\n"},
        None,
    ),
    "floor-is-below-the-pin": Case({".nvmrc": "22\n", "README.md": "Needs Node 20+.\n"}, None),
    "numbered-name-has-no-heir": Case(
        {"a.py": "a = 'utf-8'\n<<<b = 'utf-16'|||>>>\n", "README.md": "It reads UTF-16.\n"},
        None,
    ),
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
