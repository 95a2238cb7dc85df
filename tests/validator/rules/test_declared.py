"""What pages say of a project's declarations, and the near misses that must stay silent."""

import pytest

from casebook import Case, Casebook
from harness import Repo


def program(name):
    return {"pyproject.toml": f"[project]\nname = '{name}'\n[project.scripts]\n{name} = 'x:y'\n"}


def fenced(language, *lines):
    return "\n".join((f"```{language}", *lines, "```\n"))


CLICK = "import click\n\n@main.command('keep')\ndef one(): ...\n"
FLAGS = "parser.add_argument('--keep')\n"
CASES = {
    "a-name-now-taken-whole-from-a-library": Case(
        {
            "heddle/__init__.py": "A = 1\n",
            "heddle/query.py": "<<<class LooseMatch: ...|||from shuttlekit import *>>>\n",
            "README.md": fenced("python", "from heddle.query import LooseMatch"),
        }
    ),
    "a-guide-tells-you-to-run-the-old-formatter": Case(
        {
            "requirements-dev.txt": "<<<black|||ruff>>>\n",
            "CONTRIBUTING.md": "Tidy your patch with `black src`.\n",
        },
        "warning missing-tool: black",
    ),
    "another-programs-flag": Case(
        {
            "cli.py": FLAGS + "<<<parser.add_argument('--amend')|||>>>\n",
            "README.md": "Then run `git commit --amend`.\n",
        },
        None,
    ),
    "flag-on-a-continued-line": Case(
        program("winnow")
        | {
            "cli.py": FLAGS + "<<<parser.add_argument('--chaff')|||>>>\n",
            "README.md": fenced("sh", "winnow \\", "  --chaff 3"),
        },
        "warning missing-setting: --chaff",
    ),
    "flag-kept-as-an-alias": Case(
        {
            "cli.py": "parser.add_argument(<<<|||'--grade', >>>'--mesh-size')\n",
            "README.md": "Pass `--mesh-size`.\n",
        },
        None,
    ),
    "subcommand-kept-as-an-alias": Case(
        program("sift")
        | {
            "cli.py": CLICK
            + "@main.command(<<<'purge'|||'tidy', aliases=['purge']>>>)\ndef f(): 1\n",
            "AGENTS.md": "Run `sift purge`.\n",
        },
        None,
    ),
    "subcommand-in-instructions": Case(
        program("rake")
        | {
            "cli.py": CLICK + "<<<@main.command()\ndef level_beds(): ...|||>>>\n",
            "AGENTS.md": "Run `rake level-beds`.\n",
        },
        "warning missing-command: level-beds",
    ),
    "another-programs-subcommand": Case(
        {
            "cli.py": CLICK + "<<<@main.command()\ndef bisect(): ...|||>>>\n",
            "AGENTS.md": "Run `git bisect`.\n",
        },
        None,
    ),
    "variable-now-read-through-a-prefix": Case(
        {
            "conf.py": "<<<a = os.getenv('HIVE_FRAME_COUNT')|||a = load('HIVE_').frame_count>>>\n",
            "README.md": "Set `HIVE_FRAME_COUNT`.\n",
        },
        None,
    ),
    "another-prefix": Case(
        {
            "conf.py": "class S(BaseSettings):\n"
            "    model_config = dict(env_prefix='<<<OLD|||NEW>>>HUB_')\n"
            "    spoke_total: int = 3\n",
            "README.md": fenced("sh", "docker run -e OLDHUB_SPOKE_TOTAL=4 hub"),
        },
        "warning missing-setting: OLDHUB",
    ),
    "env-sample": Case(
        {
            "a.js": "use(process.env.KEPT_ROOT<<<, process.env.THUMB_EDGE|||>>>);\n",
            ".env.example": "KEPT_ROOT=.\nPOSTGRES_USER=a\n# THUMB_EDGE=3\n",
        },
        "warning missing-setting: THUMB_EDGE",
    ),
    "target-moves-to-an-included-file": Case(
        {
            "Makefile": "<<<flash:\n\ttrue|||include Makefile.shared>>>\n",
            "Makefile.shared": "<<<|||flash:\n\ttrue>>>\n",
            "README.md": "Run `make flash`.\n",
        },
        None,
    ),
    "script-becomes-a-dependencys-program": Case(
        {
            "package.json": '{<<<"scripts": {"knip": "a"}|||"devDependencies": {"knip": "1"}>>>}',
            "AGENTS.md": "Run `pnpm knip`.\n",
        },
        None,
    ),
    "script-runs-a-program-with-a-longer-name": Case(
        {
            "package.json": '{"scripts": {<<<"bench": "benchly"|||>>>}}',
            "README.md": "Run `pnpm bench`.\n",
        },
        "error missing-command: bench",
    ),
    "script-of-the-app-that-the-reader-made": Case(
        {
            "package.json": '{"scripts": {<<<"storybook": "a"|||>>>}}',
            "README.md": fenced("sh", "cd my-app", "npm run storybook"),
        },
        "warning missing-command: storybook",
    ),
    "service-moves-to-a-file-of-another-name": Case(
        {
            "compose.yml": "services:\n  <<<courier|||other>>>:\n    build: .\n",
            "stack.yml": "<<<|||services:\n  courier:\n    build: .>>>\n",
            "AGENTS.md": "Run `docker compose -f stack.yml up courier`.\n",
        },
        None,
    ),
    "compose-file-is-broken": Case(
        {
            "compose.yml": "services:\n  mailer:\n    build: <<<.|||[>>>\n",
            "AGENTS.md": "Run `docker compose up mailer`.\n",
        },
        None,
    ),
    "port-falls-back-to-the-default": Case(
        {
            "vite.config.js": "export default { <<<port: 5173|||>>> };\n",
            "README.md": "Open http://localhost:5173 now.\n",
        },
        None,
    ),
    "route-under-a-prefix": Case(
        {
            "api.py": "import fastapi\n<<<@router.get('/berths/{id}')|||>>>\ndef show(): ...\n",
            "api.md": fenced("sh", "curl localhost:9911/v1/berths/7"),
        },
        "warning missing-declaration: berths",
    ),
    "another-packages-extra": Case(
        {
            "pyproject.toml": "[project.optional-dependencies]\n<<<socks|||b>>>=[]",
            "README.md": "Run `pip install requests[socks]`.\n",
        },
        None,
    ),
    "mcp-tool-shares-a-name-with-a-method": Case(
        {
            "a.py": "@mcp.tool()\ndef list_notes(): ...\n<<<@mcp.tool\ndef read_note(): ...|||>>>",
            "b.py": "class Store:\n    def read_note(self): ...\n",
            "README.md": "- `list_notes()`\n- `read_note(path)`\n",
        },
        "warning missing-declaration: read_note",
    ),
    "constant-becomes-a-field-of-the-settings": Case(
        {
            "conf.py": "<<<GATE_PASS_WORD = 1|||class S(BaseSettings):\n"
            "    model_config = dict(env_prefix='GATE_')\n    PASS_WORD: str>>>\n",
            "README.md": "Set `GATE_PASS_WORD`.\n",
        },
        None,
    ),
    "subcommand-registered-from-afar": Case(
        program("hoe")
        | {
            "cli.py": CLICK + "@main.command('turn')\ndef two(): ...\nmain.command()(mulch)\n",
            "more.py": "def mulch(): ...\n",
            "README.md": fenced("sh", "hoe keep", "hoe turn", "hoe mulch"),
        },
        None,
    ),
    "names-of-what-a-user-connects": Case(
        {
            "a.py": "def list_urns(): ...\ndef glaze_urn(): ...\n",
            "docs/plugin.md": "- `list_urns()`\n- `glaze_urn()`\n- `smash_urn()`\n",
        },
        None,
    ),
    "flag-that-never-was": Case(
        program("plough")
        | {
            "cli.py": "p.add_argument('--deep', '--slow')\nclass Args:\n    row_gap: int\n",
            "README.md": fenced(
                "sh",
                "plough --deep --slow --row-gap 2",
                "plough --help",
                "plough --by-night",
                "plough --deep -- tractor --diesel",
            ),
        },
        "warning never-declared: --by-night",
    ),
    "flags-that-are-passed-on": Case(
        program("harrow")
        | {"cli.py": FLAGS, "README.md": fenced("sh", "harrow --keep --oneline --stat --graph")},
        None,
    ),
    "mcp-tool-is-only-told-of": Case(
        {
            "mcp.py": "<<<LIST_TOOL = 'barn_list_bales'|||NOTE = 'barn_list_bales is gone'>>>\n"
            "import mcp\n",
            "README.md": "Call `barn_list_bales` first.\n",
        },
        "warning missing-declaration: barn_list_bales",
    ),
    "variable-lacks-the-prefix": Case(
        {
            "main.go": 'package a\n\nfunc f() {\n\tviper.SetEnvPrefix("mill")\n'
            '\tbind("old-race")\n<<<\tos.Getenv("OLD_RACE")\n|||>>>}\n',
            "README.md": "Set `OLD_RACE`.\n",
        },
        "warning missing-setting: OLD_RACE",
    ),
    "class-has-a-longer-name": Case(
        {
            "a.py": "class UpperPastureGateOpen(Exception):\n    'The pasture is open.'\n",
            "README.md": "It raises `PastureGateOpen`.\n",
        },
        "warning never-declared: PastureGateOpen",
    ),
    "variable-becomes-a-field-of-a-loader": Case(
        {
            "env.rs": 'fn f() {\n    env::var("KILN_HOME");\n'
            '<<<    env::var("KILN_PEAK_HEAT");\n|||>>>}\n',
            "conf.rs": "struct Conf {\n<<<|||    peak_heat: u32,\n>>>}\n",
            "README.md": "Set `KILN_PEAK_HEAT`.\n",
        },
        None,
    ),
    "subcommand-becomes-a-class": Case(
        program("scythe")
        | {
            "cli.js": "import {program} from 'commander';\nprogram.command('keep');\n"
            "<<<program.command('whet');|||>>>\n",
            "whet.js": "<<<|||import {Command} from 'commander';\n"
            "class W extends Command { constructor() { super('whet'); } }\n>>>",
            "README.md": "Run `scythe whet`.\n",
        },
        None,
    ),
    "fence-in-a-component": Case(
        {
            "a.py": "<<<def stir_pot(): ...|||>>>\n",
            "guide.mdx": "<Tabs>\n" + fenced("py", "spoon.stir_pot()") + "</Tabs>\n",
        },
        None,
    ),
    "example-passes-to-a-catch-all": Case(
        {
            "ferry/__init__.py": "def sail(<<<dock=None|||**options>>>): ...\n",
            "README.md": fenced("python", "from ferry import sail", "sail(dock=1)"),
        },
        None,
    ),
    "argument-of-a-default-command": Case(
        program("muse")
        | {
            "cli.py": CLICK + "@main.command('hum')\ndef two(): ...\n",
            "README.md": fenced("sh", "muse keep", "muse hum", "muse 'recite a poem'"),
        },
        None,
    ),
    "name-among-ours": Case(
        {
            "a.py": "def list_pots(): ...\ndef glaze_pot(): ...\n",
            "README.md": "- `list_pots()`\n- `glaze_pot()`\n- `smash_pot()`\n",
        },
        "warning never-declared: smash_pot",
    ),
    "name-among-a-librarys": Case(
        {"README.md": "- `list_jugs()`\n- `glaze_jug()`\n- `smash_jug()`\n"},
        None,
    ),
    "script-of-the-readers-project": Case(
        {
            "package.json": '{"scripts": {"build": "a"}}',
            "README.md": "In the new app, run `npm run preview`.\n",
        },
        None,
    ),
    "whole-program-moved-out": Case(
        {
            "pyproject.toml": "[project]\nname = 'loom'\n<<<scripts = {loom = 'x:y'}|||>>>\n",
            "cli.py": "<<<import click\n\n@main.command('thread')\ndef one(): ...\n|||>>>",
            "README.md": fenced("sh", "loom thread"),
        },
        None,
    ),
    "plural-command-declared-another-way": Case(
        {
            "package.json": '{"name": "crate", "bin": {"crate": "cli.js"}}',
            "cli.js": 'import "commander";\nadmin.command("shelf");\n',
            "shelfs.js": 'import "commander";\nnew Command().name("shelfs");\n',
            "README.md": fenced("sh", "crate shelfs"),
        },
        None,
    ),
    "target-under-a-heading-of-plans": Case(
        {"Makefile": "lint:\n\ttrue\n", "AGENTS.md": "# Future work\n\nRun `make lint-all`.\n"},
        None,
    ),
}


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    return Casebook(tmp_path_factory.mktemp("declared"), CASES)


