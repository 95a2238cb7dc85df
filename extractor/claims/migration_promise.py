"""Reads what a pending sentence says will go, come or move. The repository says what that is."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from ...core.text import words
from ..claim import Claim
from ..prose.lexicon import words_of
from ..prose.phrases import Name, is_proper, names_in, phrase_after, phrase_before
from ..prose.reading import Clause, Reading
from ..prose.stance import is_past, is_plain_statement, is_planned, is_told, may_plan, surely_plans
from ..prose.tokens import Token
from .waiting import asks_for_more, conditions, looks_ahead

_LONGEST = 500
_VERBS = ("migrate", "swap", "leaves", "off", "employ", "lean")
_PENDING = ("keyword", "trigger", "modal", "will", "under-way", "for-now", "still", "needed", "we")
_PEOPLE = ("users", "clients", "customers")
_NO_TOPIC = ("determiner", "this", "we", "code", "part", "callers", "plain", "old")


class MigrationPromise(NamedTuple):
    """`moved` is what is to move, unless that is "this", and `topic` has its words. `others` are
    the further names in the sentence.

    Without `is_sure`, it may tell of data that moves while the program runs, or only call the old
    thing temporary. One that `is_awaited` has the move for a condition, one that `is_switch` gives
    it as an order that only code can obey, and one that `is_stated` says only that `old` is in use.
    With `is_everywhere` it speaks of the whole project, and with `is_of_callers` of the code that
    uses something. With `needs_more` it also waits for a second thing, or for people to move.
    """

    old: tuple[Name, ...] = ()
    new: tuple[Name, ...] = ()
    moved: tuple[Name, ...] = ()
    others: tuple[Name, ...] = ()
    topic: tuple[str, ...] = ()
    is_sure: bool = False
    is_awaited: bool = False
    is_switch: bool = False
    is_stated: bool = False
    is_everywhere: bool = False
    is_of_callers: bool = False
    needs_more: bool = False

    @property
    def subject(self) -> str:
        return next((each.text for each in (*self.old, *self.new, *self.moved)), "")


class _Roles(NamedTuple):
    old: list[Token]
    new: list[Token]
    moved: list[Token]


@lru_cache(maxsize=8)
def migration_promises(claim: Claim) -> tuple[MigrationPromise, ...]:
    reading, text = claim.reading, claim.text
    may_change = reading.may_have(*_VERBS, "for-now", "still", "keyword", "discard") or ">" in text
    if not may_change or len(text) > _LONGEST or claim.sentence.block in ("history", "disabled"):
        return ()
    earlier = Reading(claim.sentence.paragraph.partition(text)[0], (), claim.document.keywords)
    is_task = reading.has("keyword") or earlier.has("keyword")
    if not (is_task or "to be " in text.lower() or reading.has(*_PENDING)):
        return ()
    promise = next(_promises(reading, earlier, is_task), None) or _temporary(reading)
    # What gives way to itself is only to be written in another form.
    if promise and promise.old and promise.new and promise.old[0].text == promise.new[0].text:
        return ()
    # However a condition is worded, what it names may have been given up.
    said = (e for c in conditions(claim) if not c.has("version", "number") for e in c)
    if names := [n for e in said if e.classes == {"word"} or is_proper(e) for n in names_in([e])]:
        promise = promise or MigrationPromise(is_sure=True, is_awaited=True)
        named = (*promise.old, *promise.new, *promise.moved)
        taken = {word for each in named for word in each.text.split()}
        rest = (each for each in (*names, *promise.others) if each.text not in taken)
        promise = promise._replace(others=tuple(dict.fromkeys(rest)))
    return (promise,) if promise else ()


def awaited_words(claim: Claim) -> str:
    """The condition of a sentence that plainly waits, or ""."""
    waits = conditions(claim) or any(e.is_awaited and e.is_sure for e in migration_promises(claim))
    clauses = filter(_is_condition, claim.reading.clauses if waits else ())
    return " ".join(each.text for clause in clauses for each in clause)


def awaited_to_go(claim: Claim) -> list[str]:
    """The names whose going meets the sentence's promise, and so is no broken reference."""
    promises = (e for e in migration_promises(claim) if e.is_awaited and e.is_everywhere)
    return [name.text for each in promises if each.is_sure for name in (*each.old, *each.others)]


