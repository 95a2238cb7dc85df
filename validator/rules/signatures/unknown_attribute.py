"""A doc comment lists an attribute that its class or struct does not have."""

import re

from ....extractor.claim import Claim
from ....extractor.claims.entries import entries_opened, first_line
from ....extractor.claims.entry import DocEntry
from ....resolver.view import View
from ...rule import CANNOT_TELL, HOLDS, Rule, Verdict, stale

# These bases bring no attributes of their own.
_EMPTY_BASES = r"(?:\W|object|(?:typing\.|t\.)?(?:NamedTuple|TypedDict|Generic\[[^\]]*\]))*"
_DYNAMIC = r"__getattr|setattr|__dict__|\bvars\("


def read(claim: Claim) -> list[DocEntry]:
    return entries_opened(claim, "attribute")


def judge(entry: DocEntry, claim: Claim, view: View) -> Verdict:
    owner, name, document = claim.owner, entry.name, claim.document
    if not owner or owner.kind != "class" or document.language.name not in ("python", "c", "cpp"):
        return CANNOT_TELL
    if not name.isidentifier() or name.istitle():
        return CANNOT_TELL
    code = document.code_in(owner.span)
    if re.search(rf"\b{name}\b", code):
        return HOLDS
    # An interface lists what its subclasses set, and other code may set it from outside.
    is_set_elsewhere = re.search(rf"(?:\.|->){name}\b", document.code_in(document.whole))
    is_open = re.search(rf"{_DYNAMIC}|NotImplemented|abstract", code)
    has_members = any(each.parent == owner.qualified for each in document.definitions)
    if (
        is_set_elsewhere
        or is_open
        or not has_members
        or not re.fullmatch(_EMPTY_BASES, owner.bases)
    ):
        return CANNOT_TELL
    return stale(
        f"`{owner.name}` has no attribute `{name}`",
        view.evidence(claim.path, owner.line, "declared here"),
        doubts={"partial": True},
        lines=first_line(entry, claim),
    )


RULES = (Rule(name="unknown-attribute", kind="signature", read=read, judge=judge),)
