"""A sentence says how long or how many, and the one such amount in its code is another."""

from bisect import bisect_left

from ....core.stems import stem
from ....core.text import tokens
from ....extractor.claim import Claim, per_comment
from ....extractor.claims.quantity import Quantity, amounts_in, quantities
from ....extractor.prose.lexicon import words_of
from ....extractor.prose.reading import Reading, Words
from ....extractor.prose.stance import is_asserted
from ....extractor.syntax.value import agree
from ....resolver.values.constants import Site, sites_in, value_of
from ....resolver.view import View
from ...rule import CANNOT_TELL, HOLDS, Rule, Verdict, stale

_MAX_LINES = 3
_ROLES = ("role-wait", "role-period", "role-limit")


def read(claim: Claim) -> list[Quantity]:
    has_digits = any(map(claim.text.__contains__, "0123456789"))
    found = amounts_in(claim.reading) if has_digits else []
    return [q for q in found if q.digits and (_constant_named(q, claim) or _role(q, claim))]


def check(quantity: Quantity, claim: Claim, view: View) -> Verdict:
    if not is_asserted(claim):
        return CANNOT_TELL
    if not (site := _named(quantity, claim, view) or _beside(quantity, claim, view)):
        return CANNOT_TELL
    if (agrees := agree(quantity.value, site.value)) is not False:
        return HOLDS if agrees else CANNOT_TELL
    message = f"this says {quantity.subject}, but the value is {site.value}"
    return stale(
        message, *site.evidence(view, f"it is {site.value}"), doubts={"nearby": True}, refuted=True
    )


def _before(quantity: Quantity, claim: Claim) -> Words:
    """The tokens before it, nearest first."""
    words = claim.reading.words
    at = bisect_left(words.tokens, quantity.start, key=lambda each: each.start)
    return Words(words.before(at, 4).tokens[::-1])


def _role(quantity: Quantity, claim: Claim) -> str:
    """As in "wait for", "a timeout of" or "at most"."""
    before = _before(quantity, claim)
    is_linked = before[0].word in ("for", "of", "is", "to", "after") or (
        before[0].word == "up to" and before[1].is_a("role-wait")
    )
    word = before[int(is_linked)]
    is_noun = word.word in (
        "limit",
        "size",
        "delay",
        "timeout",
        "interval",
        "period",
        "after",
        "tick",
    )
    return next((role for role in _ROLES if word.is_a(role) and (is_linked or not is_noun)), "")


def _constant_named(quantity: Quantity, claim: Claim) -> str:
    """As in "MAX_ROWS (500)"."""
    before = _before(quantity, claim)
    at = int(before[0].word in ("currently", "="))
    is_named = (
        before[at].word == "("
        and before[at + 1].is_a("name")
        and claim.text[before[at].start - 1] == " "
        # After "2 * MAX_ROWS", the number is that of the whole.
        and not claim.text[: before[at + 1].start].rstrip().endswith(("*", "/", "+", " -"))
    )
    return before[at + 1].text if is_named and claim.text.startswith(")", quantity.end) else ""


def _named(quantity: Quantity, claim: Claim, view: View) -> Site | None:
    name = _constant_named(quantity, claim)
    value = value_of(view, claim.path, name, claim.symbol) if name else None
    if not value or not value.is_numeric or not value.sources:
        return None
    return Site(name, 0, value, value.sources[0].path, value.sources[0].line)


@per_comment
def _states_one_exact_amount(claim: Claim) -> bool:
    text = claim.comment.text
    is_loose = Reading(text).words.has("estimate", "addend", "reason", "at-least", "under", "over")
    return not is_loose and len(quantities(text)) < 2


def _beside(quantity: Quantity, claim: Claim, view: View) -> Site | None:
    scope, said = claim.scope, quantity.value
    if scope.last - scope.first >= _MAX_LINES or not _states_one_exact_amount(claim):
        return None
    role, code = _role(quantity, claim), claim.document.code_in(scope, strings=False)
    has_role = role and any(word in code.lower() for word in words_of(role))
    if not has_role:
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
    is_repeated = tokens(code) & {"for", "while", "loop"}
    return alike[0] if len(alike) == 1 and not is_elsewhere and not is_repeated else None


RULES = (Rule(names=("wrong-value",), kind="value", read=read, check=check),)
