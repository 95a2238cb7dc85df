"""What a change did to code, less what it only reformatted, moved or commented on."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import NamedTuple

from ...extractor.document import Document
from ...extractor.language import Language, language_of
from ...extractor.prose.blocks import indent_of
from ...extractor.syntax.outline import Definition, Outline, Span
from ...resolver.changes.comparison import Pair
from ...resolver.view import View
from .question import Passage, Row, remark, rows_of

_CONTEXT = 3
_LONGEST_SIDE = 24
_NO_LANGUAGE = Language("text", ())
_NESTS_BY_INDENT = ("python", "yaml")
_LAYOUT = str.maketrans("'", '"', " \t;\\")
_BRACKETS = str.maketrans("", "", "(){}")


class Hunk(NamedTuple):
    """`span` is where it lies now; for a removal, the lines on either side.

    `around` is the definition that it lies in, and `went` and `came` are the lines' whole text.
    """

    path: str
    span: Span
    around: Definition | None
    went: str
    came: str
    passage: Passage
    # Whether the base had that definition too.
    is_edit: bool = False

    def touches(self, span: Span) -> bool:
        if not self.came:
            is_around = self.around is not None and self.around.span == span
            return is_around or span.first <= self.span.first < span.last
        return self.span.first <= span.last and span.first <= self.span.last


class _Line(NamedTuple):
    number: int
    depth: int
    code: str


def text_document(view: View, path: str) -> Document | None:
    """Any text file. In one of no known language, every line counts as code."""
    if language_of(path):
        return view.document(path)
    text = view.text(path)
    return None if text is None else Document(path, text, _NO_LANGUAGE, Outline())


def hunks_of(pairs: Sequence[Pair], base: str | None) -> list[Hunk]:
    """A pair's two documents may have different paths, if the file was renamed."""
    bodies = [[_bodies(each) if each else {} for each in pair[1:]] for pair in pairs]
    old, new = ({body for each in bodies for body in each[side]} for side in (0, 1))
    kept = old & new
    blocks = [
        (pair, *block)
        for pair, (before, after) in zip(pairs, bodies, strict=True)
        for block in _differences(_lines(pair[1], before, kept), _lines(pair[2], after, kept))
    ]
    went = Counter(line.code for _, lines, _, _ in blocks for line in lines)
    came = Counter(line.code for _, _, lines, _ in blocks for line in lines)
    hunks: list[Hunk] = []
    for pair, removed, added, above in blocks:
        is_moved = all(went[line.code] == came[line.code] for line in (*removed, *added))
        # Inside a function, the order of lines is what it does.
        sides = (pair.before, removed), (pair.after, added)
        is_inside = any(d and d.function_around(e.number) for d, lines in sides for e in lines)
        if is_inside or not is_moved:
            # A long block is cut up, so that a prompt can show the part that bears on its sentence.
            for before, after in zip_longest(_runs(removed), _runs(added)):
                hunks.append(_hunk(pair, before, after, above, base))
                above = after.last if after else above
    return hunks


def file_hunk(path: str, *, is_added: bool) -> Hunk:
    text = f"The file {path} was {'added' if is_added else 'deleted'}."
    went, came = ("", path) if is_added else (path, "")
    return Hunk(path, Span(1, 0), None, went, came, Passage("", (remark(text, path),)))


def _bodies(document: Document) -> dict[tuple[str, str], Span]:
    """Each function by its name and its code, however that is laid out."""
    found = (d for d in document.definitions if d.kind == "function" and not d.local)
    return {(f.qualified, _shape(_code_lines(document, f.span))): f.span for f in found}


def _lines(
    document: Document | None, bodies: dict[tuple[str, str], Span], kept: set[tuple[str, str]]
) -> list[_Line]:
    """A function that both sides have is left out, wherever it went."""
    if not document:
        return []
    spans = (span for body, span in bodies.items() if body in kept)
    skipped = {line for span in spans for line in range(span.first, span.last + 1)}
    return [line for line in _code_lines(document, document.whole) if line.number not in skipped]


