"""Judges what an example takes from the project's own code."""

from typing import NamedTuple

from ....core.finding import Evidence, Rename
from ....extractor.claim import Claim
from ....extractor.prose.stance import is_meant
from ....extractor.uses.examples import CodeUse, code_uses
from ....extractor.uses.surroundings import example_of, is_set_apart
from ....resolver.changes.renames import Original, successor
from ....resolver.declared.exports import lacking, provider
from ....resolver.view import View
from ...rule import CANNOT_TELL, HOLDS, Lead, Verdict, stale

read = code_uses


class Binding(NamedTuple):
    use: CodeUse
    evidence: Evidence
    original: Original | None


def suspect(use: CodeUse, claim: Claim, view: View) -> Verdict | Lead:
    return Lead("written") if lacking(view, use, claim.path) else CANNOT_TELL


def bind(use: CodeUse, claim: Claim, view: View) -> Binding | None:
    introduction = example_of(claim).introduction
    if not is_meant(claim) or (introduction and not is_meant(introduction)) or is_set_apart(claim):
        return None
    if lacking(view, use, claim.path) or not (symbol := provider(view, use, claim.path)):
        return None
    document = view.document(symbol.path)
    is_itself = document and not use.keyword and symbol.definition.name == use.name
    original = Original(symbol, document) if document and is_itself else None
    return Binding(use, symbol.evidence(view, "it was defined here", past=True), original)


def judge(binding: Binding, claim: Claim, view: View) -> Verdict:
    if not (message := lacking(view, binding.use, claim.path)):
        return HOLDS
    if not binding.original or not (heir := successor(view, binding.original)):
        return stale(message, binding.evidence, doubts={"rival": True})
    old, new = binding.use.name, heir.definition.name
    # Only a page that has the name once is mended by a change to this line.
    is_whole = claim.document.text.count(old) == 1 and not new.startswith("_")
    return stale(
        f"`{old}` was renamed to `{new}`",
        heir.evidence(view, f"it is now {new}"),
        doubts={"rival": True},
        help=f"write {new}",
        rename=Rename(old, new) if is_whole else None,
    )
