"""The tokens that became other tokens in the lines of a diff, in any language."""

import re
from collections import Counter
from functools import lru_cache

from ...core.text import tokens

_PIECE = re.compile(r"\w+|[^\w\s]", re.ASCII)
_LONGEST_LINE = 1000


def edited_lines(before: str, after: str) -> tuple[list[str], list[str]]:
    """The lines that only one side has, in order and without their margins."""
    old, new = ([line.strip() for line in text.split("\n")] for text in (before, after))
    kept = set(old) & set(new)
    went, came = (
        [line for line in side if line not in kept and len(line) < _LONGEST_LINE]
        for side in (old, new)
    )
    return went, came


def edited_places(before: str, after: str) -> list[tuple[list[str], list[str]]]:
    """The same for each stretch between two lines that both sides have once."""
    sides = [list(map(str.strip, text.split("\n"))) for text in (before, after)]
    old, new = map(Counter, sides)
    places: dict[str, tuple[list[str], list[str]]] = {}
    for side, (lines, other) in enumerate(zip(sides, (new, old), strict=True)):
        above, last = "", -1
        for at in [at for at, line in enumerate(lines) if line not in other]:
            between = reversed(lines[last + 1 : at])
            above, last = next((e for e in between if old[e] == new[e] == 1), above), at
            places.setdefault(above, ([], []))[side].append(lines[at][:_LONGEST_LINE])
    return list(places.values())


def swapped_tokens(went: list[str], came: list[str]) -> Counter[tuple[str, str]]:
    """On how many lines each token gave way to each other, where the rest of the line stayed."""
    lost, gained = (tokens("\n".join(side)) for side in (went, came))
    olds, news = _by_shape(went, lost - gained), _by_shape(came, gained - lost)
    return Counter(
        pair
        for shape, lines in olds.items()
        if len(lines) == len(news.get(shape, ()))
        for old, new in zip(lines, news[shape], strict=True)
        for pair in set(zip(old, new, strict=True))
    )


def is_swapped(token: str, before: str, after: str) -> bool:
    return token in _swapped_away(before, after)


@lru_cache(maxsize=16)
def _swapped_away(before: str, after: str) -> set[str]:
    return {old for old, _ in swapped_tokens(*edited_lines(before, after))}


def _by_shape(lines: list[str], own: set[str]) -> dict[tuple[str, ...], list[list[str]]]:
    """The tokens of its own that each line has, by what the line is without them."""
    found: dict[tuple[str, ...], list[list[str]]] = {}
    for pieces in map(_PIECE.findall, lines):
        if (names := [each for each in pieces if each in own]) and len(names) < len(pieces):
            shape = tuple("" if each in own else each for each in pieces)
            found.setdefault(shape, []).append(names)
    return found
