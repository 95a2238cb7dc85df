"""A comment points "above" or "below" to a definition that only another file has now."""

from collections.abc import Iterator
from typing import NamedTuple

from ....core.finding import Evidence
from ....extractor.claim import Claim
from ....extractor.claims.mention import NameMention, mentions
from ....extractor.claims.ownership import shows_definition
from ....extractor.prose.stance import is_plain_statement
from ....extractor.prose.tokens import is_distinctive
from ....resolver.changes.comparison import Comparison
from ....resolver.names.symbols import defined_in, definitions_named, stands_in
from ....resolver.view import View
from ...rule import CANNOT_TELL, HOLDS, Lead, Rule, SearchTerm, Verdict, stale


class Binding(NamedTuple):
    """`namesakes` are the other definitions that there were already, as file and full name."""

    name: str
    namesakes: frozenset[tuple[str, str]]
    evidence: Evidence


def read(claim: Claim) -> Iterator[NameMention]:
    """Without "above", "below" or "in this file", it may always have meant the namesake."""
    is_placed = "above" in claim.text or "below" in claim.text or "in this " in claim.text
    for mention in mentions(claim) if is_placed else ():
        is_plain = not mention.qualifier and is_distinctive(mention.name)
        places = claim.reading.places_of(mention.name) if is_plain else ()
        if any(clause.after(at, 3).has("in-this-file") for clause, at in places):
            yield mention


def suspect(mention: NameMention, claim: Claim, view: View) -> Verdict | Lead:
    if stands_in(view, claim.path, mention.name, strings=True):
        return CANNOT_TELL
    return Lead("own definition", mention.name)


def is_worth_binding(mention: NameMention, claim: Claim, view: View) -> bool:
    is_explained = shows_definition(claim, mention.name)
    return is_plain_statement(claim, mention.name) and not is_explained


def bind(mention: NameMention, claim: Claim, view: View) -> Binding | None:
    name = mention.name
    ours = [each for each in defined_in(view, claim.path, name) if not each.definition.local]
    if not ours:
        return None
    evidence = ours[0].evidence(view, f"{name} was defined here", past=True)
    return Binding(name, _definitions(view, name, claim.path), evidence)


def judge(binding: Binding, claim: Claim, view: View) -> Verdict:
    if stands_in(view, claim.path, binding.name, strings=True):
        return HOLDS
    now = _definitions(view, binding.name, claim.path)
    # With none left another rule speaks, and a new one may be where it moved to.
    if not now or not {name for _, name in now} <= {name for _, name in binding.namesakes}:
        return CANNOT_TELL
    if len(now) > len(binding.namesakes) or claim.document.outline.has_errors:
        return CANNOT_TELL
    message = f"this file no longer defines or uses `{binding.name}`"
    return stale(message, binding.evidence, doubts={"rival": True})


def _definitions(view: View, name: str, but: str) -> frozenset[tuple[str, str]]:
    others = (each for each in definitions_named(view, name) if each.path != but)
    return frozenset((each.path, each.definition.qualified) for each in others)


def search_terms(change: Comparison) -> Iterator[SearchTerm]:
    return (SearchTerm((each.definition.name,), under=each.path) for each in change.removed_symbols)


RULES = (
    Rule(
        name="missing-symbol",
        kind="reference",
        read=read,
        suspect=suspect,
        is_worth_binding=is_worth_binding,
        bind=bind,
        judge=judge,
        search_terms=search_terms,
        needs_search_term=True,
    ),
)
