"""Reads sentences that wait for code to move from one library, module or class to another."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ...core.text import words
from ..claim import Claim

VERBS = tuple(
    "migrate migrates migrated migrating migration move moves moved moving switch switches switched"
    " switching port ported porting convert converted transition transitioned rewrite rewritten"
    " replace replaced replaces swap swapped instead cutover".split()
)
_CUE = (
    r"\b(?:migrat|mov(?:e|ing)|switch|port(?:ed|ing)?\b|convert|transition|rewrit|replace|swap"
    r"|instead of|cutover)"
)
_PENDING = (
    r"\b(?:todo|fixme|xxx|until|till|once|after|when|pending|await\w*|soon|eventually|later"
    r"|will|should|needs? to|must|to be|plan\w*|going to|yet|being|we(?:'re| are)|in progress"
    r"|ongoing|for now)\b"
)
# Found in the raw text of every comment that has a promise, and of few others.
OUTLINE = (
    rf"(?is){_PENDING}.{{0,200}}?{_CUE}.{{0,120}}?\b(?:from|off|to|onto|with|by|of|for)\b"
    r"|\b(?:migration|cutover)\b"
)
_LONGEST = 400
_FILLER = r"(?:(?:the|our|an?|old|legacy|new|using|use|plain|native|stdlib|built-?in|just|\w+'s) )*"
_NAME = r"[@\w][\w./@:-]{0,60}"
_OLD = rf"{_FILLER}(?P<old>{_NAME})"
_NEW = rf"{_FILLER}(?P<new>{_NAME})"
_NOUN = r"(?: [a-z]+){0,2}?"
_VERB = (
    r"\b(?P<verb>migrat\w+|mov(?:e[sd]?|ing)|switch\w*|port(?:ed|ing)?|convert(?:ed)?"
    r"|transition\w*|rewrit\w+|cutover)"
)
_OBJECT = r"(?P<object>(?: [\w./'-]+){0,6}?)"
_FROM = r"(?:away from|from|off of|off|out of)"
_TO = r"(?:(?:over |and )?(?:to|onto)|in favou?r of)"
_WITH = rf"{_NOUN} (?:with|by|for) {_NEW}"
_FORMS = (
    rf"{_VERB}{_OBJECT} {_FROM} {_OLD}(?:{_NOUN} (?:{_TO}|->) {_NEW})?",
    rf"{_VERB}{_OBJECT} {_TO} {_NEW}(?:{_NOUN} (?:from|instead of) {_OLD})?",
    rf"\b(?P<verb>replace|swap)(?: out)? (?:this |these |uses? of )?{_OLD}{_WITH}",
    rf"{_OLD}{_NOUN} (?:is|are|gets?|has been|be) (?P<verb>replaced|swapped){_WITH}",
    rf"\b(?P<verb>use) {_NEW}{_NOUN} instead of {_OLD}",
    rf"\bthe (?:(?P<old>\w+)(?: to |-to-| ?-> ?))?(?P<new>{_NAME}) (?P<verb>migration|cutover)\b",
)
_TASK = r"(?i)\b(?:todo|fixme|xxx)\b"
_TRIGGER = r"\b(?:until|till|once|after|when|pending|awaiting|as soon as|before)\b"
_PLANNED = (
    r"\b(?:(?:will|should|must|needs? to|(?:is|are|yet|has|have) to|going to|plan(?:ning)? to)"
    r"(?: \w+ly| soon| later)?(?: be)?|not (?:yet )?(?:been )?|n't (?:yet )?(?:been )?|being"
    r"|we(?:'re| are)(?: \w+)?) ?$"
)
_DONE = r"(?i)\b(?:was|were|had|already|since|used to|previously|originally|now that)\b"
_EVERYTHING = r"(?i)\b(?:all|every\w*|fully|completely|entirely|rest|remaining|callers|codebase)\b"
_NOT_TOPICS = frozenset(
    "this these that it they them we the a an our its is are has have been be gets get being will"
    " should must need needs to not yet over back also just code job task function call method"
    " class module file step path logic part pipeline helper here one s ve re n t of finish"
    " finished can complete completed done finally eventually fully away todo fixme xxx".split()
)
_NOT_NAMES = _NOT_TOPICS | frozenset(
    "there something somewhere another separate own in could may might cannot which each".split()
)


class MigrationPromise(NamedTuple):
    """`old` or `new` may be "". `topic` has the words for what moves, unless it is "this".

    Without `is_sure`, the sentence may tell of data that moves while the program runs.
    """

    old: str
    new: str
    topic: tuple[str, ...]
    is_sure: bool
    is_everywhere: bool

    @property
    def subject(self) -> str:
        return self.old or self.new


def migration_promises(claim: Claim) -> Iterator[MigrationPromise]:
    if len(claim.text) > _LONGEST or not re.search(_CUE, claim.text.lower()):
        return
    text = re.sub(r'\w+://\S+|"[^"]* [^"]* [^"]*"|[`"]|\(\)', "", claim.text).replace(
        "\u2192", "->"
    )
    is_task = bool(re.search(_TASK, claim.sentence.paragraph.partition(claim.text)[0] + text))
    if not is_task and not re.search(_PENDING, text.lower()):
        return
    for form in _FORMS:
        match = re.search(form, text, re.IGNORECASE)
        if match and (promise := _promise(match, is_task)):
            yield promise
            return


def _promise(match: re.Match[str], is_task: bool) -> MigrationPromise | None:
    before, verb = match.string[: match.start("verb")].lower(), match["verb"].lower()
    clause = re.split(rf"{_TRIGGER}|[,;:(]| - ", before)[-1]
    is_awaited = bool(re.search(_TRIGGER + re.escape(clause) + "$", before))
    is_planned = bool(re.search(_PLANNED, before))
    if not (is_task or is_awaited or is_planned) or re.search(_DONE, clause):
        return None
    if not is_awaited and re.search(r"\b(?:don't|do not|never|can't|cannot|should not) $", before):
        return None
    if verb == "use" and not is_task:
        return None
    old, new = (_name(match[side]) for side in ("old", "new"))
    if not (old or new) or old.lower() == new.lower():
        return None
    moved = match.groupdict().get("object") or ""
    actor = clause if is_awaited or is_planned else ""
    names = {*words(old), *words(new)}
    topic = [word for word in words(f"{actor} {moved}") if word not in _NOT_TOPICS | names]
    is_ours = not topic or (" we " in f" {clause}" and verb.startswith("switch"))
    is_sure = is_task or is_ours or verb.startswith(("migrat", "port", "rewrit", "cutover"))
    is_everywhere = bool(re.search(_EVERYTHING, f"{actor} {moved}"))
    return MigrationPromise(old, new, tuple(topic), is_sure, is_everywhere)


def _name(text: str | None) -> str:
    name = (text or "").rstrip(".:-/")
    return "" if name.lower() in _NOT_NAMES or len(name) < 2 or name[0].isdigit() else name
