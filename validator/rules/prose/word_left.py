"""A distinctive word that a comment shared with its code has left that code."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ....core.finding import Evidence
from ....core.text import folded, lines_with, words
from ....extractor.claim import Claim
from ....extractor.claims.entries import entries_around
from ....extractor.claims.mention import mentions
from ....extractor.file_roles import is_test
from ....extractor.prose.stance import is_plain_statement
from ....extractor.prose.tokens import is_distinctive
from ....resolver.names.reach import reach
from ....resolver.names.symbols import is_defined
from ....resolver.view import View
from ...rule import HOLDS, Lead, Rule, Verdict, cannot_tell, stale

_TERM = re.compile(r"(?<![\w-])[A-Z]{2,8}-?\d{1,3}(?![\w+-])")
_ASIDES = ("negation", "comparison", "keyword", "unreal", "version-word")
_MAX_LINES = 80
_DEPTH = 2


class Word(NamedTuple):
    """A name is spelled as in code. A term, such as MD5, is in any case."""

    subject: str
    is_term: bool = False
    is_marked: bool = False


class Binding(NamedTuple):
    """`terms` are all that its code had."""

    word: Word
    terms: frozenset[str]
    evidence: Evidence


def read(claim: Claim) -> Iterator[Word]:
    if not claim.document.language.grammar or is_test(claim.path):
        return
    yield from (Word(each.replace("-", ""), is_term=True) for each in _TERM.findall(claim.text))
    for each in mentions(claim):
        # The signature rules judge exceptions.
        is_ours = (each.is_own or not each.qualifier) and not each.name.endswith(
            ("Error", "Exception")
        )
        if is_ours and is_distinctive(each.name):
            yield Word(each.name, is_marked=each.form != "bare" or "_" in each.name)


def check(word: Word, claim: Claim, view: View) -> Verdict | Lead:
    return Lead("nearby", word.subject)


def bind(word: Word, claim: Claim, view: View) -> Binding | None:
    scope, terms = claim.scope, _terms(claim)
    lines = list(lines_with(claim.document.code_in(scope, strings=False), word.subject))
    if scope.last - scope.first > _MAX_LINES or not (lines or word.subject.lower() in terms):
        return None
    # A variable's name is often just the words for what it held.
    if not word.is_marked and any(re.search(r"(?<!\.)\x00 :?= ", line) for line in lines):
        return None
    evidence = view.evidence(claim.path, scope.first, f"this code had {word.subject}", past=True)
    return Binding(word, terms, evidence)


def judge(binding: Binding, claim: Claim, view: View) -> Verdict:
    word, document, scope = binding.word, claim.document, claim.scope
    wanted = folded(word.subject)
    around = document.function_around(claim.line) or claim.enclosing
    code = document.code_in(around.span if around else scope) + document.code_in(scope)
    if wanted in folded(code + claim.symbol + claim.path):
        return HOLDS
    if not is_plain_statement(claim) or claim.reading.has(*_ASIDES):
        return cannot_tell("the sentence does not plainly say what the code uses")
    if scope.last < scope.first or document.outline.has_errors or entries_around(claim):
        return cannot_tell("it is about no code that can be read, or is an entry of a signature")
    if word.is_term:
        if not _terms(claim) - binding.terms - set(words(claim.comment.text.replace("-", ""))):
            return cannot_tell("no other term took its place")
    # The comment on a value tells where that comes from, by whatever way it gets here.
    elif (claim.owner and claim.owner.value) or is_defined(view, word.subject):
        return cannot_tell("it may speak of something that still exists")
    reached = reach(view, claim.path, scope, _DEPTH)
    for symbol in reached.symbols:
        other = view.document(symbol.path)
        if not other or wanted in folded(other.code_in(symbol.definition.span)):
            return HOLDS
    now = view.evidence(claim.path, scope.first, "this is the code now")
    message = f"this speaks of `{word.subject}`, which its code no longer has"
    return stale(message, binding.evidence, now, doubts={"nearby": True})


def _terms(claim: Claim) -> frozenset[str]:
    code = claim.document.code_in(claim.scope)
    return frozenset(each for each in words(code) if _TERM.fullmatch(each.upper()))


RULES = (Rule(names=("word-left",), kind="prose", read=read, check=check, bind=bind, judge=judge),)
