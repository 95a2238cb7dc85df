"""The default that a sentence states, and the name of what has it."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from ..claim import Claim
from ..prose.reading import Reading, Words
from ..syntax.expression import evaluate
from ..syntax.value import Value
from .entries import entries_around
from .markup import with_backticks
from .quantity import quantities

_LITERAL = (
    r"""\s*(`[^`]{1,200}`|"[^"]{0,200}"|'[^']{0,200}'|\[[^\[\]]{0,300}\]"""
    r"|-?\.?\d[\w.,+-]*(?<![.,])(?: ?\*{1,2} ?\d+)*(?: [A-Za-z]+\b)??"
    r"|(?i:true|false|none|null|nil|enabled|disabled|on|off)\b|[a-z]+ (?:second|minute|hour|day)s?)"
    r"(?=\s*(?:$|[.;](?:\s|$)|[)\]]|, |\s\())"
)
_ANCHORS = ("default", "defaults", "defaultvalue")
_OPENERS = ("", *"([,;.:-")
_ITSELF = ("it", "it's", "this", "option", "value", "setting")
_LINKS = ("to", "is", "of", ":", "=")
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


class _Form(NamedTuple):
    """`first` is the position at which the wording starts, and `who` its subject."""

    literal: re.Match[str]
    first: int
    who: str = ""
    is_choice: bool = False


def defaults(claim: Claim) -> list[Default]:
    if "efault" not in claim.text:
        return _in_brackets(claim) if "=" in claim.text and claim.text[0] == "@" else []
    return _stated(claim)


@lru_cache(maxsize=8)
def _stated(claim: Claim) -> list[Default]:
    text = with_backticks(claim.text[:2000])
    words = (claim.reading if text == claim.text else Reading(text)).words
    anchors = [at for at, each in enumerate(words) if each.word.lstrip("@") in _ANCHORS]
    found = [
        form for at in anchors if not words[at].is_a("marked") for form in _forms(text, words, at)
    ]
    if len({form.literal.start(1) for form in found}) != 1:
        return []
    literal, first, who, is_choice = found[0]
    offset = max(claim.text.find("efault"), 0)
    entries, before = entries_around(claim, offset), words.before(first)
    if len({each.name for each in entries}) > 1 or any(not each.name for each in entries):
        return []
    is_apart = words[first - 1].word in ("(", "[", ".") or (entries and "efault" in entries[0].type)
    is_limited = _is_limited(text[literal.end() :]) or (not is_apart and _has_condition(before))
    if (is_limited and not is_choice) or not (value := _value(literal[1])):
        return []
    name = entries[0].name if entries else who or _named(before, text, claim)
    if who and who != name:
        return []
    line = claim.line_at(offset) - claim.line
    return [Default(name, value, literal[1].strip("`"), line, literal[1].lower() not in _FLAGS)]


def _forms(text: str, words: Words, at: int) -> Iterator[_Form]:
    """The ways to read the word "default" at this position."""
    first = _back(words, at, "the", "current", "its", "a")
    previous, following = words[first - 1], words[at + 1].word
    if previous.word == "by":
        # "By default it is 3", and "3 by default".
        last = _forward(words, at, ",", *_ITSELF, "is", "set", "to")
        yield from _after(text, words, last, at - 1)
        if following in (*_OPENERS, ")", "]"):
            yield from _before(text, words, at - 1, (*_OPENERS, "is", "to"))
    elif previous.word in ("(", "[") and following in (")", "]"):
        # "If True (the default)"
        choices = _before(text, words, first - 1, ("", *":*-", "if", "when", "or", "to"))
        yield from (form._replace(is_choice=True) for form in choices)
    elif previous.word in (*_OPENERS, *_ITSELF, "and", "with", "use", "uses") or (
        previous.is_a("marked") or words[at].word[0] == "@"
    ):
        # "Defaults to 3", "(default: 3)", "The default size for this pool is 3"
        noun = 4 if words[at + 3].word == "this" and words[at + 2].word in ("for", "of") else 1
        links = ("is", ":", "of") if following == "value" else ("is", ":")
        is_named = following not in _LINKS and words[at + noun + 1].word in links
        is_named = is_named and words[at + 1].is_a("word")
        yield from _after(text, words, _forward(words, at + noun * is_named, *_LINKS), first)
    elif following == "to" and first == at:
        # "MaxIdle defaults to 3", "It will default to 3"
        who = at - 1 - (previous.word == "will")
        name = "" if words[who].word in (*_ITSELF, "which", "and") else words[who].text
        if words[who - 1].word in ("", *",;.:") and (who < at - 1) == (words[at].word == "default"):
            yield from (form._replace(who=name) for form in _after(text, words, at + 1, who))


