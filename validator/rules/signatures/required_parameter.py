"""A doc comment calls a parameter optional, and every caller has to pass it."""

from ....extractor.claim import Claim
from ....extractor.claims.entries import entries_opened, first_line
from ....extractor.claims.entry import DocEntry
from ....extractor.syntax.expression import neighbours
from ....extractor.syntax.signature import signature_of
from ....resolver.view import View
from ...rule import CANNOT_TELL, HOLDS, Rule, Verdict, stale


def read(claim: Claim) -> list[DocEntry]:
    if "optional" not in claim.text:
        return []
    entries = entries_opened(claim, "parameter")
    return [
        each for each in entries if ", optional" in each.type and ", optional:" not in each.type
    ]


def check(entry: DocEntry, claim: Claim, view: View) -> Verdict:
    signature = signature_of(claim)
    if not signature or not (parameter := signature.parameter(entry.name)):
        return CANNOT_TELL
    if parameter.default or parameter.stars:
        return HOLDS
    # People also write "optional" for what may be None.
    said = parameter.annotation + entry.type + entry.text
    is_nullable = any(mark in said for mark in ("None", "Optional", "Any"))
    is_tested = any(
        after in ("is", "or", "and", "if", "else") or (before in ("if", "not") and after in ":)")
        for before, after in neighbours(signature.body, parameter.name)
    )
    is_private = signature.definition.name.startswith("_") and "__" not in signature.definition.name
    if is_nullable or is_tested or is_private or "overload" in signature.header:
        return CANNOT_TELL
    return stale(
        f"`{entry.name}` is documented as optional, but it has no default",
        view.evidence(claim.path, signature.definition.line, f"{entry.name} is required"),
        doubts={"rival": True},
        refuted=True,
        lines=first_line(entry, claim),
    )


RULES = (Rule(names=("required-parameter",), kind="signature", read=read, check=check),)
