"""The amounts that a sentence states: `30 seconds`, `4 KiB`, `three retries`, `a week`."""

import re
from functools import cache
from typing import NamedTuple

from ..syntax.units import UNITS
from ..syntax.value import Value

_SMALL = "zero one two three four five six seven eight nine ten eleven twelve"
_NUMBER_WORDS = {
    **{word: float(number) for number, word in enumerate(_SMALL.split())},
    "fifteen": 15,
    "sixteen": 16,
    "twenty": 20,
    "thirty": 30,
    "forty": 40,
    "fifty": 50,
    "sixty": 60,
    "ninety": 90,
    "twice": 2,
    "half a": 0.5,
    "half an": 0.5,
    **dict.fromkeys(("a", "an", "every", "each", "per"), 1),
}
_MULTIPLIERS = {"hundred": 100, "thousand": 1000, "million": 1e6, "billion": 1e9, "k": 1000}
# After one of these a number is a label, and counts nothing.
_LABELS = (
    r"\b(?:rfc|pep|iso|section|chapter|page|figure|table|step|phase|stage|part|case|line|issue|pr"
    r"|bug|ticket|gh|version|v|release|python|py|node|java|jdk|go|php|ruby|rust|windows|ie|es|utf"
    r"|http|tls|ipv|base|theorem|lemma|eq|equation|example|test|rule|option|level|and|or)\W{0,2}$"
)


class Quantity(NamedTuple):
    """`noun` is the word after a number that has no unit. `digits` is "" for a number word."""

    subject: str
    value: Value
    start: int
    end: int
    noun: str = ""
    digits: str = ""


@cache
def _pattern() -> re.Pattern[str]:
    units = "|".join(sorted((word for word in UNITS if len(word) > 2), key=len, reverse=True))
    counted = "|".join(word for word in _NUMBER_WORDS if _NUMBER_WORDS[word] != 1 or word == "one")
    return re.compile(
        r"(?<![\w.#$/:^*+@\\\[{-])"
        r"(?:(?P<digits>0x[\da-f]++|\d{1,3}(?:[,_]\d{3})++(?!\d)|\d++(?:\.\d++)?)"
        # Without ASCII, a Turkish capital I would match too, and then be in no table.
        rf"|(?P<word>(?a:{counted})\b"
        rf"|(?a:an?|every|each|per)(?= (?:{units}|{'|'.join(_MULTIPLIERS)})\b)))"
        r"(?:(?P<times>k| hundred| thousand| million| billion)\b)?"
        r"(?:[ -]?(?P<noun>[a-z]++|%))?(?![\w/^*]|[.:-]\d)",
        re.IGNORECASE,
    )


def quantities(text: str) -> list[Quantity]:
    found = (_quantity(match, text) for match in _pattern().finditer(text))
    return [each for each in found if each]


def _quantity(match: re.Match[str], text: str) -> Quantity | None:
    digits, word, noun = match["digits"] or "", (match["word"] or "").lower(), match["noun"] or ""
    unit = UNITS.get(noun.lower())
    is_attached = bool(noun) and text[match.start("noun") - 1] not in " -"
    if len(digits) > 24 or (is_attached and not unit and noun not in ("%", "x")):
        return None
    if word and (noun.lower() in ("us", "s", "h") or (word == "a" and noun == "second")):
        unit = unit if _is_a_while(text, match) else None
    if (
        word in ("zero", "one", "a", "an", "every", "each", "per")
        and not unit
        and not match["times"]
    ):
        return None
    if unit and word in ("a", "each", "per", "every") and unit.dimension == "size":
        return None
    if not unit and re.search(_LABELS, text[max(match.start() - 12, 0) : match.start()].lower()):
        return None
    if word:
        number = _NUMBER_WORDS[word]
    else:
        number = int(digits, 16) if "x" in digits.lower() else float(re.sub("[,_]", "", digits))
    number *= _MULTIPLIERS.get((match["times"] or "").strip().lower(), 1)
    end = match.end() if unit or noun == "%" else max(map(match.end, ("digits", "word", "times")))
    value = Value("number", number).in_unit(unit)
    noun = "" if unit else "times" if word == "twice" else noun.lower()
    return Quantity(text[match.start() : end], value, match.start(), end, noun, digits)


def _is_a_while(text: str, match: re.Match[str]) -> bool:
    """Tells "wait a second" from "a second attempt"."""
    after = text[match.end() :]
    return match["noun"] == "second" and bool(re.match(r"\W*$|[.,;]| (?:to|for|before)\b", after))
