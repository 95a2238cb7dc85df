"""A comment states an amount, and its code has another: since a change, or always."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from ....core.change import Thing
from ....core.text import words
from ....extractor.claim import Claim, per_comment
from ....extractor.claims.quantity import Quantity, amounts_in, quantities
from ....extractor.file_roles import is_test
from ....extractor.prose.lexicon import words_of
from ....extractor.prose.phrases import actors_in
from ....extractor.prose.reading import Words
from ....extractor.prose.stance import is_meant
from ....extractor.syntax.value import Value, agree
from ....resolver.changes.comparison import Comparison
from ....resolver.names.symbols import Symbol
from ....resolver.values.constants import (
    Site,
    changed_constants,
    constants_in,
    first_changed,
    sites_in,
)
from ....resolver.view import View
from ...rule import HOLDS, Doubts, Lead, Rule, SearchTerm, Verdict, cannot_tell, stale
from ._edits import (
    evidence_of,
    has_another_figure,
    may_be_another_unit,
    rescaled,
    restated,
    with_edit,
)

_MAX_LINES = 150
# An amount is tied to code this short by standing beside it; to longer code, by a name or a unit.
_FEW_LINES = 4
# A size with room for a header, or a round figure for an odd one, is not wrong.
_ROUNDING = 0.05
_MARGIN = 0.75
_UNTIED = cannot_tell("nothing ties the amount to a value in the code")


class Binding(NamedTuple):
    """`constants` are the declarations that the site's value was made of."""

    quantity: Quantity
    site: Site
    others: tuple[Site, ...]
    constants: list[Thing]


def read(claim: Claim) -> list[Quantity]:
    found = amounts_in(claim.reading)
    return [each for each in found if each.value.number > (each.value.kind == "number")]


def check(quantity: Quantity, claim: Claim, view: View) -> Verdict | Lead:
    has_unit = quantity.value.kind != "number"
    # Most numbers in long comments belong to examples and formulas.
    if not (has_unit or _is_short(claim) or _is_counted(quantity) or _has_noun(quantity, claim)):
        return _UNTIED
    sites = _sites(claim, view)
    named = [site for site in sites if _shares_words(site, claim)]
    if any(_says(quantity, site.value) for site in named or sites):
        return HOLDS
    if not (tied := [site for site in sites if has_unit or _is_tied(quantity, site, claim)]):
        return _UNTIED
    if constants := [each for site in tied for each in constants_in(view, site.value)]:
        return Lead("rewritten", constants=tuple(constants))
    # History does not see a number leave a line whose comment still has it.
    number = quantity.value.number
    if not has_unit and number < 1000 and number % 1 == 0 and claim.comment.style != "trailing":
        return Lead("nearby", f"{number:.0f}")
    return Lead("rewritten")


def bind(quantity: Quantity, claim: Claim, view: View) -> Binding | None:
    sites = _sites(claim, view)
    found = [s for s in sites if _says(quantity, s.value) and _is_tied(quantity, s, claim)]
    if not found or not is_meant(claim):
        return None
    site = max(found, key=lambda each: _shares_words(each, claim))
    holders = [each for each in claim.document.named(site.key) if each.span.holds(site.line)]
    constants = [Symbol(claim.path, each).thing for each in holders]
    constants += constants_in(view, site.value)
    return Binding(quantity, site, tuple(s for s in sites if s is not site), constants)


def judge(binding: Binding, claim: Claim, view: View) -> Verdict:
    old, sites = binding.site, _sites(claim, view)
    quantity = restated(binding.quantity, read(claim))
    same = [site for site in sites if site.key == old.key]
    meant = same if same and _shares_words(old, claim) else sites
    if any(_says(quantity, site.value) for site in meant):
        return HOLDS
    # A value that was there all along has not taken this one's place.
    bystanders = [(site.key, site.position, str(site.value)) for site in binding.others]
    same = [s for s in same if s.position == old.position]
    same = [s for s in same if (s.key, s.position, str(s.value)) not in bystanders]
    if not binding.others and len(sites) == 1 and claim.scope.first == claim.scope.last:
        same = list(sites)
    if len(same) != 1 or old.is_operand != same[0].is_operand:
        return cannot_tell("no one value has taken the place of the one that it gave")
    [new], stated = same, _all_stated(claim)
    if agree(quantity.value, new.value) is None or any(_says(each, new.value) for each in stated):
        return cannot_tell("the two cannot be compared, or the comment gives the new value too")
    if _is_near_enough(quantity, old.value, new.value):
        return cannot_tell("the new value is near enough to a round figure")
    written = rescaled(quantity.subject, old.value, new.value) if len(stated) == 1 else ""
    return stale(
        f"this says {quantity.subject}, but the value is now {new.value}",
        *evidence_of(view, new.value, claim.path, new.line),
        doubts=_doubts(quantity, old, new, claim),
        ended=first_changed(view, binding.constants),
        explain=partial(with_edit, claim, quantity.start, quantity.subject, written),
        is_guess=has_another_figure(claim, quantity.start, quantity.subject),
    )


