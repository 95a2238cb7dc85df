"""Reads a condition, such as "once we drop Python 3.8", or a deadline, such as "remove in 4.0"."""

from functools import cached_property
from typing import Literal, NamedTuple

from ..manifests.version import Version
from ..prose.reading import EDITS, Clause, Reading
from ..prose.stance import is_order, is_planned, is_told, may_plan, surely_plans
from .version_mention import RUNTIMES, VersionMention, versions_in
from .waiting import asks_for_more

Test = Literal["reach", "exceed", "leave"]
Frame = Literal["floor", "release", "either"]

_BY_OPERATOR: dict[str, Test] = {"<": "reach", ">": "leave", ">=": "reach"}
# What may stand between "drop" and its version: "drop all support for the old Python 2".
_FILLERS = ("determiner", "preposition", "support", "old", "version-word", "before", "adverb")
# How far after its version "is no longer officially supported" ends.
_PREDICATE = 7
_LONGEST_ACTOR = 3
# Anything else after a number may be what it counts.
_AFTER_A_VERSION = ("edge", "version-word", "ship", "and", "preposition", "negation", "adverb")


class Awaited(NamedTuple):
    """One version to wait for. `subject` is "" where the sentence does not say of what.

    To `reach` 3.8 takes 3.8, to `exceed` it 3.8.1, and to `leave` it 3.9.
    """

    subject: str
    version: Version
    test: Test

    def is_met_by(self, version: Version) -> bool:
        if self.test == "leave":
            return version.leaves(self.version)
        if self.test == "exceed":
            return version.order > self.version.order
        return version.reaches(self.version)


class VersionPromise(NamedTuple):
    """Due when all of `awaited` are met.

    `frame` says whether the words fit a supported minimum, the project's own release or either.
    `firm` words can be read in no other way, and `loose` ones promise something only if the
    version lay ahead when they were written. `actor` is who must act, if it is not "we".
    """

    awaited: tuple[Awaited, ...]
    frame: Frame
    firm: bool = False
    loose: bool = False
    actor: str = ""

    @property
    def subject(self) -> str:
        return ", ".join(f"{each.subject} {each.version}".strip() for each in self.awaited)


class _Sentence:
    """A sentence with the versions that it names, and those that its paragraph names."""

    def __init__(self, reading: Reading, paragraph: Reading) -> None:
        self.reading = reading
        self.paragraph = paragraph
        self.words = reading.words
        self.mentions = versions_in(reading.words)
        self.is_task = reading.has("keyword")

    @cached_property
    def nearby(self) -> list[VersionMention]:
        return versions_in(self.paragraph.words)

    def within(self, clause: Clause) -> list[VersionMention]:
        """The mentions in a clause, with their positions counted from its start."""
        start = self.words.tokens.index(clause[0])
        return [
            each._replace(first=each.first - start, last=each.last - start)
            for each in self.mentions
            if start <= each.first < start + len(clause)
        ]

    def promise(
        self, mentions: list[VersionMention], test: Test, frame: Frame, **how: bool
    ) -> VersionPromise:
        """`how` says whether it is `firm` or `loose`."""
        awaited = []
        for subject, operator, version, _, _ in mentions:
            # A bare number takes the name that the paragraph gives to one of its series.
            series = (version.release[0], version.release[0] - (frame == "release"))
            named = {e.subject for e in self.nearby if e.subject and e.version.release[0] in series}
            subject = subject or (named.pop() if len(named) == 1 else "")
            awaited.append(Awaited(subject, version, _BY_OPERATOR.get(operator, test)))
        is_firm = how.get("firm", False) and all(each.subject for each in mentions)
        return VersionPromise(tuple(awaited), frame, is_firm, how.get("loose", False))


