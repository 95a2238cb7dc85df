"""Reads sentences that wait for a version: of a runtime, a dependency or the project itself."""

import re
from typing import Literal, NamedTuple

from ..manifests.version import Version
from .intent import EDIT, LONGEST_PROMISE, TRIGGER, is_task, may_plan, plain, surely_plans
from .version_mention import Mention, mask_versions

Test = Literal["reach", "exceed", "leave"]
Frame = Literal["floor", "release", "either"]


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
    `firm` means that they can be read in no other way.
    """

    awaited: tuple[Awaited, ...]
    frame: Frame
    firm: bool

    @property
    def subject(self) -> str:
        return ", ".join(f"{each.subject} {each.version}".strip() for each in self.awaited)


_DIGIT = re.compile(r"\d")
_CUE = re.compile(
    r"once|when|after|until|till|soon as|if we|upon|unless|todo|to-do|fixme|xxx|remov|delet|drop"
    r"|away|switch|change to|replace|'d need|would|for now|as long as|while we|pending"
)
_CLAUSE = re.compile(rf"({TRIGGER}|\bas long as|\bwhile(?= we))((?:(?!{TRIGGER})[^,;()]){{1,160}})")
_SUPPORT = r"(?:(?:the|all|our|official|support|compat\w*|for|of|to|with|on|old|legacy|both) ){0,5}"
_DROPS = re.compile(
    r"\b(?:drop\w*|remov\w+|deprecat\w+|abandon\w*|end(?:s|ing)?|retir\w+|ditch\w*|sunset\w*|rid"
    r"|phas\w+ out|discontinu\w+|give up|mov\w+ (?:off|away from|on from)|eol|leav\w+"
    r"|(?:stop\w*|cease\w*|no longer|not|don't|doesn't) (?:\w+ ){0,3}"
    r"(?:support\w*|us(?:e|ing)|test\w*|target\w*|need|run\w*|allow\w*|(?:car|worry)\w* about))"
    rf" {_SUPPORT}(?:versions? (?:before )?)?§"
    r"|§ (?:\S+ ){0,4}?(?:dropped|removed|gone|unsupported|eol\w*|end.of.life|dead|dies|deprecated"
    r"|retired|history|obsolete|abandoned|discontinued|phased out|ends|goes away|out of support"
    r"|(?:no longer|not|isn't) (?:\w+ ){0,3}(?:supported|needed|required|used|a concern|relevant))"
)
_STILL_SUPPORTS = re.compile(r"^ we (?:\w+ ){0,3}support (?:for )?§|^ § is (?:still )?supported")
_MINIMUM = r"min|minimum|minimal|lowest|oldest|least|floor|baseline"
_REQUIRES = re.compile(
    rf"\b(?:{_MINIMUM}|requir\w+|bump\w*|upgrad\w+|updat(?:e|es|ed|ing)|target\w*|depend\w*|pin\w*"
    r"|(?:mov|switch|migrat)\w+ (?:\w+ )?to|only|needs?|assume|rely|raised?|mandatory"
    r"|(?:we're|we are|we 're) (?:on|at|using)|we (?:can )?(?:use|have|adopt))\b"
)
_RELEASES = re.compile(
    r"\b(?:releas\w+|ship\w*|cut|tag\w*|publish\w*|reach\w*|hits?|get to) (?:the )?§"
    r"|§ (?:\w+ ){0,3}(?:released?|out|ship\w+|lands|arrives|available|published|tagged|cut)\b"
)
_OF_THE_PROJECT = re.compile(r"\b(?:we|we're|we've|our|us|dropping|bumping|minimum rust)\b")
_PAST = re.compile(r"\b(?:was|were|had|did|used to|we (?:still )?(?!need)\w+ed)\b")
_FURTHER_CONDITION = re.compile(rf"§.* and (?!(?:\w+ )?{EDIT}\b|§)")
_REFERS_BACK = re.compile(
    rf"\b(?:(?:that|this|those|these) (?:version|release|dependency)s?|(?:it|that|them) ?\.?$"
    rf"|(?:it|that)(?:'s| is| becomes) (?:the|our) (?:{_MINIMUM}))"
)

_OPEN = r"(?:^|todo (?:\( [^()]{0,30} \) )?(?:[:-] )?|[-;:,(] )"
_END = r"(?= (?:release|stable|final)\b| ?$| [-.,;:()!?]| (?:and|or|in|when|once|as|since|so|to)\b)"
_AT = r"(?:in|for|with|by|at|on|from|as of|before|after|starting (?:in|with|from)) (?:the )?"
_TAG = re.compile(
    r"todo \( (?:[\w@-]+ [,:] )?(?:minimum )?§ (?:, [\w@-]+ )?\)|^§ todo"
    rf"|todo (?:\( [^()]{{0,30}} \) )?(?:[:-] )?(?:minimum )?§(?= ?$| [:-]| (?:, )?{EDIT}\b)"
)
_ANNOUNCED = re.compile(
    r"\b(?:will|going to|shall) (?:\w+ ){0,2}(?:be (?:\w+ly )?(?:removed|deleted|dropped)"
    rf"|go away|disappear|become (?:\w+ ){{1,2}}|change|stop working) ?(?:\w+ly )?{_AT}§{_END}"
    rf"|\b(?:scheduled|slated|planned|marked|due|pending) (?:\w+ )?(?:removal|deletion) {_AT}§{_END}"
    rf"|\b(?:goes|going) away {_AT}§{_END}|\bremoval (?:is )?(?:planned|scheduled) {_AT}§{_END}"
)
_DISCARD = re.compile(
    rf"\b(?:to|should|can|could|must|may) (?:\w+ )?be (?:\w+ly )?(?:removed|deleted|dropped) {_AT}§{_END}"
    rf"|(?:{_OPEN}|(?:can|should|will|to) )(?:remove|delete|drop|get rid of)"
    rf" (?:(?:this|these|me|it)(?: \S+){{0,3}} )?{_AT}§{_END}"
    r"|\( remove § \)"
)
_DISCARD_NAMED = re.compile(rf"{_OPEN}(?:remove|delete|drop) (?:\S+ ){{1,6}}?(?:in|for) §{_END}")
_TASK = re.compile(
    rf"{_OPEN}(?:\w+ly |maybe |we (?:\w+ ){{1,3}})?{EDIT} (?:[^\s;]+ ){{0,14}}?{_AT}§{_END}"
    rf"|{_OPEN}{_AT}§ (?:[,:] )?(?:\w+ly )?(?:(?:we|this|it) (?:will|can|could|should|may|might)|{EDIT})\b"
    rf"|\b(?:can|could|should) (?:be|use) (?:[^\s;]+ ){{0,8}}?{_AT}§{_END}"
)
_MODERNISES = re.compile(
    r"\b(?:use|switch|replace|change to|simplif\w+|remove|delete|drop|import|can be|could be)\b"
)
_NEEDS_MORE = re.compile(
    r"\bbut (?:\w+ )?(?:we'd|that'd|would) (?:need|require) §"
    r"|todo .*\b(?:use|switch|replace|import)\b.*\b(?:requires|needs|(?:added|available|new) (?:in|since|from)) §"
    r"|\b(?:switch to|change to|replace with|simplify to)\b.*\b(?:on|with|in|for) (?:minimum )?§"
    r"|todo .*\b(?:on|with|at) minimum §"
)
_KEPT_UNTIL = re.compile(
    r"\b(?:keep|keeping|kept|retained|remains?|stays?|todo)\b(?:(?!\bnot\b|n't)[^;])*"
    rf" (?:until|till) (?:the )?§{_END}"
)
_ABOUT_SUPPORT = re.compile(r"\b(?:support|tests?|compat\w*|work\w*|handl\w+) (?:for|with|on) §")


def read_version_promise(
    text: str, paragraph: str = "", keywords: tuple[str, ...] = ()
) -> VersionPromise | None:
    if not _DIGIT.search(paragraph or text) or len(text) > LONGEST_PROMISE:
        return None
    lowered = text.lower()
    if not _CUE.search(lowered) and not any(word.lower() in lowered for word in keywords):
        return None
    context = plain(paragraph, keywords) if len(paragraph) < 2 * LONGEST_PROMISE else ""
    sentence = _Sentence(plain(text, keywords), context)
    return sentence.condition() or sentence.deadline()


class _Sentence:
    def __init__(self, text: str, paragraph: str) -> None:
        self.text = text
        self.paragraph = paragraph
        self.masked, self.mentions = mask_versions(text)
        self.is_task = is_task(text)

    def condition(self) -> VersionPromise | None:
        """A clause such as "once we drop X", "when X is the minimum" or "after X is out"."""
        for clause in _CLAUSE.finditer(self.masked):
            before = self.masked[: clause.start()]
            if before.endswith(("even ", "as ")) or (_PAST.search(clause[2]) and not self.is_task):
                continue
            mentions = self._within(clause)
            read = self._named_condition if mentions else self._borrowed_condition
            if promise := read(clause[1], clause[2], mentions):
                return promise
        return None

    def _named_condition(
        self, trigger: str, clause: str, mentions: list[Mention]
    ) -> VersionPromise | None:
        if trigger in ("while", "as long as"):
            lasts = _STILL_SUPPORTS.search(clause) and mentions[0].operator in ("", "<")
            return self._promise(mentions, "leave", "floor") if lasts else None
        planned = may_plan(self.text)
        is_ours = bool(_OF_THE_PROJECT.search(clause))
        is_future = trigger in ("once", "until", "till", "as soon as", "after")
        is_supposed = trigger in ("if", "unless")
        firm = not is_supposed and not _FURTHER_CONDITION.search(clause)
        if _DROPS.search(clause):
            if any(mention.operator.startswith(">") for mention in mentions):
                return None
            if planned or is_ours or (not is_supposed and (is_future or "support" in clause)):
                return self._promise(mentions, "leave", "floor", firm and (planned or is_ours))
        elif any(mention.operator == "<" for mention in mentions) or " not " in clause:
            return None
        elif _REQUIRES.search(clause) and not _RELEASES.search(clause):
            sure = surely_plans(self.text)
            if sure or (planned and not is_supposed) or (is_ours and is_future):
                is_move = bool(re.search(r"\b(?:to|on|at) §", clause))
                clear = sure or is_ours
                return self._promise(
                    mentions, "reach", "either" if is_move else "floor", firm and clear
                )
        elif is_supposed or not surely_plans(self.text):
            return None
        elif _RELEASES.search(clause):
            return self._promise(mentions, "reach", "either")
        elif mentions[0].operator and re.fullmatch(r"(?: \w+){0,3} §(?: [.:-].*| )?", clause):
            return self._promise(mentions, "reach", "floor", firm and self.is_task)
        return None

    def _borrowed_condition(
        self, trigger: str, clause: str, _: list[Mention]
    ) -> VersionPromise | None:
        """A clause such as "once we require that version", with the version named nearby."""
        is_floor = re.search(rf"\b(?:{_MINIMUM}|requir\w+|bump\w*|upgrad\w+|drop\w*)\b", clause)
        if not is_floor or trigger == "if" or not may_plan(self.text):
            return None
        nearby = set(self.mentions or mask_versions(self.paragraph)[1])
        if len(nearby) != 1 or not (mention := nearby.pop()).subject:
            return None
        ends_with_name = re.search(rf" {re.escape(mention.subject)}(?: \w+){{0,3}} ?\.?$", clause)
        if not (ends_with_name or _REFERS_BACK.search(clause)):
            return None
        if re.search(r"\bdrop", clause):
            is_support = "support" in clause or "version" in clause
            return self._promise([mention], "leave", "floor") if is_support else None
        is_past = re.search(r"\b(?:past|beyond|above)\b", clause)
        return self._promise([mention], "exceed" if is_past else "reach", "floor")

    def deadline(self) -> VersionPromise | None:
        """A phrase such as "TODO(v3)", "will be removed in 4.0" or "switch to it on Go 1.21"."""
        if not self.mentions:
            return None
        text = self.masked
        if match := _TAG.search(text):
            firm = "minimum" in match[0] or bool(self._within(match)[-1].operator)
            return self._due(match, "either", firm)
        if match := _ANNOUNCED.search(text):
            return self._due(match, "release")
        if match := _DISCARD.search(text):
            is_ours = self.is_task or not match[0].startswith("to ")
            return self._due(match, "either" if is_ours else "release")
        if match := _NEEDS_MORE.search(text):
            return self._due(match, "floor", self.is_task and "minimum §" in match[0])
        if match := _KEPT_UNTIL.search(text):
            return self._due(match, "release")
        if self.is_task and (match := _TASK.search(text)):
            if _PAST.search(match[0]) or _ABOUT_SUPPORT.search(match[0]):
                return None
            return self._due(match, "either" if _MODERNISES.search(match[0]) else "release")
        if match := _DISCARD_NAMED.search(text):
            mention = self._within(match)[-1]
            return self._due(match, "release") if mention.subject or mention.marked else None
        return None

    def _due(self, match: re.Match[str], frame: Frame, firm: bool = False) -> VersionPromise | None:
        mention = self._within(match)[-1]
        if mention.operator == "<":
            return None
        return self._promise([mention], "exceed" if "after §" in match[0] else "reach", frame, firm)

    def _within(self, match: re.Match[str]) -> list[Mention]:
        first = self.masked.count("§", 0, match.start())
        return self.mentions[first : first + match[0].count("§")]

    def _promise(
        self, mentions: list[Mention], test: Test, frame: Frame, firm: bool = False
    ) -> VersionPromise:
        by_operator: dict[str, Test] = {"<": "reach", ">": "leave", ">=": "reach"}
        awaited = tuple(
            Awaited(
                self._subject(mention), mention.version, by_operator.get(mention.operator, test)
            )
            for mention in mentions
        )
        return VersionPromise(awaited, frame, firm and all(m.subject for m in mentions))

    def _subject(self, mention: Mention) -> str:
        """A bare number takes the name that the paragraph gives to the same series."""
        if mention.subject:
            return mention.subject
        named = {
            other.subject
            for other in mask_versions(self.paragraph)[1]
            if other.subject and other.version.release[0] == mention.version.release[0]
        }
        return named.pop() if len(named) == 1 else ""
