"""What a TODO asks for has since appeared in the code beside it."""

from collections.abc import Iterator
from typing import NamedTuple

from ....core.stems import stem
from ....core.text import words
from ....extractor.claim import Claim
from ....extractor.prose.lexicon import words_of
from ....resolver.view import View
from ...rule import CANNOT_TELL, HOLDS, Lead, Rule, Verdict, stale
from ._moved_code import code_around

_LINES_AROUND = 12
_MAX_WORDS = 3
_FILLERS = ("supply", "preposition", "determiner", "this", "we", "adverb", "filler")
# These ask for less code or for a judgement, which no new word can show.
_NOT_CHECKABLE = ("discard", "migrate", "swap", "negation", "trigger", "reason", "be", "judgement")


class Wish(NamedTuple):
    """It asks for one line of code with all of `stems`. A name is asked for in one place."""

    subject: str
    stems: tuple[str, ...]
    is_name: bool


def read(claim: Claim) -> Iterator[Wish]:
    """Only a TODO of a few words is read, since a longer one may ask for more than a line."""
    text, reading = claim.text, claim.reading
    is_short = "?" not in text and text == claim.sentence.paragraph
    if not is_short or not reading.has("keyword") or not reading.words[0].is_a("keyword"):
        return
    start = text.find(")") if reading.words[1].word == "(" else 0
    asked = [each for each in reading.words if each.start > start and not each.is_a("mark")]
    said = [each for each in asked if each.word not in (*words_of(*_FILLERS), "instead")]
    if len(said) == 1 and said[0].is_a("name") and asked[0].is_a("supply"):
        name = said[0].text.removesuffix("()").replace("::", ".").rpartition(".")[2]
        yield Wish(name, tuple(map(stem, words(name))), is_name=True)
        return
    stems = tuple(stem(word) for each in said for word in words(each.text))
    is_telling = len(stems) > 1 or (stems and asked[0].word == "add")
    if is_telling and len(stems) <= _MAX_WORDS and not any(e.is_a(*_NOT_CHECKABLE) for e in asked):
        yield Wish(text[asked[0].start : asked[-1].end], stems, is_name=False)


def check(wish: Wish, claim: Claim, view: View) -> Verdict | Lead:
    return CANNOT_TELL if judge(wish, claim, view) is HOLDS else Lead("written")


def bind(wish: Wish, claim: Claim, view: View) -> Wish | None:
    return None if _grants(wish, claim.document.code_in(code_around(claim))) else wish


def judge(wish: Wish, claim: Claim, view: View) -> Verdict:
    first, last = claim.scope if wish.is_name else code_around(claim)
    first = max(first, claim.line - _LINES_AROUND)
    last = min(last, max(claim.line + _LINES_AROUND * 2, claim.scope.last))
    for line, code in enumerate(claim.document.bare_code[first - 1 : last], first):
        if _grants(wish, code):
            evidence = view.evidence(claim.path, line, "this came after the comment")
            return stale("this TODO looks done", evidence, doubts={"nearby": True})
    return HOLDS


def _grants(wish: Wish, code: str) -> bool:
    return set(map(stem, words(code))).issuperset(wish.stems)


RULES = (
    Rule(
        names=("todo-done",),
        kind="prose",
        cues=("keyword",),
        read=read,
        check=check,
        bind=bind,
        judge=judge,
    ),
)
