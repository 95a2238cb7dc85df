"""How plainly a sentence speaks of a hunk, by the names and rare words that they share."""

import math
import posixpath
from collections import Counter
from collections.abc import Iterable, Sequence
from heapq import nlargest
from operator import mul
from typing import NamedTuple

from ...core.text import lines_with, longest_token
from ...extractor.claim import Claim
from ...extractor.file_roles import is_test
from ...resolver.names.symbols import code_candidates
from ...resolver.view import View
from .hunks import Hunk
from .terms import NAME, code_terms, spelling_of

# What a term is worth if it left all code, left the hunk, came, stayed, or only stands nearby.
_GONE, _WENT, _CAME, _STAYED, _INCIDENTAL = 2.4, 1.25, 1.0, 0.85, 0.6
_BULK = 8
# Each further shared term adds less, so that a long sentence does not win by its length.
_COUNTED = 8
_SHARES = [0.75**at for at in range(_COUNTED)]
# A sentence is scored against about this many hunks: those with its most telling terms.
_TRIED = 12
_NAME, _IN_A_TEST = 1.3, 0.7
# Stands in for the prose that a small project lacks, where every word would look common.
_FEWEST_TEXTS = 300


class Match(NamedTuple):
    score: float
    hunks: tuple[Hunk, ...]


class Suspect(NamedTuple):
    """A sentence that a change may have made false, and the hunks to show with it."""

    score: float
    claim: Claim
    hunks: tuple[Hunk, ...]


class Rarity:
    """From 0 for a term that all the texts have, to 1 for one that a single text has."""

    def __init__(self, texts: Iterable[set[str]] = ()) -> None:
        listed = list(texts)
        self._counts = Counter(term for terms in listed for term in terms)
        self._scale = math.log(len(listed) + _FEWEST_TEXTS)

    def count_pairs(self, texts: Iterable[set[str]]) -> None:
        """Pairs and names are slow to find, so they are counted in the likeliest texts alone."""
        self._counts.update(term for terms in texts for term in terms if not term.isalnum())

    def __call__(self, term: str) -> float:
        rarity = 1 - math.log(max(self._counts[term], 1)) / self._scale
        if term.startswith(NAME):
            return rarity * _NAME
        return math.pow(rarity, 1.2) * (0.5 if len(term) < 3 else 1)


class HunkIndex:
    """`weights` gives each term's worth in each hunk that has it, and `best` the highest."""

    def __init__(self, hunks: Sequence[Hunk]) -> None:
        self.hunks = hunks
        self.weights: dict[str, dict[int, float]] = {}
        self._losses: dict[str, list[int]] = {}
        self._arrived: set[str] = set()
        for at, hunk in enumerate(hunks):
            went, came = code_terms(hunk.went), code_terms(hunk.came)
            name = posixpath.splitext(posixpath.basename(hunk.path))[0]
            place = code_terms(f"{name}\n{hunk.around.name if hunk.around else ''}")
            near = "\n".join(row.text for row in hunk.passage.rows if row.mark == " ")
            # Of a long stretch that only came or went, most words are incidental.
            is_bulk = hunk.went.count("\n") + hunk.came.count("\n") > _BULK and not (went and came)
            weights = dict.fromkeys(code_terms(near), _INCIDENTAL)
            weights |= dict.fromkeys(came - went, _INCIDENTAL if is_bulk else _CAME)
            weights |= dict.fromkeys(place | (went & came), _STAYED)
            weights |= dict.fromkeys(went - came, _STAYED if is_bulk else _WENT)
            weights |= dict.fromkeys(() if came else place, _WENT)
            for term, weight in weights.items():
                self.weights.setdefault(term, {})[at] = weight * _share(hunk)
            for term in went - came:
                self._losses.setdefault(term, []).append(at)
            self._arrived |= came
        self.best = {term: max(weights.values()) for term, weights in self.weights.items()}

    def mark_gone(self, terms: set[str], head: View) -> None:
        """Raises the terms that the change took out, if their spelling is in no code any more."""
        for term in terms & self._losses.keys() - self._arrived:
            losses = self._losses[term]
            spelling = spelling_of(term, self.hunks[losses[0]].went).lower()
            paths = code_candidates(head, longest_token(spelling)) if spelling else ()
            is_left = any(any(lines_with((head.text(p) or "").lower(), spelling)) for p in paths)
            if " " in term or (spelling and not is_left):
                # What a change takes out again and again is what it is about.
                weight = (_WENT if " " in term else _GONE) + math.log(len(losses)) / 4
                self.weights[term] |= {at: weight * _share(self.hunks[at]) for at in losses}
                self.best[term] = max(self.weights[term].values())

    def match(self, terms: set[str], rarity: Rarity, path: str = "", floor: float = 0) -> Match:
        """The best hunks first; with `path`, only that file's. Below `floor` it gives up early."""
        worth = {term: rarity(term) for term in terms & self.weights.keys()}
        shared = sorted(worth, key=lambda term: (-worth[term] * self.best[term], term))[:_COUNTED]
        if total(worth[term] * self.best[term] for term in shared) < floor:
            return Match(0, ())
        tried: set[int] = set()
        for term in shared:
            if len(tried) < _TRIED:
                having = (at for at in self.weights[term] if path in ("", self.hunks[at].path))
                tried.update(nlargest(_TRIED, having, self.weights[term].__getitem__))
        scores = {at: total(worth[t] * self.weights[t].get(at, 0) for t in shared) for at in tried}
        ranked = sorted(scores, key=lambda at: (-scores[at], at))[:4]
        best = max(scores.values(), default=0)
        return Match(best, tuple(self.hunks[at] for at in ranked if scores[at] > best / 2))


def _share(hunk: Hunk) -> float:
    return _IN_A_TEST if is_test(hunk.path) else 1


def total(values: Iterable[float]) -> float:
    """Adds up the largest few, with each counting for less than the one before."""
    return float(sum(map(mul, sorted(values, reverse=True), _SHARES)))
