"""The dotted names that one file's definitions used, and no longer use or import from elsewhere.

A use has the definition around it for an owner, and none at the top of the file.
"""

from collections.abc import Iterator

from ...core.change import Change, Thing
from ...core.groups import grouped
from ...extractor.document import Document
from ...extractor.syntax.outline import Span
from ..names.symbols import kin_of
from .comparison import Comparison


def use_at(document: Document, name: str, line: int) -> Thing:
    owner = next(owner for owner, lines in _lines_by_owner(document).items() if line in lines)
    return Thing("use", name, document.path, line, owner)


def changes(comparison: Comparison, path: str) -> Iterator[Change]:
    before = comparison.base.document(path) if kin_of(path) else None
    if not before or not (after := comparison.head.document(comparison.path_now(path))):
        return
    ours, theirs = ({each[:3] for each in side.imports} for side in (before, after))
    rebound = {alias for _, _, alias in ours - theirs} & {alias for _, _, alias in theirs - ours}
    old, new = _lines_by_owner(before), _lines_by_owner(after)
    for owner in filter(new.__contains__, old):
        sides = (before, old[owner]), (after, new[owner])
        then, now = ([side.lines[line - 1] for line in lines] for side, lines in sides)
        if rebound or then != now:
            had, kept = (_uses(*side) for side in sides)
            for name, line in had.items():
                if name not in kept or name.partition(".")[0] in rebound:
                    yield Change("removed", Thing("use", name, path, line, owner))


def _lines_by_owner(document: Document) -> dict[str, list[int]]:
    """A class has only the lines that none of its members has."""
    owners = [""] * len(document.lines)
    for each in sorted(document.definitions, key=lambda each: each.first - each.last):
        if not each.local:
            owners[each.first - 1 : each.last] = [each.qualified] * (each.last - each.first + 1)
    return grouped((owner, line) for line, owner in enumerate(owners, 1))


def _uses(document: Document, lines: list[int]) -> dict[str, int]:
    found = (use for line in reversed(lines) for use in document.uses(Span(line, line)))
    return {".".join(parts): line for parts, line in found}
