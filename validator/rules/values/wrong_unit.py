"""A comment gives the unit of a parameter or a field whose name or type has another."""

import re
from typing import NamedTuple

from ....extractor.claim import Claim
from ....extractor.claims.entries import entries_around
from ....extractor.syntax.signature import signature_of
from ....extractor.syntax.units import UNITS, unit_in_name
from ....resolver.view import View
from ...rule import CANNOT_TELL, HOLDS, Rule, Verdict, stale

_STATED = r"\b(?:[Ii]n|[Nn]umber of|[Hh]ow many) ((?:milli|micro|nano)?seconds|minutes|hours|ms)\b"
_DURATION = r"\*?(?:time\.|std::time::)?Duration|TimeSpan"
# The number may be read or shown in one unit, and kept in another.
_CONVERTED = r"\b(?:convert\w*|pars\w+|round\w*|precision|granularity|resolution|flag|specified)\b"


class StatedUnit(NamedTuple):
    subject: str


def read(claim: Claim) -> list[StatedUnit]:
    text = claim.text
    if (
        "seconds" not in text
        and "minutes" not in text
        and "hours" not in text
        and " ms" not in text
    ):
        return []
    found = re.findall(_STATED, text)
    return [StatedUnit(found[0])] if len(found) == 1 else []


def judge(stated: StatedUnit, claim: Claim, view: View) -> Verdict:
    entries, owner, signature = entries_around(claim), claim.owner, signature_of(claim)
    if entries and signature and (parameter := signature.parameter(entries[0].name)):
        name, declared, line = parameter.name, parameter.annotation, signature.definition.line
    elif owner and owner.kind in ("field", "variable") and not entries:
        name, declared, line = owner.name, owner.returns, owner.line
    else:
        return CANNOT_TELL
    unit = unit_in_name(name)
    if unit == UNITS[stated.subject]:
        return HOLDS
    context = entries[0].text if entries else claim.comment.text
    if re.search(_CONVERTED, context) or (owner and not entries and "*" in owner.value):
        return CANNOT_TELL
    if unit and unit.dimension == "time":
        if any(UNITS.get(word) == unit for word in re.findall(r"\b[a-z]{2,}\b", context)):
            return CANNOT_TELL
        message = f"this says {stated.subject}, but the name `{name}` gives another unit"
    elif declared == "time.Duration" and stated.subject == "nanoseconds":
        return HOLDS  # That is what it counts.
    elif re.fullmatch(_DURATION, declared):
        message = f"`{name}` is a `{declared}`, not a number of {stated.subject}"
    else:
        return CANNOT_TELL
    return stale(
        message, view.evidence(claim.path, line, "declared here"), doubts={"indirect": True}
    )


RULES = (Rule(name="wrong-unit", kind="value", read=read, judge=judge),)
