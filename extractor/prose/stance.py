"""How a sentence stands to the thing that it names: the one test of past, pending and hedged."""

import re
from functools import lru_cache
from itertools import takewhile
from typing import Literal, get_args

from ..claim import Claim
from .reading import EDITS, Clause, Reading, Words
from .tokens import EDGE, Token

# `negated` says that the thing is not there, and `foreign` that it is another project's. The
# weakest comes first.
Stance = Literal["past", "negated", "foreign", "hedged", "pending", "present"]
# How far before a name an adjective still describes it.
_NOUN_PHRASE = 4
# A sentence's first word may come after a bullet.
_BULLET = 3
_LIST_ITEM = 2
_OF_THE_PAST = ("history", "past-tense", "negation", "ended", "before", "date", "old", "earlier")
_OF = r"['\u2019]s |s['\u2019] "
_LIMITS = ("not", "no longer", "only")


@lru_cache(maxsize=32)
def stance(claim: Claim, subject: str = "") -> Stance:
    """That of the clause which holds `subject`; with none, the weakest of all the clauses."""
    if claim.sentence.block in ("disabled", "history"):
        return "past"
    reading = claim.reading
    places = list(reading.places_of(subject)) or [(each, -1) for each in reading.clauses]
    found: list[Stance] = [_stance_at(reading, *place) for place in places]
    found += ["hedged"] * (_cites(claim) or _is_quoted(claim))
    is_amid_history = claim.sentence.paragraph != claim.text and _tells_the_past(
        claim.sentence.paragraph
    )
    if is_amid_history or claim.sentence.block == "deprecation":
        found.append("hedged")
    return min(found, key=get_args(Stance).index, default="present")


def is_meant(claim: Claim, subject: str = "") -> bool:
    """History, denials and credits name old or foreign things on purpose."""
    return stance(claim, subject) not in ("past", "negated", "foreign")


def is_asserted(claim: Claim, subject: str = "") -> bool:
    return stance(claim, subject) in ("present", "pending")


def is_plain_statement(claim: Claim, subject: str = "") -> bool:
    """Whether it is so plainly about today's code that a name that went earlier is a mistake."""
    is_aside = claim.reading.has("aside", "old") or any(map(is_told, claim.reading.clauses))
    return not is_aside and not is_supposed(claim) and is_asserted(claim, subject)


def is_among_plans(claim: Claim) -> bool:
    """Whether it is an open task, or stands under a heading such as "Roadmap"."""
    is_task = claim.sentence.paragraph[1:6] == " [ ] " and "template" not in claim.path.lower()
    return is_task or Reading(claim.sentence.section).has("will", "keyword", "to-come")


def is_supposed(claim: Claim) -> bool:
    words = claim.reading.words
    return any(words[at + 1].is_a("we") for at in words.find("supposing"))


def possessor(claim: Claim, name: str) -> str:
    """Whose the sentence says that it is, as in "Cargo's `OUT_DIR`" or "the client's `close`"."""
    return _possessor(claim, name)[0]


def named_owner(claim: Claim, name: str) -> str:
    """The same, but only one that has a name: it has a capital, or goes without an article."""
    whose, before = _possessor(claim, name)
    return whose if whose[:1].isupper() or not before.has("determiner") else ""


def _possessor(claim: Claim, name: str) -> tuple[str, Words]:
    """With the words before it."""
    for clause, at in claim.reading.places_of(name) if re.search(_OF, claim.text) else ():
        at -= 1 + (clause[at - 1].word == "own" or clause[at - 1].is_a("plain"))
        is_plural = clause[at].word == "'" and clause[at - 1].word.endswith("s")
        if is_plural or (clause[at].word.endswith("'s") and not clause[at].is_a("be", "we")):
            whose = clause[at - 1].text if is_plural else clause[at].text[:-2]
            # In "so that pandas' ...", the word before it is no article.
            before = (each for each in clause.before(at - is_plural, 2) if each.word != "that")
            return whose.rpartition(".")[2], Words(list(before))
    return "", Words(())


def is_past(clause: Words) -> bool:
    """Whether it tells how things were before a change."""
    return any(_marks_the_past(clause, at) for at in clause.find(*_OF_THE_PAST))


def is_told(clause: Words) -> bool:
    """Whether it is in the past tense. Unlike `is_past`, that may be a program's past."""
    return any(
        clause[at].word != "used to" or not clause.previous(at).is_a("be")
        for at in clause.find("past-tense")
    ) or any(clause.following(at).is_a("ed") for at in clause.find("we") if clause[at].word == "we")