def watch(comparison: Comparison) -> Iterator[SearchTerm]:
    return (SearchTerm((name,), in_code=True) for name in sorted(changed_constants(comparison)))


def _doubts(quantity: Quantity, site: Site, new: Site, claim: Claim) -> Doubts:
    # The amount may be a bound, an estimate or somebody else's, which the code stays within.
    is_loose = claim.reading.words.has("estimate", "leeway", "reason", "at-least", "under", "over")
    # A count in words, inside a function, may as well describe the steps that follow.
    is_named = bool(quantity.digits or claim.owner) and _shares_words(site, claim)
    is_tied = is_named or quantity.value.kind != "number" or _is_counted(quantity)
    # The default that stands beside an option is often that of the library which gets it.
    names = f"{site.key}{claim.symbol}".lower()
    may_override = "default" in claim.text.lower() and "default" not in names
    # A test's comment tells of the scene that it sets, and its numbers have margins.
    is_sure = is_tied and not may_override and not is_test(claim.path)
    return {
        "hedged": is_loose or "~" in claim.text or _may_be_a_limit(quantity, site, new, claim),
        "nearby": not is_sure,
        "indirect": may_be_another_unit(site.value, new.value),
    }


def _may_be_a_limit(quantity: Quantity, old: Site, new: Site, claim: Claim) -> bool:
    """As in "The host ends a request after 30 seconds", above a value that keeps within that.

    The code has no word for who acts, or else the value has gone just below the amount.
    """
    actors = actors_in(Words([e for e in claim.reading.words if e.end <= quantity.start]))
    code = f"{claim.symbol} {claim.document.code_in(claim.scope)}".lower()
    is_margin = _MARGIN * old.value.number <= new.value.number < old.value.number
    return any(is_margin or each.word[:4] not in code for each in actors)


@per_comment
def _all_stated(claim: Claim) -> list[Quantity]:
    return quantities(claim.comment.text)


def _is_near_enough(quantity: Quantity, old: Value, new: Value) -> bool:
    """An amount in words, such as "a day", is a round one. A size of zero is an index."""
    is_round = not quantity.digits and abs(new.number - old.number) < abs(old.number) * _ROUNDING
    return is_round or (quantity.value.kind == "size" and not new.number)


def _sites(claim: Claim, view: View) -> tuple[Site, ...]:
    is_long = claim.scope.last - claim.scope.first > _MAX_LINES
    return () if is_long else sites_in(view, claim.path, claim.scope, claim.symbol)


def _says(quantity: Quantity, value: Value) -> bool:
    is_share = quantity.noun in ("%", "percent")
    share = quantity.value._replace(number=quantity.value.number / 100)
    return bool(agree(quantity.value, value) or (is_share and agree(share, value)))


def _is_tied(quantity: Quantity, site: Site, claim: Claim) -> bool:
    if quantity.value.kind != "number" or _is_counted(quantity):
        is_distinct = site.value.kind != "number" or site.value.number > 2
        return is_distinct or _is_short(claim) or _shares_words(site, claim)
    # In a long comment, "three parts" seldom counts what the code below sets.
    if not quantity.digits and len(claim.comment.lines) > _FEW_LINES:
        return _has_noun(quantity, claim) and _shares_words(site, claim)
    is_on_a_constant = claim.owner and claim.owner.kind != "function" and _is_short(claim)
    return bool(is_on_a_constant) or _shares_words(site, claim)


def _is_short(claim: Claim) -> bool:
    return claim.scope.last - claim.scope.first < _FEW_LINES


def _is_counted(quantity: Quantity) -> bool:
    return quantity.noun in words_of("counted")


def _has_noun(quantity: Quantity, claim: Claim) -> bool:
    code = claim.document.code_in(claim.scope).lower()
    return len(quantity.noun) > 3 and quantity.noun[:4] in code


def _shares_words(site: Site, claim: Claim) -> bool:
    names = " ".join([site.key, *(source.name for source in site.value.sources)])
    stems = {word[:4] for word in words(names) if len(word) > 2}
    return any(word[:4] in stems for word in words(claim.text))


RULES = (
    Rule(
        names=("value-changed",),
        kind="value",
        read=read,
        check=check,
        bind=bind,
        judge=judge,
        watch=watch,
    ),
)