def read_version_promise(reading: Reading, paragraph: Reading) -> VersionPromise | None:
    sentence, clauses = _Sentence(reading, paragraph), reading.clauses
    for main, clause in zip(clauses[:1] + clauses, clauses, strict=False):
        # Neither what happened, nor a concession, nor the reader's own circumstances.
        is_story = is_told(clause) or (is_told(main) and not may_plan(reading))
        is_aside = clause.after(0, 2).has("reader") or main.last.word in ("even", "as")
        if clause.opener.is_a("trigger") and not is_aside and (sentence.is_task or not is_story):
            named = sentence.within(clause)
            found = _condition(sentence, clause, named) if named else _implied(sentence, clause)
            if found:
                return found._replace(actor=_actor(clause))
    deadlines = [_tag(sentence, each) for each in sentence.mentions]
    deadlines += [_deadline(sentence, c, each) for c in clauses for each in sentence.within(c)]
    return next(filter(None, deadlines), None)


def _condition(
    sentence: _Sentence, clause: Clause, mentions: list[VersionMention]
) -> VersionPromise | None:
    opener, first = clause.opener, mentions[0]
    if opener.is_a("lasting"):
        lasts = clause.has("support") and first.operator in ("", "<")
        return sentence.promise([first], "leave", "floor") if lasts else None
    is_sure, is_supposed = surely_plans(sentence.reading), opener.is_a("supposing")
    is_ours = clause.has("we") or clause.says("dropping", "bumping", "msrv")
    plans = may_plan(sentence.reading) or sentence.paragraph.has("keyword")
    firm = not is_supposed and not asks_for_more(sentence.words.after(sentence.mentions[-1].last))
    if dropped := [each for each in mentions if _is_given_up(each, clause)]:
        # A graph loses its node 5 as well.
        is_support = clause.has("support") or any(e.word.startswith("drop") for e in clause)
        is_ahead = not is_supposed and (opener.is_a("ahead") or clause.has("support"))
        if any(">" in each.operator for each in dropped) or not (is_sure or is_support):
            return None
        is_clear = not clause.has("life") and (is_sure or clause.has("support"))
        firm = firm and (sentence.is_task or is_ours or is_clear)
        is_awaited = plans or is_ours or is_ahead
        dropped += [e for e in mentions if e not in dropped and _is_listed(e, mentions, clause)]
        return sentence.promise(dropped, "leave", "floor", firm=firm) if is_awaited else None
    if clause.has("negation") or any(each.operator == "<" for each in mentions):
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
    ends = [e for e in clause.find("give-up") if e < mention.first or not clause[e].is_a("base")]
    for at in clause.find("negation", "cease"):
        ends += [at + 1 + each for each in clause.after(at, 4).find("serve", "needed")[:1]]
    if not clause.has("goal"):  # As in "upgrade off it".
        ends += [at for at in clause.find("origin") if clause.previous(at).is_a("migrate")]
    before = (clause.tokens[at + 1 : mention.first] for at in ends if at < mention.first)
    is_after = any(0 < at - mention.last <= _PREDICATE for at in ends)
    return is_after or any(all(each.is_a(*_FILLERS) for each in gap) for gap in before)


def _is_listed(mention: VersionMention, mentions: list[VersionMention], clause: Clause) -> bool:
    """As the second is in "drop Python 3.8 and Django 3.2"."""
    is_next = any(each.last == mention.first - 2 for each in mentions)
    return is_next and clause[mention.first - 1].word == "and" and not clause.after(mention.last)


def _implied(sentence: _Sentence, clause: Clause) -> VersionPromise | None:
    """Reads "once we require that version", where the paragraph names only one."""
    is_floor = clause.has("minimum", "raise-floor") and clause.says("that", "this")
    is_floor = is_floor and not clause.opener.is_a("supposing", "lasting")
    if not is_floor or len(sentence.nearby) != 1 or not may_plan(sentence.reading):
        return None
    test: Test = "exceed" if clause.has("over") else "reach"
    return sentence.promise(sentence.nearby, test, "floor") if sentence.nearby[0].subject else None


def _actor(clause: Clause) -> str:
    """Who must act, as in "once the compiler drops it", if it is not "we"."""
    start = 1 + clause[1].is_a("determiner")
    for at in range(start, start + _LONGEST_ACTOR):
        is_ours = clause[at].is_a("we", "this", "project", "code", "support", "minimum", "require")
        if is_ours or clause[at].text[-1:].isdigit() or clause[at].is_a("be", "give-up"):
            break
        verb = clause.following(at, "negation", "have")
        is_done = verb.is_a("ed") and clause[at + 1].is_a("have")
        if (verb.is_a("s") or is_done) and verb.is_a("give-up", "require", "cease", "serve"):
            return clause[at].text.lower()
    return ""


