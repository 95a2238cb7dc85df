"""The one table that turns a rule's reasons for doubt into a confidence.

A finding is proven when the thing meant is resolved, its end is witnessed, the sentence asserts
it, and there is no rival reading. Each doubt names a way in which one of the four is missing.
"""

from collections.abc import Iterable
from typing import Literal

from ..core.finding import Confidence

Doubt = Literal[
    "namesake",
    "nearby",
    "indirect",
    "never-held",
    "partial",
    "hedged",
    "rival",
    "bot",
    "clock",
    "model",
    "unjudged",
]

# Which condition of a proof each doubt leaves unmet.
UNMET: dict[Doubt, str] = {
    # Only its spelling ties the name to the thing.
    "namesake": "resolved",
    # Only standing near ties the sentence to this code.
    "nearby": "resolved",
    # The answer comes from a tag, an outer project or a stand-in for the real value.
    "indirect": "resolved",
    # No commit shows it holding while the sentence stood.
    "never-held": "witnessed",
    # Some of the code or the manifests could not be followed.
    "partial": "witnessed",
    # The words may give an example, an estimate, a plan or somebody else's view.
    "hedged": "asserted",
    # It may mean a library's thing, the reader's own, or one that lives on.
    "rival": "unrivalled",
}
# With this many unmet, a finding is more often false than true.
_TOO_MANY = 3


def confidence_of(doubts: Iterable[Doubt]) -> Confidence:
    """The other doubts keep a finding from blocking, however good its evidence.

    A `bot` cannot mend a comment, the `clock` is nobody's fault, and a `model` may be wrong.
    `unjudged` means that the code changed, and no rule can judge the words.
    """
    doubts = set(doubts)
    if "unjudged" in doubts or len({UNMET[each] for each in doubts & UNMET.keys()}) >= _TOO_MANY:
        return "possible"
    return "likely" if doubts else "proven"
