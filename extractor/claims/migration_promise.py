"""Reads what a pending sentence says will go, come or move. The repository says what that is."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from ...core.text import words
from ..claim import Claim
from ..prose.lexicon import words_of
from ..prose.phrases import Name, is_proper, names_in, phrase_after, phrase_before
from ..prose.reading import Clause, Reading
from ..prose.stance import is_order, is_past, is_planned, is_told, may_plan, surely_plans
from ..prose.tokens import Token

_LONGEST = 500
_VERBS = ("migrate", "swap", "leaves", "off", "employ", "lean")
_PENDING = ("keyword", "trigger", "modal", "will", "under-way", "for-now", "still", "needed", "we")
_NO_TOPIC = ("determiner", "this", "we", "code", "part", "callers", "plain", "old")


class MigrationPromise(NamedTuple):
    """`moved` is what is to move, unless that is "this", and `topic` has its words. `others` are
    the further names in the sentence.

    Without `is_sure`, it may tell of data that moves while the program runs, or only call the old
    thing temporary. With `is_everywhere` it speaks of the whole project, and with `is_of_callers`
    of the code that uses something. One that `is_of_us` says "we" and not what moves. One that
    `is_switch` has a verb that only code can undergo, and one that `is_asked` gives it as an order.
    """

    old: tuple[Name, ...] = ()
    new: tuple[Name, ...] = ()
    moved: tuple[Name, ...] = ()
    others: tuple[Name, ...] = ()
    topic: tuple[str, ...] = ()
    is_sure: bool = False
    is_everywhere: bool = False
    is_of_callers: bool = False
    is_of_us: bool = False
    is_switch: bool = False
    is_asked: bool = False

    @property
    def subject(self) -> str:
        return next((each.text for each in (*self.old, *self.new, *self.moved)), "callers")


class _Roles(NamedTuple):
    old: list[Token]
    new: list[Token]
    moved: list[Token]


@lru_cache(maxsize=8)
def migration_promises(claim: Claim) -> tuple[MigrationPromise, ...]:
    reading = claim.reading
    if len(claim.text) > _LONGEST or claim.sentence.block in ("history", "disabled"):
        return ()
    before = claim.sentence.paragraph.partition(claim.text)[0]
    may_change = (
        reading.may_have(*_VERBS, "for-now", "still", "keyword")
        or ">" in claim.text
        or "\u2192" in claim.text
    )
    is_due = "to be " in claim.text.lower()
    if not may_change or not (is_due or before or reading.may_have(*_PENDING)):
        return ()
    earlier = Reading(before, (), claim.document.keywords)
    is_task = reading.has("keyword") or earlier.has("keyword")
    if not (is_task or is_due or reading.has(*_PENDING)):
        return ()
    promise = next(_promises(reading, earlier, is_task), None) or _temporary(reading)
    return (promise,) if promise else ()


def _promises(reading: Reading, earlier: Reading, is_task: bool) -> Iterator[MigrationPromise]:
    """What is awaited comes before what is to be done then."""
    awaited = [each for each in reading.clauses if _is_awaited(each)]
    for clause in awaited or reading.clauses:
        is_open = bool(awaited) or (is_task and not is_past(clause) and not is_told(clause))
        for at in clause.find(*_VERBS, "operator"):
            if not (is_open or _is_to_come(clause, at)) or _is_forbidden(clause, at):
                continue
            # What the reader or a user does is no change to this code.
            if not is_task and _is_the_reader_s(reading, clause, at):
                continue
            roles = _roles(clause, at, is_task, bool(awaited))
            if clause[at].is_a("migrate") and awaited and not any(roles):
                roles = _roles_nearby(reading, earlier, clause)
            is_leaving = not clause[at].is_a("migrate", "swap", "operator")
            is_meant = is_task or not is_leaving or may_plan(reading) or _is_ours(clause)
            is_of_callers = awaited and not is_leaving and _is_of_callers(reading, clause)
            if is_meant and (any(roles) or is_of_callers):
                yield _promise(reading, clause, at, roles, is_task)
    for clause in awaited if is_task or surely_plans(reading) else ():
        # "Once this is in TypeScript" and "when we're on DBOS" have no verb but "to be".
        for at in clause.find("be") if clause[1].is_a("we", "this") else ():
            link = clause.following(at)
            if link.word in ("on", "in") and (
                new := phrase_after(clause, clause.tokens.index(link))
            ):
                yield _promise(reading, clause, at, _Roles([], new, []), is_task)
    if awaited and is_task:
        # In "replace X with Y once it is stable", the condition names nothing.
        for clause in (each for each in reading.clauses if is_order(each, "migrate", "swap")):
            at = clause.tokens.index(clause.head)
            if (roles := _roles(clause, at, is_task, False)).old:
                yield _promise(reading, clause, at, roles, is_task)


def _is_awaited(clause: Clause) -> bool:
    is_ahead = clause.opener.is_a("ahead") or clause.opener.word == "when"
    is_supposed = clause.opener.word == "if" and clause[1].is_a("we") and clause.has("migrate")
    is_lasting = (
        clause.opener.is_a("lasting") and clause[1].is_a("we") and clause.has("employ", "lean")
    )
    return (is_ahead or is_supposed or is_lasting) and not clause.has("past-tense")


def _is_the_reader_s(reading: Reading, clause: Clause, at: int) -> bool:
    """As in "when you move to", and in "when moving to" where nothing is to be changed here."""
    is_advice = at == 1 and clause.opener.word == "when" and "ing" in clause[at].word
    if is_advice and not surely_plans(reading):
        return True
    return clause.before(at).has("reader") and not _is_of_callers(reading, clause)


def _is_ours(clause: Clause) -> bool:
    """A program may do what "when we remove" says, and seldom what "once we remove" does."""
    return clause.opener.word not in ("when", "after", "while") and clause[1].is_a("we")


def _is_of_callers(reading: Reading, clause: Clause) -> bool:
    """In "for Java callers; remove when they are converted", the clause only points to them."""
    return clause.has("callers") or (reading.has("callers") and clause.says("they", "everything"))


def _is_to_come(clause: Clause, at: int) -> bool:
    before = clause.before(at, 3)
    is_ongoing = "ing" in clause[at].word and clause.before(at).has("we") and clause.has("be")
    is_undone = before.has("negation") and clause.says("yet")
    is_meant = clause[at].is_a("migrate", "swap") or clause.has("favour")
    return is_meant and (
        is_planned(clause, at) or is_ongoing or is_undone or before.has("under-way")
    )


def _is_forbidden(clause: Clause, at: int) -> bool:
    is_negated = clause.before(at, 2).has("negation") and not clause.says("yet")
    return is_negated and not _is_awaited(clause)


def _roles(clause: Clause, at: int, is_task: bool, is_awaited: bool) -> _Roles:
    verb, roles = clause[at], _Roles([], [], [])
    subject = phrase_before(clause, at)
    is_passive = verb.is_a("ed") or verb.word in ("gone", "goes away", "rewritten")
    is_passive = is_passive and not clause.previous(at, "have").is_a("we")
    # "To move to X" has no object, though "to" is not what ends a phrase after "off".
    has_object = not clause.following(at).is_a("origin", "goal") or verb.is_a("off")
    thing = subject if is_passive else phrase_after(clause, at) if has_object else []
    if verb.is_a("operator"):
        if is_task and verb.word in ("->", "=>"):
            return _Roles(subject, phrase_after(clause, at), [])
    elif verb.is_a("swap"):
        goal = _after_first(clause, at, "goal", "successor")
        return _Roles(thing, goal or ([] if is_passive else subject), [])
    elif verb.is_a("migrate"):
        old = thing if verb.is_a("off") else _after_first(clause, at, "origin")
        new = _after_first(clause, at, "goal", *(("successor",) if verb.is_a("rework") else ()))
        if verb.is_a("event") and not (old or new or clause.previous(at).is_a("modal")):
            # "The DBOS migration" may name either end, and "the Celery to DBOS one" names both.
            start = clause.tokens.index(subject[0]) - 1 if subject else 0
            old = phrase_before(clause, start) if clause[start].is_a("goal", "operator") else []
            return _Roles(old, subject, [])
        return _Roles(old, new, [] if verb.is_a("off", "event") else thing or subject)
    elif verb.is_a("employ", "lean"):
        if clause.previous(at).is_a("cease", "negation") or clause.opener.is_a("lasting"):
            return _Roles(thing or subject, [], []) if is_awaited else roles
        if not verb.is_a("employ"):
            return roles
        old = _after_first(clause, at, "rather")
        if old or (is_awaited and clause.before(at).has("we", "this") and not is_passive):
            return _Roles(old, thing, [])
    elif verb.is_a("off"):
        return _Roles(thing, [], subject) if clause.previous(at).is_a("be") else roles
    elif verb.is_a("leaves") and (is_awaited or verb is clause.head or clause.has("favour")):
        return _Roles(thing or subject, _after_first(clause, at, "favour"), [])
    return roles


def _after_first(clause: Clause, at: int, *classes: str) -> list[Token]:
    phrases = (phrase_after(clause, each) for each in clause.find(*classes) if each > at)
    return next(phrases, [])


def _points_back(clause: Clause) -> bool:
    is_bare = _is_awaited(clause) and clause[1].is_a("ed") and len(clause) == 2
    return is_bare or clause.says("it", "it's")


def _roles_nearby(reading: Reading, earlier: Reading, awaited: Clause) -> _Roles:
    """A bare "the migration" is the one just told of, and "it" or no subject the last name."""
    before = [each for each in reading.clauses if each[0].start < awaited[0].start]
    if _points_back(awaited):
        names = [each for clause in before for each in clause if each.is_a("name", "path")]
        return _Roles([], [], names[-1:] if len(names) == 1 or len(awaited) == 2 else [])
    for clause in reversed((*earlier.clauses, *before) if awaited.has("event") else ()):
        for at in clause.find("migrate"):
            if old := _after_first(clause, at, "origin"):
                return _Roles(old, _after_first(clause, at, "goal"), [])
    return _Roles([], [], [])


def _promise(
    reading: Reading, clause: Clause, at: int, roles: _Roles, is_task: bool
) -> MigrationPromise:
    verb, (old, new, moved) = clause[at], roles
    if not moved and not old and _points_back(clause):
        moved = _roles_nearby(reading, Reading(""), clause).moved
    is_of_us = clause.before(at).has("we") and not moved and not clause.after(at).has("this")
    # "When receipts move from A to B" has no one who moves them, as a program would.
    is_of_itself = bool(old and new) and clause.following(at).is_a("origin")
    is_switch = verb.is_a("migrate") and not verb.is_a("carry")
    is_sure = is_task or is_switch or is_of_itself or surely_plans(reading)
    is_sure = is_sure or (clause.before(at).has("we") and not moved) or clause.says("this")
    is_sure = is_sure and (is_task or clause.opener.word != "if" or may_plan(reading))
    is_asked = clause.head is verb and not _is_awaited(clause)
    # "Drop requests that time out" asks for no library to go.
    is_sure = is_sure and not (is_asked and verb.is_a("leaves") and not any(map(is_proper, old)))
    others = [
        each
        for place, each in enumerate(reading.words)
        if is_proper(each) or (reading.words[place - 1].word == "with" and each.classes == {"word"})
        if each not in (*old, *new, *moved) and not each.is_a("we", "be")
    ]
    return MigrationPromise(
        tuple(names_in(old)),
        tuple(names_in(new)),
        tuple(names_in(moved)),
        tuple(dict.fromkeys(name for each in others for name in names_in([each]))),
        tuple(w for each in moved for w in words(each.text) if w not in words_of(*_NO_TOPIC)),
        is_sure,
        clause.has("everything") or verb.is_a("leaves"),
        _is_of_callers(reading, clause) or verb.is_a("employ", "off") or clause.has("off"),
        is_of_us,
        is_switch,
        is_asked,
    )


def _temporary(reading: Reading) -> MigrationPromise | None:
    """In "still on Celery" or "a Celery task for now", the name is what is to go."""
    for clause in (
        () if reading.has("negation", "aside", "history", "past-tense") else reading.clauses
    ):
        following = (clause[at + 1] for at in clause.find("still"))
        if clause.has("for-now") or any(e.word == "on" or e.is_a("employ") for e in following):
            for token in filter(is_proper, clause):
                return MigrationPromise(old=tuple(names_in([token])))
    return None
