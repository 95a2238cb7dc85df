"""What stands around a sentence of a page: its example, its list, its table, its folder."""

import re
from functools import lru_cache
from typing import NamedTuple

from ...core.text import words
from ..claim import Claim, claims_in
from ..document import Document
from ..prose.blocks import indent_of
from ..prose.lexicon import words_of
from ..prose.stance import is_meant

SPAN = r"`+([^`]+)`"
_BULLET = r"\s*(?:[-*+]|\d+[.)]|\|) +"
_FOLDER = r"\bcd ([\w./-]+)|[`(]([\w.-][\w./-]*)[`)]|(?<!\S)([\w.-][\w./-]*/)(?![\w.])"
_REACH = 60
# In words.
_LONGEST_PLACEHOLDER = 4
_LONGEST_WARNING = 8


class Example(NamedTuple):
    """The lines of one block of code, and the sentence that leads into it."""

    lines: tuple[Claim, ...]
    introduction: Claim | None


def spans(text: str) -> list[str]:
    """What stands between backticks."""
    return re.findall(SPAN, text) if "`" in text else []


def is_placeholder(name: str) -> bool:
    """Whether it stands for a name that the reader picks, as `my_plugin.py` does."""
    last = words(name.rpartition("/")[2].partition(".")[0])
    is_generic = len(last) > 1 and words_of("any-name").issuperset(last)
    is_generic |= last in (["camel", "case"], ["snake", "case"], ["pascal", "case"])
    is_generic |= "/" in name and last[1:] == ["name"]
    # The last letter of `i18n` is no word.
    is_made_up = not words_of("made-up").isdisjoint(words(re.sub(r"\d", "", name)))
    is_made_up |= "".join(last).startswith("my") and not "".join(last).startswith(("mysql", "mypy"))
    is_made_up &= len(last) <= _LONGEST_PLACEHOLDER
    return is_generic or is_made_up or any(each in name for each in ("...", "\u2026", "path/to"))


def example_of(claim: Claim) -> Example:
    found = _examples(claim.document).get(claim.line) if claim.in_page else None
    return found or Example((claim,), None)


def shows_an_old_way(claim: Claim) -> bool:
    """Whether what leads into its example, or a remark above it there, calls it old or wrong."""
    lines, introduction = example_of(claim)
    above = [each for each in lines if each.line < claim.line and each.text[0] in "#/"]
    # A long remark that denies something is explaining the code, and not forbidding it.
    denial = ["negation"] * bool(above and len(above[-1].text.split()) <= _LONGEST_WARNING)
    if above and above[-1].reading.has("old", "earlier", "before", "wrong", *denial):
        return True
    return bool(introduction and not is_meant(introduction))


def entry_name(text: str) -> str:
    """The span that opens a list's entry or a table's row."""
    match = re.match(rf"{_BULLET}[*_\[]*{SPAN}", text)
    return match[1] if match else ""


def column_heads(claim: Claim) -> list[str]:
    """In lower case; nothing unless the sentence stands in a table's row."""
    lines, at = claim.document.lines, claim.line - 1
    top = at
    while top > 0 and lines[top - 1].lstrip().startswith("|"):
        top -= 1
    is_row = claim.in_page and top < at and lines[at].lstrip().startswith("|")
    return [cell.strip(" *`").lower() for cell in cells(lines[top])] if is_row else []


def cells(row: str) -> list[str]:
    return re.split(r"(?<!\\)\|", row.strip())[1:]


@lru_cache(maxsize=8)
def folders_of(claim: Claim) -> tuple[str, ...]:
    """What may name the folder that the reader stands in, nearest first.

    That is a `cd` before the sentence, or a path in it, its parent entry or its heading.
    """
    if not claim.in_page:
        return ()
    lines, introduction = example_of(claim)
    above = [each.text for each in reversed(lines) if each.line <= claim.line]
    found = [match for text in above for match in re.findall(r"\bcd ([\w./-]+)", text)]
    lead = introduction if claim.role == "code" else claim
    texts = [lead.sentence.paragraph, *_parents(lead)] if lead else []
    for text in (*texts, claim.sentence.section):
        found += map("".join, re.findall(_FOLDER, text))
    earlier = claim.document.lines[max(claim.line - _REACH, 0) : claim.line]
    found += re.findall(r"(?m)^[ $]*cd ([\w./-]+)", "\n".join(reversed(earlier)))
    return tuple(dict.fromkeys(each.strip("/") for each in found if each.strip("./")))


def _parents(claim: Claim) -> list[str]:
    """The entries that a list's entry lies under, and the line that leads into the list."""
    lines = claim.document.lines
    margin, found = indent_of(lines[claim.line - 1]), []
    if not re.match(_BULLET, claim.sentence.paragraph):
        return []
    for line in reversed(lines[max(claim.line - _REACH, 0) : claim.line - 1]):
        is_entry = re.match(_BULLET, line)
        if line.strip() and (indent_of(line) < margin or not (is_entry or indent_of(line))):
            found.append(line)
            margin = indent_of(line)
            if not is_entry:
                break
    return found


@lru_cache(maxsize=4)
def _examples(page: Document) -> dict[int, Example]:
    """By the number of each of their lines."""
    blocks: list[tuple[list[Claim], Claim | None]] = []
    previous: Claim | None = None
    for claim in claims_in(page):
        if claim.role == "code":
            follows_code = previous and previous.role == "code"
            between = page.lines[previous.line : claim.line - 1] if previous else []
            if not follows_code or any(map(str.strip, between)):
                blocks.append(([], None if follows_code else previous))
            blocks[-1][0].append(claim)
        previous = claim
    examples = (Example(tuple(lines), introduction) for lines, introduction in blocks)
    return {claim.line: example for example in examples for claim in example.lines}
