"""Resolves a word that is spelled as only code is, by whether any code has it."""

from itertools import islice
from typing import NamedTuple

from ...core.change import Thing
from ...extractor.claim import Claim
from ...extractor.syntax.expression import has_name
from ..changes.swaps import is_swapped
from ..names.symbols import code_candidates, files_using
from ..resolve import Answer, Found, Missing, Open, doubting, resolve
from ..view import View
from .bound import on_a_line

_MOST_FILES = 12


class Token(NamedTuple):
    name: str
    is_set_as_code: bool

    @property
    def subject(self) -> str:
        return self.name


@resolve.register
def _(token: Token, claim: Claim, view: View, was: Found | None = None) -> Answer:
    name, later = token.name, view.later
    if was or not later:
        using = files_using(view, name)
        return Found(Thing("name", name, using[0]), view) if using else Missing()
    having = (e for e in code_candidates(view, name) if has_name(view.text(e) or "", name))
    # The change is sought in the thing's file, so those in which it gave way to another go first.
    paths = sorted(
        islice(having, _MOST_FILES),
        key=lambda e: not is_swapped(name, view.text(e) or "", later.text(e) or ""),
    )
    found = (on_a_line(view, path, name, "\0", strings=True) for path in paths)
    things = list(islice(filter(None, found), 2))
    is_cited = token.is_set_as_code and any(each.path != claim.path for each in things)
    if len(things) < 2 and not is_cited:
        return Open("what only one file has may be its own variable")
    return Found(things[0], view, doubting(indirect=True))
