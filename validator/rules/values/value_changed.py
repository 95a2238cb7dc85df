"""A comment states an amount that its code had, and the code now has another."""

from collections.abc import Iterator
from typing import NamedTuple

from ....core.finding import Evidence
from ....core.text import lines_with, words
from ....extractor.claim import Claim, per_comment
from ....extractor.claims.quantity import Quantity, amounts_in, quantities
from ....extractor.file_roles import is_test
from ....extractor.prose.lexicon import words_of
from ....extractor.prose.stance import is_asserted, is_meant
from ....extractor.syntax.expression import name_parts, tokenize
from ....extractor.syntax.outline import Span
from ....extractor.syntax.value import Value, agree
from ....resolver.changes.comparison import Comparison
from ....resolver.values.constants import Site, changed_constants, sites_in
from ....resolver.view import View
from ...rule import CANNOT_TELL, HOLDS, Doubts, Lead, Rule, SearchTerm, Verdict, stale

_MAX_LINES = 150
# A bare number is tied to code this short by standing beside it; to longer code, only by name.
_FEW_LINES = 4
_ROUNDING = 0.05
_SETTINGS = ("config", "conf", "cfg", "settings", "opts", "options")


class Binding(NamedTuple):
    quantity: Quantity
    site: Site
    others: tuple[Site, ...]
    is_close: bool
    evidence: list[Evidence]


def read(claim: Claim) -> list[Quantity]:
    found = amounts_in(claim.reading)
    return [each for each in found if each.value.number > (each.value.kind == "number")]


def check(quantity: Quantity, claim: Claim, view: View) -> Verdict | Lead:
    has_unit = quantity.value.kind != "number"
    if not has_unit and not _may_be_tied(quantity, claim):
        return CANNOT_TELL
    sites = _sites(claim, view, claim.scope)
    if any(_says(quantity, site.value) for site in _most_like(sites, claim)):
        return HOLDS
    if any(site.value.sources and (has_unit or _is_tied(quantity, site, claim)) for site in sites):
        return Lead("written")
    if has_unit:
        return Lead("written" if _around(claim) != claim.scope else "rewritten")
    if not any(_is_tied(quantity, site, claim) for site in sites):
        return CANNOT_TELL
    # History does not see a number leave a line whose comment still has it.
    number = quantity.value.number
    is_seen = number < 1000 and number % 1 == 0 and claim.comment.style != "trailing"
    return Lead("nearby", f"{number:.0f}") if is_seen else Lead("rewritten")


def bind(quantity: Quantity, claim: Claim, view: View) -> Binding | None:
    if not is_meant(claim):
        return None
    sites = _sites(claim, view, claim.scope)
    found = [s for s in sites if _says(quantity, s.value) and _is_tied(quantity, s, claim)]
    if not (is_close := bool(found)) and quantity.value.kind == "time":
        sites = _sites(claim, view, _around(claim))
        found = [s for s in sites if _says(quantity, s.value) and _is_distinct(quantity, s)]
    if not found:
        return None
    site = max(found, key=lambda each: _shares_words(each, claim))
    evidence = site.evidence(view, f"it was {site.value}", past=True)[:1]
    return Binding(quantity, site, tuple(s for s in sites if s is not site), is_close, evidence)


def judge(binding: Binding, claim: Claim, view: View) -> Verdict:
    quantity, old = binding.quantity, binding.site
    sites = _sites(claim, view, claim.scope if binding.is_close else _around(claim))
    same = [site for site in sites if site.key == old.key]
    rivals = same if same and _shares_words(old, claim) else sites
    if any(_says(quantity, site.value) for site in rivals):
        return HOLDS
    same = [site for site in same if site.position == old.position]
    # A value that was there all along has not taken this one's place.
    bystanders = [(site.key, site.position, str(site.value)) for site in binding.others]
    same = [s for s in same if (s.key, s.position, str(s.value)) not in bystanders]
    if (
        not same
        and not binding.others
        and len(sites) == 1
        and claim.scope.first == claim.scope.last
    ):
        same = list(sites)
    if not same:
        return _no_longer_fixed(binding, claim, view)
    new = min(same, key=lambda site: abs(site.line - old.line))
    stated = _all_stated(claim)
    if agree(quantity.value, new.value) is None or any(_says(each, new.value) for each in stated):
        return CANNOT_TELL
    # Where one is an operand and the other a whole value, the two are not the same thing.
    if old.is_operand != new.is_operand or _is_near_enough(quantity, old.value, new.value):
        return CANNOT_TELL
    return stale(
        f"this says {quantity.subject}, but the value is now {new.value}",
        *new.evidence(view, f"it is {new.value}, and was {old.value}"),
        doubts=_doubts(binding, claim) | {"rival": len(same) > 1 or _may_override(new, claim)},
        refuted=True,
    )


def watch(change: Comparison) -> Iterator[SearchTerm]:
    return (SearchTerm((name,), in_code=True) for name in sorted(changed_constants(change)))


