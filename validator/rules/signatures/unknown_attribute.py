"""A doc comment lists an attribute that its class or struct does not have."""

from ....core.text import lines_with
from ....extractor.claim import Claim
from ....extractor.claims.entries import entries_opened, first_line
from ....extractor.claims.entry import DocEntry
from ....extractor.syntax.brackets import split_outside
from ....extractor.syntax.expression import has_name
from ....extractor.syntax.parts import last_name
from ....resolver.view import View
from ...rule import CANNOT_TELL, HOLDS, Rule, Verdict, stale

# With one of these, the class makes its attributes as it runs or leaves them to others.
_OPEN = ("__getattr", "setattr", "__dict__", "vars(", "NotImplemented", "abstract")


def read(claim: Claim) -> list[DocEntry]:
    return entries_opened(claim, "attribute")


def check(entry: DocEntry, claim: Claim, view: View) -> Verdict:
    owner, name, document = claim.owner, entry.name, claim.document
    if not owner or owner.kind != "class" or document.language.empty_bases is None:
        return CANNOT_TELL
    if not name.isidentifier() or name.istitle():
        return CANNOT_TELL
    code = document.code_in(owner.span)
    if has_name(code, name):
        return HOLDS
    # An interface lists what its subclasses set, and other code may set it from outside.
    uses = lines_with(document.code_in(document.whole), name)
    is_set_elsewhere = any(".\0" in line or "->\0" in line for line in uses)
    bases = {last_name(each.partition("[")[0]) for each in split_outside(owner.bases.strip("()"))}
    is_open = any(each in code for each in _OPEN) or bases.difference(document.language.empty_bases)
    has_members = any(each.parent == owner.qualified for each in document.definitions)
    if is_set_elsewhere or is_open or not has_members:
        return CANNOT_TELL
    return stale(
        f"`{owner.name}` has no attribute `{name}`",
        view.evidence(claim.path, owner.line, "declared here"),
        doubts={"partial": True},
        refuted=True,
        lines=first_line(entry, claim),
    )


RULES = (Rule(names=("unknown-attribute",), kind="signature", read=read, check=check),)
