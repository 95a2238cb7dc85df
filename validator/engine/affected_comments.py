"""Finds the sentences that a change may have broken from afar, by each rule's `watch`."""

import re
from collections.abc import Callable, Iterable, Iterator

from ...core.groups import grouped
from ...extractor.claim import Claim, claims_of
from ...extractor.document import Document
from ...extractor.language import Language, is_page, language_of
from ...extractor.syntax.comments import likely_comments
from ...extractor.syntax.outline import Comment
from ...resolver.changes.comparison import Comparison
from ..rule import AnyRule, SearchTerm, Statement
from .session import Session

# How far from its token a search term's pattern may lie, in bytes.
_REACH = 300


def affected_statements(
    session: Session, rule: AnyRule, change: Comparison, covers: Callable[[str], bool]
) -> Iterator[tuple[Statement, Claim]]:
    def is_read(path: str) -> bool:
        return rule.can_read(is_page(path), "prose") and covers(path)

    terms = rule.watch(change) if rule.watch else ()
    search_terms = _by_file(session, terms, is_read)
    for path in sorted(search_terms):
        if not (document := session.checked_document(path)):
            continue
        for comment in document.comments:
            if _matches(search_terms[path], document, comment):
                for claim in session.time_limit.within(claims_of(document, comment)):
                    with session.failures.guard(rule, claim):
                        for each in _concerned(rule, search_terms[path], claim):
                            yield each, claim


def _by_file(
    session: Session, search_terms: Iterable[SearchTerm], covers: Callable[[str], bool]
) -> dict[str, list[SearchTerm]]:
    """The search terms that each file's text answers to. No file is read twice."""
    terms = dict.fromkeys(search_terms)
    found = grouped((path, term) for term in terms for path in _with_tokens(session, term))
    found = {path: each for path, each in found.items() if covers(path)}
    unsure = [path for path in found if all(term.pattern for term in found[path])]
    answering = {path: found[path] for path in found.keys() - unsure}
    for path, data in session.finder.search.contents(unsure):
        if matching := _matching(found[path], data, language_of(path)):
            answering[path] = matching
    return answering


def _with_tokens(session: Session, term: SearchTerm) -> Iterable[str]:
    first, *rest = term.tokens or ("",)
    paths = set(session.finder.with_token(first) if first else session.view.snapshot.blobs)
    for token in rest if paths else ():
        paths.intersection_update(session.finder.with_token(token))
    return (path for path in paths if path.startswith(term.under))


def _matching(terms: list[SearchTerm], data: bytes, language: Language | None) -> list[SearchTerm]:
    is_marked = language and language.grammar and b"/*" in language.long_openers
    texts = {}
    for in_code in {term.in_code for term in terms}:
        text = likely_comments(data) if is_marked and not in_code else data
        texts[in_code] = text, text.lower()
    return [term for term in terms if _is_in(term, *texts[term.in_code])]


def _is_in(term: SearchTerm, data: bytes, lowered: bytes) -> bool:
    pattern = re.compile(term.pattern.encode())
    if not term.tokens:
        return bool(pattern.search(data))
    wanted, at, covered = term.tokens[0].lower().encode(), 0, 0
    while (start := lowered.find(wanted, at)) >= 0:
        at = start + len(wanted)
        is_whole = not (lowered[start - 1 : start].isalnum() or lowered[at : at + 1].isalnum())
        if is_whole and start >= covered:
            # One look serves the next few places too, since a common word has many.
            covered = at + _REACH
            if pattern.search(data[max(start - _REACH, 0) : covered + _REACH]):
                return True
    return False


def _matches(search_terms: list[SearchTerm], document: Document, comment: Comment) -> bool:
    for in_code in {term.in_code for term in search_terms}:
        text = document.code_in(document.scope_of(comment)) if in_code else comment.text
        lowered = text.lower()
        # Many terms share one pattern.
        patterns = {
            term.pattern
            for term in search_terms
            if term.in_code == in_code and all(token.lower() in lowered for token in term.tokens)
        }
        if any(re.search(pattern, text) for pattern in patterns):
            return True
    return False


def _concerned(rule: AnyRule, search_terms: list[SearchTerm], claim: Claim) -> Iterable[Statement]:
    # A page is one long comment, most of whose sentences have nothing to do with the change.
    said = f"{claim.sentence.paragraph} {claim.text}"
    text = f"{claim.sentence.section} {said}".lower()
    near = (e for e in search_terms if all(token.lower() in text for token in e.tokens))
    is_near = not claim.in_page or any(
        (each.tokens and rule.kind != "promise") or re.search(each.pattern, said) for each in near
    )
    return rule.read(claim) if is_near and rule.can_read(claim.in_page, claim.role) else ()
