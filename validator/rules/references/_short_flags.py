"""Judges the short form that a list of options gives a flag."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ....core.text import longest_token
from ....extractor.claim import Claim
from ....extractor.declarations import is_code
from ....extractor.file_roles import is_product
from ....extractor.prose.stance import is_meant
from ....extractor.uses.surroundings import fellows
from ....resolver.names.symbols import code_candidates
from ....resolver.view import View
from ...rule import CANNOT_TELL, Verdict, stale

_PAIR = r"[-*|`\s]*(?<![\w-])-([A-Za-z])`?, `?--([a-z][\w-]+)"
_FEWEST_FELLOWS = 3


class Pair(NamedTuple):
    letter: str
    name: str

    @property
    def subject(self) -> str:
        return f"-{self.letter}"


def read(claim: Claim) -> Iterator[Pair]:
    return _pairs(claim.text) if "--" in claim.text else iter(())


def judge(pair: Pair, claim: Claim, view: View) -> Verdict:
    """Only if a file with the long name spells out the letters of all the entries beside it."""
    others = {each.letter for line in fellows(claim) for each in _pairs(line)} - {pair.letter}
    if len(others) < _FEWEST_FELLOWS or not is_meant(claim):
        return CANNOT_TELL
    paths = code_candidates(view, longest_token(pair.name))
    texts = {path: view.text(path) or "" for path in paths if is_code(path) and is_product(path)}
    # Given a bare `short`, clap takes the name's first letter.
    if any(_spells(e, pair.letter) or re.search(r"\bshort[,)]", e) for e in texts.values()):
        return CANNOT_TELL
    for path, text in texts.items():
        if pair.name in text and all(_spells(text, letter) for letter in others):
            return stale(
                f"`--{pair.name}` has no short form `{pair.subject}`",
                view.evidence(path, 1, "the other short forms are in this file"),
                doubts={"never-held": True},
            )
    return CANNOT_TELL


def _pairs(line: str) -> Iterator[Pair]:
    # A framework adds these two by itself.
    if (match := re.match(_PAIR, line)) and match[2] not in ("help", "version"):
        yield Pair(match[1], match[2])


def _spells(text: str, letter: str) -> bool:
    return bool(re.search(rf"""["'`]{letter}["'`]|(?<![\w-])-{letter}\b""", text))
