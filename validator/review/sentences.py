"""Which sentences a model is asked about at all."""

from ...core.text import words
from ...extractor.claim import Claim
from ...extractor.file_roles import is_agent_instructions, is_readme, is_test
from ...extractor.prose.reading import Reading
from ...extractor.prose.stance import may_plan, surely_plans

_FEWEST_WORDS = 3
_LONGEST = 1200


def is_worth_asking(claim: Claim) -> bool:
    """Prose about today, or in a page a line of an example."""
    if claim.sentence.block in ("disabled", "history") or len(claim.text) > _LONGEST:
        return False
    if claim.role == "code":
        return claim.in_page and len(words(claim.text)) >= _FEWEST_WORDS - 1
    is_directive = claim.text.startswith(".. ") and claim.text.partition("::")[2].count(" ") < 2
    if claim.role == "heading" or is_directive or _is_licence(claim):
        return False
    return len(words(claim.text)) >= _FEWEST_WORDS - (claim.owner is not None)


def importance(path: str) -> float:
    """More people and agents rely on some files than on others."""
    if is_agent_instructions(path) or is_readme(path) or path.endswith("SKILL.md"):
        return 1.4
    return 0.6 if is_test(path) else 1


def is_promise(claim: Claim) -> bool:
    """It plans a change or excuses a stopgap, or tells what its paragraph's task waits for."""
    reading = claim.reading
    if claim.role != "prose" or not reading.has("keyword", "stopgap", "trigger", "will"):
        return False
    if reading.has("keyword", "stopgap") or may_plan(reading):
        return True
    is_ours = any(
        clause.opener.is_a("trigger")
        and clause.has("we")
        and clause.has("rework", "edit", "discard")
        for clause in reading.clauses
    )
    return is_ours or (reading.has("ahead") and surely_plans(Reading(claim.sentence.paragraph)))


def _is_licence(claim: Claim) -> bool:
    if claim.in_page or claim.comment.line > 5:
        return False
    opening = "\n".join(claim.comment.lines[:6]).lower()
    return any(word in opening for word in ("copyright", "license"))
