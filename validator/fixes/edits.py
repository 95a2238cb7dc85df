"""Edits to spans of a sentence, and what they make of a file."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

from ...core.finding import TextEdit
from ...core.renames import stems
from ...extractor.claim import Claim

T = TypeVar("T")


def edits_at(claim: Claim, offsets: Iterable[int], old: str, new: str) -> tuple[TextEdit, ...]:
    """Writes `new` for the `old` at each offset of the sentence. Nothing, unless all have it."""
    edits = []
    for line, column in map(claim.position_of, offsets):
        if column < 0 or not claim.document.lines[line - 1].startswith(old, column):
            return ()
        edits.append(TextEdit(line, column + 1, line, column + 1 + len(old), new))
    return tuple(edits)


def suits(description: str, old: str, new: str) -> bool:
    """False where it has words of the old name and none of the new, as a copied comment does."""
    said, was, now = map(stems, (description, old, new))
    return said.isdisjoint(was - now) or not said.isdisjoint(now - was)


def compatible(fixes: Iterable[T], edits_of: Callable[[T], Sequence[TextEdit]]) -> Iterator[T]:
    """Those whose edits overlap no earlier one's."""
    by_line: dict[int, list[TextEdit]] = {}
    for fix in fixes:
        places = [(line, e) for e in edits_of(fix) for line in range(e.line, e.end_line + 1)]
        if not any(e.overlaps(other) for line, e in places for other in by_line.get(line, ())):
            for line, each in places:
                by_line.setdefault(line, []).append(each)
            yield fix


def edited(lines: Sequence[str], edits: Iterable[TextEdit]) -> str:
    """`lines` have their ends, and a new line ends as the one that it is put into does."""
    result = list(lines)
    for each in sorted(edits, key=lambda e: (e.line, e.column, e.end_column), reverse=True):
        first, last = each.line - 1, min(each.end_line, len(result)) - 1
        end = lines[first][len(lines[first].rstrip("\r\n")) :] or "\n"
        rest = result[last][each.end_column - 1 :] if each.end_line <= len(result) else ""
        text = result[first][: each.column - 1] + each.text.replace("\n", end) + rest
        result[first : last + 1] = [text, *[""] * (last - first)]
    return "".join(result)