def uses_stated(claim: Claim) -> Iterator[MigrationPromise]:
    """As in "Jobs run on Celery" and "We use Redis"."""
    reading = claim.reading
    if claim.text[1:].islower() or not reading.may_have("employ", "runs-on"):
        return
    for clause in () if reading.has("negation", "migrate", "swap", "avoid") else reading.clauses:
        for at in clause.find("employ", "runs-on"):
            rest = clause.after(at, 3).tokens
            is_used = clause[at].is_a("employ") or clause[at + 1].is_a("preposition")
            name = next((e for e in rest if not e.is_a("determiner", "preposition")), clause[at])
            is_product = name.classes in ({"word"}, {"name"}) and name.text[0].isupper()
            is_ours = not clause.opener.is_a("trigger") and not clause.has("modal", "reader")
            is_ours = is_ours and not clause.has("version", "leaves")
            if is_used and is_product and is_ours and is_plain_statement(claim, name.text):
                yield MigrationPromise((Name(name.text),), is_sure=True, is_stated=True)


def _is_condition(clause: Clause) -> bool:
    """As in "once it is done", "if we migrate" and "while we depend on it"."""
    opener, is_ours = clause.opener, clause[1].is_a("we")
    is_supposed = opener.word == "if" and is_ours and clause.has("migrate")
    is_lasting = opener.is_a("lasting") and is_ours and clause.has("employ", "lean")
    return (looks_ahead(clause) or is_supposed or is_lasting) and not clause.has("past-tense")


def _promises(reading: Reading, earlier: Reading, is_task: bool) -> Iterator[MigrationPromise]:
    """What is awaited comes before what is to be done then."""
    clauses = reading.clauses
    for clause in sorted(clauses, key=_is_condition, reverse=True):
        is_awaited = _is_condition(clause)
        is_open = is_awaited or (is_task and not is_past(clause) and not is_told(clause))
        is_of_callers = is_awaited and _is_of_callers(reading, clause)
        for at in clause.find(*_VERBS, "operator", "be"):
            is_denied = clause.before(at, 2).has("negation") and not clause.says("yet")
            if not (is_open or _is_to_come(clause, at)) or (is_denied and not is_awaited):
                continue
            # What the reader or a user does is no change to this code.
            is_advice = at == 1 and clause.opener.word == "when" and not surely_plans(reading)
            if not (is_task or is_of_callers) and (is_advice or clause.before(at).has("reader")):
                continue
            roles, is_move = _roles(clause, at, is_task), clause[at].is_a("migrate", "swap")
            if is_awaited and is_move and not roles.old and not roles.moved:
                roles = _with_nearby(roles, reading, earlier, clause)
            # A program may do what "when we remove" says, and seldom what "once we remove" does.
            is_timed = clause.opener.word in ("when", "after", "while")
            is_ours = clause[1].is_a("we") and (not is_timed or clauses[0].has("discard"))
            is_meant = is_task or is_move or is_ours or may_plan(reading)
            # In "drop X once Y is out", the order is not what is awaited.
            is_meant = is_meant and (is_awaited or is_move or not any(map(_is_condition, clauses)))
            if is_meant and (any(roles) or (is_of_callers and is_move)):
                yield _promise(reading, clause, at, roles, is_task)


def _is_of_callers(reading: Reading, clause: Clause) -> bool:
    """In "for Java callers; remove when they are converted", the clause only points to them."""
    return clause.has("callers") or (reading.has("callers") and clause.says("they", "everything"))


def _is_to_come(clause: Clause, at: int) -> bool:
    before = clause.before(at, 3)
    is_ongoing = "ing" in clause[at].word and clause.before(at).has("we") and clause.has("be")
    is_undone = before.has("under-way") or (before.has("negation") and clause.says("yet"))
    is_meant = clause[at].is_a("migrate", "swap") or clause.has("favour")
    return is_meant and (is_planned(clause, at) or is_ongoing or is_undone)


