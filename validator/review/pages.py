"""Finds the sentences of pages that speak of a change. Most pages are never parsed."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from ...core.text import byte_tokens, words
from ...extractor.claim import Claim, claims_in
from ...extractor.language import language_of
from ...extractor.manifests import is_manifest
from ..engine.session import Session
from .relevance import HunkIndex, Match, Rarity, total
from .sentences import importance, is_worth_asking
from .terms import sentence_terms, stem

_MOST_LINES_SCORED = 2000
_MOST_PAGES_PARSED = 20
# A sentence may be wrapped over several lines, each with a part of its score.
_SHARE_OF_A_LINE = 0.7
# A line of an example is all names, and so would outrank prose.
_AN_EXAMPLE = 0.85
# A page in a package's own folder is about that package.
_BESIDE, _APART = 1.3, 0.6


class _Line(NamedTuple):
    """`shared` are its words that the change has too."""

    path: str
    number: int
    text: bytes
    heading: bytes
    shared: set[str]

    @property
    def terms(self) -> set[str]:
        return sentence_terms(
            *(each.decode(errors="replace") for each in (self.text, self.heading))
        )


def page_sentences(
    session: Session,
    index: HunkIndex,
    covers: Callable[[str], bool],
    enough: float,
    is_in_code: Callable[[str], bool],
) -> Iterator[tuple[Claim, Match]]:
    lines = list(_lines_with_terms(session, index, covers))
    rarity = Rarity(line.shared for line in lines)
    worth = {term: rarity(term) * best for term, best in index.best.items()}
    weights = {path: importance(path) for path in {line.path for line in lines}}

    def glance(line: _Line) -> tuple[float, str, int]:
        score = total([worth[term] for term in line.shared]) * weights[line.path] ** 3
        return -score, line.path, line.number

    scored = [(line, line.terms) for line in sorted(lines, key=glance)[:_MOST_LINES_SCORED]]
    rarity.count_pairs(terms for _, terms in scored)
    index.mark_gone(set[str]().union(*(terms for _, terms in scored)), is_in_code)
    likely: dict[str, dict[int, float]] = {}
    for line, terms in scored:
        floor = enough * _SHARE_OF_A_LINE / weights[line.path]
        if (score := index.match(terms, rarity, floor=floor).score) >= floor:
            likely.setdefault(line.path, {})[line.number] = score * weights[line.path]
    for path in sorted(likely, key=lambda path: -max(likely[path].values()))[:_MOST_PAGES_PARSED]:
        document, folder = session.checked_document(path), path.rpartition("/")[0]
        is_a_package_s = folder and any(map(is_manifest, session.view.listing(f"{folder}/")))
        for claim in claims_in(document) if document else ():
            if not likely[path].keys().isdisjoint(range(claim.line, claim.end_line + 1)):
                text = f"`{claim.text}`" if claim.role == "code" else claim.text
                score, hunks = index.match(sentence_terms(text, claim.sentence.section), rarity)
                score *= weights[path] * (_AN_EXAMPLE if claim.role == "code" else 1)
                if hunks and hunks[0].path.startswith(f"{folder}/"):
                    score *= _BESIDE
                elif is_a_package_s and "/" in folder:
                    score *= _APART
                if score >= enough and is_worth_asking(claim):
                    yield claim, Match(score, hunks)


def _lines_with_terms(
    session: Session, index: HunkIndex, covers: Callable[[str], bool]
) -> Iterator[_Line]:
    pages = [
        path
        for path in session.view.snapshot.blobs
        if (language := language_of(path)) and language.is_page and covers(path)
    ]
    contents = dict(session.finder.search.contents(pages))
    wanted: dict[bytes, set[str]] = {}
    for token in byte_tokens(b" ".join(contents.values())):
        if shared := index.weights.keys() & map(stem, words(token.decode())):
            wanted[token] = shared
    for path, data in contents.items():
        heading = b""
        for number, line in enumerate(data.splitlines(), 1):
            heading = line if line.startswith(b"#") else heading
            if tokens := wanted.keys() & byte_tokens(line):
                shared = set[str]().union(*map(wanted.__getitem__, tokens))
                yield _Line(path, number, line, heading, shared)
