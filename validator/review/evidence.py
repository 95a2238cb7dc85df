"""The passages that any question has: the sentence in its place, and what its code calls."""

from collections.abc import Iterable, Iterator

from ...extractor.claim import Claim
from ...extractor.document import Document
from ...extractor.syntax.outline import Span
from ...resolver.names.reach import reach
from ...resolver.view import View
from .hunks import Hunk
from .question import GAP, Passage, Row, rows_of
from .terms import terms_of

_OWN_LINES = 90
_CALLED_LINES = 30
_CALLED_SHOWN = 3
_NEAR = 8


def in_its_place(claim: Claim) -> Passage:
    document = claim.document
    if claim.in_page:
        rows = rows_of(document, Span(claim.line - _NEAR, claim.end_line + _NEAR // 2))
        heading = [Row(claim.sentence.section), GAP] if claim.sentence.section else []
        return Passage("The page around it", tuple(heading + _marked(rows, claim)))
    own = Span(claim.line - _NEAR, claim.end_line + _NEAR)
    starts = [own, Span(claim.scope.first, claim.scope.first + _NEAR)]
    rows = excerpt(document, setting_of(claim), terms_of(claim.text), _OWN_LINES, starts)
    return Passage("Its code now", tuple(_marked(rows, claim)))


def setting_of(claim: Claim) -> Span:
    """The function that a comment is on or in. Outside one, its neighbours, or the file."""
    document = claim.document
    first, last = document.surroundings(claim.comment)
    if document.function_around(claim.line) or (
        claim.owner and claim.owner.last > claim.owner.first
    ):
        return Span(first, last)
    is_header = not any(line.strip() for line in document.code[: claim.line - 1])
    return document.whole if is_header else Span(max(first - _NEAR, 1), last + _NEAR * 2)


def excerpt(
    document: Document, span: Span, terms: set[str], size: int, wanted: Iterable[Span] = ()
) -> list[Row]:
    """All of a short span. Of a long one, the `wanted` lines and then those around the terms."""
    span = Span(span.first, min(span.last, len(document.lines)))
    if span.last - span.first < size:
        return rows_of(document, span)
    lines = [n for n in range(span.first, span.last + 1) if document.code[n - 1].strip()]
    shared = sorted((-len(terms & terms_of(document.code[n - 1])), n) for n in lines)
    chosen = {n for each in wanted for n in range(each.first, each.last + 1) if span.holds(n)}
    for count, line in shared:
        if len(chosen) < size:
            around = range(line - 3, line + 6) if count else (line,)
            chosen.update(filter(span.holds, around))
    rows: list[Row] = []
    for line in sorted(chosen):
        if rows and any(map(str.strip, document.lines[rows[-1].line : line - 1])):
            rows.append(GAP)
        rows += rows_of(document, Span(line, line))
    return rows + [GAP] * (max(chosen, default=0) < span.last)


def called_code(claim: Claim, view: View) -> Iterator[Passage]:
    """The definitions that its code uses: those that the sentence speaks of first."""
    scope, setting, terms = claim.scope, setting_of(claim), terms_of(claim.text)
    span = Span(scope.first, min(scope.last, scope.first + _OWN_LINES))
    used = [
        symbol
        for symbol in (reach(view, claim.path, span, 0).symbols if span.first <= span.last else ())
        if symbol.path != claim.path or not setting.holds(symbol.definition.line)
    ]
    used.sort(key=lambda symbol: -len(terms & terms_of(symbol.definition.name)))
    for path, definition in used[:_CALLED_SHOWN]:
        if document := view.document(path):
            start = Span(definition.first, definition.line + 2)
            rows = excerpt(document, definition.span, terms, _CALLED_LINES, [start])
            yield Passage(f"What it uses: {definition.qualified}, in {path}", tuple(rows))


def changes(hunks: Iterable[Hunk], title: str) -> Iterator[Passage]:
    for passage in dict.fromkeys(hunk.passage for hunk in hunks):
        yield passage._replace(title=f"{title}: {passage.title}".removesuffix(": "))


def _marked(rows: list[Row], claim: Claim) -> list[Row]:
    own = Span(claim.line, claim.end_line)
    return [row._replace(mark=">") if own.holds(row.line) else row for row in rows]
