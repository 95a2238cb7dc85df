"""A comment does nothing but spell out the value beside it, and gets it wrong."""

from itertools import pairwise

from ....extractor.claim import Claim
from ....extractor.claims.quantity import Quantity, quantities
from ....extractor.syntax.expression import tokenize
from ....extractor.syntax.value import agree
from ....resolver.values.constants import sites_in
from ....resolver.view import View
from ...rule import CANNOT_TELL, HOLDS, Rule, Verdict, stale

_LONGEST = 20
# A size with room for a header, or a round figure for an odd one, is not wrong.
_LEEWAY = (0.85, 1.15)


def read(claim: Claim) -> list[Quantity]:
    text = claim.text.rstrip(".")
    if len(text) > _LONGEST or len(claim.comment.lines) > 1 or not text[:1].isdigit():
        return []
    return [q for q in quantities(text) if q.subject == text and q.value.kind != "number"]


def check(quantity: Quantity, claim: Claim, view: View) -> Verdict:
    scope, said = claim.scope, quantity.value
    sites = sites_in(view, claim.path, scope, claim.symbol) if scope.first == scope.last else ()
    if len(sites) != 1:
        return CANNOT_TELL
    [site] = sites
    if agree(said, site.value):
        return HOLDS
    pairs = list(pairwise(tokenize(claim.document.code_in(scope))))
    factors = ("60", "3600") if said.kind == "time" else ("1024",)
    is_scaled = any({a.text, b.text} == {"*", each} for a, b in pairs for each in factors)
    shows_unit = site.value.kind == said.kind or is_scaled
    is_sum = site.is_operand or any(b.text in ("+", "-") and a.kind != "mark" for a, b in pairs)
    ratios = (
        [site.value.number * scale / said.number for scale in (1, 1e-3)] if said.number else [1]
    )
    if not shows_unit or is_sum or any(_LEEWAY[0] < ratio < _LEEWAY[1] for ratio in ratios):
        return CANNOT_TELL
    message = f"this says {quantity.subject}, but the value is {site.value}"
    return stale(
        message, *site.evidence(view, f"it is {site.value}"), doubts={"nearby": True}, refuted=True
    )


RULES = (Rule(names=("wrong-value",), kind="value", read=read, check=check),)
