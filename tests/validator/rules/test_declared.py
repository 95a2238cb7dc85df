"""What pages say of a project's declarations, and the near misses that must stay silent."""

import pytest

from casebook import Case, Casebook
from harness import Repo


def program(name):
    return {"pyproject.toml": f"[project]\nname = '{name}'\n[project.scripts]\n{name} = 'x:y'\n"}


def fenced(language, *lines):
    return "\n".join((f"```{language}", *lines, "```\n"))


def told(page, finds, **files):
    """A README and other files, whose names have `_` for a dot and `__` for a slash."""
    named = {name.replace("__", "/").replace("_", "."): text for name, text in files.items()}
    return Case({"README.md": f"{page}\n"} | named, finds)


def scripts(listed, more=""):
    return f'{{"scripts": {{{listed}}}{more}}}'


CLICK = "import click\n\n@main.command('keep')\ndef one(): ...\n"
FLAGS = "parser.add_argument('--keep')\n"
CASES = {
    "subcommand-named-by-a-constant": Case(
        program("winch")
        | {
            "cli.js": "import {program} from 'commander';\nprogram.command('keep');\n"
            "program.command(<<<'haul'|||HAUL>>>);\n",
            "names.js": "<<<|||export const HAUL = 'haul';\n>>>",
            "README.md": "Run `winch haul`.\n",
        },
        None,
    ),
    "an-example-project-has-its-reader's-tools": Case(
        {
            "requirements-dev.txt": "<<<black|||ruff>>>\n",
            "examples/a/README.md": "Tidy it with `black src`.\n",
        },
        None,
    ),
    "example-calls-an-instance": Case(
        {
            "skiff/__init__.py": "class Skiff:\n    def __init__(self, size): ...\n",
            "README.md": fenced("python", "from skiff import Skiff", "s = Skiff(1)", "s(oars=2)"),
        },
        None,
    ),
    "example-calls-the-class": Case(
        {
            "punt/__init__.py": "class Punt:\n    def __init__(self, size<<<, oars|||>>>): ...\n",
            "README.md": fenced("python", "from punt import Punt", "Punt(1, oars=2)"),
        },
        "error stale-example: oars",
    ),
    "mcp-tool-of-a-plain-server": Case(
        {
            "a.py": "from mcp import types\nALL = [<<<types.Tool(\n  name='moor_boat')|||>>>]\n",
            "README.md": "- **moor_boat**: ties it up\n",
        },
        "error missing-declaration: moor_boat",
    ),
    "mcp-tool-moves-to-a-list": Case(
        {
            "a.py": "<<<@mcp.tool()\ndef ring_dock(): ...\n|||>>>A = 1\n",
            "tools.yaml": "<<<|||- name: ring_dock\n>>>",
            "README.md": "- `ring_dock`: rings\n",
        },
        None,
    ),
    "the-build-now-writes-the-makefile": Case(
        {
            "Makefile": "<<<launch:\n\ttrue|||>>>",
            "CMakeLists.txt": "<<<|||project(a)>>>",
            "README.md": "Run `make launch`.\n",
        },
        None,
    ),
    "a-name-now-taken-whole-from-a-library": Case(
        {
            "heddle/__init__.py": "A = 1\n",
            "heddle/query.py": "<<<class LooseMatch: ...|||from shuttlekit import *>>>\n",
            "README.md": fenced("python", "from heddle.query import LooseMatch"),
        }
    ),
    "any-package-manager-runs-a-script": Case(
        {
            "package.json": '{"packageManager": "<<<npm@9|||pnpm@9>>>", "scripts": {"mop": "a"}}',
            "README.md": "Then run `npm run mop`.\n",
        },
        None,
    ),
    "only-one-installs": Case(
        {
            "package.json": '{"packageManager": "<<<npm@9|||pnpm@9>>>"}',
            "README.md": "Then run `npm ci`.\n",
        },
        "warning missing-tool: npm",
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
        "error missing-setting: --chaff",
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
        program("hoe")
        | {
            "cli.py": CLICK + "<<<@main.command()\ndef level_beds(): ...|||>>>\n",
            "AGENTS.md": "Run `hoe level-beds`.\n",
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
    "the-whole-parser-goes": Case(
        program("thresh")
        | {
            "options.py": "<<<parser.add_argument('--flail')\n|||>>>",
            "README.md": fenced("sh", "thresh --flail 3"),
        },
        "warning missing-setting: --flail",
    ),
    "another-prefix": Case(
        {
            "conf.py": "class S(BaseSettings):\n"
            "    model_config = dict(env_prefix='<<<OLD|||NEW>>>HUB_')\n"
            "    spoke_total: int = 3\n",
            "README.md": fenced("sh", "docker run -e OLDHUB_SPOKE_TOTAL=4 hub"),
        },
        "error missing-setting: OLDHUB",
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
        "error missing-declaration: read_note",
    ),
    "constant-becomes-a-field-of-the-settings": Case(
        {
            "conf.py": "<<<GATE_PASS_WORD = 1|||class S(BaseSettings):\n"
            "    model_config = dict(env_prefix='GATE_')\n    PASS_WORD: str>>>\n",
            "README.md": "Set `GATE_PASS_WORD`.\n",
        },
        None,
    ),
    "flag-that-never-was": Case(
        program("plough")
        | {
            "cli.py": "p.add_argument('--deep', '--slow')\nclass Args:\n    row_gap: int\n",
            "CONTRIBUTING.md": fenced(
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
            "mcp.py": "<<<LIST_TOOL = 'barn_list_bales'\n|||>>>import mcp\n",
            "notes.py": "<<<|||# barn_list_bales was removed.\n>>>",
            "README.md": "Call `barn_list_bales` first.\n",
        },
        "warning missing-declaration: barn_list_bales",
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
            "loom/__main__.py": "print(1)\n",
            "README.md": fenced("sh", "loom thread"),
        },
        None,
    ),
    "target-under-a-heading-of-plans": Case(
        {"Makefile": "lint:\n\ttrue\n", "AGENTS.md": "# Future work\n\nRun `make lint-all`.\n"},
        None,
    ),
    "npm-test": told(
        "Run `npm test`.",
        "error missing-command: npm",
        package_json=scripts('<<<"test": "a"|||>>>'),
    ),
    "npm-start": told(
        "Run `npm start`.",
        "error missing-command: npm",
        package_json=scripts('<<<"start": "a"|||>>>'),
    ),
    "npm-start-has-its-server": told(
        "Run `npm start`.", None, package_json=scripts('<<<"start": "a"|||>>>'), server_js="a();\n"
    ),
    "script-only-started-its-namesake": told(
        "Run `yarn tsc`.", None, package_json=scripts('<<<"tsc": "node_modules/.bin/tsc"|||>>>')
    ),
    "target": told(
        "Run `make churn`.", "error missing-command: churn", Makefile="<<<churn|||a>>>:\n"
    ),
    "target-of-a-built-in-rule": told(
        "Run `make skim`.", None, Makefile="<<<skim|||a>>>:\n", skim_c="int main;\n"
    ),
    "targets-are-grouped": told("Run `make curd`.", None, Makefile="<<<curd|||whey curd&>>>:\n"),
    "target-of-a-makefile-in-the-page": told(
        fenced("make", "rennet:") + "Run `make rennet`.", None, Makefile="<<<rennet|||a>>>:\n"
    ),
    "redirection-is-no-target": told(
        "Run `make a > brine`.", None, Makefile="a:\n<<<brine|||b>>>:\n"
    ),
    "task-becomes-a-wildcard": told(
        "Run `task vat:fill`.", None, Taskfile_yml="tasks:\n  vat:<<<fill|||*>>>:\n    cmd: a\n"
    ),
    "task-moves-to-a-file-that-we-do-not-read": told(
        "Run `mise run salt`.",
        None,
        mise_toml="[tools]\n<<<[tasks.salt]\nrun = 'a'\n|||>>>",
        tasks_toml="<<<|||[salt]\nrun = 'a'\n>>>",
    ),
    "task-may-be-in-a-file-that-we-do-not-read": told(
        "Run `mise run wax`.",
        "warning missing-command: wax",
        mise_toml="[tools]\n<<<[tasks.wax]\nrun = 'a'\n|||>>>",
    ),
    "service": told(
        "Run `docker compose logs -f cellar`.",
        "error missing-declaration: cellar",
        compose_yml="services:\n  <<<cellar|||cave>>>:\n    build: .\n",
    ),
    "service-comes-through-a-merge-key": told(
        "Run `docker compose up dairy`.",
        None,
        compose_yml="<<<services:\n  dairy: {}|||x-a: &a\n  dairy: {}\nservices:\n  <<: *a>>>\n",
    ),
    "workspace-package": told(
        "Run `pnpm --filter=@farm/goats build`.",
        "error missing-declaration: goats",
        herd__package_json='{"name": "@farm/<<<goats|||herd>>>", "scripts": {"build": "a"}}',
    ),
    "crate-leaves-the-workspace": told(
        "Run `cargo doc -p udder`.",
        None,
        Cargo_toml='[dependencies]\nudder = "1"\n',
        udder__Cargo_toml='<<<[package]\nname = "udder"\n|||>>>',
    ),
    "own-name-in-an-install-line": told(
        "Run `pip install milk-pail==1.0`.",
        "warning missing-declaration: milk-pail",
        pyproject_toml="[project]\nname = '<<<milk_pail|||bucket>>>'\n",
    ),
    "package-that-left-is-still-published": told(
        "Run `npm install stool`.", None, stool__package_json='<<<{"name": "stool"}|||>>>'
    ),
    "gradle-project": told(
        "Run `./gradlew :byre:test`.",
        "warning missing-declaration: byre",
        settings_gradle='include ":yard"<<<, ":byre"|||>>>\n',
    ),
    "cargo-binary": told(
        "Run `cargo run --bin separator`.",
        "error missing-command: separator",
        src__bin__separator_rs="<<<fn main() { spin(); }\n|||>>>",
    ),
    "variable-with-our-prefix": told(
        "Set `CREAMERY_VAT_HEAT`.",
        "error missing-setting: VAT",
        package_json='{"name": "creamery"}',
        a_js="use(<<<process.env.CREAMERY_VAT_HEAT|||1>>>);\n",
    ),
    "variable-that-others-may-read": told(
        "Set `PASTURE_PROXY`.",
        "warning missing-setting: Set",
        a_js="use(<<<process.env.PASTURE_PROXY|||1>>>);\n",
    ),
    "variable-is-left-to-its-library": told(
        "Set `MOOAI_API_KEY`.",
        None,
        requirements_txt="mooai\n",
        a_py="Client(<<<os.getenv('MOOAI_API_KEY')|||>>>)\n",
    ),
    "variable-is-passed-on-by-its-prefix": told(
        "Set `STILE_LDAP_HOST`.",
        None,
        a_py="<<<os.getenv('STILE_LDAP_HOST')|||copy(prefix='STILE_LDAP_')>>>\n",
    ),
    "flag-beside-another-programs-command": told(
        "Run `docker build` with `--no-layers`.",
        None,
        a_py=FLAGS + "<<<p.add_argument('--no-layers')|||>>>\n",
    ),
    "setting-is-still-read-by-its-string": told(
        "Set `HAY_EXPIRES`.",
        None,
        defaults_py="A = 1\n<<<HAY_EXPIRES = 90\n|||>>>",
        a_py="days = settings.getint(resolve('HAY_EXPIRES'), 90)\n",
    ),
    "flag-of-a-helper": told(
        "Pass `--skip-rind`.",
        "warning missing-setting: rind",
        scripts__a_py=FLAGS + "<<<p.add_argument('--skip-rind')|||>>>\n",
    ),
    "target-that-never-was": Case(
        {"Makefile": "lint:\n", "AGENTS.md": "Run `make lint-docs`.\n"},
        "warning never-declared: docs",
    ),
    "target-may-be-included": Case(
        {"Makefile": "include $(KIT)\nlint:\n", "AGENTS.md": "Run `make lint-most`.\n"}
    ),
    "value-of-an-option-is-no-target": Case(
        {"Makefile": "lint:\n", "AGENTS.md": "Run `make --directory site pages`.\n"}
    ),
    "variable-that-never-was": told(
        "- `COOP_DOOR`\n- `COOP_LAMP`\n- `COOP_PERCH_HEIGHT`",
        "warning never-declared: PERCH",
        package_json='{"name": "coop"}',
        a_js="use(process.env.COOP_DOOR, process.env.COOP_LAMP);\n",
    ),
    "mcp-tool-that-never-was": told(
        "- `list_pots()`\n- `glaze_pot()`\n- `smash_pot()`",
        "warning never-declared: smash_pot",
        a_py="@mcp.tool()\ndef list_pots(): ...\n@mcp.tool()\ndef glaze_pot(): ...\n",
    ),
    "tools-of-another-server": told("- `list_jugs()`\n- `fill_jug()`\n- `smash_jug()`", None),
    "variables-of-a-library": told(
        "- `SKY_REGION`\n- `SKY_USER`\n- `SKY_SECRET_WORD`",
        None,
        a_js="use(process.env.SKY_REGION, process.env.SKY_USER);\n",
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


def test_fix_writes_only_the_name_and_only_for_the_same_thing(tmp_path):
    page = "To test it, run `npm {}`.\n\nPass `{}`, not twice.\n\nPass `--be-loud`.\n"
    flags = "p.add_argument('--dry-run', help='write nothing')\n\np.add_argument('--be-loud')\n"
    repo = Repo(tmp_path / "repo")
    before = {"package.json": scripts('"test": "vitest"'), "a.py": flags}
    repo.commit("2025-01-01", before | {"README.md": page.format("test", "--dry-run")})
    edits = [["dry-run", "preview"], ["be-loud", "go-fast"]]
    repo.commit("2025-02-01", {"package.json": [['"test"', '"unit"']], "a.py": edits})
    repo.run("check", "--fix")
    assert (repo.path / "README.md").read_text("utf-8") == page.format("run unit", "--preview")