def surely_plans(reading: Reading) -> bool:
    """It is a task, or speaks of discarding the code itself.

    "Drop the row when it is gone" happens at run time; "drop this when it is gone" is a promise.
    """
    words = reading.words
    is_stopgap = any(words.after(at).says("until", "till") for at in words.find("stopgap"))
    return words.has("keyword") or is_stopgap or any(map(_discards_code, reading.clauses))


def may_plan(reading: Reading) -> bool:
    """It speaks of a change, though perhaps one made to data at run time."""
    words = reading.words
    is_kept = words.has("keep", "needed") and words.says("until", "till")
    return is_kept or surely_plans(reading) or any(map(_reworks, reading.clauses))


def is_order(clause: Clause, *classes: str) -> bool:
    """Whether it opens with a bare verb of these classes."""
    return clause.head.is_a(*classes) and not clause.head.is_a("s", "ed", "ing")


def is_planned(clause: Words, at: int) -> bool:
    """Whether the verb at this position is yet to happen: "can be removed", "we will switch"."""
    helper = clause.previous(at, "be", "this")
    return helper.is_a("modal", "will") or (helper.word == "to" and clause[at - 1].is_a("be"))


def _cites(claim: Claim) -> bool:
    """It points to a ticket or to another's text. In a page, most addresses are plain links."""
    words = claim.reading.words
    addresses = [each.word for each in words if each.is_a("url")]
    if claim.in_page:
        addresses = [each for each in addresses if re.search(r"/(?:issues|pull|commit)/", each)]
    return bool(addresses) or any(each.word.partition("#")[2].isdigit() for each in words)


def _is_quoted(claim: Claim) -> bool:
    """A block quotation that opens with a label is the page's own remark."""
    paragraph = claim.sentence.paragraph
    is_block = claim.in_page and claim.role == "prose" and paragraph.startswith(">")
    return is_block and not re.match(r"[> ]+(?:\[!|[*_]|[^\x00-\x7f]|\w+:)", paragraph)


def _stance_at(reading: Reading, clause: Clause, at: int) -> Stance:
    """`at` is the subject's position, or -1 for the clause as a whole."""
    clauses, words = reading.clauses, reading.words
    number = clauses.index(clause)
    # What is told goes on into later clauses, and back from an aside on the subject.
    asides = [c for c in clauses[number + 1 :] if not c.opener.is_a("reason", "trigger")]
    # An opening version dates it, as in "Release 0.4 fixed it" and, less surely, "0.5: it is fast".
    opened = (a for a in words.before(_BULLET).find("version") if "." in words[a].word)
    dating = next(map(words.following, opened), EDGE)
    is_old = dating.is_a("ed") or _is_called_old(clause, at)
    if is_old or any(map(is_past, (*clauses[: number + 1], *asides))):
        return "past"
    if at >= 0 and _is_denied(clause, at):
        return "negated"
    # What stands before "is a copy of" is the copy, and ours.
    credits = (a for a in words.find("credit") if at < 0 or words[a].start < clause[at].start)
    is_credited = any(not words.before(a, 4).has("handing") for a in credits)
    if is_credited or any(words.after(a, 2).says("from") for a in words.find("borrowed")):
        return "foreign"
    is_forbidden = clause.head.is_a("negation") or clause.following(0).is_a("negation")
    is_forbidden = is_forbidden and clause.head.word in ("do", "don't", "never") and at >= 0
    # In "`load` cleared the cache", only the verb tells that this is history.
    is_told_of = at >= 0 and clause[at + 1].is_a("ed") and clause[at + 2].is_a("determiner")
    said = Words([each for each in clause.after(at, 4) if at >= 0 and not each.is_a("mark")])
    is_told_of |= said[0].is_a("past-tense") and not said.following(0).is_a("ed")
    is_told_of |= clause.head.is_a("begun") and clause.head.is_a("ed")
    # What was done is as true when the thing has gone, but "by" tells of a step of the program.
    is_a_step = clause.before(at, 3).says("by") and not clause.has("date", "version")
    # The later items of a list have no verb of their own.
    opening = next((e for e in clauses[number::-1] if len(e) > _LIST_ITEM), clause)
    is_done = is_told(clause.before(at) if opening is clause else opening)
    is_told_of |= at >= 0 and is_done and not (is_a_step or opening.opener.is_a("trigger"))
    dated = (words[each - 1].word for each in words.find("version") if "." in words[each].word)
    is_told_of |= any(each in ("in", "at") for each in dated)
    is_told_of |= dating.word == ":"
    is_hedged = any(_hedges(reading, each, clause[at]) for each in words.find("hedge"))
    if is_forbidden or is_told_of or is_hedged or any(map(is_past, clauses)):
        return "hedged"
    return "pending" if surely_plans(reading) else "present"


