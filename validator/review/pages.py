"""Finds the sentences of pages that speak of a change. Most pages are never parsed."""

from collections.abc import Callable, Iterator

from ...core.text import byte_tokens, words
from ...extractor.claim import Claim
from ...extractor.language import language_of
from ..engine.session import Session
from .relevance import HunkIndex, Match, Rarity
from .sentences import is_worth_asking
from .terms import stem, terms_of

_MOST_LINES_SCORED = 1500
_MOST_PAGES_PARSED = 25
# A sentence may be wrapped over several lines, each with a part of its score.
_SHARE_OF_A_LINE = 0.6


def page_sentences(
    session: Session, index: HunkIndex, covers: Callable[[str], bool], enough: float
) -> Iterator[tuple[Claim, Match]]:
    lines = _lines_with_terms(session, index, covers)
    rarity = Rarity(terms for _, _, _, terms in lines)
    worth = {term: rarity(term) * max(each.values()) for term, each in index.weights.items()}
    lines.sort(key=lambda line: (-round(sum(worth[term] for term in line[3]), 6), line[:2]))
    scored = [
        (path, n, terms_of(text.decode(errors="replace")))
        for path, n, text, _ in lines[:_MOST_LINES_SCORED]
    ]
    rarity.count_pairs(terms for _, _, terms in scored)
    likely: dict[str, dict[int, float]] = {}
    for path, number, terms in scored:
        if (score := index.match(terms, rarity).score) >= enough * _SHARE_OF_A_LINE:
            likely.setdefault(path, {})[number] = score
    for path in sorted(likely, key=lambda path: -max(likely[path].values()))[:_MOST_PAGES_PARSED]:
        document = session.checked_document(path)
        for claim in document.claims() if document else ():
            if not likely[path].keys().isdisjoint(range(claim.line, claim.end_line + 1)):
                match = index.match(terms_of(claim.text), rarity)
                if match.score >= enough and is_worth_asking(claim):
                    yield claim, match


def _lines_with_terms(
    session: Session, index: HunkIndex, covers: Callable[[str], bool]
) -> list[tuple[str, int, bytes, set[str]]]:
    """Each line of a page that has a word of the change: its place, its text and those words."""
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
    found = []
    for path, data in contents.items():
        for number, line in enumerate(data.splitlines(), 1):
            if tokens := wanted.keys() & byte_tokens(line):
                found.append(
                    (path, number, line, set[str]().union(*map(wanted.__getitem__, tokens)))
                )
    return found
