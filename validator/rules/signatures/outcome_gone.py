"""A doc comment names one result, such as `None`, that the declared type has no more room for."""

import re

from ....extractor.claim import Claim
from ....extractor.claims.result import results
from ....extractor.syntax.signature import signature_of
from ....resolver.view import View
from ...rule import CANNOT_TELL, HOLDS, Lead, Rule, Subject, Verdict, stale

# What a type that has room for each result is spelled with.
_ROOM = {"true": "bool", "false": "bool", "none": "option|none", "an error": "err|result"}


def read(claim: Claim) -> list[Subject]:
    texts = (each.text.lower().replace("`", "") for each in results(claim))
    return [Subject(e) for text in texts for e in _ROOM if re.match(f"{e} (?:if|when) ", text)]


def check(outcome: Subject, claim: Claim, view: View) -> Verdict | Lead:
    """Only an earlier type that had room shows that the words were meant so."""
    verdict = judge(outcome, claim, view)
    return Lead("written") if verdict.outcome == "contradicted" else verdict


def judge(outcome: Subject, claim: Claim, view: View) -> Verdict:
    signature = signature_of(claim)
    # A dynamic language may give what it does not declare.
    if not signature or not signature.result or signature.language.is_dynamic:
        return CANNOT_TELL
    if re.search(_ROOM[outcome.subject], signature.result.lower()):
        return HOLDS
    owner = signature.definition
    message = f"`{owner.name}` now returns `{signature.result}`, and no longer {outcome.subject}"
    return stale(message, view.evidence(claim.path, owner.line, "declared here"), refuted=True)


RULES = (
    Rule(
        names=("result-changed",),
        kind="signature",
        cues=("entry", "result"),
        read=read,
        check=check,
        bind=lambda outcome, *where: outcome if judge(outcome, *where) is HOLDS else None,
        judge=judge,
        needs="function",
    ),
)
