"""The dotted numbers that became others on lines which otherwise stayed, in pages too.

A number's name is its line with a blank for each such number, and its owner is its old value.
"""

import re
from collections.abc import Iterator
from functools import partial

from ...core.change import Change, Thing
from ...core.groups import grouped
from ...extractor.file_roles import is_vendored
from ...repository.search import may_be_text
from ..view import View
from .comparison import Comparison
from .swaps import edited_lines

DOTTED = re.compile(r"(?<![\d.])\d{1,4}(?:\.\d{1,3}){1,3}(?!\d|\.\d)")
# A file in which more have changed holds data.
_MOST_LINES = 200


def shape_of(line: str) -> str:
    return DOTTED.sub("\0", line.strip())


def changes(comparison: Comparison, path: str) -> Iterator[Change]:
    if is_vendored(path) or not may_be_text(path):
        return
    sides = edited_lines(*(each.text(path) or "" for each in (comparison.base, comparison.head)))
    olds, news = (grouped((shape_of(e), e) for e in filter(DOTTED.search, side)) for side in sides)
    if sum(map(len, olds.values())) > _MOST_LINES:
        return
    for shape, lines in olds.items():
        if len(lines) != len(news.get(shape, ())):
            continue
        for pair in zip(lines, news[shape], strict=True):
            then, now = map(partial(_line_of, path), (comparison.base, comparison.head), pair)
            for old, new in dict.fromkeys(zip(*map(DOTTED.findall, pair), strict=True)):
                if old != new:
                    was = Thing("number", shape, path, then, old, old)
                    yield Change("changed", was, Thing("number", shape, path, now, new, new))


def _line_of(path: str, view: View, line: str) -> int:
    text = view.text(path) or ""
    return text.count("\n", 0, text.find(line)) + 1
