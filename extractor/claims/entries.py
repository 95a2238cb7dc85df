"""Ties the entries of a structured doc comment to its sentences."""

from collections.abc import Sequence

from ..claim import Claim
from ..syntax.outline import Comment, Span
from .entry import DocEntry, EntryKind
from .entry_sections import section_entries
from .entry_tags import tag_entries

_SECTION_HINTS = ("Arg", "Param", "Return", "Raises", "Throws", "Attributes")
_MOST_REPEATS = 1
_latest: list[tuple[Comment | None, Sequence[DocEntry]]] = [(None, ())]


def entries_of(claim: Claim) -> Sequence[DocEntry]:
    """All of its comment's. Sentences are read in order, so one remembered answer is enough."""
    comment, entries = _latest[0]
    if comment is not claim.comment:
        comment, entries = claim.comment, []
        text = comment.text if comment.style != "page" else ""
        if "@" in text or ":" in text or "\\" in text or "<" in text:
            entries += tag_entries(comment.lines, claim.document.language)
        if len(comment.lines) > 1 and any(hint in text for hint in _SECTION_HINTS):
            entries += section_entries(comment.lines)
        entries = [] if _describes_several(entries) else entries
        _latest[0] = (comment, entries)
    return entries


def _describes_several(entries: Sequence[DocEntry]) -> bool:
    """A comment that lists its parameters over and over is about a family of functions."""
    names = [each.name for each in entries if each.kind == "parameter"]
    return len(names) - len(set(names)) > _MOST_REPEATS


def entries_opened(claim: Claim, kind: EntryKind) -> list[DocEntry]:
    """Those whose first line starts in this sentence."""
    if not (entries := entries_of(claim)):
        return []
    first, last = claim.line - claim.comment.line, claim.end_line - claim.comment.line
    found = [each for each in entries if first <= each.first <= last and each.kind == kind]
    if found and not claim.text.startswith(claim.comment.lines[first].strip()[: len(claim.text)]):
        return [each for each in found if each.first > first]
    return found


def entries_around(claim: Claim, offset: int = 0) -> list[DocEntry]:
    """Those that the text at this offset of the sentence belongs to."""
    at = claim.line_at(offset) - claim.comment.line
    return [each for each in entries_of(claim) if each.first <= at <= each.last]


def first_line(entry: DocEntry, claim: Claim) -> Span:
    line = claim.comment.line + entry.first
    return Span(line, line)
