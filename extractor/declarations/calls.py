"""Finds the calls that the rows of `frameworks.py` describe."""

import re
from collections.abc import Iterator

from ..document import Document
from .arguments import arguments_at, literal, string
from .declaration import Declaration
from .frameworks import ENVIRONMENTS, Call, calls_of, rows_for

_FALLBACK = r"""(?:\s*(?:\?\?|\|\||\bor\b)\s*("[^"\n]*"|'[^'\n]*'|[\w.]+)(?=\s*[,;)\n]))?"""
_FUNCTION = r"\bdef (\w+)"


def in_calls(document: Document) -> Iterator[Declaration]:
    code = document.code_in(document.whole)
    for row in rows_for(code):
        for call in calls_of(row, code):
            line = code.count("\n", 0, call.end()) + 1
            # A call that is quoted in a string declares nothing.
            if call[0] in document.bare_code[line - 1]:
                yield from _declared(row, code, call.end(), line)
    for environment in ENVIRONMENTS:
        members = rf"{re.escape(environment)}\??\.(\w+)\b(?!\s*=[^=]){_FALLBACK}"
        for match in re.finditer(members, code) if environment in code else ():
            line = code.count("\n", 0, match.start()) + 1
            yield Declaration("variable", match[1], literal(match[2] or ""), line)


def _declared(row: Call, code: str, bracket: int, line: int) -> Iterator[Declaration]:
    is_called = code[bracket : bracket + 1].strip()
    texts, end = arguments_at(code, bracket) if is_called else ({}, bracket)
    places = [each for each in texts if each.isdecimal()] if row.name == "*" else row.name.split()
    given = [texts[place] for place in places if place in texts]
    if row.kind == "flag" and given and given[0].startswith("["):
        given = given[0].strip("[]").replace(", ", ",").split(",")
    names = list(filter(None, map(string, given)))
    is_decorator = code[code.rfind("\n", 0, bracket) + 1 : bracket].lstrip().startswith("@")
    is_unnamed = not names and "def" in places and is_decorator
    if is_unnamed and (function := re.compile(_FUNCTION).search(code, end)):
        names = _commands_for(function[1]) if row.kind == "subcommand" else [function[1]]
    if not names and row.kind == "subcommand" and not texts.keys().isdisjoint(places):
        yield Declaration(row.kind, "*", "", line)  # Its name is worked out.
    default = next((texts[place] for place in row.default.split() if place in texts), "")
    if row.kind == "variable":
        if code[end : end + 3].lstrip().startswith("=") and "==" not in code[end : end + 3]:
            return  # To set a variable is not to read it.
        fallback = re.compile(_FALLBACK).match(code, end)
        default = default or (fallback and fallback[1]) or ""
    for name in (each for text in names for each in _names(row, text)):
        yield Declaration(row.kind, name, literal(default), line, row.runner)


def _names(row: Call, text: str) -> list[str]:
    """The names in an argument such as "-p, --port <number>" or "serve [folder]"."""
    words = re.findall(r"[\w-]+", text)
    if row.kind == "flag":
        if row.dashes:
            return [dashed_flag(text)] if words == [text] else []
        return [word for word in words if word[0] == "-"] if text.startswith("-") else []
    if row.kind == "route":
        return [word for word in text.split()[-1:] if word.startswith("/")]
    if row.kind == "variable":
        return [text] if text.isidentifier() and text.isupper() else []
    return [word for word in text.split()[:1] if word[0].isalpha()]


def dashed_flag(name: str) -> str:
    return f"-{name}" if len(name) == 1 else f"--{name}"


def _commands_for(function: str) -> list[str]:
    """Click leaves out an ending such as `_cmd` since 8.2, and Typer keeps it."""
    name = function.lower().strip("_").replace("_", "-")
    return list(dict.fromkeys((name, re.sub(r"-(?:command|cmd|group|grp)$", "", name))))