@per_comment
def _all_stated(claim: Claim) -> list[Quantity]:
    return quantities(claim.comment.text)


def _may_override(site: Site, claim: Claim) -> bool:
    """The default that stands beside an option is often that of the library which gets it."""
    return "default" in claim.text.lower() and "default" not in f"{site.key}{claim.symbol}".lower()


def _is_near_enough(quantity: Quantity, old: Value, new: Value) -> bool:
    """An amount in words, such as "a day", is a round one. A size of zero is an index."""
    is_round = not quantity.digits and abs(new.number - old.number) < abs(old.number) * _ROUNDING
    return is_round or (quantity.value.kind == "size" and not new.number)


def _no_longer_fixed(binding: Binding, claim: Claim, view: View) -> Verdict:
    """A duration that was spelt out, where the same code now reads a setting."""
    quantity, old = binding.quantity, binding.site
    code = claim.document.code_in(_around(claim), strings=False)
    uses = (line.partition("\0")[2].partition(",")[0][:60] for line in lines_with(code, old.key))
    owners = (name_parts(token.text)[:-1] for use in uses for token in tokenize(use))
    is_set = any(owner in _SETTINGS for some in owners for owner in some)
    if quantity.value.kind != "time" or "default" in claim.text or not is_set:
        return CANNOT_TELL
    message = f"this says {quantity.subject}, but the value now comes from a setting"
    return stale(message, *binding.evidence, doubts={"partial": True})


def _doubts(binding: Binding, claim: Claim) -> Doubts:
    quantity, site = binding.quantity, binding.site
    # The amount may be a bound, an estimate or somebody else's, which the code stays within.
    is_loose = claim.reading.words.has("estimate", "leeway", "reason", "at-least", "under", "over")
    is_plain = is_asserted(claim) and not is_loose and "~" not in claim.text
    is_measure = quantity.value.kind != "number" or quantity.noun in words_of("counted")
    # A count in words, inside a function, may as well describe the steps that follow.
    is_figure = bool(quantity.digits or claim.owner) and not is_test(claim.path)
    is_named = is_figure and _shares_words(site, claim)
    return {"hedged": not is_plain, "nearby": not (binding.is_close and (is_measure or is_named))}


def _sites(claim: Claim, view: View, span: Span) -> tuple[Site, ...]:
    if span.last - span.first > _MAX_LINES:
        return ()
    return sites_in(view, claim.path, span, claim.symbol)


def _most_like(sites: tuple[Site, ...], claim: Claim) -> tuple[Site, ...]:
    """Those that the sentence names, if it names any."""
    return tuple(site for site in sites if _shares_words(site, claim)) or sites


def _around(claim: Claim) -> Span:
    function = claim.document.function_around(claim.line)
    return function.span if function else claim.scope


def _says(quantity: Quantity, value: Value) -> bool:
    is_share = quantity.noun in ("%", "percent")
    share = quantity.value._replace(number=quantity.value.number / 100)
    return bool(agree(quantity.value, value) or (is_share and agree(share, value)))


def _may_be_tied(quantity: Quantity, claim: Claim) -> bool:
    """A cheap look, since most numbers in long comments belong to examples and formulas."""
    if claim.scope.last - claim.scope.first < _FEW_LINES or quantity.noun in words_of("counted"):
        return True
    return (
        len(quantity.noun) > 3 and quantity.noun[:4] in claim.document.code_in(claim.scope).lower()
    )


def _is_tied(quantity: Quantity, site: Site, claim: Claim) -> bool:
    is_short = claim.scope.last - claim.scope.first < _FEW_LINES
    if quantity.value.kind != "number":
        return is_short or _is_distinct(quantity, site) or _shares_words(site, claim)
    # In a long comment, "three parts" seldom counts what the code below sets.
    if not quantity.digits and len(claim.comment.lines) > _FEW_LINES:
        names = " ".join([site.key, *(source.name for source in site.value.sources)])
        if (
            quantity.noun not in words_of("counted")
            and (quantity.noun[:4] or "?") not in names.lower()
        ):
            return False
    if quantity.noun in words_of("counted") or (
        claim.owner and claim.owner.kind != "function" and is_short
    ):
        return is_short or _shares_words(site, claim) or quantity.value.number > 2
    return _shares_words(site, claim) or (
        is_short and (quantity.value.number >= 10 or _counts(quantity, site, claim))
    )


def _counts(quantity: Quantity, site: Site, claim: Claim) -> bool:
    """Whether "3 workers" is the bound of a loop, or stands on a line that speaks of workers."""
    if len(quantity.noun) < 4 or not quantity.noun.endswith("s"):
        return False
    code = claim.document.code_in(Span(site.line, site.line), strings=False).lower()
    return quantity.noun[:-1] in code or words(code)[:1] == ["for"]


def _is_distinct(quantity: Quantity, site: Site) -> bool:
    return site.value.kind == quantity.value.kind or site.value.number >= 10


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
