"""The amounts that a sentence states: `30 seconds`, `4 KiB`, `three retries`, `a week`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..prose.reading import Reading, Words
from ..syntax.units import UNITS
from ..syntax.value import Value

_ONE = ("a", "an", "every", "each", "per")
NUMERALS = "zero one two three four five six seven eight nine ten eleven twelve".split()
_NUMBER_WORDS = {
    **{word: float(number) for number, word in enumerate(NUMERALS)},
    "fifteen": 15,
    "sixteen": 16,
    "twenty": 20,
    "thirty": 30,
    "forty": 40,
    "fifty": 50,
    "sixty": 60,
    "ninety": 90,
    "twice": 2,
    **dict.fromkeys(_ONE, 1),
}
_MULTIPLIERS = {"hundred": 100, "thousand": 1000, "million": 1e6, "billion": 1e9, "k": 1000}
_DIGITS = (
    r"(?ai)(?<![$/:^*+@\\\[{-])(0x[\da-f]++|\d{1,3}(?:[,_]\d{3})++(?!\d)|\d++(?:\.\d++)?)(k\b)?"
)
# After a number, this makes it a part of a formula, a version, a time or a range.
_GOES_ON = re.compile(r"[/^*]|[.:-]\d")
_CUES = frozenset({*_NUMBER_WORDS, *_MULTIPLIERS, *UNITS}) - {*_ONE, "one", "s", "h", "us", "k"}


class Quantity(NamedTuple):
    """`noun` is the word after a number that has no unit. `digits` is "" for a number word."""

    subject: str
    value: Value
    start: int
    noun: str = ""
    digits: str = ""


def quantities(text: str) -> list[Quantity]:
    return amounts_in(Reading(text))


def amounts_in(reading: Reading) -> list[Quantity]:
    text = reading.text
    if not any(map(text.__contains__, "0123456789")) and _CUES.isdisjoint(reading.vocabulary):
        return []
    return list(_amounts(text, reading.words))


def _amounts(text: str, words: Words) -> Iterator[Quantity]:
    match_digits = re.compile(_DIGITS).match
    end = 0
    for at, token in enumerate(words):
        word, digits, start = token.word.partition("-")[0], "", token.start
        if start < end:
            continue
        if token.is_a("number") and (found := match_digits(text, start)) and len(found[1]) < 25:
            digits, end = found[1], found.end()
            plain = digits.replace(",", "").replace("_", "")
            number = int(plain, 16) if "x" in plain.lower() else float(plain)
            number *= 1000 if found[2] else 1
        elif word in _NUMBER_WORDS:
            number, end = _NUMBER_WORDS[word], start + len(word)
            if words[at - 1].word == "half" and word in ("a", "an"):
                word, number, start = "half", 0.5, words[at - 1].start
        else:
            continue
        noun, after = _noun(text, end)
        if is_multiplied := noun in _MULTIPLIERS and noun != "k":
            number, end = number * _MULTIPLIERS[noun], after
            noun, after = _noun(text, end)
        unit = UNITS.get(noun)
        after_number = text[end : end + 1]
        is_attached = after_number.isalnum() or after_number == "_"
        if _GOES_ON.match(text, end) or (is_attached and not unit and noun != "x"):
            continue
        if not digits and (len(noun) < 3 or (word in _ONE and unit and unit.dimension == "size")):
            unit = unit if noun in ("ms", "kb", "mb", "gb") and word not in _ONE else None
        # Tells "wait a second" from "a second attempt".
        ends = words[at + 2].is_a("mark", "edge") or words[at + 2].word in ("to", "for", "before")
        if (word, noun) == ("a", "second") and not ends:
            unit = None
        is_mere_word = word in ("zero", "one", *_ONE) and not is_multiplied
        if not unit and (is_mere_word or _is_label(words, at)):
            continue
        end = after if unit or noun == "%" else end
        noun = "" if unit else "times" if word == "twice" else noun
        value = Value("number", number).in_unit(unit)
        yield Quantity(text[start:end], value, start, noun, digits)


def _noun(text: str, offset: int) -> tuple[str, int]:
    """The word that follows a number, and where it ends."""
    found = re.compile(r"(?ai)[ -]?([a-z]++|%)(?![\w/^*]|[.:-]\d)").match(text, offset)
    return (found[1].lower(), found.end()) if found else ("", offset)


def _is_label(words: Words, at: int) -> bool:
    if words[at + 1].word == ")" and at == int(words[0].word == "("):
        return len(words) > at + 2  # It numbers an item of a list.
    previous = words[at - 1] if words[at - 1].word[:1].isalnum() else words[at - 2]
    return previous.is_a("label") and words[at].start - previous.end < 3