def _forward(words: Words, at: int, *passing: str) -> int:
    while words[at + 1].word in passing and not words[at + 1].is_a("marked"):
        at += 1
    return at


def _back(words: Words, at: int, *passing: str) -> int:
    while words[at - 1].word in passing:
        at -= 1
    return at


def _after(text: str, words: Words, last: int, first: int) -> Iterator[_Form]:
    if literal := _literal_at(text, words[last].end):
        yield _Form(literal, first)


def _before(text: str, words: Words, end: int, openers: tuple[str, ...]) -> Iterator[_Form]:
    """The literal that stands between one of these words and the token at `end`."""
    for at in range(end - 1, max(end - 12, -2), -1):
        subject = words[_back(words, at, "set", "is") - 1]
        is_ours = (
            words[at].word not in ("is", "to")
            or "if" in openers
            or subject.word in _ITSELF
            or subject.is_a("marked")
        )
        is_sign = words[at].word == "-" and words[at + 1].start == words[at].end
        if words[at].word in openers and is_ours and not is_sign and not words[at].is_a("marked"):
            stretch = text[: words[end].start].rstrip()
            literal = _literal_at(stretch, max(words[at].end, 0))
            if literal and literal.end() == len(stretch):
                yield _Form(literal, _back(words, at + 1, "set", "is", "to"))


def _literal_at(text: str, offset: int) -> re.Match[str] | None:
    return re.compile(_LITERAL).match(text, offset)


def _is_limited(rest: str) -> bool:
    """Whether what follows the value says that it holds only at times."""
    rest = rest.removeprefix(")")
    for end in (". ", ") ", ", which", ", mean"):
        rest = rest.partition(end)[0]
    return Reading(rest).words.has("condition")


def _has_condition(before: Words) -> bool:
    """One that only says that the value was left out is none."""
    for at, token in enumerate(before):
        following = before[_forward(before, at, "this", "it", "is") + 1].word
        is_left_out = following.startswith(("not", "omit", "unset", "none"))
        if token.word in ("if", "when", "for", "on", "in") and not is_left_out:
            return True
    return False


def _in_brackets(claim: Claim) -> list[Default]:
    """JSDoc's `[size=3]`."""
    found = []
    for entry in entries_around(claim):
        written = entry.type.partition(", default: ")[2]
        if written and (value := evaluate(written)):
            found.append(Default(entry.name, value, written, 0))
    return found


def _value(written: str) -> Value | None:
    code = written.strip("`")
    if value := evaluate(_FLAGS.get(written.lower(), code)):
        return value
    amounts = quantities(code)
    if len(amounts) == 1 and amounts[0].subject == code:
        return amounts[0].value
    return None


def _named(before: Words, text: str, claim: Claim) -> str:
    """In "`size` defaults to" the name stands before; in a page it may be the heading."""
    token = before[_back(before, len(before), *"(:,|-") - 1]
    is_code = token.is_a("marked") and text[token.start - 1] == text[token.end] == "`"
    name = token.text if is_code else claim.sentence.section.strip("`") if claim.in_page else ""
    name = name.removeprefix("--").replace("-", "_")
    return name if name.replace(".", "_").isidentifier() else ""
