"""Searches the code for what a sentence speaks of, where no name leads straight to it."""

import math
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from ...core.text import tokens, words
from ...extractor.claim import Claim
from ...extractor.document import Document
from ...extractor.file_roles import is_generated, is_test, is_vendored, may_be_code
from ...extractor.syntax.outline import Span
from ...resolver.view import View
from .evidence import excerpt, setting_of
from .hunks import text_document
from .question import Passage
from .relevance import Rarity, total
from .terms import stem, terms_of

_FILES_READ = 6
_LARGEST_FILE = 400_000
_WINDOW = 6
_LINES_SHOWN = 30
# A comment has its own code, so other code must plainly bear on it.
_ENOUGH_FOR_A_COMMENT = 2.3


class Place(NamedTuple):
    score: float
    document: Document
    span: Span

    def passage(self, terms: set[str]) -> Passage:
        """The function around the place, if it has one."""
        document, (first, last) = self.document, self.span
        around = document.function_around(first + _WINDOW // 2)
        span = around.span if around else Span(max(first - _WINDOW, 1), last + _WINDOW * 2)
        wanted = [self.span, Span(span.first, span.first + 3)]
        rows = excerpt(document, span, terms, _LINES_SHOWN, wanted)
        return Passage(f"Related code in {document.path}", tuple(rows))


def is_evidence(path: str) -> bool:
    return may_be_code(path) and not is_vendored(path)


def related_places(claim: Claim, view: View, count: int) -> list[Place]:
    """The best first. A comment's own code is not among them."""
    said = " ".join(word for word in claim.text.split() if "://" not in word)
    query = f"{said}\n{claim.owner.name if claim.owner else ''}"
    terms = terms_of(query)
    found = (text_document(view, path) for path in _files_about(query, claim, view))
    documents = [d for d in found if d and len(d.text) < _LARGEST_FILE and not is_generated(d.text)]
    lines = [dict(_lines_with(document, terms)) for document in documents]
    rarity = Rarity(shared for each in lines for shared in each.values())
    own, names = setting_of(claim), tokens(query)
    places = []
    for document, shared in zip(documents, lines, strict=True):
        defined = {each.line for each in document.definitions if each.name in names}
        weight = 0.6 if is_test(document.path) else 1
        for line in shared:
            if document.path != claim.path or not own.holds(line):
                near = set[str]().union(*(shared.get(n, ()) for n in range(line, line + _WINDOW)))
                score = total(map(rarity, near)) + total(map(rarity, shared[line])) / 2
                score += line in defined
                places.append(Place(round(score * weight, 6), document, Span(line, line + _WINDOW)))
    chosen: list[Place] = []
    for place in sorted(places, key=lambda each: -each.score):
        if place.score < _ENOUGH_FOR_A_COMMENT and not claim.in_page:
            break
        alike = [each.span.first for each in chosen if each.document is place.document]
        if len(alike) < 2 and all(abs(line - place.span.first) > _LINES_SHOWN for line in alike):
            chosen.append(place)
            if len(chosen) == count:
                break
    return chosen


def _files_about(query: str, claim: Claim, view: View) -> list[str]:
    telling = [word for word in words(query) if stem(word)]
    joined = (glue.join(pair) for pair in pairwise(telling) for glue in ("", "_"))
    size, folder = len(view.snapshot.blobs), claim.path.rpartition("/")[0]
    scores: Counter[str] = Counter()
    for token in sorted({*telling, *joined, *(t for t in tokens(query.lower()) if stem(t))}):
        paths = list(filter(is_evidence, view.candidates(token)))
        for path in paths:
            rarity = math.log(1 + size / len(paths))
            scores[path] += round(100 * rarity * (2 if token in path.lower() else 1))

    def rank(path: str) -> tuple[float, str]:
        weight = 0.5 if is_test(path) else 1.3 if folder and path.startswith(folder) else 1
        return -scores[path] * weight, path

    own = [] if claim.in_page else [claim.path]
    return list(dict.fromkeys([*own, *sorted(scores, key=rank)[:_FILES_READ]]))


def _lines_with(document: Document, terms: set[str]) -> Iterator[tuple[int, set[str]]]:
    stems = [term for term in terms if " " not in term]
    for number, code in enumerate(document.code, 1):
        if any(map(code.lower().__contains__, stems)) and (shared := terms & terms_of(code[:400])):
            yield number, shared
