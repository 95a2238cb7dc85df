"""Ties the entries of a structured doc comment to its sentences."""

from ...core.groups import grouped
from ..claim import Claim, per_comment
from ..syntax.outline import Span
from .entry import DocEntry, EntryKind
from .entry_sections import section_entries
from .entry_tags import tag_entries

_SECTION_HINTS = ("Arg", "Param", "Return", "Raises", "Throws", "Attributes")
_MOST_REPEATS = 1


@per_comment
def entries_of(claim: Claim) -> list[DocEntry]:
    """All the entries of the sentence's comment."""
    comment = claim.comment
    entries: list[DocEntry] = []
    text = comment.text if comment.style != "page" else ""
    if "@" in text or ":" in text or "\\" in text or "<" in text:
        entries += tag_entries(comment.lines, claim.document.language)
    if len(comment.lines) > 1 and any(hint in text for hint in _SECTION_HINTS):
        entries += section_entries(comment.lines)
    # A comment that lists its parameters over and over is about a family of functions.
    names = [each.name for each in entries if each.kind == "parameter"]
    return [] if len(names) - len(set(names)) > _MOST_REPEATS else entries


@per_comment
def _entries_by_line(claim: Claim) -> dict[int, list[DocEntry]]:
    return grouped(
        (at, entry) for entry in entries_of(claim) for at in range(entry.first, entry.last + 1)
    )


def entries_opened(claim: Claim, *kinds: EntryKind) -> list[DocEntry]:
    """The entries whose first line starts in this sentence."""
    if not (by_line := _entries_by_line(claim)):
        return []
    first, last = claim.line - claim.comment.line, claim.end_line - claim.comment.line
    lines = range(first, last + 1)
    found = [e for at in lines for e in by_line.get(at, ()) if e.first == at and e.kind in kinds]
    if found and not claim.text.startswith(claim.comment.lines[first].strip()[: len(claim.text)]):
        return [each for each in found if each.first > first]
    return found


def is_in_entry(claim: Claim) -> bool:
    by_line = {} if claim.in_page else _entries_by_line(claim)
    first, last = claim.line - claim.comment.line, claim.end_line - claim.comment.line
    return not by_line.keys().isdisjoint(range(first, last + 1))


def entries_around(claim: Claim, offset: int = 0) -> list[DocEntry]:
    """The entries that the text at this offset of the sentence belongs to."""
    at = claim.line_at(offset) - claim.comment.line
    return _entries_by_line(claim).get(at, [])


def first_line(entry: DocEntry, claim: Claim) -> Span:
    line = claim.comment.line + entry.first
    return Span(line, line)
