"""A sentence says how long or how many, and the one such amount in its code is another."""

import re

from ....core.stems import stem
from ....extractor.claim import Claim
from ....extractor.claims.quantity import Quantity, quantities
from ....extractor.prose.stance import is_asserted
from ....extractor.syntax.value import agree
from ....resolver.values.constants import Site, sites_in, value_of
from ....resolver.view import View
from ...rule import CANNOT_TELL, HOLDS, Rule, Verdict, stale

_MAX_LINES = 3
# The words before an amount, and those by which code shows that its own amount has that role.
_ROLES = {
    r"(?:wait|sleep|pause|block)(?:s|ing)?(?: for| up to)?|delay (?:of|is|to)": (
        "sleep|wait|after|timeout|delay|pause"
    ),
    r"time ?out (?:of|after|is|to)": "timeout|deadline",
    r"every|(?:interval|period) (?:of|is|to)": "tick|interval|period|every",
    r"(?:limit|size) (?:of|is|to)|up to|at most|max(?:imum)?(?: of)?": "max|limit|size",
}
_NAMES = r"\b([A-Z]\w*_\w+|[A-Za-z][a-z]+[A-Z]\w+)`{0,2} \((?:currently |= ?)?$"
_LOOSE = (
    r"(?i)\b(?:least|than|about|around|roughly|approx\w*|because|since|should|would|could|may|might"
    r"|but|so|if|extra|more|another|total|plus|half|twice|each|per|not)\b|[~<>+]"
)


def read(claim: Claim) -> list[Quantity]:
    text = claim.text
    if not re.search(r"\d", text):
        return []
    return [
        each
        for each in quantities(text)
        if each.digits and (_constant_named(each, text) or _role(each, text))
    ]


def judge(quantity: Quantity, claim: Claim, view: View) -> Verdict:
    if not is_asserted(claim):
        return CANNOT_TELL
    if not (site := _named(quantity, claim, view) or _beside(quantity, claim, view)):
        return CANNOT_TELL
    if (agrees := agree(quantity.value, site.value)) is not False:
        return HOLDS if agrees else CANNOT_TELL
    message = f"this says {quantity.subject}, but the value is {site.value}"
    return stale(message, *site.evidence(view, f"it is {site.value}"), doubts={"nearby": True})


def _role(quantity: Quantity, text: str) -> str:
    before = text[max(quantity.start - 24, 0) : quantity.start].lower()
    return next(
        (code for said, code in _ROLES.items() if re.search(rf"\b(?:{said}) $", before)), ""
    )


def _constant_named(quantity: Quantity, text: str) -> str:
    """As in "MAX_ROWS (500)"."""
    found = re.search(_NAMES, text[max(quantity.start - 80, 0) : quantity.start])
    return found[1] if found and text[quantity.end :].startswith(")") else ""


def _named(quantity: Quantity, claim: Claim, view: View) -> Site | None:
    name = _constant_named(quantity, claim.text)
    value = value_of(view, claim.path, name, claim.symbol) if name else None
    if not value or not value.is_numeric or not value.sources:
        return None
    return Site(name, 0, value, value.sources[0].path, value.sources[0].line)


def _beside(quantity: Quantity, claim: Claim, view: View) -> Site | None:
    scope, said = claim.scope, quantity.value
    if scope.last - scope.first >= _MAX_LINES or re.search(_LOOSE, claim.comment.text):
        return None
    role, code = _role(quantity, claim.text), claim.document.code_in(scope, strings=False)
    if not role or not re.search(role, code.lower()) or len(quantities(claim.comment.text)) > 1:
        return None
    sites = sites_in(view, claim.path, scope, claim.symbol)
    if said.kind == "number":
        noun = stem(quantity.noun)
        alike = [s for s in sites if noun and any(noun in c.name.lower() for c in s.value.sources)]
    else:
        alike = [site for site in sites if site.value.kind == said.kind]
    function = claim.document.function_around(claim.line)
    around = sites_in(view, claim.path, function.span, claim.symbol) if function else sites
    # A loop may sleep in short steps, and the amount may be that of a line further off.
    is_elsewhere = any(agree(said, site.value) for site in around if site not in alike)
    is_repeated = re.search(r"\b(?:for|while|loop)\b", code)
    return alike[0] if len(alike) == 1 and not is_elsewhere and not is_repeated else None


RULES = (Rule(name="wrong-value", kind="value", read=read, judge=judge),)
