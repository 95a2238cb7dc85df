"""Finds the sentences that a change may have broken from afar, by each rule's `watch`."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from heapq import merge

from ...core.groups import grouped
from ...extractor.claim import Claim, claims_of
from ...extractor.document import Document
from ...extractor.language import is_page, language_of
from ...extractor.syntax.comments import likely_comments
from ...extractor.syntax.outline import Comment
from ...resolver.changes.comparison import Comparison
from ..rule import AnyRule, SearchTerm, Statement
from .session import Session
from .unstated import Unstated, search_of

# How far from its token a search term's pattern may lie, in bytes.
_REACH = 300
_FEW_FILES, _MANY_FILES = 20, 60


class AffectedComments:
    """Serves one change, and reads each file once for all rules."""

    def __init__(self, session: Session, change: Comparison, covers: Callable[[str], bool]) -> None:
        self._session = session
        self._change = change
        self._covers = cache(covers)
        self._unstated = Unstated(session.view)
        # Each file whole, and as far as it may be comments.
        self._texts: dict[str, tuple[bytes, bytes]] = {}

    def statements(self, rule: AnyRule) -> Iterator[tuple[Statement, Claim]]:
        session = self._session
        terms = dict.fromkeys(rule.watch(self._change) if rule.watch else ())
        found = grouped((path, term) for term in terms for path in _with_tokens(session, term))
        paths = [path for path in sorted(found) if rule.can_read(is_page(path), "prose")]
        # To open a few files costs less than to check the cache's version.
        if len(paths) > _FEW_FILES:
            whole = search_of(rule)
            paths = [path for path in paths if whole not in self._unstated.in_vain(path)]
        searches = {e: search_of(rule, found[e]) for e in paths if len(paths) > _MANY_FILES}
        paths = [e for e in paths if not searches or searches[e] not in self._unstated.in_vain(e)]
        for path in self._read(list(filter(self._covers, paths))):
            matching = _matching(found[path], *self._texts[path])
            document = session.checked_document(path) if matching else None
            stated = list(self._stated(rule, document, matching)) if document else []
            yield from (e for e in stated if any(term.concerns(*e) for term in matching))
            is_cut_short = session.failures.found or session.time_limit.cut_short
            if searches and (document or not matching) and not (stated or is_cut_short):
                self._unstated.add(path, [searches[path]])

    def _read(self, paths: list[str]) -> list[str]:
        """Gives the readable ones."""
        unread = [path for path in paths if path not in self._texts]
        for path, data in self._session.finder.search.contents(unread):
            language = language_of(path)
            is_marked = language and language.grammar and b"/*" in language.long_openers
            self._texts[path] = data, likely_comments(data) if is_marked else data
        return [path for path in paths if path in self._texts]

    def _stated(
        self, rule: AnyRule, document: Document, terms: list[SearchTerm]
    ) -> Iterator[tuple[Statement, Claim]]:
        for comment in (e for e in document.comments if _matches(terms, document, e)):
            for claim in self._session.time_limit.within(claims_of(document, comment)):
                yield from ((each, claim) for each in self._concerned(rule, terms, claim))

    def _concerned(
        self, rule: AnyRule, search_terms: list[SearchTerm], claim: Claim
    ) -> Iterable[Statement]:
        """Most sentences of a page or a long comment have nothing to do with the change."""
        if not rule.can_read(claim.in_page, claim.role):
            return ()
        stated = (each for _, each in self._session.statements(claim, lambda e: e is rule))
        if not claim.in_page and rule.kind not in ("promise", "reference"):
            return stated  # What a value is of may stand anywhere in its comment.
        said = f"{claim.sentence.paragraph} {claim.text}"
        text = f"{claim.sentence.section} {said}".lower()
        near = [
            each
            for each in search_terms
            if not each.tokens or each.tokens[0].lower() in text
            if all(token.lower() in text for token in each.tokens[1:])
            if (each.tokens and rule.kind != "promise") or re.search(each.pattern, said)
        ]
        if not near or rule.kind != "reference":
            return stated if near else ()
        named = {"".join(each.tokens[:1]).lower() for each in near}
        return (e for e in stated if any(token in f"{e.subject}s".lower() for token in named))


def _with_tokens(session: Session, term: SearchTerm) -> Iterable[str]:
    first, *rest = term.tokens or ("",)
    paths = set(session.finder.with_token(first) if first else session.view.snapshot.blobs)
    for token in rest if paths else ():
        paths.intersection_update(session.finder.with_token(token))
    return (path for path in paths if path.startswith(term.under))


def _matching(terms: list[SearchTerm], whole: bytes, comments: bytes) -> list[SearchTerm]:
    texts = {e: whole if e else comments for e in {term.in_code for term in terms}}
    lowered = {in_code: text.lower() for in_code, text in texts.items()}
    alike = grouped(((term.pattern, term.in_code), term) for term in terms)
    found = (each for (_, e), each in alike.items() if _is_in(each, texts[e], lowered[e]))
    return [term for each in found for term in each]


def _is_in(terms: list[SearchTerm], data: bytes, lowered: bytes) -> bool:
    """They have one pattern. It is compiled only if one of their tokens is here."""
    pattern, covered = terms[0].pattern.encode(), 0
    if not all(each.tokens for each in terms):
        return bool(re.search(pattern, data))
    for start in merge(*(_starts(lowered, each.tokens[0].lower().encode()) for each in terms)):
        if start >= covered:
            # One look serves the next few places too, since a common word has many.
            covered = start + _REACH
            if re.search(pattern, data[max(start - _REACH, 0) : covered + _REACH]):
                return True
    return False


def _starts(text: bytes, word: bytes) -> Iterator[int]:
    end = 0
    while (start := text.find(word, end)) >= 0:
        end = start + len(word)
        if not (text[start - 1 : start].isalnum() or text[end : end + 1].isalnum()):
            yield start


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
