"""A machine-readable condition on a TODO is met, or nothing in the repository can answer it."""

import re
from collections.abc import Iterator
from datetime import date
from typing import TYPE_CHECKING

from ...extractor.claim import Claim
from ...extractor.claims.promise import promises_of
from ...extractor.manifest_names import may_declare_versions
from ...resolver.comparison import Comparison
from ...resolver.view import View
from ..rule import CANNOT_TELL, Needle, Rule, Verdict, contradicted

if TYPE_CHECKING:
    from ...extractor.claims.marker import Marker

_CONDITION = (
    r"(?:@[\w-]{1,40}| ?\([^()]{0,40}\))?[ :-]{0,4}(?:\[|\( ?on:|[<>]=?v?\d|[\w./-]+:[<>^~=v]*\d)"
)


def read(claim: Claim) -> "list[Marker]":
    markers = promises_of(claim).markers
    return [marker for marker in markers if not isinstance(marker.condition, date)]


def judge_met(marker: "Marker", claim: Claim, view: View) -> Verdict:
    from ..conditions import answer

    verdict = answer(marker, claim.path, view)
    return CANNOT_TELL if isinstance(verdict, str) else verdict


def judge_unresolved(marker: "Marker", claim: Claim, view: View) -> Verdict:
    from ..conditions import answer

    reason = answer(marker, claim.path, view)
    # Without brackets, "name:3" is as likely a place or a ticket as a package.
    if not isinstance(reason, str) or not (marker.bracketed or re.search("[/<>]", marker.subject)):
        return CANNOT_TELL
    return contradicted(
        "warning",
        f"the marker `{marker.subject}` can never come due: {reason}",
        help="correct the marker, or declare what it waits for",
    )


def wakes(change: Comparison) -> Iterator[Needle]:
    if not any(map(may_declare_versions, change.paths)):
        return
    from ..bumps import alters_declarations

    if alters_declarations(change):
        words = ("todo", "to-do", "fixme", "xxx", *map(re.escape, change.head.config.keywords))
        yield Needle(pattern=f"(?i:{'|'.join(words)}){_CONDITION}")


RULES = tuple(
    Rule(
        name=name,
        kind="promise",
        read=read,
        judge=judge,
        wakes=wakes,
        roles=("prose", "code"),
        needs_own_code=False,
    )
    for name, judge in (("marker-met", judge_met), ("marker-unresolved", judge_unresolved))
)
