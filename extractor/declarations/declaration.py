"""One thing that a project declares, in the same terms for every kind."""

from typing import NamedTuple

from ...core.change import Kind
from ...core.text import longest_token


class Declaration(NamedTuple):
    """`value` is a tool's role, or the default of a flag, variable or key where that is a literal.

    A `command` is run through its `runner`, such as make or npm. A `program` is one that the
    project installs, and a `subcommand` a word that such a program takes. A flag's name has its
    dashes. A port's name is its number, and its value the service that it belongs to. A
    package's runner is its ecosystem.
    """

    kind: Kind
    name: str
    value: str = ""
    line: int = 1
    runner: str = ""


def search_token(kind: Kind, name: str) -> str:
    """A token that any mention of the name has."""
    parts = segments(name) if kind == "route" else [name]
    return longest_token(next((each for each in reversed(parts) if each != "*"), ""))


def segments(route: str) -> list[str]:
    """A parameter, or a number in the place of one, is "*"."""
    parts = filter(None, route.split("/"))
    return ["*" if part[0] in "{<:*" or part.isdecimal() else part for part in parts]
