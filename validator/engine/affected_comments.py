"""Finds the sentences that a change may have broken from afar, by each rule's needles."""

import re
from collections.abc import Callable, Iterable, Iterator

from ...extractor.claim import Claim
from ...extractor.document import Document
from ...extractor.syntax.outline import Comment
from ...resolver.changes.comparison import Comparison
from ..rule import AnyRule, Needle, Statement
from .session import Inquiry

# How far from its token a needle's pattern may lie, in bytes.
_REACH = 300


def woken_statements(
    inquiry: Inquiry, rule: AnyRule, change: Comparison, covers: Callable[[str], bool]
) -> Iterator[tuple[Statement, Claim]]:
    needles = _by_file(inquiry, rule.wakes(change) if rule.wakes else (), covers)
    for path in sorted(needles):
        document = inquiry.checked_document(path)
        is_page = document and document.language.is_page
        if not document or not (rule.reads_pages if is_page else rule.reads_comments):
            continue
        for comment in document.comments:
            if any(_matches(needle, document, comment) for needle in needles[path]):
                for claim in document.claims_of(comment):
                    yield from ((each, claim) for each in _concerned(rule, needles[path], claim))


def _by_file(
    inquiry: Inquiry, needles: Iterable[Needle], covers: Callable[[str], bool]
) -> dict[str, list[Needle]]:
    """The needles that each file's text answers to. No file is read twice."""
    found: dict[str, list[Needle]] = {}
    for needle in dict.fromkeys(needles):
        for path in _with_tokens(inquiry, needle):
            found.setdefault(path, []).append(needle)
    found = {path: each for path, each in found.items() if covers(path)}
    unsure = [path for path in found if all(needle.pattern for needle in found[path])]
    answering = {path: found[path] for path in found.keys() - unsure}
    for path, data in inquiry.finder.search.contents(unsure):
        if matching := _matching(found[path], data):
            answering[path] = matching
    return answering


def _with_tokens(inquiry: Inquiry, needle: Needle) -> Iterable[str]:
    first, *rest = needle.tokens or ("",)
    paths = set(inquiry.finder.with_token(first) if first else inquiry.view.snapshot.blobs)
    for token in rest if paths else ():
        paths.intersection_update(inquiry.finder.with_token(token))
    return (path for path in paths if path.startswith(needle.under))


def _matching(needles: list[Needle], data: bytes) -> list[Needle]:
    lowered = data.lower()
    return [needle for needle in needles if _is_in(needle, data, lowered)]


def _is_in(needle: Needle, data: bytes, lowered: bytes) -> bool:
    pattern = re.compile(needle.pattern.encode())
    if not needle.tokens:
        return bool(pattern.search(data))
    wanted, at = needle.tokens[0].lower().encode(), 0
    while (start := lowered.find(wanted, at)) >= 0:
        at = start + len(wanted)
        is_whole = not (lowered[start - 1 : start].isalnum() or lowered[at : at + 1].isalnum())
        if is_whole and pattern.search(data, max(start - _REACH, 0), at + _REACH):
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