def _roles(clause: Clause, at: int, is_task: bool) -> _Roles:
    def after(*classes: str) -> list[Token]:
        return next((phrase_after(clause, e) for e in clause.find(*classes) if e > at), [])

    verb, subject, is_awaited = clause[at], phrase_before(clause, at), _is_condition(clause)
    is_passive = verb.is_a("ed") or verb.word in ("gone", "goes away", "rewritten")
    is_passive = is_passive and not clause.previous(at, "have").is_a("we")
    helpers = clause.before(at, 2)
    is_passive &= not (verb.is_a("swap") and helpers.has("have") and not helpers.has("be"))
    # "To move to X" has no object, though "to" is not what ends a phrase after "off".
    has_object = not clause.following(at).is_a("origin", "goal") or verb.is_a("off")
    thing = subject if is_passive else phrase_after(clause, at) if has_object else []
    if verb.word in ("->", "=>") and is_task:
        return _Roles(subject, phrase_after(clause, at), [])
    if verb.is_a("swap"):
        return _Roles(thing, after("goal", "successor") or ([] if is_passive else subject), [])
    if verb.is_a("migrate"):
        old = thing if verb.is_a("off") else after("origin")
        new = after("goal", "successor") if verb.is_a("rework") else after("goal")
        if verb.is_a("event") and not (old or new or clause.previous(at).is_a("modal")):
            # "The DBOS migration" may name either end, and "the Celery to DBOS one" names both.
            start = clause.tokens.index(subject[0]) - 1 if subject else 0
            old = phrase_before(clause, start) if clause[start].is_a("goal", "operator") else []
            return _Roles(old, subject, [])
        return _Roles(old, new, [] if verb.is_a("off", "event") else thing or subject)
    is_ending = clause.previous(at).is_a("cease", "negation") or clause.opener.is_a("lasting")
    if verb.is_a("employ", "lean") and is_awaited and is_ending:
        return _Roles(thing or subject, [], [])
    is_ours = is_awaited and clause[1].is_a("we", "this") and not is_passive
    if verb.is_a("employ") and (is_ours or after("rather")):
        return _Roles(after("rather"), thing, [])
    if verb.is_a("off") and clause.previous(at).is_a("be"):
        return _Roles(thing, [], subject)
    if verb.is_a("leaves") and (is_awaited or verb is clause.head or clause.has("favour")):
        return _Roles(thing or subject, after("favour"), [])
    # "Once this is in TypeScript" and "when we're on DBOS" have no verb but "to be".
    if verb.is_a("be") and is_ours and clause[at + 1].word in ("on", "in"):
        return _Roles([], phrase_after(clause, at + 1), [])
    return _Roles([], [], [])


def _with_nearby(roles: _Roles, reading: Reading, earlier: Reading, awaited: Clause) -> _Roles:
    """A bare "the migration" is the one just told of, and "it" or no subject the last name."""
    before = [each for each in reading.clauses if each[0].start < awaited[0].start]
    is_bare = awaited[1].is_a("ed") and len(awaited) == 2
    if is_bare or awaited.says("it", "it's"):
        names = [each for clause in before for each in clause if each.is_a("name", "path")]
        return roles._replace(moved=names[-1:] if len(names) == 1 or is_bare else [])
    is_told_of = awaited.has("event") and not roles.new
    for clause in reversed((*earlier.clauses, *before) if is_told_of else ()):
        for at in clause.find("migrate"):
            if (told := _roles(clause, at, False)).old:
                return told._replace(moved=[])
    return roles


def _promise(
    reading: Reading, clause: Clause, at: int, roles: _Roles, is_task: bool
) -> MigrationPromise:
    verb, (old, new, moved) = clause[at], roles
    is_asked = clause.head is verb and not _is_condition(clause)
    is_switch = verb.is_a("migrate") and not verb.is_a("carry")
    # "When receipts move from A to B" has no one who moves them, as a program would.
    is_of_itself = bool(old and new) and clause.following(at).is_a("origin")
    is_sure = is_task or is_switch or is_of_itself or surely_plans(reading)
    is_sure = is_sure or (clause.before(at).has("we") and not moved) or clause.says("this")
    is_sure = is_sure and (is_task or clause.opener.word != "if" or may_plan(reading))
    # "Drop requests that time out" asks for no library to go.
    is_sure = is_sure and not (is_asked and verb.is_a("leaves") and not any(map(is_proper, old)))
    others = [e for e in reading.words if is_proper(e) and e not in (*old, *new, *moved)]
    last = max((*old, *new, *moved, verb), key=lambda each: each.start)
    needs_more = asks_for_more(clause.after(clause.tokens.index(last))) if last in clause else False
    return MigrationPromise(
        old=tuple(names_in(old)),
        new=tuple(names_in(new)),
        moved=tuple(names_in(moved)),
        others=tuple(dict.fromkeys(name for each in others for name in names_in([each]))),
        topic=tuple(w for e in moved for w in words(e.text) if w not in words_of(*_NO_TOPIC)),
        is_sure=is_sure,
        is_awaited=_is_condition(clause),
        is_switch=is_switch and is_asked,
        is_everywhere=clause.has("everything") or verb.is_a("leaves"),
        is_of_callers=_is_of_callers(reading, clause) or verb.is_a("employ") or clause.has("off"),
        needs_more=_is_condition(clause) and (needs_more or clause.before(at).says(*_PEOPLE)),
    )


def _temporary(reading: Reading) -> MigrationPromise | None:
    """In "still on Celery" or "a Celery task for now", the name is what is to go."""
    is_plain = not reading.has("negation", "aside", "history", "past-tense")
    for clause in reading.clauses if is_plain else ():
        following = (clause[at + 1] for at in clause.find("still"))
        if clause.has("for-now") or any(e.word == "on" or e.is_a("employ") for e in following):
            for token in filter(is_proper, clause):
                return MigrationPromise(old=tuple(names_in([token])))
    return None
