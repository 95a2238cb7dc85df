"""Nothing in the repository can answer a machine-readable condition on a TODO."""

import re
from typing import TYPE_CHECKING

from ....extractor.claim import Claim
from ....resolver.view import View
from ...rule import CANNOT_TELL, Verdict, stale

if TYPE_CHECKING:
    from ....extractor.claims.marker import Marker
from dataclasses import replace

from .marker_met import RULES as MET


def check(marker: "Marker", claim: Claim, view: View) -> Verdict:
    from ._conditions import answer

    reason = answer(marker, claim.path, view)
    # Without brackets, "name:3" is as likely a place or a ticket as a package.
    if not isinstance(reason, str) or not (marker.bracketed or re.search("[/<>]", marker.subject)):
        return CANNOT_TELL
    return stale(
        f"the marker `{marker.subject}` can never come due: {reason}",
        doubts={"never-held": True},
        help="correct the marker, or declare what it waits for",
    )


RULES = (replace(MET[0], names=("marker-unresolved",), check=check),)
