"""How command lines name tasks, services, packages and programs. To add a runner, add a row."""

from typing import NamedTuple

from ...core.change import Kind


class Runner(NamedTuple):
    """A program whose arguments name things that the project declares.

    The lists are words between spaces. The names follow one of `verbs`, if there are some, or the
    options `after`. One of `shortcuts` needs no verb. With `own`, no name does, unless it is one
    of those: the program's own commands. `valued` are the options that take a value. `shape`
    finds the names in an argument. One that `installs` is run in the reader's own project.
    """

    programs: str
    kind: Kind
    owner: str = ""
    verbs: str = ""
    after: str = ""
    shortcuts: str = ""
    own: str = ""
    valued: str = ""
    takes_many: bool = False
    installs: bool = False
    shape: str = r"(?:^|[ ,=])(@?[A-Za-z](?:[\w:./-]*\w)?)(?=[.:]*$|[ ,])"


def _installer(programs: str, ecosystem: str) -> Runner:
    row = Runner(programs, "package", ecosystem, "add install i require", takes_many=True)
    return row._replace(installs=True, shape=r"^(@?[A-Za-z][\w./-]*)(?:$|[@\[=<>~:])")


def _reader(programs: str, verbs: str = "", after: str = "") -> Runner:
    return Runner(programs, "file", verbs=verbs, after=after, shape=r"(?:^|=)([\w./-]+)$")


_OWN = (
    "add approve-builds audit bin cache ci config create dedupe deploy dlx env exec global i import"
    " info init install link list login ls outdated pack patch pm prune publish rebuild remove run"
    " set setup store unlink up update upgrade version why workspace workspaces x"
)
# Their values are folders, files or packages to run in.
_NODE = "--filter -F --prefix --cwd --dir -C --workspace"
_MAKE = "-C --directory -f --file --makefile"
_JUST = "-f --justfile -d --working-directory"
_TASK = "-d --dir -t --taskfile"
_COMPOSE = "-f --file -p --project-name --project-directory --profile --env-file"
_IN_SERVICE = f"{_COMPOSE} -e --env -u --user -w --workdir -v --volume --entrypoint --name"

RUNNERS = (
    Runner("make gmake", "command", "make", valued=f"{_MAKE} -I -o -W -E --eval", takes_many=True),
    Runner("just", "command", "just", valued=f"{_JUST} --set --shell --color --completions"),
    Runner("task", "command", "task", valued=f"{_TASK} -o --output --completion", takes_many=True),
    Runner(
        "npm",
        "command",
        "npm",
        "run run-script",
        shortcuts="test start stop restart",
        valued=f"{_NODE} -w --loglevel",
    ),
    Runner("pnpm yarn", "command", "npm", "run", own=_OWN, valued=f"{_NODE} --reporter"),
    Runner("bun", "command", "npm", "run", own=f"{_OWN} build test", valued=_NODE),
    Runner("composer", "command", "composer", "run run-script", own=f"{_OWN} require"),
    Runner("tox", "command", "tox", after="-e"),
    Runner("nox", "command", "nox", after="-s --session --sessions -e"),
    Runner("poe", "command", "poe"),
    Runner("rake rails", "command", "rake", takes_many=True),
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
    Runner("cargo", "program", after="--bin"),
    Runner("cargo", "program", "example", after="--example"),
    Runner("cargo", "program", "test", after="--test"),
    Runner("cargo", "program", "bench", after="--bench"),
    Runner("docker-compose", "feature", "compose", after="--profile"),
    Runner("gradle gradlew", "command", "gradle", valued="-x -p --tests", takes_many=True),
    Runner("uv poetry", "extra", after="--extra --extras -E"),
    Runner("cargo", "package", "rust", after="-p --package"),
    Runner("uv", "package", "python", after="--package"),
    Runner("pnpm bun turbo", "package", "node", after="--filter -F"),
    Runner("npm yarn", "package", "node", after="--workspace -w workspace"),
    Runner("gradle gradlew", "package", "java", takes_many=True, shape=r"^:([\w:-]+):\w+$"),
    _reader("cd cp pytest py.test jest mocha rspec phpunit"),
    _reader("go", "run build install test"),
    _reader("pip pip3", after="-r --requirement"),
    _reader("cargo dotnet", after="--path --manifest-path --project"),
    _reader("docker docker-compose podman kubectl psql", after="-f --file"),
    _installer("npm pnpm yarn bun", "node"),
    _installer("pip pip3 pipx uv poetry pdm", "python"),
    _installer("cargo", "rust"),
    _installer("gem bundle", "ruby"),
    _installer("composer", "php"),
    _installer("dotnet", "dotnet")._replace(verbs="", after="package"),
)
PROGRAMS = frozenset(("git", *(each for row in RUNNERS for each in row.programs.split())))
# What a runner takes with no declaration: a pattern for the name, and files that it needs one of.
SUPPLIED = {
    "npm": {"start": "server.js", "restart|env": ""},
    "make": {".+": "{0}.c {0}.cc {0}.cpp {0}.o {0}.s {0}.f {0}.sh"},
    "tox": {r"(?:py){1,2}[\d.]*|3\.\d+": ""},
}
# These also take names from places that we do not read.
OPEN = frozenset(("tox", "nox", "mise", "poe", "pdm", "pixi", "java", "gradle", "rake"))
# Where no script has the name, these start a dependency's program.
FALLING_BACK = frozenset(("pnpm", "yarn", "bun", "pdm", "pixi"))
ELSEWHERE = frozenset(f"{_NODE} {_MAKE} {_JUST} {_TASK} -w -ws --workspaces -r --recursive".split())
# The value of one of these is the one folder or package that the command runs in.
PLACES = frozenset(f"{_NODE} -w --directory -d --working-directory".split())
# Two words that are one program.
PAIRS = {"docker compose": "docker-compose", "podman compose": "docker-compose", "uv pip": "pip"}
# After these and their options, the next word is the program that is run.
WRAPPERS = (
    *("sudo", "time", "env", "npx", "bunx", "uvx", "python -m", "python3 -m", "bundle exec"),
    *(f"{tool} run" for tool in ("uv", "poetry", "pdm", "pipenv", "pixi", "hatch", "rye", "pipx")),
    *(f"{tool} {verb}" for tool in ("npm", "pnpm", "yarn") for verb in ("exec", "dlx")),
)
WRAPPERS_VALUED = frozenset("--with --from --extra --group --python --package -p".split())
# They pass their flags on to the project's own code.
INTERPRETERS = frozenset(
    "python python3 node deno bun npm pnpm yarn tsx ts-node go cargo java ruby php dotnet".split()
)
# These do so only after two dashes.
PASSING_ON = frozenset(("cargo", "npm"))
# With a package's name after one of these, the reader adds it to a project of their own.
INSTALLING = frozenset(("add", "install", "i", "create", "dlx", "global", "init", "x"))
# The languages of the blocks that hold command lines.
SHELLS = frozenset(
    ("", *"sh bash zsh fish shell console shell-session terminal text txt powershell cmd".split())
)