def _tag(sentence: _Sentence, mention: VersionMention) -> VersionPromise | None:
    """Reads a label, as in "TODO(v3)", "MSRV(1.70):" and "Python 3.10+: use"."""
    words = sentence.words
    keyword = max(words.before(mention.first).find("keyword"), default=-1)
    head = [each for each in words.tokens[keyword + 1 : mention.first] if not each.is_a("mark")]
    if mention.operator == "<" or not all(each.is_a("minimum") for each in head):
        return None
    after, verb = words[mention.last + 1], words.following(mention.last, "mark")
    is_floor = bool(mention.operator) or words.before(mention.last).has("minimum")
    is_ordered = verb.is_a("discard", "rework", "edit") and not verb.is_a("s", "ed", "ing")
    if keyword >= 0:
        is_tag = after.word in ":;-,)" or is_ordered or verb.is_a("we")
    else:
        # Steps and cases are numbered so too.
        is_version = mention.subject in ("", *RUNTIMES) or len(mention.version.release) > 1
        is_dropped = is_version and verb.is_a("discard")
        is_tag = is_ordered and after.word in ":-)" and (is_floor or is_dropped)
    firm = is_floor and (keyword >= 0 or not mention.operator)
    return sentence.promise([mention], "reach", "either", firm=firm) if is_tag else None


def _deadline(
    sentence: _Sentence, clause: Clause, mention: VersionMention
) -> VersionPromise | None:
    before, is_task = clause.before(mention.first), sentence.is_task
    link = before.previous(len(before), "determiner", "next", "minimum", "version-word")
    topic = before[before.tokens.index(link) - 1] if link in before.tokens else link
    # The verb comes first, or else the sentence opens with the version: "In 3.0, this goes."
    is_alone = len(before) < 2 + before.has("keyword")
    scope = sentence.words if is_alone else before
    if mention.operator == "<":
        # Code that serves only old versions is due when they go.
        serves = link.is_a("due") and before.has("stopgap", "needed") and not is_told(before)
        return sentence.promise([mention], "leave", "floor", loose=True) if serves else None
    following = clause[mention.last + 1]
    if is_task and clause.head.is_a("discard") and following.is_a("stopgap", "support"):
        return sentence.promise([mention], "leave", "floor") if len(before) < 4 else None
    # In brackets a version is a deadline only by itself. With more, it opens a remark.
    is_bracketed = clause.mark == "(" and is_alone and following.is_a("edge", "version-word")
    # As in "add tests for 3.12" and "broken in 2.0".
    is_state = topic.is_a("ed") and not topic.is_a("keep") and not before.says("be")
    is_state = is_state or topic.is_a("support", "build", "state") or is_told(scope)
    is_version = following.is_a(*_AFTER_A_VERSION) or is_alone
    is_version = is_version or (is_task and len(mention.version.release) > 1)
    is_deadline = link.is_a("due") or (is_bracketed and not link.is_a("begun"))
    if is_state or not is_deadline or not is_version:
        return None
    test: Test = "exceed" if link.word == "after" else "reach"
    for at in scope.find(*EDITS, "keep"):
        verb, helpers = scope[at], scope.before(at, 4)
        is_announced = helpers.has("will") or (verb.is_a("discard") and helpers.says("to"))
        if verb.is_a("keep") or helpers.has("negation"):
            is_held = link.word in ("until", "till", "before")
            return sentence.promise([mention], test, "release") if is_held else None
        if is_announced:
            return sentence.promise([mention], test, "release", loose=not verb.is_a("discard"))
        is_wanted = is_planned(scope, at) or not verb.is_a("s", "ed", "ing")
        if is_wanted and (is_task or verb.is_a("discard")):
            loose = is_bracketed or not surely_plans(sentence.reading)
            is_ours = not verb.is_a("discard", "rework") or (loose and not is_task)
            frame: Frame = "release" if is_ours else "either"
            return sentence.promise([mention], test, frame, loose=loose)
    return None
