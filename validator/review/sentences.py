"""Which sentences a model is asked about at all."""

from ...core.text import words
from ...extractor.claim import Claim
from ...extractor.prose.stance import may_plan

_FEWEST_WORDS = 3
_LONGEST = 1200


def is_worth_asking(claim: Claim) -> bool:
    """Prose about today, or in a page a line of an example."""
    if claim.sentence.block in ("disabled", "history") or len(claim.text) > _LONGEST:
        return False
    if claim.role == "code":
        return claim.in_page and len(words(claim.text)) >= _FEWEST_WORDS - 1
    if claim.role == "heading" or _is_licence(claim):
        return False
    return len(words(claim.text)) >= _FEWEST_WORDS - (claim.owner is not None)


def is_promise(claim: Claim) -> bool:
    """It plans a change, or excuses a stopgap."""
    reading = claim.reading
    if claim.role != "prose" or not reading.may_have("keyword", "stopgap", "trigger", "will"):
        return False
    is_waiting = reading.has("trigger", "will") and may_plan(reading)
    return is_waiting or reading.has("keyword", "stopgap")


def _is_licence(claim: Claim) -> bool:
    if claim.in_page or claim.comment.line > 5:
        return False
    opening = "\n".join(claim.comment.lines[:6]).lower()
    return any(word in opening for word in ("copyright", "license"))
