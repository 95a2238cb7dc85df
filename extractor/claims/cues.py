"""What a glance shows of a sentence. Most sentences concern few rules, and many concern none."""

import re

from ..claim import Claim
from .entries import is_in_entry

_SHAPES = {
    # A name, a path, a flag or markup: anything but plain words and their punctuation.
    "code": re.compile(
        r"[_`@#{<\\/]|--| -[a-z]|->|::|\]\(|\.[A-Za-z]|\w\("
        r"|[a-z\d][A-Z]|[A-Z\d][A-Z\d]?[a-z](?<!\b[A-Z].)"
    ).search,
    "number": re.compile(r"\d").search,
    "quote": re.compile("[`'\"]").search,
    "result": re.compile("eturn").search,
}


def cues_of(claim: Claim) -> set[str]:
    """Its shapes, `entry` in a doc comment's entry, and the lexicon's classes that it may have."""
    text = claim.text
    cues = {name for name, is_in in _SHAPES.items() if is_in(text)}
    if claim.role == "code" or claim.sentence.section.lower() == "see also":
        cues |= {"code", "quote"}
    if is_in_entry(claim):
        cues.add("entry")
    return cues | claim.reading.glance
