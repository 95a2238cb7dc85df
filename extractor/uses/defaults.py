"""Reads the default that a page gives a flag, variable, key, parameter or constant."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..claim import Claim
from .names import FLAG
from .surroundings import cells, column_heads, entry_name, spans

_VALUE = r"""`+[^`]+`+|"[^"]*"|'[^']*'|-?\d[\d_]*(?:\.\d+)?|(?i:true|false)"""
_STATED = (
    r"\b[Dd]efaults?(?: value)?[*_]*(?: to| is| of| ?[:=])?[*_]* ?"
    rf"({_VALUE})(?=\s*(?:$|[.;](?:\s|$)|[)\]|]|[*_]+$))"
)


class StatedDefault(NamedTuple):
    """`written` is the value without its backticks."""

    name: str
    written: str

    @property
    def subject(self) -> str:
        return self.name


def stated_defaults(claim: Claim) -> Iterator[StatedDefault]:
    paragraph = claim.sentence.paragraph
    heads = column_heads(claim) if paragraph.startswith("|") else []
    columns = [at for at, head in enumerate(heads) if head.startswith("default")]
    if len(columns) == 1 and len(row := cells(paragraph)) > columns[0]:
        cell = row[columns[0]].strip()
        if re.fullmatch(_VALUE, cell) and cell in claim.text:
            yield from _stated(entry_name(paragraph) or row[0], cell)
    elif "efault" in claim.text and len(found := list(re.finditer(_STATED, claim.text))) == 1:
        yield from _stated(_holder(claim, claim.text[: found[0].start()]), found[0][1])


def _holder(claim: Claim, before: str) -> str:
    """The name just before the word, or else the one that the entry or the section is about."""
    if claim.role == "code":
        return before if before.startswith("-") and "--" in before[:8] else ""
    if before.rstrip(" (*_").endswith("`") and not before.rstrip(" (*_").endswith(". `"):
        is_entry = entry_name(before) and before.rstrip().endswith("(")
        return entry_name(before) if is_entry else [*spans(before)[-1:], ""][0]
    paragraph = claim.sentence.paragraph
    if claim.reading.has("supposing") or (spans(before) and not entry_name(before)):
        return ""
    opening = spans(paragraph)[0] if paragraph.startswith("`") and spans(paragraph) else ""
    is_alone = not spans(paragraph.partition(claim.text)[0])
    return entry_name(paragraph) or opening or claim.sentence.section * is_alone


def _stated(holder: str, value: str) -> Iterator[StatedDefault]:
    flags = re.findall(FLAG, holder)
    name = flags[0] if flags else holder.strip(" `*$").partition("=")[0].rpartition(".")[2]
    if flags or name.replace("-", "_").isidentifier():
        yield StatedDefault(name, value.strip("`"))