@pytest.mark.parametrize("name", CASES)
def test_case(book, name):
    book.verify(name)


def test_who_is_told_of_a_new_tool_and_how_firmly(tmp_path):
    pages = {
        "CLAUDE.md": ("@notes/setup.md", None),
        "notes/setup.md": ("Run `yarn install`.", "error"),
        ".claude/skills/ship/SKILL.md": ("Run `yarn build`.", "error"),
        "CONTRIBUTING.md": ("Run `yarn install`.", "warning"),
        "GEMINI.md": ("Packages are managed with Yarn.", "warning"),
        "README.md": ("Run `yarn add loom`.", None),
        "docs/use.md": ("Run `yarn build`.", None),
        "AGENTS.md": ("Run `yarn install` or `pnpm install`.\n\nNever run `yarn build`.", None),
    }
    repo = Repo(tmp_path / "repo")
    manifest = {"package.json": '{"scripts": {"build": "a"}}', "yarn.lock": "a\n"}
    repo.commit("2025-01-01", manifest | {path: f"{text}\n" for path, (text, _) in pages.items()})
    repo.stage({"yarn.lock": False, "pnpm-lock.yaml": "b\n"})
    found = {each["path"]: each["severity"] for each in repo.check("--staged")}
    assert found == {path: severity for path, (_, severity) in pages.items() if severity}


def test_fix_writes_what_has_one_right_answer(tmp_path):
    page = (
        "Run `just {}`.\n\nSet `{}`.\n\n`--picks` defaults to {}.\n\nYou need Node {}.\n\n"
        "See [it](#{}).\n\n## {}\n"
    )
    repo = Repo(tmp_path / "repo")
    repo.commit(
        "2025-01-01",
        {
            "README.md": page.format("lint", "LOOM_KEY", 4, 18, "warp", "Warp"),
            "justfile": "lint:\n  ruff check\n",
            "a.py": "key = os.getenv('LOOM_KEY')\nparser.add_argument('--picks', default=4)\n",
            ".nvmrc": "18\n",
        },
    )
    change = {
        "README.md": [["## Warp", "## Weft"]],
        "justfile": [["lint", "style"]],
        "a.py": [["LOOM_KEY", "LOOM_TOKEN"], ["=4", "=9"]],
        ".nvmrc": "22.1.0\n",
    }
    repo.commit("2025-02-01", change)
    assert repo.run("check", "--fix").returncode == 0
    mended = page.format("style", "LOOM_TOKEN", 9, 22, "weft", "Weft")
    assert (repo.path / "README.md").read_text("utf-8") == mended