def _code_lines(document: Document, span: Span) -> Iterator[_Line]:
    nests, margins, brackets = document.language.name in _NESTS_BY_INDENT, [-1], 0
    for number, code in enumerate(document.code[span.first - 1 : span.last], span.first):
        if not (compact := code.translate(_LAYOUT)):
            continue
        depth = 0
        if nests and brackets <= 0:
            margins = [*(each for each in margins if each < indent_of(code)), indent_of(code)]
            depth = len(margins)
        if nests:
            bare = document.bare_code[number - 1]
            brackets += sum(map(bare.count, "([{")) - sum(map(bare.count, ")]}"))
        yield _Line(number, depth, compact)


def _shape(lines: Iterable[_Line]) -> str:
    text = "".join("\0" * line.depth + line.code for line in lines)
    return text.replace(",)", ")").replace(",]", "]").replace(",}", "}").removesuffix(",")


def _differences(
    old: list[_Line], new: list[_Line]
) -> Iterator[tuple[list[_Line], list[_Line], int]]:
    """The lines removed, those added, and the number that the line above has now."""
    start = 0
    while start < min(len(old), len(new)) and old[start][1:] == new[start][1:]:
        start += 1
    before, after = ([line[1:] for line in lines[start:]] for lines in (old, new))
    for tag, *ends in SequenceMatcher(None, before, after).get_opcodes():
        a, b, c, d = (start + end for end in ends)
        # A formatter that wraps a line may put brackets around it.
        idle = _BRACKETS if b > a and d > c and b - a != d - c else {}
        if tag != "equal" and _shape(old[a:b]).translate(idle) != _shape(new[c:d]).translate(idle):
            yield old[a:b], new[c:d], new[c - 1].number if c else 0


def _runs(lines: list[_Line]) -> Iterator[Span]:
    first = 0
    for at, line in enumerate(lines):
        if at + 1 == len(lines) or lines[at + 1].number - lines[first].number >= _LONGEST_SIDE:
            yield Span(lines[first].number, line.number)
            first = at + 1


def _hunk(pair: Pair, went: Span | None, came: Span | None, above: int, base: str | None) -> Hunk:
    _, before, after = pair
    removed = _side(before, went, after, "-", base)
    added = _side(after, came, before, "+", None)
    span = came or Span(above, above + 1)
    rows: list[Row] = [*removed, *added]
    around = _definition_at(before, went.first) if before and went else None
    if after:
        top, bottom = (added[0].line - 1, span.last + 1) if added else span
        rows[:0] = rows_of(after, Span(top - _CONTEXT + 1, top))
        rows += rows_of(after, Span(bottom, bottom + _CONTEXT - 1))
        now = _definition_at(after, span.first)
        if came or (now and around and now.qualified == around.qualified):
            around = now
    title = f"{pair.path}, in {around.qualified}" if around else pair.path
    title += "" if after else " (the file was deleted)"
    old, new = ("\n".join(row.text for row in side) for side in (removed, added))
    is_edit = bool(before and around and before.named(around.name))
    return Hunk(pair.path, span, around, old, new, Passage(title, tuple(rows)), is_edit)


def _definition_at(document: Document, line: int) -> Definition | None:
    constants = (each for each in document.definitions if each.span.holds(line))
    return document.function_around(line) or document.enclosing(line) or next(constants, None)


def _side(
    document: Document | None, span: Span | None, other: Document | None, mark: str, at: str | None
) -> list[Row]:
    """Takes in a comment above that changed too, since it says in words what the code did."""
    if not document or not span:
        return []
    first, known = span.first, other.text if other else ""
    while first > max(span.first - _CONTEXT * 2, 1) and not document.code[first - 2].strip():
        if document.lines[first - 2].strip() in known:
            break
        first -= 1
    return rows_of(document, Span(first, span.last), mark, at)
