"""What one file declares, framework by framework."""

from textwrap import dedent

import pytest

from stilltrue.extractor.declarations import in_code, is_code, may_declare
from stilltrue.extractor.declarations.files import in_file
from stilltrue.extractor.declarations.frameworks import has_framework
from stilltrue.extractor.document import Document
from stilltrue.extractor.extract import extract
from stilltrue.extractor.language import language_of

FILES = {
    "poetry.lock": ("", ["tool poetry Python package manager"]),
    "web/.eslintrc.cjs": ("", ["tool eslint JavaScript linter"]),
    "pyproject.toml": (
        """
        [project.optional-dependencies]
        plots = []
        [project.scripts]
        kiln = "kiln:main"
        [tool.black]
        [tool.setuptools]
        """,
        ["program kiln", "tool black Python formatter", "extra plots"],
    ),
    "package.json": (
        '{"packageManager": "pnpm@9", "scripts": {"dev": "x"}, "devDependencies": {"jest": "1"}}',
        ["command dev", "tool jest JavaScript test runner", "tool pnpm JavaScript package manager"],
    ),
    ".pre-commit-config.yaml": (
        "repos:\n- hooks:\n  - id: ruff-check\n  - id: check-yaml\n",
        ["tool pre-commit hook manager", "tool ruff Python linter"],
    ),
    "Taskfile.yml": ("tasks:\n  py:lint:\n    aliases: [l]\n", ["command py:lint", "command l"]),
    "compose.dev.yml": (
        "services:\n  mail:\n    ports: ['127.0.0.1:${MAIL_PORT:-8025}:80', '90']\n",
        ["service mail", "port 8025 mail", "variable MAIL_PORT 8025"],
    ),
    "broken/compose.yml": ("services: [", []),
    "reads.py": (
        """
        import os
        # os.getenv("IN_A_COMMENT")
        port = int(os.getenv("KILN_PORT", "8000"))
        os.environ["WRITTEN"] = "1"
        key = os.environ["KILN_KEY"]
        """,
        ["variable KILN_PORT 8000", "variable KILN_KEY"],
    ),
    "settings.py": (
        """
        class Settings(BaseSettings):
            model_config = SettingsConfigDict(env_prefix="KILN_")
            cone: int = Field(default=6)
        """,
        ["variable KILN_CONE 6", "key cone 6"],
    ),
    "cli.py": (
        """
        import click
        @main.command()
        @click.option("-c", "--cone", default=6)
        def fire_batch(cone): ...
        parser.add_argument("--mesh", help="--other", default="fine")
        """,
        ["flag --mesh fine", "flag -c 6", "flag --cone 6", "subcommand fire-batch"],
    ),
    "app.py": (
        """
        import typer
        @app.command("go")
        def main(name: str, dry_run: bool = False): ...
        """,
        ["subcommand go", "flag --dry-run false"],
    ),
    "noxfile.py": (
        "import nox\n@nox.session\ndef docs_live(session): ...\n",
        ["tool nox Python task runner", "command docs_live"],
    ),
    "cli.js": (
        """
        import { program } from "commander";
        program.command("weave <file>").option("-p, --picks <n>", "How many", 12);
        const root = process.env.LOOM_ROOT ?? "./cloth";
        """,
        ["flag -p 12", "flag --picks 12", "subcommand weave", "variable LOOM_ROOT ./cloth"],
    ),
    "server.js": (
        'import express from "express";\napp.get("/boats/:id", show);\nmap.get("key");\n',
        ["route /boats/:id"],
    ),
    "cmd.go": (
        """
        package cmd
        var dock = &cobra.Command{Use: "dock [name]"}
        func init() { dock.Flags().IntVarP(&seats, "seats", "s", 40, "how many") }
        type Config struct {
            Dock string `yaml:"dock_name,omitempty" env:"DOCK" default:"east"`
        }
        """,
        [
            *("flag --seats 40", "flag -s 40", "subcommand dock"),
            *("key dock_name east", "variable DOCK east"),
        ],
    ),
    "main.rs": (
        """
        #[derive(Subcommand)]
        enum Action {
            CountAll {
                #[arg(long, env = "SHARDS", default_value_t = 500)]
                shard_limit: usize,
            },
        }
        #[derive(Deserialize)]
        #[serde(rename_all = "kebab-case")]
        struct Config {
            top_level: bool,
        }
        """,
        ["subcommand count-all", "flag --shard-limit 500", "variable SHARDS 500", "key top-level"],
    ),
}


def declarations(path, text):
    yield from in_file(path, text)
    if is_code(path) and has_framework(text):
        language = language_of(path)
        yield from in_code(Document(path, text, language, extract(language, text)))


@pytest.mark.parametrize("path", FILES)
def test_a_file_declares(path):
    text, expected = FILES[path]
    assert may_declare(path)
    found = [" ".join(each[:3]).strip() for each in declarations(path, dedent(text))]
    assert sorted(found) == sorted(expected)


def test_most_files_are_passed_over_by_their_path():
    assert not any(map(may_declare, ("README.md", "data/rows.json", "logo.png")))
    assert not may_declare("kiln.py", code=False)
