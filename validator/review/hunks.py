"""What a change did to code, less what it only reformatted, moved or commented on."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher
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

    def touches(self, span: Span) -> bool:
        if not self.came:
            return span.first <= self.span.first < span.last or (
                self.around is not None and self.around.span == span
            )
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


def hunks_of(pairs: Sequence[Pair]) -> list[Hunk]:
    """A pair's two documents may have different paths, if the file was renamed."""
    bodies = [(_bodies(pair.before), _bodies(pair.after)) for pair in pairs]
    old, new = ({body for each in bodies for body in each[side]} for side in (0, 1))
    kept = old & new
    sides = [
        (_lines(pair.before, before, kept), _lines(pair.after, after, kept))
        for pair, (before, after) in zip(pairs, bodies, strict=True)
    ]
    blocks = [
        (pair, *block)
        for pair, lines in zip(pairs, sides, strict=True)
        for block in _differences(*lines)
    ]
    went = Counter(line.code for _, lines, _, _ in blocks for line in lines)
    came = Counter(line.code for _, _, lines, _ in blocks for line in lines)
    hunks: list[Hunk] = []
    for pair, removed, added, above in blocks:
        is_moved = all(went[line.code] == came[line.code] for line in (*removed, *added))
        # Inside a function, the order of lines is what it does.
        if not is_moved or _in_function(pair.before, removed) or _in_function(pair.after, added):
            hunks += _pieces(pair, removed, added, above)
    return hunks


def hunks_within(before: Document, old: Span, after: Document, new: Span) -> list[Hunk]:
    """The same for one stretch of code, which spares comparing the rest of a long file."""
    pair = Pair(after.path, before, after)
    blocks = _differences(list(_code_lines(before, old)), list(_code_lines(after, new)))
    return [
        hunk
        for removed, added, above in blocks
        for hunk in _pieces(pair, removed, added, above or new.first - 1)
    ]


def file_hunk(path: str, *, is_added: bool) -> Hunk:
    text = f"The file {path} was {'added' if is_added else 'deleted'}."
    went, came = ("", path) if is_added else (path, "")
    return Hunk(path, Span(1, 0), None, went, came, Passage("", (remark(text, path),)))


def _bodies(document: Document | None) -> dict[tuple[str, str], Span]:
    """Each function by its name and its code, however that is laid out."""
    if not document:
        return {}
    functions = (d for d in document.definitions if d.kind == "function" and not d.local)
    return {(f.qualified, _shape(list(_code_lines(document, f.span)))): f.span for f in functions}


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


def _is_reformatted(old: list[_Line], new: list[_Line]) -> bool:
    before, after = _shape(old), _shape(new)
    # A formatter that wraps a line may put brackets around it.
    is_wrapped = bool(old and new) and len(old) != len(new)
    return before == after or (
        is_wrapped and before.translate(_BRACKETS) == after.translate(_BRACKETS)
    )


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
        if tag != "equal" and not _is_reformatted(old[a:b], new[c:d]):
            yield old[a:b], new[c:d], new[c - 1].number if c else 0


def _in_function(document: Document | None, lines: list[_Line]) -> bool:
    return bool(document and any(document.function_around(line.number) for line in lines))


def _pieces(pair: Pair, old: list[_Line], new: list[_Line], above: int) -> Iterator[Hunk]:
    """A long block is cut up, so that a prompt can show the part that bears on its sentence."""
    runs = [list(_runs(lines)) for lines in (old, new)]
    for at in range(max(map(len, runs))):
        went, came = (side[at] if at < len(side) else None for side in runs)
        yield _hunk(pair, went, came, above)
        above = came.last if came else above


def _runs(lines: list[_Line]) -> Iterator[Span]:
    first = 0
    for at, line in enumerate(lines):
        if at + 1 == len(lines) or lines[at + 1].number - lines[first].number >= _LONGEST_SIDE:
            yield Span(lines[first].number, line.number)
            first = at + 1


def _hunk(pair: Pair, went: Span | None, came: Span | None, above: int) -> Hunk:
    before, after = pair.before, pair.after
    removed = rows_of(before, _with_comment(before, went, after), "-") if before and went else []
    added = rows_of(after, _with_comment(after, came, before), "+") if after and came else []
    span = came or Span(above, above + 1)
    rows: list[Row] = [*removed, *added]
    around = before.enclosing(went.first) if before and went else None
    if after:
        top, bottom = (added[0].line - 1, span.last + 1) if added else span
        rows[:0] = rows_of(after, Span(top - _CONTEXT + 1, top))
        rows += rows_of(after, Span(bottom, bottom + _CONTEXT - 1))
        now = after.enclosing(span.first)
        if came or (now and around and now.qualified == around.qualified):
            around = now
    title = f"{pair.path}, in {around.qualified}" if around else pair.path
    title += "" if after else " (the file was deleted)"
    texts = ("\n".join(row.text for row in side) for side in (removed, added))
    return Hunk(pair.path, span, around, next(texts), next(texts), Passage(title, tuple(rows)))


def _with_comment(document: Document, span: Span, other: Document | None) -> Span:
    """Takes in a comment above that changed too, since it says in words what the code did."""
    first = span.first
    while first > max(span.first - _CONTEXT * 2, 1) and not document.code[first - 2].strip():
        text = document.lines[first - 2].strip()
        if not text or (other and text in other.text):
            break
        first -= 1
    return Span(first, span.last)
