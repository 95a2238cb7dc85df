"""Reads conditions such as "once we drop X", "when X is the minimum" and "after X is out"."""

from ..prose.reading import EDITS, Clause
from ..prose.stance import is_order, is_told, may_plan, surely_plans
from .awaited import VersionedSentence, VersionPromise
from .version_mention import VersionMention

# What may stand between "drop" and its version: "drop all support for the old Python 2".
_FILLERS = ("determiner", "preposition", "support", "old", "version-word", "before", "adverb")
# How far after its version "is no longer officially supported" ends.
_PREDICATE = 7


def read_condition(sentence: VersionedSentence) -> VersionPromise | None:
    clauses = sentence.reading.clauses
    for main, clause in zip(clauses[:1] + clauses, clauses, strict=False):
        if clause.opener.is_a("trigger") and _lies_ahead(sentence, clause, main):
            mentions = sentence.within(clause)
            found = _named(sentence, clause, mentions) if mentions else _borrowed(sentence, clause)
            if found:
                return found._replace(actor=_actor(clause))
    return None


def _lies_ahead(sentence: VersionedSentence, clause: Clause, main: Clause) -> bool:
    """False for what happened, a concession, or the reader's own circumstances."""
    if clause.after(0, 2).has("reader") or main.last.word in ("even", "as"):
        return False
    is_story = is_told(clause) or (is_told(main) and not may_plan(sentence.reading))
    return sentence.is_task or not is_story


def _named(
    sentence: VersionedSentence, clause: Clause, mentions: list[VersionMention]
) -> VersionPromise | None:
    opener, first = clause.opener, mentions[0]
    if opener.is_a("lasting"):
        lasts = clause.has("support") and first.operator in ("", "<")
        return sentence.promise([first], "leave", "floor") if lasts else None
    is_sure, is_supposed = surely_plans(sentence.reading), opener.is_a("supposing")
    is_ours = clause.has("we") or clause.says("dropping", "bumping", "msrv")
    plans = may_plan(sentence.reading) or sentence.follows_task
    firm = not is_supposed and not _has_further_condition(sentence)
    if dropped := [each for each in mentions if _is_given_up(each, clause)]:
        # A graph loses its node 5 as well.
        is_support = clause.has("support") or any(e.word.startswith("drop") for e in clause)
        is_ahead = not is_supposed and (opener.is_a("ahead") or clause.has("support"))
        if any(">" in each.operator for each in dropped) or not (is_sure or is_support):
            return None
        is_clear = not clause.has("life") and (is_sure or clause.has("support"))
        firm = firm and (sentence.is_task or is_ours or is_clear)
        is_awaited = plans or is_ours or is_ahead
        return sentence.promise(dropped, "leave", "floor", firm=firm) if is_awaited else None
    is_denied = any(clause[at].word != "without" for at in clause.find("negation"))
    if is_denied or any(each.operator == "<" for each in mentions):
        return None
    is_minimum = clause.has("minimum")
    is_used = is_ours and (clause.has("have", "rework") or clause.says("on", "at"))
    if is_minimum or ((clause.has("require") or is_used) and not clause.has("ship")):
        plans |= (is_ours or is_minimum) and is_order(sentence.reading.clauses[0], "edit")
        is_awaited = not is_supposed and (plans or (is_minimum and clause.has("be")))
        if not (is_sure or is_awaited or (is_ours and opener.is_a("ahead") and not is_used)):
            return None
        if not is_minimum and clause[first.first - 1].word in ("to", "on", "at"):
            firm = firm and is_ours and plans and not clause.has("build")
            return sentence.promise(mentions, "reach", "either", firm=firm)
        firm = firm and (is_sure or (plans and (is_ours or is_minimum)))
        return sentence.promise(mentions, "reach", "floor", firm=firm)
    if is_sure and not is_supposed and clause.has("ship"):
        return sentence.promise(mentions, "reach", "either")
    if is_sure and not is_supposed and first.operator and first.last == len(clause) - 1:
        return sentence.promise(mentions, "reach", "floor", firm=firm and sentence.is_task)
    return None


def _is_given_up(mention: VersionMention, clause: Clause) -> bool:
    """As in "drop support for it", "stop testing it" and "it is no longer supported"."""
    ends = [
        at for at in clause.find("give-up") if at < mention.first or not clause[at].is_a("base")
    ]
    for at in clause.find("negation", "cease"):
        ends += [at + 1 + each for each in clause.after(at, 4).find("serve", "needed")[:1]]
    return any(
        at - mention.last <= _PREDICATE
        if at > mention.last
        else all(each.is_a(*_FILLERS) for each in clause.tokens[at + 1 : mention.first])
        for at in ends
    )


def _has_further_condition(sentence: VersionedSentence) -> bool:
    """As in "once 3.7 is dropped and the linter is upgraded"."""
    rest = sentence.words.after(sentence.mentions[-1].last)
    more = (rest.after(at, 5) for at, each in enumerate(rest) if each.word == "and")
    return any(e.has("be", "have", "we") and not e.before(2).has(*EDITS, "modal") for e in more)


def _borrowed(sentence: VersionedSentence, clause: Clause) -> VersionPromise | None:
    """A clause such as "once we require that version", with the version named nearby."""
    is_drop = clause.has("give-up") and clause.has("support", "version-word")
    is_floor = is_drop or clause.has("minimum", "raise-floor")
    if not is_floor or clause.opener.is_a("supposing", "lasting") or not may_plan(sentence.reading):
        return None
    nearby = {each[:3]: each for each in sentence.mentions or sentence.nearby}
    if len(nearby) != 1:
        return None
    [mention] = nearby.values()
    if clause.says("msrv"):
        mention = mention._replace(subject=mention.subject or "rust")
    refers_back = clause.has("this", "earlier")
    is_named = clause.says(mention.subject, "msrv") or clause.last.is_a("require")
    if not mention.subject or not (refers_back or is_named):
        return None
    if is_drop:
        return sentence.promise([mention], "reach" if clause.has("earlier") else "leave", "floor")
    if clause.has("over"):
        return sentence.promise([mention], "exceed", "floor")
    # The version nearby may be the one in use, which tells nothing of the one that is wanted.
    return sentence.promise([mention], "reach", "floor", loose=not refers_back)


def _actor(clause: Clause) -> str:
    """Who must act, as in "once the compiler drops it", if it is not "we"."""
    at = 1 + clause[1].is_a("determiner")
    verb = clause.following(at, "negation", "have")
    acts = verb.is_a("s") and verb.is_a("give-up", "require", "cease", "serve")
    is_ours = clause[at].is_a("we", "this", "project", "code", "support", "minimum", "require")
    return clause[at].word if acts and not is_ours and not clause[at].word[-1].isdigit() else ""
