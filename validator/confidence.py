"""The one table that turns a rule's reasons for doubt into a confidence.

A finding is proven when the thing meant is resolved, its end is witnessed, the sentence asserts
it, and there is no rival reading. Each doubt names a way in which one of the four is missing.
"""

from collections.abc import Iterable
from typing import Literal

from ..core.finding import CONFIDENCES, Confidence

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

# The most that a finding with each doubt can be.
AT_MOST: dict[Doubt, Confidence] = {
    # Not resolved: only its spelling ties the name to the thing.
    "namesake": "likely",
    # Not resolved: only standing near ties the sentence to this code.
    "nearby": "likely",
    # Not resolved: the answer comes from a tag, an outer project or a stand-in for the real value.
    "indirect": "likely",
    # Not witnessed: no commit shows it holding while the sentence stood.
    "never-held": "likely",
    # Not witnessed: some of the code or the manifests could not be followed.
    "partial": "likely",
    # Not asserted: the words may give an example, an estimate, a plan or somebody else's view.
    "hedged": "likely",
    # A rival reading: it may mean a library's thing, the reader's own, or one that lives on.
    "rival": "likely",
    # Bots raise dependencies and release, and cannot mend a comment.
    "bot": "likely",
    # Only the passing of time caused it.
    "clock": "likely",
    # Only a model says so, in a review.
    "model": "likely",
    # The code changed, and no rule can judge the words.
    "unjudged": "possible",
}


def confidence_of(doubts: Iterable[Doubt]) -> Confidence:
    return max((AT_MOST[doubt] for doubt in doubts), key=CONFIDENCES.index, default="proven")
