"""A doc comment calls a parameter optional, and every caller has to pass it."""

import re

from ....extractor.claim import Claim
from ....extractor.claims.entries import entries_opened, first_line
from ....extractor.claims.entry import DocEntry
from ....extractor.syntax.signature import signature_of
from ....resolver.view import View
from ...rule import CANNOT_TELL, HOLDS, Rule, Verdict, stale


def read(claim: Claim) -> list[DocEntry]:
    if "optional" not in claim.text:
        return []
    entries = entries_opened(claim, "parameter")
    return [each for each in entries if re.search(r", optional\b(?![:?])", each.type)]


def judge(entry: DocEntry, claim: Claim, view: View) -> Verdict:
    signature = signature_of(claim)
    if not signature or not (parameter := signature.parameter(entry.name)):
        return CANNOT_TELL
    if parameter.default or parameter.stars:
        return HOLDS
    # People also write "optional" for what may be None.
    is_nullable = re.search(r"None|Optional|Any", parameter.annotation + entry.type + entry.text)
    name = re.escape(parameter.name)
    tests = rf"\b{name} (?:is|or|and|if|else)\b|\b(?:if|not) {name}(?:[:)]|$)"
    is_tested = re.search(tests, signature.body, re.MULTILINE)
    is_private = signature.definition.name.startswith("_") and "__" not in signature.definition.name
    if is_nullable or is_tested or is_private or "overload" in signature.header:
        return CANNOT_TELL
    return stale(
        f"`{entry.name}` is documented as optional, but it has no default",
        view.evidence(claim.path, signature.definition.line, f"{entry.name} is required"),
        doubts={"rival": True},
        lines=first_line(entry, claim),
    )


RULES = (Rule(name="required-parameter", kind="signature", read=read, judge=judge),)
