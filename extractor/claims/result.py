"""What a doc comment says that its function returns."""

import re
from typing import NamedTuple

from ..claim import Claim
from .entries import entries_around, entries_of, entries_opened

_IN_PROSE = (
    r"(?:(?:This (?:function|method)|It|(?P<name>[\w.]+))(?: will)? return|Return)(?P<s>s?) "
    r"(?P<what>.*)"
)


_OUTCOME = (
    r"(?:(?P<flag>true|false)(?= (?:if|iff|when|otherwise)\b|\.?$)"
    r"|(?P<nothing>none|null)(?= (?:if|when|otherwise|on)\b|\.?$)"
    r"|(?P<error>an? (?:non-nil )?error|(?:an )?err)(?= (?:if|when|otherwise|on)\b|\.?$)"
    r"|(?P<number>-?\d)(?= (?:if|when|otherwise|on)\b|\.?$))"
)
_PASSIVE = r"^(?:otherwise,? )?(?:if (?=-?\d))?((?:an )?[\w-]+) (?:is|will be) returned\b"
_OF_ANOTHER = r"\b(?:that|which|who|should|must|to|would|may|not|never|\w+n't)\b"
# After "if", "or null" is as likely one more condition.
_UNCONDITIONAL = rf"(?:(?!{_OF_ANOTHER}|\b(?:if|when)\b)[^.;])*?"
_AFTER_A_DEED = rf"(?P<name>\w+) \w+s {_UNCONDITIONAL} and returns (?P<what>.*)"


class StatedOutcome(NamedTuple):
    """One value that a function is said to give, such as `true` or `an error`."""

    subject: str
    kind: str


class StatedResult(NamedTuple):
    """`is_entry` tells a tag or a section from a sentence. `is_whole` if it is the only entry."""

    type: str
    text: str
    is_entry: bool
    is_whole: bool = True

    @property
    def subject(self) -> str:
        return "result"


def results(claim: Claim) -> list[StatedResult]:
    if entries := entries_opened(claim, "result"):
        count = sum(each.kind == "result" and bool(each.type) for each in entries_of(claim))
        return [StatedResult(entries[0].type, entries[0].text, True, count < 2)]
    if "eturn" not in claim.text[:160]:
        return []
    if not (found := re.match(_IN_PROSE, claim.text) or re.match(_AFTER_A_DEED, claim.text)):
        return []
    owner = claim.owner
    if not owner or found["name"] not in (None, owner.name) or entries_around(claim):
        return []
    return [StatedResult("", found["what"], False)]


def outcomes(claim: Claim) -> list[StatedOutcome]:
    """Those that any clause gives the documented function, and not something that it calls."""
    entries = entries_opened(claim, "result")
    if not (entries or "eturn" in claim.text) or not (owner := claim.owner):
        return []
    if entries:
        pattern = rf"(?:^|, or |^{_UNCONDITIONAL} or ){_OUTCOME}"
        found = list(re.finditer(pattern, _plain(entries[0].text)))
    elif entries_around(claim):
        return []
    else:
        text = re.sub(_PASSIVE, r"returns \1 if ", _plain(claim.text))
        # One pattern serves every function, with NUL for its name.
        name = owner.name.lower()
        text = re.sub(r"(?:^|(?<=, ))\w+", lambda word: "\0" if word[0] == name else word[0], text)
        itself = r"(?:it|this(?: function| method)?|\0)"
        opening = rf"(?:^|^(?:if|when|on|otherwise)\b[^,]*, )(?:{itself} (?:will )?)?"
        forms = (
            rf"{opening}returns? (?:(?:(?!{_OF_ANOTHER})[^,.;])*?, or |{_UNCONDITIONAL} or )??",
            rf"^{itself} \w+s {_UNCONDITIONAL} and returns ",
        )
        found = [match for form in forms if (match := re.search(form + _OUTCOME, text))]
    return [StatedOutcome(each[kind], kind) for each in found if (kind := each.lastgroup)]


def _plain(text: str) -> str:
    return re.sub(r"\{@\w+ |[`}\[\]]|</?(?:code|tt|c)>", "", text[:300]).lower()
