"""Cuts source text at separators that stand outside brackets and strings."""

import re
from collections.abc import Iterator

STRING = (
    r""""(?:[^"\\\n]|\\.)*+"|(?<![&<\w])'(?:[^'\\\n]|\\.)*+'|(?<=\b[brfu])'[^'\n]*+'|`[^`]*+`"""
)
# Text in double quotes may run over several lines, as a flag's help does.
_LONG_STRING = r'"(?:[^"\\]|\\[\s\S])*+"'
_MARK = rf"{_LONG_STRING}|{STRING}|[-=]>|[<>=!:]=|<<|::|[()\[\]{{}}<>,:=|;\n]"
_LONGEST_CALL = 4000


def top_level(text: str, *, angles: bool = False) -> Iterator[tuple[str, int]]:
    """Each separator with its offset. A closing bracket that nothing opened is one too."""
    opened: list[str] = []
    for match in re.finditer(_MARK, text):
        mark, at = match[0], match.start()
        if mark in ("(", "[", "{") or (angles and mark == "<" and text[at - 1 : at].strip()):
            opened.append(mark)
        elif mark == ">":
            if opened[-1:] == ["<"]:
                opened.pop()
        elif opened and mark in (")", "]", "}"):
            while opened and opened.pop() == "<":
                pass
        elif not opened and len(mark) == 1 and mark != "<":
            yield mark, at


def split_outside(text: str, separator: str = ",", *, angles: bool = False) -> list[str]:
    cuts = [at for mark, at in top_level(text, angles=angles) if mark == separator]
    parts = (text[a + 1 : b].strip() for a, b in zip([-1, *cuts], [*cuts, None], strict=True))
    return [part for part in parts if part]


def partition_outside(text: str, separator: str) -> tuple[str, str]:
    at = next((at for mark, at in top_level(text) if mark == separator), len(text))
    return text[:at].strip(), text[at + 1 :].strip()


def bracketed(text: str) -> tuple[str, str]:
    """What the opening bracket of `text` holds, and what follows it."""
    end = next((at for mark, at in top_level(text[1:]) if mark in ")]}"), len(text))
    return text[1 : end + 1], text[end + 2 :]


def parts_at(code: str, start: int) -> tuple[list[str], int]:
    """What the bracket at `start` holds, cut at its own commas, and where it ends."""
    parts, since = [], start + 1
    for mark, at in top_level(code[since : start + _LONGEST_CALL]):
        if mark in ",)]}":
            parts.append(code[since : start + 1 + at].strip())
            since = start + 2 + at
        if mark in ")]}":
            break
    return list(filter(None, parts)), since
