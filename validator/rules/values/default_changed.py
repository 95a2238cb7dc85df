"""A comment or a document states the default that the code had, and it has another now."""

from typing import NamedTuple

from ....extractor.claim import Claim
from ....extractor.claims.default import Default, defaults
from ....extractor.prose.stance import is_meant
from ....resolver.values.defaults import DefaultSite, defaults_of
from ....resolver.view import View
from ...rule import CANNOT_TELL, HOLDS, Doubts, Lead, Rule, Verdict
from .wrong_default import agrees, contradiction, has_rival, is_replaced, watch


class Binding(NamedTuple):
    default: Default
    found: DefaultSite


def check(default: Default, claim: Claim, view: View) -> Verdict | Lead:
    found = defaults_of(view, claim, default.name)
    if any(agrees(default, each.site.value) for each in found):
        return HOLDS
    is_doubtful = any(agrees(default, each.site.value) is False for each in found)
    return Lead("written") if is_doubtful else CANNOT_TELL


def bind(default: Default, claim: Claim, view: View) -> Binding | None:
    found = [f for f in defaults_of(view, claim, default.name) if agrees(default, f.site.value)]
    return Binding(default, found[0]) if found and is_meant(claim) else None


def judge(binding: Binding, claim: Claim, view: View) -> Verdict:
    default, (old, fit) = binding
    found = defaults_of(view, claim, default.name)
    sites = [each.site for each in found if each.fit != "akin" or each.site.key == old.key]
    if any(agrees(default, site.value) for site in sites):
        return HOLDS
    changed = [site for site in sites if site.key == old.key and site.value.kind != "none"]
    if len({str(site.value) for site in changed}) != 1 or agrees(default, changed[0].value) is None:
        return CANNOT_TELL
    [new, *_] = changed
    is_placeholder = not new.value.text and new.value.number <= 0
    if has_rival(default, new, claim) or (is_placeholder and is_replaced(new, claim)):
        return CANNOT_TELL
    # One flag equals another by chance half of the time.
    is_by_chance = fit == "possible" and default.value.kind == "flag" and new.path != claim.path
    doubts: Doubts = {
        "namesake": is_by_chance or fit == "akin" or claim.in_page,
        "indirect": is_placeholder,
    }
    return contradiction(doubts, default, new, claim, view)


RULES = (
    Rule(
        names=("default-changed",),
        kind="value",
        read=defaults,
        check=check,
        bind=bind,
        judge=judge,
        watch=watch,
        reads=("comments", "pages"),
    ),
)
