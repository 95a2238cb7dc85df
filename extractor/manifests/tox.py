"""The environments of tox. It also runs unlisted ones such as `py313`, so the list is open."""

import re

from .manifest import Command, Manifest
from .table import Table, ini_table, toml_table

_ENVIRONMENT = re.compile(r"(?:[^\s,{}]|\{[^{}]*+\})++")
_CHOICE = re.compile(r"\{([^{}]*)\}")
_MOST_ENVIRONMENTS = 200


def read(path: str, text: str) -> Manifest:
    commands = from_table(toml_table(text)) if path.endswith(".toml") else _from_ini(text)
    return Manifest(commands=commands, is_project=False, more_commands=True)


def from_table(root: Table) -> tuple[Command, ...]:
    named = [(name, entry.line) for name, entry in root.at("env").entries()]
    return _commands([*named, *root.at("env_list").strings()])


def _from_ini(text: str) -> tuple[Command, ...]:
    root = ini_table(text)
    sections = ((name, entry) for name, entry in root.entries() if name.startswith("testenv:"))
    named = [(name.removeprefix("testenv:"), entry.line) for name, entry in sections]
    listed = [*root.at("tox", "envlist").strings(), *root.at("tox", "env_list").strings()]
    return _commands(named + listed)


def _commands(entries: list[tuple[str, int]]) -> tuple[Command, ...]:
    lines: dict[str, int] = {}
    for text, line in entries:
        for pattern in _ENVIRONMENT.findall(text.partition("#")[0]):
            for name in _expand(pattern):
                lines.setdefault(name, line)
    return tuple(Command(name, "tox", line) for name, line in lines.items())


def _expand(pattern: str) -> list[str]:
    names = [""]
    for index, part in enumerate(_CHOICE.split(pattern)):
        choices = part.split(",") if index % 2 else [part]
        names = [name + choice.strip() for name in names for choice in choices][:_MOST_ENVIRONMENTS]
    return names
