"""Finds the sentences that a change may have broken from afar, by each rule's needles."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from ..extractor.claim import Claim
from ..extractor.document import Document
from ..extractor.outline import Comment
from ..resolver.comparison import Comparison
from .inquiry import Inquiry
from .rule import AnyRule, Needle, Statement

_BYTES_AROUND_A_TOKEN = 500


def woken_statements(
    inquiry: Inquiry, rule: AnyRule, change: Comparison, covers: Callable[[str], bool]
) -> Iterator[tuple[Statement, Claim]]:
    needles: dict[str, list[Needle]] = {}
    for needle in dict.fromkeys(rule.wakes(change) if rule.wakes else ()):
        for path in _files_for(inquiry, needle, covers):
            needles.setdefault(path, []).append(needle)
    for path in sorted(needles):
        document = inquiry.checked_document(path)
        is_page = document and document.language.is_page
        if not document or not (rule.reads_pages if is_page else rule.reads_comments):
            continue
        for comment in document.comments:
            if any(_matches(needle, document, comment) for needle in needles[path]):
                for claim in document.claims_of(comment):
                    yield from ((each, claim) for each in _concerned(rule, needles[path], claim))


def _files_for(inquiry: Inquiry, needle: Needle, covers: Callable[[str], bool]) -> Iterable[str]:
    finder = inquiry.finder
    paths = set(
        finder.with_token(needle.tokens[0]) if needle.tokens else inquiry.view.snapshot.blobs
    )
    for token in needle.tokens[1:] if paths else ():
        paths.intersection_update(finder.with_token(token))
    paths = {path for path in paths if path.startswith(needle.under) and covers(path)}
    if not needle.pattern or not paths:
        return paths
    pattern = re.compile(needle.pattern.encode())
    test = partial(_matches_near, needle.tokens[0], pattern) if needle.tokens else pattern.search
    return finder.search.matching(sorted(paths), test)


def _matches_near(token: str, pattern: re.Pattern[bytes], data: bytes) -> bool:
    lowered, wanted, end = data.lower(), token.lower().encode(), 0
    while (at := lowered.find(wanted, end)) >= 0:
        end = at + len(wanted) + _BYTES_AROUND_A_TOKEN
        # The window runs on by as much again, for the occurrences that the next search skips.
        if pattern.search(data, max(at - _BYTES_AROUND_A_TOKEN, 0), end + _BYTES_AROUND_A_TOKEN):
            return True
    return False


def _matches(needle: Needle, document: Document, comment: Comment) -> bool:
    text = document.code_in(document.scope_of(comment)) if needle.in_code else comment.text
    lowered = text.lower()
    if not all(token.lower() in lowered for token in needle.tokens):
        return False
    return not needle.pattern or bool(re.search(needle.pattern, text))


def _concerned(rule: AnyRule, needles: list[Needle], claim: Claim) -> Iterator[Statement]:
    def has_tokens(text: str) -> bool:
        return any(all(token.lower() in text.lower() for token in n.tokens) for n in needles)

    # A page is one long comment, most of whose sentences have nothing to do with the change.
    is_near = not claim.in_page or has_tokens(claim.sentence.paragraph + claim.text)
    for statement in rule.read(claim) if is_near and claim.role in rule.roles else ():
        if not rule.wakes_all or has_tokens(statement.subject):
            yield statement
