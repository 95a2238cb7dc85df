"""Finds the sentences of pages that speak of a change. Most pages are never parsed."""

from collections.abc import Iterator

from ...core.text import byte_tokens, words
from ...extractor.claim import claims_in
from ...extractor.language import is_page
from ...resolver.changes.comparison import Comparison
from ..engine.policy import within
from ..engine.session import Session
from .relevance import HunkIndex, Rarity, Suspect, total
from .sentences import importance, is_worth_asking
from .terms import names_in, sentence_terms, stem

_MOST_LINES_SCORED, _MOST_PAGES_PARSED = 2000, 20
# A sentence needs the first score. It may be wrapped, so one of its lines needs only the second.
_ENOUGH, _ENOUGH_FOR_A_LINE = 1.5, 1.05
# A line of an example is all names, and so would outrank prose.
_AN_EXAMPLE = 0.85
# A name that the change took out of some pages is likely to be wrong in the others.
_RETRACTED = 1.6


def page_sentences(session: Session, change: Comparison, index: HunkIndex) -> Iterator[Suspect]:
    paths = filter(within(session.options.paths), filter(is_page, session.view.snapshot.blobs))
    pages = dict(session.finder.search.contents(list(filter(session.policy.covers, paths))))
    lines = list(_lines_with_terms(pages, index))
    rarity, weights = Rarity(each[0] for each in lines), {path: importance(path) for path in pages}
    worth = {term: rarity(term) * best for term, best in index.best.items()}
    lines.sort(key=lambda e: (-total([worth[term] for term in e[0]]) * weights[e[1]] ** 3, e[1:3]))
    scored = [
        (path, number, sentence_terms(*(each.decode(errors="replace") for each in texts)))
        for _, path, number, texts in lines[:_MOST_LINES_SCORED]
    ]
    rarity.count_pairs(each[2] for each in scored)
    index.mark_gone(set[str]().union(*(each[2] for each in scored)), change.head)
    likely: dict[str, dict[int, float]] = {}
    for path, number, terms in scored:
        floor = _ENOUGH_FOR_A_LINE / weights[path]
        if (score := index.match(terms, rarity, floor=floor).score) >= floor:
            likely.setdefault(path, {})[number] = score * weights[path]
    old, new = (
        names_in("\n".join(view.text(p) or "" for p in change.paths if is_page(p)), is_code=False)
        for view in (change.base, change.head)
    )
    for path in sorted(likely, key=lambda path: -max(likely[path].values()))[:_MOST_PAGES_PARSED]:
        for claim in claims_in(document) if (document := session.checked_document(path)) else ():
            if not likely[path].keys().isdisjoint(range(claim.line, claim.end_line + 1)):
                text = f"`{claim.text}`" if claim.role == "code" else claim.text
                score, hunks = index.match(sentence_terms(text, claim.sentence.section), rarity)
                score *= weights[path] * (_AN_EXAMPLE if claim.role == "code" else 1)
                if score >= _ENOUGH and is_worth_asking(claim):
                    is_retracted = names_in(claim.text, is_code=False) & old - new
                    yield Suspect(score * (_RETRACTED if is_retracted else 1), claim, hunks)


def _lines_with_terms(
    pages: dict[str, bytes], index: HunkIndex
) -> Iterator[tuple[set[str], str, int, tuple[bytes, bytes]]]:
    """The words that a line shares with the change, its place, and its text and heading."""
    wanted: dict[bytes, set[str]] = {}
    for token in byte_tokens(b" ".join(pages.values())):
        if shared := index.weights.keys() & map(stem, words(token.decode())):
            wanted[token] = shared
    for path, data in pages.items():
        heading = b""
        for number, line in enumerate(data.splitlines(), 1):
            heading = line if line.startswith(b"#") else heading
            if tokens := wanted.keys() & byte_tokens(line):
                yield set[str]().union(*(wanted[e] for e in tokens)), path, number, (line, heading)
