"""A doc comment gives a parameter a type of another kind than its declaration does."""

from ....extractor.claim import Claim
from ....extractor.claims.entries import entries_opened, first_line
from ....extractor.claims.entry import DocEntry
from ....extractor.syntax.shapes import shape_of_type
from ....extractor.syntax.signature import signature_of
from ....resolver.view import View
from ...rule import CANNOT_TELL, HOLDS, Rule, Verdict, stale

# People write either for the other.
_ALIKE = ({"list", "tuple"}, {"list", "mapping"}, {"boolean", "number"})


def read(claim: Claim) -> list[DocEntry]:
    return [each for each in entries_opened(claim, "parameter") if each.type]


def check(entry: DocEntry, claim: Claim, view: View) -> Verdict:
    signature = signature_of(claim)
    parameter = signature.parameter(entry.name) if signature else None
    if not signature or not parameter or parameter.stars:
        return CANNOT_TELL
    written = entry.type.partition(", optional")[0].partition(", default")[0]
    said, declared = shape_of_type(written), shape_of_type(parameter.annotation)
    if not said or not declared or {said.family, declared.family} in _ALIKE:
        return CANNOT_TELL
    if said.family == declared.family:
        return HOLDS
    return stale(
        f"`{entry.name}` is declared `{parameter.annotation.strip()}`, not `{written}`",
        view.evidence(claim.path, signature.definition.line, "declared here"),
        doubts={"indirect": True},
        refuted=True,
        lines=first_line(entry, claim),
    )


RULES = (Rule(names=("wrong-type",), kind="signature", read=read, check=check),)
