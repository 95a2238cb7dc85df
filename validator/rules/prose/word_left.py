"""A comment names an algorithm or a format, such as MD5, and its code has gone over to another."""

import re
from typing import NamedTuple

from ....core.finding import Evidence
from ....core.text import squeeze, words
from ....extractor.claim import Claim
from ....extractor.prose.stance import is_plain_statement
from ....resolver.view import View
from ...rule import HOLDS, Lead, Rule, Verdict, cannot_tell, stale

_TERM = re.compile(r"(?<![\w-])[A-Z]{2,8}-?\d{1,3}(?![\w+-])")
_MAX_LINES = 80


class Term(NamedTuple):
    subject: str


class Binding(NamedTuple):
    """`terms` are all that its code had."""

    subject: str
    terms: frozenset[str]
    evidence: Evidence


def read(claim: Claim) -> list[Term]:
    return [Term(each.replace("-", "")) for each in _TERM.findall(claim.text)]


def check(term: Term, claim: Claim, view: View) -> Verdict | Lead:
    return Lead("nearby", term.subject)


def bind(term: Term, claim: Claim, view: View) -> Binding | None:
    if term.subject.lower() not in (terms := _terms(claim)):
        return None
    said = f"this code had {term.subject}"
    return Binding(
        term.subject, terms, view.evidence(claim.path, claim.scope.first, said, past=True)
    )


def judge(binding: Binding, claim: Claim, view: View) -> Verdict:
    document = claim.document
    around = document.code_in(document.surroundings(claim.comment)) + claim.symbol + claim.path
    if binding.subject.lower().encode() in squeeze(around.lower().encode()).replace(b"_", b""):
        return HOLDS
    if not is_plain_statement(claim) or claim.reading.has("negation", "comparison", "keyword"):
        return cannot_tell("the sentence does not plainly say what the code uses")
    arrived = _terms(claim) - binding.terms - set(words(claim.comment.text.replace("-", "")))
    if len(arrived) != 1:
        return cannot_tell("no one other term took its place")
    now = view.evidence(claim.path, claim.scope.first, "this is the code now")
    message = f"this speaks of `{binding.subject}`, and its code now has `{min(arrived)}`"
    return stale(message, binding.evidence, now, doubts={"nearby": True})


def _terms(claim: Claim) -> frozenset[str]:
    scope = claim.scope
    code = claim.document.code_in(scope) if scope.last - scope.first <= _MAX_LINES else ""
    return frozenset(each for each in words(code) if _TERM.fullmatch(each.upper()))


RULES = (Rule(names=("word-left",), kind="prose", read=read, check=check, bind=bind, judge=judge),)
