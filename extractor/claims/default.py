"""The default that a sentence states, and the name of what has it."""

import re
from typing import NamedTuple

from ..claim import Claim
from ..syntax.expression import evaluate
from ..syntax.value import Value
from .entries import entries_around
from .quantity import quantities

_LITERAL = (
    r"""(?P<value>`[^`]{1,200}`|"[^"]{0,200}"|'[^']{0,200}'|\[[^\[\]]{0,300}\]"""
    r"|-?\.?\d[\w.,+-]*(?<![.,])(?: ?\*{1,2} ?\d+)*(?: [A-Za-z]+\b)??"
    r"|(?i:true|false|none|null|nil|enabled|disabled|on|off)\b|[a-z]+ (?:second|minute|hour|day)s?)"
)
_ENDS = r"(?=\s*(?:$|[.;](?:\s|$)|[)\]]|, |\s\())"
_FORMS = (
    # "Defaults to 3", "(default: 3)", "The default size is 3", "@default 3"
    r"(?:^|[(\[,;.:-] ?|\b(?:[Ii]t|[Tt]his(?: option| value| setting)?|and|with a|`) |@)"
    r"(?:[Tt]he (?:current )?|[Ii]ts )?[Dd]efault(?:s|Value)?"
    r"(?: (?!to |is )[a-z]+(?: (?:for|of) this \w+)?(?= is|:))?(?: to| is| of| ?[:=])? ?"
    rf"{_LITERAL}{_ENDS}",
    # "it uses the default of 3"
    rf"\buses? (?:the|a) default(?: value)?(?: of)? {_LITERAL}{_ENDS}",
    # "MaxIdle defaults to 3", "It will default to 3"
    rf"(?:^|[,;.:] )(?P<who>\w+) (?:will default|defaults) to {_LITERAL}{_ENDS}",
    # "By default it is 3"
    rf"\b[Bb]y default,? (?:(?:it|this)(?: value| option)?(?: is|'s) (?:set to )?)?"
    rf"{_LITERAL}{_ENDS}",
    # "3 by default"
    rf"(?:^|[(,;.:] ?|\b(?:[Ii]t|[Tt]his(?: option)?) is (?:set to )?|` is )"
    rf"{_LITERAL} by default{_ENDS}",
    # "If True (the default)"
    rf"(?:^|[:*-] |\b(?:[Ii]f|[Ww]hen|or|to) ){_LITERAL} [(\[](?:the )?default[)\]]",
)
_CONDITION = (
    r"\b(?:if|when|unless|otherwise|else|except|for|on|in|or|with|but|depending|until|since|was)\b"
)
_LEFT_OUT = r"(?: (?:this|it) is)? (?:not |omit|unset|none)"
_FLAGS = {"enabled": "true", "on": "true", "disabled": "false", "off": "false"}


class Default(NamedTuple):
    """`name` is "" where the sentence leaves it to the definition that it documents.

    A `flag` is `is_spelt` as true or false, rather than as enabled or off.
    """

    name: str
    value: Value
    written: str
    line: int
    is_spelt: bool = True

    @property
    def subject(self) -> str:
        return f"default {self.name}".strip()


def defaults(claim: Claim) -> list[Default]:
    if "efault" not in claim.text:
        return _in_brackets(claim) if "=" in claim.text and claim.text[0] == "@" else []
    text = _unmarked(claim.text)
    found = [match for form in _FORMS for match in re.finditer(form, text)]
    if len({match.start("value") for match in found}) != 1:
        return []
    match = found[0]
    is_choice = match[0].endswith(("default)", "default]")) and "by default" not in match[0]
    after = text[match.end() :].removeprefix(")")
    if not is_choice and re.search(_CONDITION, re.split(r"\. |\) |, (?:which|mean)", after)[0]):
        return []
    if not (value := _value(match["value"])):
        return []
    offset = max(claim.text.find("efault"), 0)
    entries = entries_around(claim, offset)
    if len({each.name for each in entries}) > 1 or any(not each.name for each in entries):
        return []
    before = text[: match.start() + 1]
    if (
        not is_choice
        and re.search(rf"\b(?:[Ii]f|[Ww]hen|For|On|In)\b(?!{_LEFT_OUT})", before, re.I)
        and not text[match.start() :].startswith(("(", "[", ". "))
        and not (entries and "efault" in entries[0].type)
    ):
        return []
    who = match.groupdict().get("who") or ""
    who = "" if who.lower() in ("it", "this", "which", "and") else who
    name = entries[0].name if entries else who or _named(before, claim)
    if who and who != name:
        return []
    line = claim.line_at(offset) - claim.line
    return [
        Default(name, value, match["value"].strip("`"), line, match["value"].lower() not in _FLAGS)
    ]


def _in_brackets(claim: Claim) -> list[Default]:
    """JSDoc's `[size=3]`."""
    found = []
    for entry in entries_around(claim):
        written = entry.type.partition(", default: ")[2]
        if written and (value := evaluate(written)):
            found.append(Default(entry.name, value, written, 0))
    return found


def _unmarked(text: str) -> str:
    # A block comment cannot hold `*/`, so a glob in one is escaped.
    text = re.sub(r"\*[\\\u200b\u200d]/", "*/", text)
    text = re.sub(r"\{@code ([^{}]*)\}|<(?:code|c|tt)>([^<]*)</\w+>", r"`\1\2`", text)
    text = re.sub(r'<see langword="(\w+)" ?/>|(?<!\w)\+(:?\w+)\+', r"`\1\2`", text)
    text = re.sub(r"(?<![\w*])\*(\w+)\*(?= defaults)", r"`\1`", text)
    return re.sub(r"(?<![\d /])\*\*(?!/)|\*\*(?=[A-Za-z])|</\w+>$", "", text.replace("``", "`"))


def _value(written: str) -> Value | None:
    code = written.strip("`")
    if value := evaluate(_FLAGS.get(written.lower(), code)):
        return value
    amounts = quantities(code)
    if len(amounts) == 1 and amounts[0].subject == code:
        return amounts[0].value
    return None


def _named(before: str, claim: Claim) -> str:
    """In "`size` defaults to" the name stands before; in a page it may be the heading."""
    if found := re.search(r"`(?:--)?([A-Za-z_][\w.-]*)`[\s(:,|-]*$", before):
        return found[1].replace("-", "_")
    heading = re.fullmatch(r"`?(?:--)?([A-Za-z_][\w.-]*)`?", claim.sentence.section)
    return heading[1].replace("-", "_") if claim.in_page and heading else ""
