"""Tells a sentence that puts off a change to the code from one about what the program waits for."""

import re
from itertools import groupby

from ...core.text import words
from ..claim import Claim
from ..prose.lexicon import entries
from ..prose.phrases import is_proper
from ..prose.reading import EDITS, Clause, Reading, Words
from ..prose.stance import is_told, may_plan, surely_plans

# What a project waits for, and a running program does not.
_EVENTS = ("we", "ship", "migrate", "support", "ticket", "url")
_GRAMMAR = (
    "determiner",
    "this",
    "we",
    "be",
    "have",
    "preposition",
    "and",
    "trigger",
    "mark",
    "url",
)


def conditions(claim: Claim) -> list[Clause]:
    """The clauses that say what has to happen first. Nearly every sentence has none."""
    reading = claim.reading
    if claim.role != "prose" or not reading.may_have("trigger"):
        return []
    is_task = has_keyword(reading)
    # Where sentences start small, several are read as one, and a cue may be another's.
    if not is_task and re.search(r"[a-z]{3}\. [a-z]", claim.text):
        return []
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


def awaited_phrases(claim: Claim) -> tuple[tuple[str, ...], ...]:
    """Each run of up to three words in what a comment waits for, or else in its task."""
    reading = claim.reading
    clauses = [each for each in reading.clauses if _may_wait(each, reading)]
    if not clauses and has_keyword(reading) and reading.has("discard", "leaves", "needless"):
        clauses = list(reading.clauses)
    if claim.sentence.block != "prose" or any(is_told(e) or e.says("both") for e in clauses):
        return ()
    found: set[tuple[str, ...]] = set()
    for clause in clauses:
        for is_grammar, tokens in groupby(clause, lambda each: each.is_a(*_GRAMMAR)):
            run = [] if is_grammar else [word for each in tokens for word in words(each.text)]
            ends = ((at, at + size) for size in (1, 2, 3) for at in range(len(run) - size + 1))
            found.update(tuple(run[start:end]) for start, end in ends)
    found |= {(*e[:-1], e[-1][:-1]) for e in found if len(e) > 1 and e[-1].endswith("s")}
    named = (e for e in found if len(e) > 1 or (len(e[0]) > 3 and e[0] not in entries()))
    return tuple(sorted(named, key=lambda each: (-len(each), each)))


def _may_wait(clause: Clause, reading: Reading) -> bool:
    """A program waits too, but not in a task or a stopgap, nor for something to be given up."""
    is_put_off = reading.has("keyword", "stopgap") or may_plan(reading)
    if clause.opener.word in ("once", "until", "till", "as soon as", "as long as"):
        return is_put_off or clause.has("give-up", "migrate")
    is_ours = is_put_off or (clause[1].is_a("we") and clause.has("give-up", "migrate"))
    is_ours = is_ours and (clause[1].is_a("we") or reading.has("keyword", "stopgap"))
    return is_ours and clause.opener.word in ("when", "whenever", "after", "while")


def asks_for_more(rest: Words) -> bool:
    """Whether a condition goes on, as in "... and Redis" or "... and the linter is upgraded"."""
    more = (rest.after(at, 5) for at, each in enumerate(rest) if each.word == "and")
    return (rest[0].word == "and" and is_proper(rest[1])) or any(
        each.has("be", "have", "we") and not each.before(2).has(*EDITS, "modal") for each in more
    )


def looks_ahead(clause: Clause) -> bool:
    return clause.opener.is_a("ahead") or clause.opener.word == "when"


def has_keyword(reading: Reading) -> bool:
    """In the middle of a sentence, only capitals make the word a marker."""
    found = reading.words.find("keyword") if reading.may_have("keyword") else ()
    return any(not at or reading.words[at].text.isupper() for at in found)
