"""How command lines name tasks, services and other programs. To add a runner, add a row."""

from typing import NamedTuple

from ..declarations.declaration import Kind


class Runner(NamedTuple):
    """A program whose arguments name things that the project declares.

    The lists are words between spaces. The names follow one of `verbs`, if there are some, or the
    option `after`. With `own`, a name may also come with no verb, unless it is one of those words:
    the program's own commands. `valued` are the options that take a value.
    """

    programs: str
    kind: Kind
    runner: str = ""
    verbs: str = ""
    after: str = ""
    own: str = ""
    valued: str = ""
    takes_many: bool = False


_PACKAGE_WORDS = (
    "add approve-builds audit bin cache ci config create dedupe deploy dlx env exec global i import"
    " info init install link list login ls outdated pack patch pm prune publish rebuild remove run"
    " set setup store unlink up update upgrade version why workspace workspaces x"
)
_IN_PACKAGE = "--filter -F --prefix --cwd --dir -C --workspace"
_COMPOSE = "-f --file -p --project-name --profile --env-file"
_IN_SERVICE = f"{_COMPOSE} -e --env -u --user -w --workdir -v --volume --entrypoint --name"

RUNNERS = (
    Runner("make gmake", "command", "make", valued="-C -f", takes_many=True),
    Runner("just", "command", "just", valued="-f --justfile -d"),
    Runner("task", "command", "task", valued="-d --dir -t --taskfile", takes_many=True),
    Runner("npm", "command", "npm", "run run-script", valued=f"{_IN_PACKAGE} -w"),
    Runner("pnpm yarn", "command", "npm", "run", own=_PACKAGE_WORDS, valued=_IN_PACKAGE),
    Runner("bun", "command", "npm", "run", own=f"{_PACKAGE_WORDS} build test", valued=_IN_PACKAGE),
    Runner("composer", "command", "composer", "run run-script", own=f"{_PACKAGE_WORDS} require"),
    Runner("tox", "command", "tox", after="-e"),
    Runner("nox", "command", "nox", after="-s --session --sessions -e"),
    Runner("poe", "command", "poe"),
    Runner("mise", "command", "mise", "run"),
    Runner("pdm", "command", "pdm", "run"),
    Runner("pixi", "command", "pixi", "run", valued="-e"),
    Runner("docker-compose", "service", verbs="exec run", valued=_IN_SERVICE),
    Runner(
        "docker-compose",
        "service",
        verbs="up logs build restart start stop pull",
        valued=f"{_COMPOSE} --scale --tail",
        takes_many=True,
    ),
    Runner("cargo", "feature", after="--features -F"),
    Runner("uv poetry", "extra", after="--extra --extras -E"),
)
# These options run the command in another folder or package.
ELSEWHERE = frozenset(f"{_IN_PACKAGE} -w -r --recursive -f -d -t workspace".split())
# After these, the next word is the program that is run.
WRAPPERS = (
    *("sudo", "time", "env", "npx", "bunx", "uvx", "python -m", "python3 -m", "bundle exec"),
    *(f"{tool} run" for tool in ("uv", "poetry", "pdm", "pipenv", "pixi", "hatch", "rye", "pipx")),
    *(f"{tool} {verb}" for tool in ("npm", "pnpm", "yarn") for verb in ("exec", "dlx")),
)
# They pass their flags on to the project's own code.
INTERPRETERS = frozenset(
    "python python3 node deno bun npm pnpm yarn tsx ts-node go cargo java ruby php dotnet".split()
)
# With a package's name after one of these, the reader adds it to a project of their own.
INSTALLING = frozenset(("add", "install", "i", "create", "dlx", "global", "init", "x"))
# The languages of the blocks that hold command lines.
SHELLS = frozenset(
    ("", *"sh bash zsh fish shell console shell-session terminal text txt powershell cmd".split())
)
