"""A machine-readable condition on a TODO is met."""

from collections.abc import Iterator
from datetime import date
from typing import TYPE_CHECKING

from ....core.text import tokens
from ....extractor.claim import Claim
from ....extractor.claims.promise import promises_of
from ....extractor.manifest_names import may_declare_versions
from ....extractor.prose import lexicon
from ....resolver.changes.comparison import Comparison
from ....resolver.view import View
from ...rule import CANNOT_TELL, Rule, SearchTerm, Verdict

if TYPE_CHECKING:
    from ....extractor.claims.marker import Marker

_CONDITION = (
    r"(?:@[\w-]{1,40}| ?\([^()]{0,40}\))?[ :-]{0,4}(?:\[|\( ?on:|[<>]=?v?\d|[\w./-]+:[<>^~=v]*\d)"
)


def read(claim: Claim) -> "list[Marker]":
    markers = promises_of(claim).markers
    return [marker for marker in markers if not isinstance(marker.condition, date)]


def check(marker: "Marker", claim: Claim, view: View) -> Verdict:
    from ._conditions import answer

    verdict = answer(marker, claim.path, view)
    return CANNOT_TELL if isinstance(verdict, str) else verdict


def watch(change: Comparison) -> Iterator[SearchTerm]:
    if not any(map(may_declare_versions, change.edited)):
        return
    from ..promises._bumps import alters_declarations

    if alters_declarations(change):
        own = change.head.config.keywords
        pattern = lexicon.pattern("keyword", extra=own) + _CONDITION
        for keyword in sorted({*lexicon.words_of("keyword"), *own}):
            yield SearchTerm(tuple(sorted(tokens(keyword))), pattern)


RULES = (
    Rule(
        names=("marker-met",),
        kind="promise",
        read=read,
        check=check,
        watch=watch,
        reads=("comments", "code"),
        needs="sentence",
    ),
)
