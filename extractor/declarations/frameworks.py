"""How each framework declares things in code. To add one, add a row."""

import re
from functools import cache
from typing import NamedTuple

from ...core.change import Kind
from ...core.text import is_minified


class Call(NamedTuple):
    """A call, decorator or subscript whose argument is the name of what it declares.

    The lists are words between spaces. A callee matches the end of a dotted name. One of `needs`
    must stand somewhere in the file. `name` and `default` say where those are: at a position,
    under a keyword, or in a method that is chained on. "*" is every position, and "def" the
    function that is decorated. `dashes` are added to a flag that is declared without them.
    """

    kind: Kind
    callees: str
    needs: str = ""
    name: str = "0"
    default: str = ""
    dashes: bool = False
    runner: str = ""


def _go_flags(suffix: str) -> str:
    types = "String Bool Int Int32 Int64 Uint Uint16 Uint32 Uint64 Float64 Duration Count IP"
    lists = "StringSlice StringArray IntSlice StringToString"
    return " ".join(name + suffix for name in f"{types} {lists}".split())


_GO = 'Flags() flag. FlagSet pflag"'
# A package's name alone is a part of many words.
_CAC = """cac' cac\""""
_VERBS = "get post put patch delete"

CALLS = (
    # Environment variables.
    Call(
        "variable",
        "getenv environ.get environ environ.setdefault environ.pop ENV ENV.fetch _ENV",
        "getenv environ ENV",
        default="1 default",
    ),
    Call("variable", "Getenv LookupEnv GetEnvironmentVariable", "Getenv LookupEnv GetEnvironmentV"),
    Call("variable", "env.var env.var_os env! option_env!", "env:: env!"),
    Call(
        "variable",
        "env env.get env.str env.int env.bool env.list env.float getEnv get_env",
        "env( env[ env. getEnv get_env",
        default="1 default",
    ),
    Call("variable", "cli.EnvVars []string", "urfave/cli", "*"),
    Call("variable", "BindEnv", "BindEnv", "1"),
    Call("variable", "option Option Argument", "envvar", "envvar", "default"),
    # Flags.
    Call("flag", "add_argument add_option addoption", "add_argument option(", "*", "default"),
    Call("flag", "option Option", "click typer", "*", "default"),
    Call("flag", "option requiredOption Option", f"commander {_CAC}", "0", "2 default"),
    Call("flag", "option", "yargs", "0 alias", "default", dashes=True),
    Call("flag", "option", "cleo", "0 1", "default", dashes=True),
    Call("flag", "on", "OptionParser", "*"),
    Call("flag", "Flag SwitchAttr switch", "plumbum", "0", "default"),
    Call("flag", _go_flags(""), _GO, "0", "1", dashes=True),
    Call("flag", _go_flags("P"), _GO, "0 1", "2", dashes=True),
    Call("flag", _go_flags("Var"), _GO, "1", "2", dashes=True),
    Call("flag", _go_flags("VarP"), _GO, "1 2", "3", dashes=True),
    Call("flag", _go_flags("Flag"), "urfave/cli", "Name", "Value", dashes=True),
    Call("flag", "Arg.new Arg.with_name", "clap", "long short", "default_value", dashes=True),
    # Subcommands and tasks.
    Call("subcommand", "add_parser", "add_parser"),
    Call("subcommand", "command group", "click typer", "0 name def"),
    Call("subcommand", "add_typer add_command", "click typer", "1 name"),
    Call("subcommand", "command Command", f"commander yargs {_CAC}"),
    Call("subcommand", "define defineCommand", "gunshi citty", "name"),
    Call("subcommand", "cobra.Command", "cobra", "Use"),
    Call("subcommand", "cli.Command", "urfave/cli", "Name"),
    Call("subcommand", "Command.new SubCommand.with_name", "clap::"),
    Call("command", "nox.session", "nox", "name def", runner="nox"),
    Call("MCP tool", "tool registerTool NewTool", "mcp MCP", "0 name def"),
    Call("MCP tool", "Tool", "mcp", "Name name"),
    # Routes.
    Call(
        "route",
        f"{_VERBS} all route api_route websocket",
        "express( express. express' express\" fastify Hono koa fastapi flask Flask axum actix",
    ),
    Call(
        "route",
        f"Handle HandleFunc {_VERBS.upper()} {_VERBS.title()}",
        "net/http gin-gonic labstack/echo go-chi gofiber",
    ),
    Call(
        "route",
        " ".join(f"{verb}Mapping Map{verb}" for verb in _VERBS.title().split()),
        "springframework MapGet MapPost",
        "0 value path",
    ),
)

