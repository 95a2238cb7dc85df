"""What a doc comment says that its function returns."""

import re
from typing import NamedTuple

from ..claim import Claim
from .entries import entries_around, entries_of, entries_opened

_IN_PROSE = (
    r"(?:(?:This (?:function|method)|It|(?P<name>[\w.]+))(?: will)? return|Return)(?P<s>s?) "
    r"(?P<what>.*)"
)


class Result(NamedTuple):
    """`is_entry` tells a tag or a section from a sentence. `is_whole` if it is the only entry."""

    type: str
    text: str
    is_entry: bool
    is_whole: bool = True

    @property
    def subject(self) -> str:
        return "result"


def results(claim: Claim) -> list[Result]:
    if entries := entries_opened(claim, "result"):
        count = sum(each.kind == "result" and bool(each.type) for each in entries_of(claim))
        return [Result(entries[0].type, entries[0].text, True, count < 2)]
    if "eturn" not in claim.text[:90] or not (found := re.match(_IN_PROSE, claim.text)):
        return []
    owner = claim.owner
    if not owner or found["name"] not in (None, owner.name) or entries_around(claim):
        return []
    return [Result("", found["what"], False)]