def _hedges(reading: Reading, at: int, subject: Token) -> bool:
    """A "your" and "e.g." speak only of what stands by them, the latter up to its bracket's end."""
    words = reading.words
    if words[at].word == "your" and subject is not EDGE:
        phrase = takewhile(lambda each: not each.is_a("preposition"), words.after(at, _NOUN_PHRASE))
        return subject in phrase
    if words[at].word.lstrip("@") == "deprecated" and words.after(at, 3).says("use"):
        # What to use instead must be there.
        return subject is EDGE or subject.start < words[at].start
    if not words[at].is_a("illustration") or subject is EDGE:
        return True
    if words[at].start > subject.start:
        return subject in words.before(at, 2).tokens
    between = reading.text[words[at].start : subject.start]
    return between.count(")") <= between.count("(")


def _marks_the_past(clause: Words, at: int) -> bool:
    token, previous, following = clause[at], clause.previous(at), clause[at + 1]
    is_first = previous.is_a("edge") and token.start < _BULLET
    if token.word == "used to":
        return following.word == "be" or previous.is_a("we", "this", "relative", "name", "marked")
    if token.word == "no longer":
        return following.is_a("possess")
    if token.is_a("ended"):
        is_dated = following.word in ("in", "since", "as of") and clause.after(at, 3).has("version")
        is_done = previous.word in ("was", "were", "been", "got", "since", "is")
        is_done = is_done and (previous.word != "is" or clause[at - 1].word == "now")
        if is_dated or is_done or (is_first and token.is_a("discard")):
            return True
    if token.is_a("before") and any(
        each.is_a("version") and "." in each.word for each in clause.after(at, 2)
    ):
        return True
    if is_first and (token.is_a("date") or token.word == "replaces"):
        return True
    return token.is_a("history") or (token.is_a("earlier") and following.is_a("edition"))


def _is_called_old(clause: Clause, at: int) -> bool:
    """An adjective counts before the name or after "is", and not where it describes another."""
    if at < 0:
        return any(clause[each - 1].is_a("determiner") for each in clause.find("old"))
    said = clause.following(at, "be", "determiner") if clause[at + 1].is_a("be") else EDGE
    if said.word == "gone" or (said.is_a("old") and not said.is_a("discard", "rework")):
        return True
    if clause[at - 1].word == "called" and clause.previous(at - 1).is_a("past-tense"):
        return True
    phrase = clause.before(at, _NOUN_PHRASE)
    return any(not phrase.after(each).has("preposition") for each in phrase.find("old"))


def _is_denied(clause: Clause, at: int) -> bool:
    """As in "we do not have a" and "there is no"."""
    phrase = Words(tuple(e for e in clause.before(at, _NOUN_PHRASE + 1) if e.text != "*"))
    return any(
        phrase[each].word != "without" and phrase[each + 1].is_a("possess", "edge")
        for each in phrase.find("negation")
        if not phrase[each + 1].is_a("ed", "s", "ing")
        # What must not be is a rule about the thing, and no denial of it.
        and not (phrase[each].is_a("modal") or phrase[each - 1].is_a("modal"))
        and (phrase[each + 1] is not EDGE or phrase.before(each, 2).has("be"))
    )


def _discards_code(clause: Clause) -> bool:
    for at in clause.find("discard", "rework"):
        verb, target = clause[at], clause.following(at, "preposition")
        if verb.is_a("ed") or " away" in verb.word:
            actor = clause.before(at)
            is_code = actor.has("code", "stopgap") or actor.says("this", "these")
            is_code = is_code or clause.head.is_a("modal") or clause.head.word == "to"
            if verb.is_a("discard") and is_planned(clause, at) and is_code:
                return True
            if verb.word in ("simplified", "inlined") and is_planned(clause, at):
                return True
        elif verb.is_a("discard") and not verb.is_a("s", "ing"):
            is_code = target.word in ("this", "these", "me") or clause.after(at, 4).has("stopgap")
            is_code = is_code or clause.following(at, "determiner").is_a("place", "edge")
            if is_code and (verb is clause.head or clause.previous(at).is_a("modal", "and")):
                return True
    return False


def _reworks(clause: Clause) -> bool:
    if is_order(clause, "discard", "rework") or clause.has("needless"):
        return True
    if any(clause.previous(at, "be").word in _LIMITS for at in clause.find("needed")):
        return True
    return any(
        is_planned(clause, at) and (clause[at].is_a("ed") or clause.before(at).has("we", "this"))
        for at in clause.find(*EDITS)
        if not ((clause[at].is_a("ed") and clause[at].is_a("behave")) or clause[at].word == "used")
    )


@lru_cache(maxsize=8)
def _tells_the_past(paragraph: str) -> bool:
    reading = Reading(paragraph)
    return reading.may_have(*_OF_THE_PAST) and any(map(is_past, reading.clauses))
