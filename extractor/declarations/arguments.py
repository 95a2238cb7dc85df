"""Reads the arguments of a call, in any language with brackets and commas."""

import re
from typing import NamedTuple

from ..syntax.brackets import parts_at

_KEYWORD = r"""(?s)["']?(\w+)["']?\s*(?:=>|=(?!=)|:(?!:))\s*(.*)"""
_LITERAL = r"""(["'`])([^"'`\\\n]*)\1|-?\d[\d_]*(?:\.\d+)?|[Tt]rue|[Ff]alse"""
_CHAINED = re.compile(r"\s*\.(\w+)(?=\()")


class Arguments(NamedTuple):
    """Source text by position, as "0" and "1", and by keyword. `end` is just after the call."""

    texts: dict[str, str]
    end: int


def arguments_at(code: str, start: int) -> Arguments:
    """The entries of an object among them, and the methods chained on, count as keywords."""
    parts, end = parts_at(code, start)
    texts: dict[str, str] = {}
    for position, part in enumerate(parts):
        entries = parts_at(part, 0)[0] if part.startswith("{") else [part]
        keywords = [match for entry in entries if (match := re.fullmatch(_KEYWORD, entry))]
        texts |= {match[1]: match[2] for match in keywords} or {str(position): part}
    after = end
    while method := _CHAINED.match(code, after):
        inside, after = parts_at(code, method.end())
        texts.setdefault(method[1], inside[0] if inside else "")
    return Arguments(texts, end)


def literal(text: str) -> str:
    """The value of a plain string, number, duration or truth value; else ""."""
    match = re.fullmatch(_LITERAL, text.strip())
    if not match or "${" in text:
        return text if re.fullmatch(r"\d+ ?\* ?time\.\w+", text) else ""
    return match[2] if match[1] else match[0].replace("_", "").lower()


def string(text: str) -> str:
    return literal(text) if text[:1] in ('"', "'", "`") else ""
