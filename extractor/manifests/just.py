"""The recipes of a justfile."""

import re

from .manifest import Command, Manifest

_RECIPE = re.compile(
    r"""alias +([\w-]+) *:=|@?([A-Za-z_][\w-]*+)(?:"[^"]*"|'[^']*'|[^:"'])*+:(?!=)"""
)
_IMPORT = re.compile(r"^(?:import\??|mod\??|set fallback)(?:\s|$)", re.M)


def read(path: str, text: str) -> Manifest:
    commands = tuple(
        Command(match[1] or match[2], "just", number)
        for number, line in enumerate(text.split("\n"), 1)
        if (match := _RECIPE.match(line))
    )
    is_open = bool(_IMPORT.search(text))
    return Manifest(commands=commands, is_project=False, more_commands=is_open)
