"""A comment shared a term such as MD5 with its code, and another has taken its place there."""

import re
from typing import NamedTuple

from ....core.finding import Evidence
from ....core.text import folded, words
from ....extractor.claim import Claim
from ....extractor.file_roles import is_test
from ....extractor.prose.stance import is_plain_statement
from ....resolver.names.reach import reach
from ....resolver.view import View
from ...rule import HOLDS, Lead, Rule, Subject, Verdict, cannot_tell, stale

_TERM = re.compile(r"(?<![\w-])[A-Z]{2,8}-?\d{1,3}(?![\w+-])")
_ASIDES = ("negation", "comparison", "keyword", "unreal", "version-word")
_MAX_LINES = 80
_DEPTH = 2


class Binding(NamedTuple):
    """`terms` are all that its code had."""

    term: str
    terms: frozenset[str]
    evidence: Evidence


def read(claim: Claim) -> list[Subject]:
    is_read = claim.document.language.grammar and not is_test(claim.path)
    return [Subject(each.replace("-", "")) for each in _TERM.findall(claim.text) if is_read]


def check(term: Subject, claim: Claim, view: View) -> Verdict | Lead:
    return Lead("nearby", term.subject)


def bind(term: Subject, claim: Claim, view: View) -> Binding | None:
    scope, terms = claim.scope, _terms(claim)
    if scope.last - scope.first > _MAX_LINES or term.subject.lower() not in terms:
        return None
    evidence = view.evidence(claim.path, scope.first, f"this code had {term.subject}", past=True)
    return Binding(term.subject, terms, evidence)


def judge(binding: Binding, claim: Claim, view: View) -> Verdict:
    document, scope, wanted = claim.document, claim.scope, folded(binding.term)
    around = document.function_around(claim.line) or claim.enclosing
    code = document.code_in(around.span if around else scope) + document.code_in(scope)
    if wanted in folded(code + claim.symbol + claim.path):
        return HOLDS
    if not is_plain_statement(claim) or claim.reading.has(*_ASIDES):
        return cannot_tell("the sentence does not plainly say what the code uses")
    if not _terms(claim) - binding.terms - set(words(claim.comment.text.replace("-", ""))):
        return cannot_tell("no other term took its place")
    for symbol in reach(view, claim.path, scope, _DEPTH).symbols:
        other = view.document(symbol.path)
        if not other or wanted in folded(other.code_in(symbol.definition.span)):
            return HOLDS
    now = view.evidence(claim.path, scope.first, "this is the code now")
    message = f"this speaks of `{binding.term}`, which its code no longer has"
    return stale(message, binding.evidence, now, doubts={"nearby": True})


def _terms(claim: Claim) -> frozenset[str]:
    code = claim.document.code_in(claim.scope)
    return frozenset(each for each in words(code) if _TERM.fullmatch(each.upper()))


RULES = (Rule(names=("word-left",), kind="prose", read=read, check=check, bind=bind, judge=judge),)
