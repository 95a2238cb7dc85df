"""The code under a comment changed in substance while the comment stayed. No rule can judge it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ....core.finding import Evidence
from ....core.text import words
from ....extractor.claim import Claim, claims_of
from ....resolver.view import View
from ...rule import CANNOT_TELL, HOLDS, Lead, Rule, Subject, Verdict, stale

_OPERATOR = re.compile(r"[<>!=]=|&&|\|\||[<>]|(?<= )[-+*/%](?= )")
_FEWEST_WORDS = 3
_MIN_KEPT = 0.7


class Binding(NamedTuple):
    substance: frozenset[str]
    evidence: Evidence


def read(claim: Claim) -> Iterator[Subject]:
    """One note for a comment, on its first sentence."""
    is_first = claims_of(claim.document, claim.comment)[0] is claim
    if is_first and claim.text.count(" ") >= _FEWEST_WORDS - 1:
        describes_file = claim.scope == claim.document.whole
        if not describes_file and not (claim.owner and claim.owner.kind in ("class", "module")):
            yield Subject()


def check(summary: Subject, claim: Claim, view: View) -> Verdict | Lead:
    return Lead("rewritten") if claim.scope.first <= claim.scope.last else CANNOT_TELL


def bind(summary: Subject, claim: Claim, view: View) -> Binding | None:
    if not (substance := _substance(claim)):
        return None
    evidence = view.evidence(claim.path, claim.scope.first, "the code was this", past=True)
    return Binding(substance, evidence)


def judge(binding: Binding, claim: Claim, view: View) -> Verdict:
    if len(binding.substance & _substance(claim)) >= _MIN_KEPT * len(binding.substance):
        return HOLDS
    message = "the code under this comment has changed since it was written"
    advice = "read it against the code"
    return stale(message, binding.evidence, doubts={"unjudged": True}, help=advice)


def _substance(claim: Claim) -> frozenset[str]:
    """What no formatter changes: the words, numbers and operators."""
    code = claim.document.code_in(claim.scope)
    return frozenset((*words(code), *_OPERATOR.findall(code)))


RULES = (
    Rule(
        names=("code-changed",),
        kind="prose",
        read=read,
        check=check,
        bind=bind,
        judge=judge,
        needs="function",
    ),
)
