"""A comment gives the unit of a parameter or a field whose name or type has another."""

from typing import NamedTuple

from ....core.text import tokens
from ....extractor.claim import Claim
from ....extractor.claims.entries import entries_around
from ....extractor.prose.reading import Reading
from ....extractor.syntax.signature import signature_of
from ....extractor.syntax.units import UNITS, unit_in_name
from ....resolver.view import View
from ...rule import CANNOT_TELL, HOLDS, Rule, Verdict, stale

_UNITS = ("seconds", "milliseconds", "microseconds", "nanoseconds", "minutes", "hours", "ms")


class StatedUnit(NamedTuple):
    subject: str


def read(claim: Claim) -> list[StatedUnit]:
    if claim.reading.vocabulary.isdisjoint(_UNITS):
        return []
    said = [each.word for each in claim.reading.words]
    leads = (" ".join(["", *said[max(at - 2, 0) : at]]) for at in range(len(said)))
    found = [
        w
        for w, lead in zip(said, leads, strict=True)
        if w in _UNITS and lead.endswith((" in", " number of", " how many"))
    ]
    return [StatedUnit(found[0])] if len(found) == 1 else []


def check(stated: StatedUnit, claim: Claim, view: View) -> Verdict:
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
    # The number may be read or shown in one unit, and kept in another.
    if Reading(context).has("convert") or (owner and not entries and "*" in owner.value):
        return CANNOT_TELL
    if unit and unit.dimension == "time":
        if any(UNITS.get(word) == unit for word in tokens(context) if len(word) > 1):
            return CANNOT_TELL
        message = f"this says {stated.subject}, but the name `{name}` gives another unit"
    elif declared == "time.Duration" and stated.subject == "nanoseconds":
        return HOLDS  # That is what it counts.
    elif declared == "time.Duration":
        # Unlike other types for a span of time, it takes a bare number, so the words mislead.
        message = f"`{name}` is a `{declared}`, not a number of {stated.subject}"
    else:
        return CANNOT_TELL
    return stale(
        message,
        view.evidence(claim.path, line, "declared here"),
        doubts={"indirect": True},
        refuted=True,
    )


RULES = (Rule(names=("wrong-unit",), kind="value", read=read, check=check),)
