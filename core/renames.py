"""Tells a name's new name: the one that stands where it stood, among the same words."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping

_PIECE = re.compile(r"\w+|[^\w\s]")

# Each name with the passages that it stands in: its definition, or the lines that use it.
Passages = Mapping[str, Iterable[str]]


def renamed_names(went: Passages, came: Passages, likeness: float = 1) -> dict[str, str]:
    """The new name of each that went, where exactly one fits it and fits no other.

    Two names fit if a passage of each reads the same but for the name and the spacing. With a
    `likeness` below one, it is enough that they share so much of their words and marks.
    """
    olds, news = _holders(went), _holders(came)
    if likeness < 1:
        counts = {pieces: Counter(pieces) for pieces in (*olds, *news)}
        alike = [
            (before, after)
            for before in olds
            for after in news
            if 2 * (counts[before] & counts[after]).total() >= likeness * len(before + after)
        ]
    else:
        alike = [(pieces, pieces) for pieces in olds if pieces in news]
    pairs = {(old, new) for before, after in alike for old in olds[before] for new in news[after]}
    heirs, rivals = Counter(old for old, _ in pairs), Counter(new for _, new in pairs)
    return {old: new for old, new in sorted(pairs) if heirs[old] == rivals[new] == 1}


def _holders(passages: Passages) -> dict[tuple[str, ...], set[str]]:
    """The names that stand in each passage, once the name itself is left out of it."""
    holders: dict[tuple[str, ...], set[str]] = {}
    for name, texts in passages.items():
        own = _PIECE.findall(name)
        for text in texts:
            pieces = _PIECE.findall(text)
            for at in range(len(pieces) - len(own), -1, -1):
                if pieces[at : at + len(own)] == own:
                    pieces[at : at + len(own)] = [""]
            holders.setdefault(tuple(pieces), set()).add(name)
    return holders
