"""The code under a comment changed in substance while the comment stayed. No rule can judge it."""

import re
from collections.abc import Iterator

from ....core.finding import Evidence
from ....core.text import words
from ....extractor.claim import Claim, claims_of
from ....resolver.view import View
from ...rule import CANNOT_TELL, HOLDS, Lead, Rule, Subject, Verdict, stale

_OPERATOR = re.compile(r"[<>!=]=|&&|\|\||[<>]|(?<= )[-+*/%](?= )")
_FEWEST_WORDS = 3
_MIN_KEPT = 0.7


def read(claim: Claim) -> Iterator[Subject]:
    """One note for a comment, on its first sentence."""
    is_first = claims_of(claim.document, claim.comment)[0] is claim
    if is_first and claim.text.count(" ") >= _FEWEST_WORDS - 1:
        describes_file = claim.scope == claim.document.whole
        if not describes_file and not (claim.owner and claim.owner.kind in ("class", "module")):
            yield Subject()


def check(summary: Subject, claim: Claim, view: View) -> Verdict | Lead:
    return Lead("rewritten") if claim.scope.first <= claim.scope.last else CANNOT_TELL


def bind(summary: Subject, claim: Claim, view: View) -> tuple[set[str], Evidence] | None:
    if not (substance := _substance(claim)):
        return None
    return substance, view.evidence(claim.path, claim.scope.first, "the code was this", past=True)


def judge(binding: tuple[set[str], Evidence], claim: Claim, view: View) -> Verdict:
    substance, evidence = binding
    if len(substance & _substance(claim)) >= _MIN_KEPT * len(substance):
        return HOLDS
    message = "the code under this comment has changed since it was written"
    return stale(message, evidence, doubts={"unjudged": True}, help="read it against the code")


def _substance(claim: Claim) -> set[str]:
    """What no formatter changes: the words, numbers and operators."""
    code = claim.document.code_in(claim.scope)
    return {*words(code), *_OPERATOR.findall(code)}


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