# A field of a class with one of these bases is read from the environment.
SETTINGS_BASES = ("BaseSettings",)
# What each key of a Go struct tag declares.
STRUCT_TAGS: dict[str, Kind] = {
    **dict.fromkeys(("yaml", "toml", "mapstructure", "koanf", "ini", "hcl"), "key"),
    **dict.fromkeys(("env", "envconfig"), "variable"),
    **dict.fromkeys(("long", "short"), "flag"),
}
# With one of these, each key of an object of options is a flag.
OPTION_OBJECTS = ("yargs", "gunshi", "citty", "parseArgs({", "meow(", "@oclif/")
# Objects whose members are environment variables, as in `process.env.PORT`.
ENVIRONMENTS = ("process.env", "meta.env", "Bun.env")

# With one of these, a variable is named for a field, and its own name may stand nowhere.
NAMED_FOR_FIELDS = (*SETTINGS_BASES, "#[arg(", "#[clap(")

_OF_MEMBERS: dict[Kind, tuple[str, ...]] = {
    "variable": (*NAMED_FOR_FIELDS, *ENVIRONMENTS),
    "key": (*SETTINGS_BASES, "Deserialize"),
    "flag": ("typer", "#[arg(", "#[clap(", "#[structopt(", *OPTION_OBJECTS),
    "subcommand": ("Subcommand)", "Subcommand,", "StructOpt"),
}
# For each kind that code can declare, the words of which a file must have one.
IN_CODE: dict[Kind | None, set[str]] = {
    kind: {
        *(word for call in CALLS if call.kind == kind for word in call.needs.split()),
        *(f'{tag}:"' for tag, declared in STRUCT_TAGS.items() if declared == kind),
        *_OF_MEMBERS.get(kind, ()),
    }
    for kind in {*(call.kind for call in CALLS), *_OF_MEMBERS}
}
_MEMBER_CUES = {
    *(cue for cues in _OF_MEMBERS.values() for cue in cues if cue not in ENVIRONMENTS),
    *(f'{tag}:"' for tag in STRUCT_TAGS),
}
# In lines.
_LONGEST_CALL = 20
_CUES = set[str]().union(*IN_CODE.values())


def has_framework(text: str, kind: Kind | None = None) -> bool:
    """False only if the code declares nothing, or nothing of one kind. It needs no parsing."""
    if not any(cue in text for cue in IN_CODE.get(kind, _CUES)) or is_minified(text):
        return False
    cues = _MEMBER_CUES.union(ENVIRONMENTS).intersection(IN_CODE.get(kind, _CUES))
    marks = (_mark(callee) for callee in _callees(text, kind) if callee in text)
    return any(cue in text for cue in cues) or any(mark.search(text) for mark in marks)


def _callees(text: str, kind: Kind | None = None) -> set[str]:
    """The last names of the calls of the frameworks that the text may use."""
    rows = (e for e in CALLS if kind in (None, e.kind) and any(w in text for w in e.needs.split()))
    return {name.rpartition(".")[2] for call in rows for name in call.callees.split()}


@cache
def _mark(callee: str) -> re.Pattern[str]:
    """Only a decorator goes without brackets."""
    callee = re.escape(callee)
    return re.compile(rf"{callee}(?<!\w{callee})(?:[(\[{{]|\n\s*(?:@|def |async ))")


def may_concern(text: str, lines: set[str]) -> bool:
    """Whether some of the text's lines may be part of a declaration. It needs no parsing."""
    if any(cue in text for cue in _MEMBER_CUES):
        return True
    marks = (*ENVIRONMENTS, *(callee + end for callee in _callees(text) for end in "([{\n"))
    every = text.split("\n")
    near = "".join(_statement(every, at) for at, line in enumerate(every) if line.strip() in lines)
    return any(mark in near for mark in marks)


def _statement(lines: list[str], last: int) -> str:
    """A line, with those above it that it continues or that decorate it."""
    first = last
    while first and last - first < _LONGEST_CALL:
        above = lines[first - 1].strip()
        is_open = above.endswith(("(", "[", "{", ",")) or above.startswith(("@", ")"))
        if not is_open and not lines[first].lstrip().startswith((".", ")")):
            break
        first -= 1
    return "\n".join(lines[first : last + 1]) + "\n"
