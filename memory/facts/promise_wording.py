"""Tells a plan for the code from prose about what the program does.

The rules read promises generously, since history then has to bear them out. An open promise has
no such proof yet, so its words must carry more.
"""

from ...extractor.claim import Claim
from ...extractor.claims.migration_promise import migration_promises
from ...extractor.claims.promise import promises_of
from ...extractor.prose.reading import Clause, Reading
from ...extractor.prose.stance import may_plan, surely_plans

# What a project waits for, and a running program does not.
_EVENTS = ("we", "ship", "migrate", "support", "ticket", "url")


def may_wait(claim: Claim) -> bool:
    """False for nearly every sentence, by its text alone."""
    if any(promises_of(claim)):
        return True
    return claim.role == "prose" and (bool(migration_promises(claim)) or puts_off(claim))


def is_task(claim: Claim) -> bool:
    """Whether it is a TODO, or goes on from one."""
    if _has_keyword(claim.reading):
        return True
    before = claim.sentence.paragraph.partition(claim.text)[0]
    return bool(before) and _has_keyword(Reading(before, (), claim.document.keywords))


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
    reading = claim.reading
    if not reading.may_have("trigger"):
        return False
    has_keyword = _has_keyword(reading)
    if not has_keyword and (claim.in_page or reading.has("keyword") or not surely_plans(reading)):
        return False
    is_to_go = has_keyword and reading.has("discard", "stopgap")

    def is_event(clause: Clause) -> bool:
        if clause.opener.word in ("once", "as soon as") or clause.has(*_EVENTS):
            return True
        is_stopgap = _is_wait(clause) and reading.has("stopgap", "discard", "keep")
        is_of_code = reading.has("this") or clause.has("be", "departs", "arrives")
        return is_stopgap or (is_to_go and is_of_code)

    return any(
        is_event(clause)
        for clause in reading.clauses
        if clause.opener.is_a("ahead") or clause.opener.word == "when"
        if not clause[1].is_a("reader")
    )


def _is_wait(clause: Clause) -> bool:
    """A program does things "after" and "when" others too."""
    return clause.opener.is_a("ahead") and clause.opener.word != "after"


def _has_keyword(reading: Reading) -> bool:
    """In the middle of a sentence, only capitals make the word a marker."""
    if not reading.may_have("keyword"):
        return False
    words = reading.words
    return any(not at or words[at].text.isupper() for at in words.find("keyword"))
