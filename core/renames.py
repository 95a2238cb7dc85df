"""Tells a name's new name: the one that stands where it stood, among the same words."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache

from .groups import grouped
from .text import words

_PIECE = re.compile(r"\w+|[^\w\s]")

# Each name with the passages that it stands in: its definition, or the lines that use it.
Passages = Mapping[str, Iterable[str]]


def renamed_names(went: Passages, came: Passages, least: float = 1) -> dict[str, str]:
    """The new name of each that went, where exactly one fits it and fits no other.

    Two names fit if a passage of each reads the same but for the name and the spacing. With
    `least` below one, it is enough that they share so much of their words and marks.
    """
    olds, news = _holders(went), _holders(came)
    if least < 1:
        alike = [(old, new) for old in olds for new in news if likeness(old, new) >= least]
    else:
        alike = [(pieces, pieces) for pieces in olds if pieces in news]
    pairs = {(old, new) for before, after in alike for old in olds[before] for new in news[after]}
    fits, fitted = Counter(old for old, _ in pairs), Counter(new for _, new in pairs)
    return {old: new for old, new in sorted(pairs) if fits[old] == fitted[new] == 1}


def are_akin(old: str, new: str) -> bool:
    """Whether two names have half the words of the shorter in common, whatever their endings."""
    one, other = stems(old), stems(new)
    return 2 * len(one & other) >= min(len(one), len(other))


def stems(text: str) -> set[str]:
    return {word[:4] for word in words(text)}


def likeness(one: tuple[str, ...], other: tuple[str, ...]) -> float:
    """The share of their words and marks that two passages have in common."""
    return 2 * (_counted(one) & _counted(other)).total() / (len(one) + len(other) or 1)


def without_name(text: str, name: str) -> tuple[str, ...]:
    """The words and marks of a passage, with a blank wherever the name stood, unless NUL is one."""
    own, pieces = _PIECE.findall(name), _PIECE.findall(text)
    if "\0" in pieces:
        return tuple(pieces)
    for at in range(len(pieces) - len(own), -1, -1):
        if pieces[at : at + len(own)] == own:
            pieces[at : at + len(own)] = [""]
    return tuple(pieces)


@lru_cache(maxsize=256)
def _counted(pieces: tuple[str, ...]) -> Counter[str]:
    return Counter(pieces)


def _holders(passages: Passages) -> dict[tuple[str, ...], list[str]]:
    """The names that stand in each passage, once the name itself is left out of it."""
    return grouped((without_name(text, name), name) for name in passages for text in passages[name])
