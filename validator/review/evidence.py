"""The passages that show a model the code: a sentence's own, what that calls, and what is alike."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from ...core.change import Change
from ...core.text import tokens, words
from ...extractor.claim import Claim
from ...extractor.document import Document
from ...extractor.file_roles import is_generated, is_own_code, is_test
from ...extractor.manifests import is_manifest
from ...extractor.secrets import masked_lines
from ...extractor.syntax.outline import Span
from ...resolver.names.reach import reach
from ...resolver.project.manifest_scope import manifests_of
from ...resolver.view import View
from ..engine.session import Session
from .hunks import Hunk, text_document
from .question import GAP, Passage, Row, remark, rows_of
from .relevance import Rarity, total
from .terms import stem, terms_of

_OWN_LINES, _OTHER_LINES, _NEAR = 90, 30, 8
_SHOWN, _FILES_READ, _LARGEST_FILE = 3, 6, 400_000
# A comment is shown with its own code already, so other code needs this score to be shown too.
_ENOUGH_FOR_A_COMMENT = 2.3


def sentence_passage(claim: Claim, group: Sequence[Claim]) -> Passage:
    document, own = claim.document, Span(group[0].line, group[-1].end_line)
    near = Span(own.first - _NEAR, own.last + _NEAR // 2)
    if claim.in_page:
        rows = [Row(claim.sentence.section), GAP, *rows_of(document, near)]
    else:
        starts = [near, Span(claim.scope.first, claim.scope.first + _NEAR)]
        rows = excerpt(document, surrounding_span(claim), terms_of(claim.text), _OWN_LINES, starts)
    marked = (row._replace(mark=">") if own.holds(row.line) else row for row in rows)
    return Passage("The page around it" if claim.in_page else "Its code now", tuple(marked))


def surrounding_span(claim: Claim) -> Span:
    """The function that a comment is on or in. Outside one, its neighbours, or the file."""
    document, owner = claim.document, claim.owner
    first, last = document.surroundings(claim.comment)
    if document.function_around(claim.line) or (owner and owner.last > owner.first):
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
        is_apart = rows and any(map(str.strip, document.lines[rows[-1].line : line - 1]))
        rows += [GAP] * bool(is_apart) + rows_of(document, Span(line, line))
    return rows + [GAP] * (max(chosen, default=0) < span.last)


def called_code(claim: Claim, view: View) -> Iterator[Passage]:
    """The definitions that its code uses: those that the sentence speaks of first."""
    scope, around, terms = claim.scope, surrounding_span(claim), terms_of(claim.text)
    span = Span(scope.first, min(scope.last, scope.first + _OWN_LINES))
    reached = reach(view, claim.path, span, 0).symbols if span.first <= span.last else ()
    used = [e for e in reached if e.path != claim.path or not around.holds(e.definition.line)]
    used.sort(key=lambda symbol: -len(terms & terms_of(symbol.definition.name)))
    for path, definition in used[:_SHOWN]:
        if document := view.document(path):
            start = Span(definition.first, definition.line + 2)
            rows = excerpt(document, definition.span, terms, _OTHER_LINES, [start])
            yield Passage(f"What it uses: {definition.qualified}, in {path}", tuple(rows))


def hunk_passages(hunks: Iterable[Hunk], title: str) -> Iterator[Passage]:
    for passage in dict.fromkeys(hunk.passage for hunk in hunks):
        yield passage._replace(title=f"{title}: {passage.title}".removesuffix(": "))


def change_rows(listed: Iterable[Change], who: str) -> tuple[Row, ...]:
    """Each row has the path that it tells of, so that an excluded file is not even named."""
    rows = []
    for verb, old, new in listed:
        rows.append(remark(f"{who} {verb} the {old.kind} `{old.name}`.", old.path))
        rows += [remark(f"It is `{new.name}` now.", new.path)] if new else []
    return tuple(rows)


def related_code(claim: Claim, session: Session) -> Iterator[Passage]:
    """Other code with the sentence's rare words and, for a page, the project's manifests."""
    view, terms, own = session.view, terms_of(claim.text), surrounding_span(claim)
    # A scan matches more loosely than the index, and would choose other evidence.
    session.finder.search.index()
    files: Counter[str] = Counter()
    for token in sorted(filter(stem, {*words(claim.text), *tokens(claim.text.lower())})):
        for path in (paths := list(filter(is_own_code, view.candidates(token)))):
            rarity = math.log(1 + len(view.snapshot.blobs) / len(paths))
            files[path] += round(rarity * (50 if is_test(path) else 100) * (1 + (token in path)))
    places = []
    for path, _ in files.most_common(_FILES_READ):
        document = text_document(view, path)
        if document and len(document.text) < _LARGEST_FILE and not is_generated(document.text):
            for at in range(1, len(document.lines) + 1, _NEAR // 2):
                if path != claim.path or not own.holds(at):
                    span = Span(at, at + _NEAR)
                    places.append((terms & terms_of(document.code_in(span)), document, span))
    rarity_of = Rarity(each[0] for each in places)
    places.sort(key=lambda each: -round(total(map(rarity_of, each[0])), 6))
    shown: set[tuple[str, int]] = set()
    for shared, document, span in places[: _SHOWN * 3]:
        is_telling = total(map(rarity_of, shared)) > _ENOUGH_FOR_A_COMMENT * (not claim.in_page)
        around = document.function_around(span.first + _NEAR // 2)
        whole = around.span if around else Span(max(span.first - _NEAR, 1), span.last + _NEAR)
        if is_telling and len(shown) < _SHOWN and (document.path, whole.last // 20) not in shown:
            shown.add((document.path, whole.last // 20))
            rows = excerpt(document, whole, terms, _OTHER_LINES, [span, Span(whole[0], whole[0])])
            yield Passage(f"Related code in {document.path}", tuple(rows))
    for each in manifests_of(view, claim.path)[:_SHOWN] if claim.in_page else ():
        if document := text_document(view, each.path):
            rows = excerpt(document, document.whole, terms, _OTHER_LINES)
            yield Passage(f"The manifest {each.path}", tuple(rows))


def uses_of(word: str, claim: Claim, view: View) -> Passage:
    """A line of code from each other file that has the word, manifests first."""
    paths = [p for p in view.candidates(word) if is_own_code(p) and p != claim.path]
    paths.sort(key=lambda path: (is_test(path), not is_manifest(path), path.count("/"), path))

    def first_use(path: str) -> Row | None:
        document = text_document(view, path)
        lines = enumerate(masked_lines(document)[1] if document else (), 1)
        found = ((n, code) for n, code in lines if word.lower() in tokens(code.lower()))
        return next((Row(f"{path}: {code.strip()}", code, path, n) for n, code in found), None)

    rows = tuple(islice(filter(None, map(first_use, paths)), _NEAR + 1))
    said = f"More than {_NEAR}" if len(rows) > _NEAR else len(rows)
    count = remark(f'{said} other files have "{word}" in their code now.')
    return Passage(f'Code with "{word}"', (count, *rows[:_NEAR]))
