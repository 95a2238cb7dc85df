"""Decides how sure a finding is. It blocks only with three proofs, and a doubt is a missing one.

1. The sentence means this thing, which was there while it stood and is not now; or else its own
   declaration or manifest refutes it.
2. One change ended the thing.
3. The sentence speaks of today.
"""

import re
from typing import cast

from ...core.config import Config
from ...core.doubts import Doubt
from ...core.finding import CONFIDENCES, DEFAULT_SEVERITY, SEVERITIES, Confidence, Severity
from ...extractor.file_roles import is_test
from ...extractor.prose.stance import is_asserted, is_plain_statement
from ..catalogue import catalogue
from .candidate import Candidate
from .policy import level_of

# With a doubt from this many of these groups, a finding is more often false than true.
_TOO_MANY = 3
_GROUPS = ({"namesake", "nearby", "indirect"}, {"rival"}, {"never-held", "partial"}, {"hedged"})


def doubts_of(candidate: Candidate) -> frozenset[Doubt]:
    verdict = candidate.verdict
    doubts = set(verdict.doubts)
    if not doubts.isdisjoint(("clock", "model", "unjudged")):
        return verdict.doubts  # These make no claim to a proof.
    if candidate.was_never_true or not (verdict.refuted or candidate.has_held):
        doubts.add("never-held")
    elif not (verdict.refuted or candidate.change):
        doubts.add("unexplained")
    if not _speaks_of_today(candidate) or ("namesake" in doubts and _may_tell_a_fault(candidate)):
        doubts.add("hedged")
    if not doubts and catalogue()[candidate.name].level != "error":
        doubts.add("unreliable")
    return frozenset(doubts)


def confidence_of(candidate: Candidate) -> Confidence:
    doubts, earned = doubts_of(candidate), catalogue()[candidate.name]
    is_weak = sum(not group.isdisjoint(doubts) for group in _GROUPS) >= _TOO_MANY
    if is_weak or any(doubts.issuperset(each.split("+")) for each in earned.notes_with):
        return "possible"
    return CONFIDENCES[max(bool(doubts), SEVERITIES.index(earned.level))]


def severity_of(candidate: Candidate, config: Config) -> Severity:
    level = level_of(candidate.name, config)
    return cast("Severity", level or DEFAULT_SEVERITY[confidence_of(candidate)])


def is_safe_to_fix(candidate: Candidate) -> bool:
    """That a bot made the change keeps it from blocking, and takes nothing from the proof."""
    change = None if candidate.verdict.is_guess else candidate.change
    return bool(change and change.verb != "replaced" and doubts_of(candidate) <= {"bot"})


def _may_tell_a_fault(candidate: Candidate) -> bool:
    """A test tells of the fault that it guards against, in the names that went with that fault."""
    claim, is_renamed = candidate.claim, candidate.change and candidate.change.verb == "renamed"
    return is_test(claim.path) and not (is_renamed or is_plain_statement(claim))


def _speaks_of_today(candidate: Candidate) -> bool:
    claim, subject = candidate.claim, candidate.subject
    # A promise looks ahead, and a tag says what it says whatever words describe it.
    if candidate.verdict.refuted or candidate.rule.kind == "promise":
        return claim.sentence.block not in ("history", "disabled") or claim.role == "code"
    return is_asserted(claim, subject if subject in claim.text else re.split(r"\W", subject)[-1])
