"""Tells a sentence that puts off a change to the code from one about what the program waits for."""

from ..claim import Claim
from ..prose.reading import Clause, Reading
from ..prose.stance import surely_plans

# What a project waits for, and a running program does not.
_EVENTS = ("we", "ship", "migrate", "support", "ticket", "url")


def conditions(claim: Claim) -> list[Clause]:
    """The clauses that say what has to happen first. Nearly every sentence has none."""
    reading = claim.reading
    if claim.role != "prose" or not reading.may_have("trigger"):
        return []
    is_task = has_keyword(reading)
    if not is_task and (claim.in_page or reading.has("keyword") or not surely_plans(reading)):
        return []

    def is_event(clause: Clause) -> bool:
        if clause.opener.word in ("once", "as soon as") or clause.has(*_EVENTS):
            return True
        is_kept = clause.opener.word in ("until", "till") and reading.has("stopgap", "keep")
        is_of_code = reading.has("this") or clause.has("be", "departs", "arrives")
        return is_kept or (is_of_code and reading.has("discard", "stopgap"))

    ahead = filter(looks_ahead, reading.clauses)
    return [each for each in ahead if not each[1].is_a("reader") and is_event(each)]


def looks_ahead(clause: Clause) -> bool:
    return clause.opener.is_a("ahead") or clause.opener.word == "when"


def has_keyword(reading: Reading) -> bool:
    """In the middle of a sentence, only capitals make the word a marker."""
    found = reading.words.find("keyword") if reading.may_have("keyword") else ()
    return any(not at or reading.words[at].text.isupper() for at in found)
