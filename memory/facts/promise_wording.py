"""Tells a plan for the code from prose about what the program does.

The rules read promises generously, since history then has to bear them out. An open promise has
no such proof yet, so its words must carry more.
"""

from ...extractor.claim import Claim
from ...extractor.claims.migration_promise import migration_promises
from ...extractor.claims.promise import promises_of
from ...extractor.claims.waiting import conditions, has_keyword
from ...extractor.prose.reading import Clause, Reading
from ...extractor.prose.stance import may_plan


def may_wait(claim: Claim) -> bool:
    """False for nearly every sentence, by its text alone."""
    if any(promises_of(claim)):
        return True
    return claim.role == "prose" and (bool(migration_promises(claim)) or puts_off(claim))


def is_task(claim: Claim) -> bool:
    """Whether it is a TODO, or goes on from one."""
    if has_keyword(claim.reading):
        return True
    before = claim.sentence.paragraph.partition(claim.text)[0]
    return bool(before) and has_keyword(Reading(before, (), claim.document.keywords))


def is_our_plan(claim: Claim) -> bool:
    """As in "we will switch to X" and "swap this when we can"."""
    reading = claim.reading
    return any(
        (clause.has("will") and clause.has("we") and clause.has("migrate", "swap"))
        or (clause[1].is_a("we") and _is_wait(clause))
        or (clause[1].is_a("we") and clause.opener.word == "when" and may_plan(reading))
        for clause in reading.clauses
    )


def puts_off(claim: Claim) -> bool:
    """Whether it puts a change to the code off until something happens."""
    return bool(conditions(claim))


def _is_wait(clause: Clause) -> bool:
    """A program does things "after" and "when" others too."""
    return clause.opener.is_a("ahead") and clause.opener.word != "after"
