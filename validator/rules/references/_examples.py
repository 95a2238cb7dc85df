"""Judges what an example takes from the project's own code."""

from typing import NamedTuple

from ....core.finding import Evidence
from ....extractor.claim import Claim
from ....extractor.prose.stance import is_meant
from ....extractor.uses.examples import CodeUse, code_uses
from ....extractor.uses.surroundings import example_of, is_set_apart
from ....resolver.declared.exports import lacking, provider
from ....resolver.view import View
from ...rule import CANNOT_TELL, HOLDS, Lead, Verdict, stale

read = code_uses


class Binding(NamedTuple):
    use: CodeUse
    evidence: Evidence


def check(use: CodeUse, claim: Claim, view: View) -> Verdict | Lead:
    return Lead("written") if lacking(view, use, claim.path) else CANNOT_TELL


def bind(use: CodeUse, claim: Claim, view: View) -> Binding | None:
    introduction = example_of(claim).introduction
    if not is_meant(claim) or (introduction and not is_meant(introduction)) or is_set_apart(claim):
        return None
    if lacking(view, use, claim.path) or not (symbol := provider(view, use, claim.path)):
        return None
    return Binding(use, symbol.evidence(view, "it was defined here", past=True))


def judge(binding: Binding, claim: Claim, view: View) -> Verdict:
    if not (message := lacking(view, binding.use, claim.path)):
        return HOLDS
    return stale(message, binding.evidence, doubts={"rival": True})
