"""A doc comment lists an attribute that its class or struct has lost."""

from functools import partial

from ....core.change import Change, Thing
from ....core.text import lines_with, offsets_of
from ....extractor.claim import Claim
from ....extractor.claims.entries import entries_of, entries_opened, first_line
from ....extractor.claims.entry import DocEntry
from ....extractor.syntax.brackets import split_outside
from ....extractor.syntax.expression import has_name
from ....extractor.syntax.parts import last_name
from ....resolver.names.symbols import Symbol
from ....resolver.view import View
from ...fixes.edits import edits_at
from ...rule import HOLDS, Lead, Rule, Verdict, cannot_tell, stale

# With one of these, the class makes its attributes as it runs or leaves them to others.
_OPEN = ("__getattr", "setattr", "__dict__", "vars(", "NotImplemented", "abstract")


def read(claim: Claim) -> list[DocEntry]:
    return entries_opened(claim, "attribute")


def check(entry: DocEntry, claim: Claim, view: View) -> Verdict | Lead:
    return _may_have(entry.name, claim) or Lead("nearby", entry.name)


def bind(entry: DocEntry, claim: Claim, view: View) -> Thing | None:
    members = (each for each in claim.document.named(entry.name) if each.parent == claim.symbol)
    return next((Symbol(claim.path, each).thing for each in members), None)


def judge(old: Thing, claim: Claim, view: View) -> Verdict:
    if known := _may_have(old.name, claim):
        return known
    assert claim.owner
    return stale(
        f"`{claim.owner.name}` no longer has `{old.name}`",
        view.evidence(claim.path, claim.owner.line, "declared here"),
        ended=old,
        explain=partial(_explain, claim),
        lines=next((first_line(e, claim) for e in read(claim) if e.name == old.name), None),
    )


def _explain(claim: Claim, verdict: Verdict, change: Change) -> Verdict:
    old, new = change.old.name, change.new
    if not new or new.name in (old, *(each.name for each in entries_of(claim))):
        return verdict
    edits = edits_at(claim, list(offsets_of(claim.text, old))[:1], old, new.name)
    return verdict._replace(edits=edits, help=f"write {new.name}")


def _may_have(name: str, claim: Claim) -> Verdict | None:
    owner, document = claim.owner, claim.document
    if not owner or owner.kind != "class" or document.language.empty_bases is None:
        return cannot_tell("the comment documents no class whose attributes can be listed")
    code = document.code_in(owner.span)
    if has_name(code, name):
        return HOLDS
    uses = lines_with(document.code_in(document.whole), name)
    bases = {last_name(each.partition("[")[0]) for each in split_outside(owner.bases.strip("()"))}
    is_open = any(each in code for each in _OPEN) or bases.difference(document.language.empty_bases)
    if is_open or any(".\0" in line or "->\0" in line for line in uses):
        return cannot_tell("a base class or other code may set it")
    return None


RULES = (
    Rule(
        names=("unknown-attribute",),
        kind="signature",
        cues=("entry",),
        read=read,
        check=check,
        bind=bind,
        judge=judge,
    ),
)
