"""The tools that projects are built, checked and tested with, each with its role."""

from functools import cache
from typing import NamedTuple


class Tool(NamedTuple):
    """The lists are words between spaces. The name is also a command, a package and a section.

    A file's name that ends in "*" may have any ending. `commands`, if given, are the only words
    after the name that need the project to use this tool: `npm publish` works in any project.
    `also` are the other roles that it can fill, each by its last word.
    """

    name: str
    role: str
    files: str = ""
    packages: str = ""
    commands: str = ""
    also: str = ""

    def fills(self, role: str) -> bool:
        language, *_, last = role.split()
        return role == self.role or (self.role.startswith(language) and last in self.also.split())


_PYTHON = "Python package manager"
_NODE = "JavaScript package manager"

TOOLS = (
    Tool("poetry", _PYTHON, "poetry.lock poetry.toml"),
    Tool("uv", _PYTHON, "uv.lock uv.toml", commands="sync lock add remove"),
    Tool("pdm", _PYTHON, "pdm.lock pdm.toml"),
    Tool("pipenv", _PYTHON, "pipfile pipfile.lock"),
    Tool("pixi", _PYTHON, "pixi.lock pixi.toml"),
    Tool("rye", _PYTHON),
    Tool("npm", _NODE, "package-lock.json npm-shrinkwrap.json", commands="ci install i run test"),
    Tool("yarn", _NODE, "yarn.lock .yarnrc .yarnrc.yml"),
    Tool("pnpm", _NODE, "pnpm-lock.yaml pnpm-workspace.yaml"),
    Tool("bun", _NODE, "bun.lock bun.lockb bunfig.toml", commands="install i ci"),
    Tool("black", "Python formatter"),
    Tool("yapf", "Python formatter", ".style.yapf"),
    Tool("autopep8", "Python formatter"),
    Tool("isort", "Python import sorter", ".isort.cfg"),
    Tool(
        "ruff",
        "Python linter",
        "ruff.toml .ruff.toml",
        "ruff-check ruff-format",
        also="formatter sorter",
    ),
    Tool("flake8", "Python linter", ".flake8"),
    Tool("pylint", "Python linter", ".pylintrc pylintrc"),
    Tool("mypy", "Python type checker", "mypy.ini .mypy.ini"),
    Tool("pyright", "Python type checker", "pyrightconfig.json"),
    Tool("basedpyright", "Python type checker"),
    Tool("pyrefly", "Python type checker", "pyrefly.toml"),
    Tool("ty", "Python type checker", "ty.toml"),
    Tool("pytest", "Python test runner", "pytest.ini pytest.toml conftest.py"),
    Tool("nosetests", "Python test runner", packages="nose"),
    Tool("tox", "Python task runner", "tox.ini tox.toml"),
    Tool("nox", "Python task runner", "noxfile.py"),
    Tool("mkdocs", "documentation builder", "mkdocs.yml mkdocs.yaml", "mkdocs-material"),
    Tool("sphinx-build", "documentation builder", packages="sphinx"),
    Tool("eslint", "JavaScript linter", ".eslintrc* eslint.config.*"),
    Tool("tslint", "JavaScript linter", "tslint.json"),
    Tool(
        "biome", "JavaScript linter", "biome.json biome.jsonc", "@biomejs/biome", also="formatter"
    ),
    Tool("oxlint", "JavaScript linter", ".oxlintrc.json"),
    Tool("prettier", "JavaScript formatter", ".prettierrc* prettier.config.*"),
    Tool("oxfmt", "JavaScript formatter", ".oxfmtrc*"),
    Tool("dprint", "JavaScript formatter", "dprint.json .dprint.json"),
    Tool("jest", "JavaScript test runner", "jest.config.*", "jest-cli ts-jest react-scripts"),
    Tool("vitest", "JavaScript test runner", "vitest.config.* vitest.workspace.*"),
    Tool("mocha", "JavaScript test runner", ".mocharc*"),
    Tool("ava", "JavaScript test runner", "ava.config.*"),
    Tool("karma", "JavaScript test runner", "karma.conf.*"),
    Tool("cypress", "browser test runner", "cypress.json cypress.config.*"),
    Tool("playwright", "browser test runner", "playwright.config.*", "@playwright/test"),
    Tool("webpack", "JavaScript bundler", "webpack.config.*", "webpack-cli"),
    Tool("vite", "JavaScript bundler", "vite.config.*"),
    Tool("rspack", "JavaScript bundler", "rspack.config.*", "@rspack/core @rspack/cli"),
    Tool("rsbuild", "JavaScript bundler", "rsbuild.config.*", "@rsbuild/core"),
    Tool("rollup", "JavaScript bundler", "rollup.config.*"),
    Tool("parcel", "JavaScript bundler", ".parcelrc"),
    Tool("tsup", "JavaScript bundler", "tsup.config.*"),
    Tool("tsdown", "JavaScript bundler", "tsdown.config.*"),
    Tool("gulp", "JavaScript task runner", "gulpfile.*"),
    Tool("grunt", "JavaScript task runner", "gruntfile.*"),
    Tool("lerna", "monorepo runner", "lerna.json"),
    Tool("turbo", "monorepo runner", "turbo.json turbo.jsonc"),
    Tool("nx", "monorepo runner", "nx.json"),
    Tool("mvn", "JVM build tool", "pom.xml", "maven"),
    Tool("gradle", "JVM build tool", "build.gradle* settings.gradle*"),
    Tool("pre-commit", "hook manager", ".pre-commit-config.yaml"),
    Tool("prek", "hook manager", "prek.toml"),
    Tool("lefthook", "hook manager", "lefthook.* .lefthook.*"),
    Tool("husky", "hook manager", ".huskyrc*"),
)


# In prose these may be plain English, or the name of more than the tool.
PLAIN_WORDS = frozenset(
    "black bun ava karma turbo rye parcel rollup mocha husky gulp grunt ty nx npm uv".split()
)


def tool_named(name: str) -> Tool | None:
    """By its own name, or that of a package or hook that brings it."""
    return _by_package().get(name.lower())


def tool_with_file(path: str) -> Tool | None:
    name = path.rpartition("/")[2].lower()
    exact, starts = _by_file()
    if name in exact or not name.startswith(starts):
        return exact.get(name)
    return next(exact[f"{start}*"] for start in starts if name.startswith(start))


@cache
def _by_package() -> dict[str, Tool]:
    return {name: tool for tool in TOOLS for name in (tool.name, *tool.packages.split())}


@cache
def _by_file() -> tuple[dict[str, Tool], tuple[str, ...]]:
    exact = {name: tool for tool in TOOLS for name in tool.files.split()}
    return exact, tuple(name[:-1] for name in exact if name.endswith("*"))
