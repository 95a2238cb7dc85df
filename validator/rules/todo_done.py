"""What a short TODO asks for has since appeared in the code beside it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ...core.text import words
from ...extractor.claim import Claim
from ...extractor.outline import Span
from ...resolver.view import View
from ..rule import CANNOT_TELL, HOLDS, Lead, Rule, Verdict, contradicted

_TASK = r"(?:TODO|FIXME)(?:\([^()]*\))?[ :-]+(.{3,80}?)(?: ?\([^()]*\))?[.!]?"
_FILLERS = frozenset(
    "add implement support handle use call do a an the for of to here this it also auto some proper"
    " properly we should need needs and with on in from".split()
)
# These ask for less code or for a judgement, which no new word can show.
_OTHER_WISHES = frozenset(
    "remove delete drop move fix check test tests more better other all not no don t stop avoid if"
    " when once after until why is are be maybe consider make improve optimize refactor document"
    " clean cleanup replace instead or but can could without only merge split deprecate".split()
)
_MAX_WORDS = 3
_LINES_AROUND = 12


class Wish(NamedTuple):
    subject: str
    stems: tuple[str, ...]


class Binding(NamedTuple):
    wish: Wish
    name: str


def read(claim: Claim) -> Iterator[Wish]:
    if not claim.text.startswith(("TODO", "FIXME")) or claim.text != claim.sentence.paragraph:
        return
    if (match := re.fullmatch(_TASK, claim.text)) and "?" not in claim.text:
        said = [word for word in words(match[1]) if word not in _FILLERS]
        is_telling = len(said) > 1 or said == ["rename"] or match[1].lower().startswith("add ")
        if is_telling and 0 < len(said) <= _MAX_WORDS and _OTHER_WISHES.isdisjoint(said):
            yield Wish(match[1], tuple(map(_stem, said)))


def suspect(wish: Wish, claim: Claim, view: View) -> Verdict | Lead:
    return Lead("written") if _is_rename(wish) or _line_with(wish, claim) else CANNOT_TELL


def bind(wish: Wish, claim: Claim, view: View) -> Binding | None:
    if _is_rename(wish):
        return Binding(wish, claim.owner.name) if claim.owner else None
    around = claim.enclosing.span if claim.enclosing else _beside(claim)
    had = set(map(_stem, words(claim.document.code_in(around))))
    return None if had.issuperset(wish.stems) else Binding(wish, "")


def judge(binding: Binding, claim: Claim, view: View) -> Verdict:
    owner = claim.owner
    if not binding.name:
        line = _line_with(binding.wish, claim)
    else:
        line = owner.line if owner and owner.name != binding.name else 0
    if not line:
        return HOLDS
    evidence = view.evidence(claim.path, line, "this came after the comment")
    return contradicted("warning", "this TODO looks done", evidence)


def _is_rename(wish: Wish) -> bool:
    return wish.stems == (_stem("rename"),)


def _line_with(wish: Wish, claim: Claim) -> int:
    """The nearby line of code that has all the words, if any."""
    first, last = _beside(claim)
    for line, code in enumerate(claim.document.bare_code[first - 1 : last], first):
        if set(map(_stem, words(code))).issuperset(wish.stems):
            return line
    return 0


def _beside(claim: Claim) -> Span:
    around = claim.enclosing.span if claim.enclosing else claim.scope
    first, last = claim.line - _LINES_AROUND, max(claim.line + _LINES_AROUND * 2, claim.scope.last)
    return Span(max(around.first, first), min(around.last, last))


def _stem(word: str) -> str:
    return re.sub(r"(?<=...)(?:ation|ing|ies|ed|es|e|s|y)$", "", word)


RULES = (Rule(name="todo-done", kind="prose", read=read, suspect=suspect, bind=bind, judge=judge),)
