"""A comment links to a module of this project that never existed."""

from ....extractor.claim import Claim
from ....extractor.prose.stance import is_plain_statement
from ....resolver.names.packages import gap_in, near_module
from ....resolver.view import View
from ...rule import CANNOT_TELL, Rule, Verdict, stale
from .missing_module import DottedName, read


def check(name: DottedName, claim: Claim, view: View) -> Verdict:
    if not name.is_link or claim.in_page:
        return CANNOT_TELL
    if (meant := near_module(view, name.subject)) and is_plain_statement(claim):
        evidence = view.evidence(meant.package.files[0], 1, "this module has what it links to")
        return stale(
            f"there is no such module; is `{meant.dotted}` meant?",
            evidence,
            doubts={"never-held": True},
        )
    gap = gap_in(view, name.subject)
    # A page may document a name under another path than its module's.
    if not gap or gap.dotted == name.subject or not is_plain_statement(claim):
        return CANNOT_TELL
    if not gap.dotted.rpartition(".")[2].islower():
        return CANNOT_TELL
    evidence = view.evidence(gap.package.files[0], 1, "this package has no such module")
    return stale(
        f"this links to `{gap.dotted}`, which does not exist", evidence, doubts={"never-held": True}
    )


RULES = (Rule(names=("unknown-name",), kind="reference", read=read, check=check),)
