"""The targets of a Makefile."""

import re

from .manifest import Command, Manifest

_RULE = re.compile(r"([^:=#\t][^:=#]*+)::?(?![:=])(.*)")
_INCLUDE = re.compile(r" *(?:[-s]?include\s|\$[({](?:eval|foreach|call)\b)")


def read(path: str, text: str) -> Manifest:
    lines: dict[str, int] = {}
    phony: dict[str, int] = {}
    is_open = path.lower().endswith((".am", ".in"))
    statement, start = "", 1
    for number, line in enumerate(text.split("\n"), 1):
        start = start if statement else number
        statement += line.removesuffix("\\")
        if line.endswith("\\"):
            continue
        is_open |= bool(_INCLUDE.match(statement))
        if rule := _RULE.match(statement):
            for target in rule[1].removesuffix("&").split():
                if target == ".PHONY":
                    phony |= dict.fromkeys(rule[2].partition("#")[0].split(), start)
                elif "$" in target or "%" in target or target == ".DEFAULT":
                    # A rule for object files cannot make a target that a person types.
                    is_open |= target == ".DEFAULT" or not re.search(r"\.\w+$", target)
                elif not target.startswith("."):
                    lines.setdefault(target, start)
        statement = ""
    if is_open:
        lines = {name: line for name, line in phony.items() if "$" not in name} | lines
    commands = tuple(Command(name, "make", line) for name, line in lines.items())
    return Manifest(commands=commands, is_project=False, more_commands=is_open)
