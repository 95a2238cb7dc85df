"""The environments of tox. It also runs unlisted ones such as `py313`, so the list is open."""

import re

from .manifest import Command, Manifest
from .table import Table, ini_table, toml_table

_ENVIRONMENT = re.compile(r"(?:[^\s,{}]|\{[^{}]*+\})++")
_CHOICE = re.compile(r"\{([^{}]*)\}")
_MOST_ENVIRONMENTS = 200


def read(path: str, text: str) -> Manifest:
    root = toml_table(text) if path.endswith(".toml") else ini_table(text)
    return Manifest(commands=environments(root), is_project=False, more_commands=True)


def environments(root: Table) -> tuple[Command, ...]:
    """Those that have a section, and those that are listed, in TOML or in INI."""
    sections = ((name, entry) for name, entry in root.entries() if name.startswith("testenv:"))
    entries = [(name.removeprefix("testenv:"), entry.line) for name, entry in sections]
    entries += [(name, entry.line) for name, entry in root.at("env").entries()]
    for listed in (root.at("env_list"), root.at("tox", "envlist"), root.at("tox", "env_list")):
        entries += listed.strings()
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
