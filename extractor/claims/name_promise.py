"""Reads sentences that wait for a symbol, a setting or a dependency to appear or to go."""

import re
from typing import Literal, NamedTuple

from .intent import may_plan, plain, surely_plans, unquoted


class NamePromise(NamedTuple):
    """The `form` of a name is `code` if it is written as code is, `literal` if it is a quoted
    value awaited in the same file, and `word` otherwise, when it may be plain English.
    """

    name: str
    awaits: Literal["arrival", "removal"]
    form: Literal["code", "literal", "word"]

    @property
    def subject(self) -> str:
        return self.name

    @property
    def parts(self) -> list[str]:
        return re.findall(r"\w+", self.name)

    @property
    def last(self) -> str:
        """The token to look for: a dotted name's last part, and a flag's longest."""
        return max(self.parts, key=len) if "-" in self.name else self.parts[-1]


_TRIGGER = r"\b(?:once|when|after|until|as soon as) "
_FILLER = (
    r"(?:(?:the|an?|our|old|legacy|deprecated|new|proper|support for|dependency on|\w+'s"
    r"|interface|methods?|function|class|setting|option|flag|field) ){0,4}"
)
_NAME = (
    r"""(?P<name>`{1,2}[^`\s]{1,80}`{1,2}|"[^"\s]{1,80}"|(?:--|@)?\w[\w./:#-]{0,80}+(?:\(\))?)"""
)
_KIND = (
    r"(?: (?:base )?(?:class|method|function|helper|setting|option|flag|field|module|package|type"
    r"|dependency|support|parameter|argument|attribute|property|constant|alias))?"
)
_BE = r" (?:is|are|gets?|has been|have been|will be|can be)(?: \w+ly)?"
_WE = r"(?:we(?:'ve| have| can)? (?:\w+ly )?)?"
_ENDS = r"(?= ?$|[,.;:)]| (?:we|it|this|and|then|here|above|below|in|from|to|into|entirely)\b)"
_REMOVAL = (
    rf"{_FILLER}{_NAME}{_KIND}(?:{_BE} (?:removed|deleted|dropped|gone|retired|no longer used)"
    r"| goes away| no longer exists)",
    rf"{_WE}(?:remov(?:e|ed|ing)|delet(?:e|ed|ing)|drop(?:ped|ping)?|g[eo]t(?:ting)? rid of"
    rf"|stop(?:ped)? (?:using|depending on)|no longer (?:use|need|depend on)) "
    rf"{_FILLER}{_NAME}{_KIND}{_ENDS}",
)
_ARRIVAL = (
    rf"{_FILLER}{_NAME}{_KIND}(?:{_BE} (?:added|implemented|available|written|introduced|defined"
    rf"|merged|ready|in place)| exists| lands| becomes available){_ENDS}",
    r"we(?:'ve| have)? (?:add(?:ed)?|implement(?:ed)?|introduced?|have|write|depend on) "
    rf"{_FILLER}{_NAME}{_KIND}{_ENDS}",
)
_PATTERNS = [
    (re.compile(_TRIGGER + pattern, re.I), patterns is _ARRIVAL)
    for patterns in (_REMOVAL, _ARRIVAL)
    for pattern in patterns
]
_CODE_NAME = re.compile(
    r"`+[^`\s]+`+|[\w.:]+\(\)|\b\w+_\w+|\b[A-Za-z][a-z]+[A-Z]\w+|\b[A-Z]\w+(?:\.|::|#)\w+"
)
_IDENTIFIER = re.compile(r"(?:--|@)?[A-Za-z_][\w./:#-]*")
_ELSEWHERE = re.compile(r"\b(?:upstream|stable|stabili[sz]ed|stdlib|standard library)\b", re.I)


def read_name_promise(text: str, keywords: tuple[str, ...] = ()) -> NamePromise | None:
    sentence = re.sub(r"\b(it|that)'s\b", r"\1 is", unquoted(text))
    for pattern, arrives in _PATTERNS:
        match = pattern.search(sentence)
        if not match:
            continue
        wording = plain(text, keywords)
        is_ours = " we " in match[0].lower() and not arrives
        if not (surely_plans(wording) or (is_ours and may_plan(wording))):
            return None
        if arrives and _ELSEWHERE.search(sentence):
            return None
        written = match["name"].rstrip(".:")
        if written.lower() in ("it", "that"):
            earlier = _CODE_NAME.findall(sentence[: match.start()])
            if not arrives or len(earlier) != 1:
                return None
            written = earlier[0]
        return _promise(written, arrives, sentence[match.end() :])
    return None


def _promise(written: str, arrives: bool, rest: str) -> NamePromise | None:
    name = written.strip('`"').removesuffix("()")
    if arrives and rest.startswith((" above", " below", " here")) and written[0] == '"':
        return NamePromise(name, "arrival", "literal")
    if not _IDENTIFIER.fullmatch(name) or (arrives and rest.startswith((" in", " to"))):
        return None  # "Once it is added to X" waits for one place, which a namesake does not fill.
    if name.lower() in ("this", "these", "those", "them", "itself"):
        return None
    is_code = bool(_CODE_NAME.search(written)) or name.startswith("--")
    return NamePromise(name, "arrival" if arrives else "removal", "code" if is_code else "word")
