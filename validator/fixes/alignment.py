"""Keeps a title's underline and a table's borders in line when an edit changes a width."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import takewhile

from ...core.finding import TextEdit

_UNDERLINE = re.compile(r"""[\s#/*]*?(([=~^"'*+#`_-])\2{2,})\s*""")
_SIMPLE_BORDER = re.compile(r"\s*=+(?: +=+)+\s*")
_BORDER = re.compile(r"(?<!\\)\|")
_LONGEST_TABLE = 500


class NoRoomError(Exception):
    """The new text does not fit a table that we cannot widen."""


def realigning(lines: Sequence[str], edits: Sequence[TextEdit]) -> Iterator[TextEdit]:
    """The further edits that these call for. `lines` are the file's, without their ends."""
    # The growth by line and by the column, from 0, that has to stay in place. A title has none.
    growths: Counter[tuple[int, int, bool]] = Counter()
    for each in (each for each in edits if each.line == each.end_line):
        at, end = each.line - 1, each.end_column - 1
        bar = _cell_end(lines, at, end)
        place = at, bar or _column_end(lines, at, end), bool(bar)
        growths[place] += len(each.text) - (each.end_column - each.column)
    for (at, border, has_bars), growth in growths.items():
        if border:
            yield from _padding(lines, at, border, growth, may_widen=has_bars)
        else:
            yield from _underlines(lines, at, growth)


def _underlines(lines: Sequence[str], at: int, growth: int) -> Iterator[TextEdit]:
    under = _UNDERLINE.fullmatch(lines[at + 1]) if at + 1 < len(lines) else None
    if not under or (spare := under.end(1) - len(lines[at].rstrip())) < 0 or under[2] == "`":
        return
    is_framed = at > 0 and lines[at - 1] == lines[at + 1]
    # One that is drawn longer than its title stays so, for as long as it is long enough.
    growth = max(growth - spare, 0) if spare else max(growth, 3 - len(under[1]))
    if growth and under[1] not in ('"""', "'''"):
        for line in (at + 2, at) if is_framed else (at + 2,):
            yield _resized(line, under.end(1), growth, under[2])


def _cell_end(lines: Sequence[str], at: int, end: int) -> int:
    """In a table with borders, the cell's right one, if the rows beside it have theirs there."""
    if not lines[at].lstrip(" #/*").startswith("|") or not (bar := _BORDER.search(lines[at], end)):
        return 0
    border = bar.start()
    beside = (*lines[max(at - 1, 0) : at], *lines[at + 1 : at + 2])
    return border if any(each[border : border + 1] in ("|", "+") for each in beside) else 0


def _column_end(lines: Sequence[str], at: int, end: int) -> int:
    """In one of reST's simple tables, where the next column starts, less one."""
    around = lines[max(at - _LONGEST_TABLE, 0) : at][::-1], lines[at + 1 : at + _LONGEST_TABLE]
    above, below = (next(filter(_SIMPLE_BORDER.fullmatch, each), "") for each in around)
    if not above or above != below:
        return 0
    top = at - 1 - around[0].index(above)
    if not lines[top + 1].strip():
        return 0  # That border closed an earlier table.
    return max(above.find(" =", max(end - 1, above.index("="))) + 1, 0)


def _padding(
    lines: Sequence[str], at: int, border: int, growth: int, may_widen: bool
) -> Iterator[TextEdit]:
    cell = lines[at][:border].ljust(border)
    spare = max(len(cell) - len(cell.rstrip()) - (1 if may_widen else 2), 0)
    if growth > spare and not may_widen:
        raise NoRoomError
    if min(growth, spare) and len(lines[at]) > border:
        yield _resized(at + 1, border, -min(growth, spare), " ")
    rows = list(_other_rows(lines, at)) if growth > spare else []
    if any(lines[row][border : border + 1] not in ("|", "+") for row in rows):
        if any("+-" in lines[row] for row in rows):
            raise NoRoomError
        return  # Markdown needs no straight borders, and this table had none.
    for row in rows:
        is_rule = not lines[row].strip(" #/*|+:=-") and lines[row][border - 2] in "=-"
        fill = lines[row][border - 2] if is_rule else " "
        yield _resized(row + 1, border - is_rule, growth - spare, fill)


def _other_rows(lines: Sequence[str], at: int) -> Iterator[int]:
    for side in (range(at - 1, -1, -1), range(at + 1, len(lines))):
        yield from takewhile(lambda row: lines[row].lstrip(" #/*").startswith(("|", "+")), side)


def _resized(line: int, end: int, growth: int, fill: str) -> TextEdit:
    """Adds or takes away characters just before the column `end`, counted from 0."""
    return TextEdit(line, end + 1 + min(growth, 0), line, end + 1, fill * growth)
