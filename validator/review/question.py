"""A question as the rest of a review sees it: the sentence, the prompt, and what that showed."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from ...core.finding import Finding
from ...extractor.claim import Claim
from ...extractor.document import Document
from ...extractor.syntax.outline import Span

RULE = "reviewed"


class Row(NamedTuple):
    """One line of a prompt's evidence.

    `code` is the part that an answer may quote, which leaves comments out. `mark` is "+" or "-" in
    a diff, and ">" on the sentence. `line` is 0 for a remark of ours, which has no `document`.
    A removed line has the `commit` that it comes from.
    """

    text: str
    code: str = ""
    path: str = ""
    line: int = 0
    mark: str = " "
    document: Document | None = None
    commit: str | None = None


class Passage(NamedTuple):
    title: str
    rows: tuple[Row, ...]


class Pending(NamedTuple):
    """A question before its evidence is gathered. `claim` is the likeliest of its `group`.

    With `finding`, a rule has judged the sentence already, and only a rewrite is wanted.
    """

    claim: Claim
    group: tuple[Claim, ...]
    evidence: Callable[[], Iterable[Passage]]
    is_promise: bool = False
    finding: Finding | None = None


class Question(NamedTuple):
    id: str
    claims: tuple[Claim, ...]
    prompt: str
    passages: tuple[Passage, ...]
    finding: Finding | None = None

    def as_json(self) -> dict[str, object]:
        first, last = self.claims[0], self.claims[-1]
        place = {"path": first.path, "line": first.line, "end_line": last.end_line}
        return {"id": self.id, **place, "prompt": self.prompt}


GAP = Row("...")


def rows_of(
    document: Document, span: Span, mark: str = " ", commit: str | None = None
) -> list[Row]:
    lines = range(max(span.first, 1), min(span.last, len(document.lines)) + 1)
    text, code, path = document.lines, document.code, document.path
    return [Row(text[n - 1], code[n - 1], path, n, mark, document, commit) for n in lines]


def remark(text: str, path: str = "") -> Row:
    """A fact that we looked up. It may be quoted as code may."""
    return Row(text, text, path)
