"""Whether two lessons on the same code say opposite things, or the same.

It compares wording, so it sees a denial, another number or another choice in sentences that are
otherwise alike. It does not understand them.
"""

import re
from itertools import pairwise

from ...core.stems import stem

_DENIALS = frozenset(
    """no not never avoid without cannot dont doesnt didnt isnt wont cant mustnt shouldnt
    stop""".split()
)
_OPPOSITES = [
    pair.split("/")
    for pair in """fix/cause fix/broke fix/break fix/worsen prevent/cause enable/disable safe/unsafe
    fast/slow faster/slower speeds/slow before/after increase/decrease increase/reduce raise/lower
    allow/forbid true/false on/off keep/remove add/remove require/optional sync/async more/less
    ascend/descend inclusive/exclusive""".split()
]
_CHOOSING = frozenset("use prefer with via choose through".split())
_FILLERS = frozenset("a an the is are be do does did must should always please to of it".split())
_LINKS = "and or so that this them in on for by with as at from when because otherwise we"
_ALIKE = 0.5


def conflict(one: str, other: str) -> bool:
    left, right = _stems(one), _stems(other)
    one_denies = sum(word in _DENIALS for word in (*left, *right)) % 2 == 1
    left, right = ([word for word in each if word not in _DENIALS] for each in (left, right))
    only_left, only_right = set(left) - set(right), set(right) - set(left)
    shared = set(left) & set(right)
    if not shared or len(shared) < _ALIKE * max(len(set(left)), len(set(right))):
        return False
    is_opposite = any(
        stem(a) in only_left and stem(b) in only_right
        for pair in _OPPOSITES
        for a, b in (pair, pair[::-1])
    )
    if is_opposite:
        return not one_denies
    choose_otherwise = _is_choice(left, only_left) and _is_choice(right, only_right)
    if one_denies:
        # "Use A" agrees with "do not use B".
        return not choose_otherwise
    if not only_left or not only_right:
        return _is_reversed(left, right)
    return choose_otherwise or all(word[0].isdigit() for word in only_left | only_right)


def likeness(one: str, other: str) -> float:
    """The share of their telling words that two lessons have in common, unless they conflict."""
    left, right = (set(_stems(text)) - _DENIALS - {*_stems(_LINKS)} for text in (one, other))
    return 0 if conflict(one, other) else 2 * len(left & right) / (len(left) + len(right) or 1)


def _is_choice(words: list[str], own: set[str]) -> bool:
    """Whether all that sets the sentence apart is what it says to use."""
    choosing = set(map(stem, _CHOOSING))
    return len(own) == 1 and any(a in choosing and b in own for a, b in pairwise(words))


def _is_reversed(left: list[str], right: list[str]) -> bool:
    """Whether they have the same things in the other order: "A before B" and "B before A"."""
    return any(
        word in left
        and word in right
        and set(left[: left.index(word)]) & set(right[right.index(word) :])
        and set(right[: right.index(word)]) & set(left[left.index(word) :])
        for word in ("over", "than", "instead", stem("before"), "after")
    )


def _stems(text: str) -> list[str]:
    found = re.findall(r"\d+(?:\.\d+)*|\w+", re.sub("['\u2019]", "", text.lower()))
    return [word if word in _DENIALS else stem(word) for word in found if word not in _FILLERS]
