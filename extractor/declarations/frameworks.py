"""How each framework declares things in code. To add one, add a row."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from ...core.change import Kind
from ...core.groups import grouped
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

_TAGS = grouped((kind, f'{tag}:"') for tag, kind in STRUCT_TAGS.items())
# For each kind, the words with which a file may declare it by other means than a call.
_WITHOUT_A_CALL: dict[Kind, tuple[str, ...]] = {
    "variable": (*NAMED_FOR_FIELDS, *ENVIRONMENTS, *_TAGS["variable"]),
    "key": (*SETTINGS_BASES, "Deserialize", *_TAGS["key"]),
    "flag": ("typer", "#[arg(", "#[clap(", "#[structopt(", *OPTION_OBJECTS, *_TAGS["flag"]),
    "subcommand": ("Subcommand)", "Subcommand,", "StructOpt"),
}
# For each kind that code can declare, the words of which a file must have one.
IN_CODE = grouped(
    [(call.kind, word) for call in CALLS for word in call.needs.split()]
    + [(kind, cue) for kind, cues in _WITHOUT_A_CALL.items() for cue in cues]
)
# In lines.
_LONGEST_CALL = 20


def has_framework(text: str, kind: Kind | None = None) -> bool:
    """False only if the code declares nothing, or nothing of one kind. It needs no parsing."""
    is_cued = any(cue in text for cue in _cues(kind))
    calls = (call for row in rows_for(text, kind) for call in calls_of(row, text))
    return not is_minified(text) and (is_cued or any(calls))


def rows_for(text: str, kind: Kind | None = None) -> Iterator[Call]:
    """Those of the frameworks that the text may use."""
    for row in CALLS:
        if kind in (None, row.kind) and any(word in text for word in row.needs.split()):
            yield row


def calls_of(row: Call, text: str) -> Iterator[re.Match[str]]:
    """Each callee of the row where it is called."""
    for callee in row.callees.split():
        if all(part in text for part in callee.split(".")):
            yield from _call_pattern(callee).finditer(text)


@cache
def _call_pattern(callee: str) -> re.Pattern[str]:
    """Only a decorator goes without brackets."""
    first, *rest = map(re.escape, callee.split("."))
    dotted = r"(?:\.|::)".join((rf"{first}(?<!\w{first})", *rest))
    return re.compile(dotted + r"(?=[(\[{]|\n\s*(?:@|def |async ))")


def _cues(kind: Kind | None = None) -> set[str]:
    return {cue for each, cues in _WITHOUT_A_CALL.items() if kind in (None, each) for cue in cues}


def may_concern(text: str, lines: set[str]) -> bool:
    """Whether some of the text's lines may be part of a declaration. It needs no parsing."""
    if any(cue in text for cue in _cues().difference(ENVIRONMENTS)):
        return True
    callees = {each.rpartition(".")[2] for row in rows_for(text) for each in row.callees.split()}
    marks = (*ENVIRONMENTS, *(callee + end for callee in callees for end in "([{\n"))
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
