"""How plainly a sentence speaks of a hunk, by the names and rare words that they share."""

import math
import posixpath
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from .hunks import Hunk
from .terms import terms_of

# What a term is worth, by its part in a hunk.
_GONE, _WENT, _CAME, _STAYED, _NEW = 1.6, 1.1, 0.8, 0.7, 0.5
# Each further shared term adds less, so that a long sentence does not win by its length.
_DECAY = 0.8
_PAIR = 1.1
# Stands in for the prose that a small project lacks, where every word would look common.
_FEWEST_TEXTS = 300


class Match(NamedTuple):
    score: float
    hunks: tuple[Hunk, ...]


class Rarity:
    """From 0 for a term that all the texts have, to 1 for one that a single text has."""

    def __init__(self, texts: Iterable[set[str]] = ()) -> None:
        self._counts: Counter[str] = Counter()
        size = 0
        for terms in texts:
            self._counts.update(terms)
            size += 1
        self._scale = math.log(size + _FEWEST_TEXTS)

    def count_pairs(self, texts: Iterable[set[str]]) -> None:
        """Pairs of words are dear to find, so they are counted in the likeliest texts alone."""
        self._counts.update(term for terms in texts for term in terms if " " in term)

    def __call__(self, term: str) -> float:
        rarity = 1 - math.log(max(self._counts[term], 1)) / self._scale
        return rarity * (_PAIR if " " in term else 0.5 if len(term) < 3 else 1)


class HunkIndex:
    """`remains` gives the terms that a changed file still has."""

    def __init__(self, hunks: Sequence[Hunk], remains: Callable[[str], set[str]]) -> None:
        self.hunks = hunks
        self.weights: dict[str, dict[int, float]] = {}
        sides = [(terms_of(hunk.went), terms_of(hunk.came)) for hunk in hunks]
        arrived = set[str]().union(*(came for _, came in sides))
        for at, (hunk, (went, came)) in enumerate(zip(hunks, sides, strict=True)):
            name = posixpath.splitext(posixpath.basename(hunk.path))[0]
            place = f"{name}\n{hunk.around.name if hunk.around else ''}"
            near = "\n".join(row.text for row in hunk.passage.rows if row.mark == " ")
            weights = dict.fromkeys(terms_of(near), _NEW)
            weights |= dict.fromkeys(came - went, _CAME if went else _NEW)
            weights |= dict.fromkeys(terms_of(place) | (went & came), _STAYED)
            weights |= dict.fromkeys(went - came, _WENT)
            if left := went - arrived:
                weights |= dict.fromkeys(left - remains(hunk.path), _GONE)
            for term, weight in weights.items():
                self.weights.setdefault(term, {})[at] = weight

    def match(self, terms: set[str], rarity: Callable[[str], float], path: str = "") -> Match:
        """The best hunks first; with `path`, only that file's."""
        shared: dict[int, list[float]] = {}
        for term in terms & self.weights.keys():
            worth = rarity(term)
            for at, weight in self.weights[term].items():
                shared.setdefault(at, []).append(weight * worth)
        ranked = sorted(
            (-total(values), at)
            for at, values in shared.items()
            if not path or self.hunks[at].path == path
        )
        best = -ranked[0][0] if ranked else 0
        return Match(best, tuple(self.hunks[at] for score, at in ranked[:4] if -score > best / 2))


def total(values: Iterable[float]) -> float:
    return sum(value * _DECAY**at for at, value in enumerate(sorted(values, reverse=True)))
