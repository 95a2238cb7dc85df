"""The default that a comment or a page states, and the name of what has it."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from ..claim import Claim
from ..prose.reading import Reading
from ..syntax.expression import evaluate
from ..syntax.value import Value
from ..uses.surroundings import cells, column_heads, entry_name, spans
from .entries import entries_around
from .markup import with_backticks
from .quantity import quantities

_VALUE = (
    r"""(?P<value>`[^`]{1,200}`|"[^"]{0,200}"|'[^']{0,200}'|\[[^\[\]]{0,300}\]"""
    r"|-?\.?\d[\w.,+-]*(?<![.,])(?: ?\*{1,2} ?\d+)*(?: [A-Za-z]+\b)??"
    r"|(?i:true|false|none|null|nil|enabled|disabled|on|off)\b|[a-z]+ (?:second|minute|hour|day)s?)"
)
_END = r"(?=[*_]*\s*(?:$|[.;](?:\s|$)|[)\]|]|, |\s\())"
_START = r"(?:^|(?<=[(\[,;.:|*_`-])|\b(?i:it|this|option|value|setting|and|with|uses?|which)\b) *"
_FORMS = (
    # "Defaults to 3", "(default: 3)", "@default 3", "The default size is 3"
    rf"(?:{_START}(?i:the |its |a |current |will )*[Dd]efaults?|@default(?:Value)?)"
    rf"(?: [a-z]+(?= is|:)| value)?[*_]*(?: to| is| of)?(?: ?[:=])?[*_]* *{_VALUE}{_END}",
    rf"(?:^|(?<=[,;.:] ))(?P<who>\w+) (?:defaults|will default) to {_VALUE}{_END}",
    rf"(?:\b[Bb]y default,? (?:it|this) is (?:set to )?|(?:^B|, b)y default ){_VALUE}{_END}",
    rf"(?:{_START}(?:is (?:set to )?)?)(?<!-){_VALUE} by default{_END}",
    rf"(?P<choice>^|[:*-] |\b(?i:if|when|or|to) ){_VALUE} [(\[](?:the )?default[)\]]",
)
_FLAGS = {"enabled": "true", "on": "true", "disabled": "false", "off": "false"}
# Words such as "if it is not set" are no condition, since they only say what a default is.
_CONDITION = r"(?i)\b(?:if|when|for|on|in) (?!(?:this |it |is )*(?:not|omit|unset|none))"


class Default(NamedTuple):
    """`name` is "" where the sentence leaves it to the definition that it documents.

    `written` is the value without its backticks, and `offset` is where that stands.
    """

    name: str
    value: Value
    written: str
    offset: int

    @property
    def subject(self) -> str:
        return f"default {self.name}".strip()

    @property
    def is_literal(self) -> bool:
        """False for a word such as "enabled", which stands for a value."""
        return self.written.lower() not in _FLAGS


def defaults(claim: Claim) -> list[Default]:
    may_state = "efault" in claim.text or (claim.text[0] == "@" and "=" in claim.text)
    return _stated(claim) if may_state or claim.sentence.block == "table" else []


@lru_cache(maxsize=8)
def _stated(claim: Claim) -> list[Default]:
    found = [*_in_column(claim)] or [*_in_brackets(claim)] or [*_in_words(claim)]
    return [
        Default(name, value, written.strip("`"), offset)
        for name, written, offset in found
        if (name or not claim.in_page) and (value := _value(written, claim))
    ]


def _in_column(claim: Claim) -> Iterator[tuple[str, str, int]]:
    heads = column_heads(claim) if claim.sentence.block == "table" else []
    columns = [at for at, head in enumerate(heads) if head.startswith("default")]
    if len(columns) == 1 and len(row := cells(claim.sentence.paragraph)) > columns[0]:
        cell = row[columns[0]].strip()
        places = list(re.finditer(rf"(?<=\|) *(?={re.escape(cell)} *(?:\||$))", claim.text))
        if re.fullmatch(_VALUE, cell) and places:
            offset = places[0].end() + cell.startswith("`") if len(places) == 1 else -1
            yield _name_in(entry_name(claim.sentence.paragraph) or row[0]), cell, offset


def _in_brackets(claim: Claim) -> Iterator[tuple[str, str, int]]:
    """JSDoc's `[size=3]`."""
    for entry in entries_around(claim) if claim.text[0] == "@" else ():
        if written := entry.type.partition(", default: ")[2]:
            at = claim.text.find(f"={written}]")
            yield entry.name, written, at + 1 if at >= 0 else -1


def _in_words(claim: Claim) -> Iterator[tuple[str, str, int]]:
    text = with_backticks(claim.text) if "efault" in claim.text else ""
    found = [match for form in _FORMS for match in re.finditer(form, text)] if text else []
    if len({match.start("value") for match in found}) != 1:
        return
    match = found[0]
    before, parts = text[: match.start()], match.groupdict()
    entries = entries_around(claim, claim.text.find("efault"))
    if len({each.name for each in entries}) > 1 or any(not each.name for each in entries):
        return
    is_apart = before.endswith(("(", "[", ".")) or (entries and "efault" in entries[0].type)
    has_condition = not is_apart and re.search(_CONDITION, before)
    if (has_condition or _is_limited(text[match.end() :])) and parts.get("choice") is None:
        return
    who = "" if (who := parts.get("who") or "").lower() in ("it", "this", "which") else who
    name = entries[0].name if entries else who or _holder(claim, before)
    if who in ("", name):
        # Without its markup the text is shorter, but has the value as often.
        written, offset = match["value"].strip("`"), -1
        for _ in range(text.count(written, 0, match.start("value")) + 1):
            offset = claim.text.find(written, offset + 1)
        yield name, match["value"], offset


def _is_limited(rest: str) -> bool:
    """Whether what follows the value says that it holds only at times."""
    rest = rest.removeprefix(")")
    for end in (". ", ") ", "): ", "|", ", which", ", mean"):
        rest = rest.partition(end)[0]
    is_advice = rest.startswith(";") and Reading(rest[1:]).words[0].is_a("base")
    return not (is_advice or rest.startswith(":")) and Reading(rest).words.has("condition")


def _holder(claim: Claim, before: str) -> str:
    """The name just before the words, or else the one that a page's entry or section is about."""
    if claim.role == "code":
        return _name_in(before) if before.startswith("-") and "--" in before[:8] else ""
    if before.rstrip(" (:,|*_-").endswith("`") and spans(before):
        is_entry = entry_name(before) and before.rstrip().endswith("(")
        return _name_in(entry_name(before) if is_entry else spans(before)[-1])
    if not claim.in_page or (spans(before) and not entry_name(before)):
        return ""
    paragraph = claim.sentence.paragraph
    opening = spans(paragraph)[0] if paragraph.startswith("`") and spans(paragraph) else ""
    is_alone = not spans(paragraph.partition(claim.text)[0])
    return _name_in(entry_name(paragraph) or opening or claim.sentence.section * is_alone)


def _name_in(text: str) -> str:
    if flag := re.search(r"(?<![\w-])--[a-z][\w-]*", text):
        return flag[0]
    name = text.strip(" `*$").partition("=")[0]
    return name if re.fullmatch(r"[A-Za-z_][\w.-]*", name) else ""


def _value(written: str, claim: Claim) -> Value | None:
    code = written.strip("`")
    if value := evaluate(_FLAGS.get(written.lower(), code)):
        return value
    amounts = quantities(code)
    if len(amounts) == 1 and amounts[0].subject == code:
        return amounts[0].value
    # A page gives a string without its quotes. In a comment, that is a name.
    return Value("text", text=code) if claim.in_page and code != written else None
