"""A question as the rest of a review sees it: the sentence, the prompt, and what that showed."""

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
    """

    text: str
    code: str = ""
    path: str = ""
    line: int = 0
    mark: str = " "
    document: Document | None = None


class Passage(NamedTuple):
    title: str
    rows: tuple[Row, ...]


class Question(NamedTuple):
    """`since` is the commit that removed rows come from.

    With `finding`, a rule has judged the sentence already, and only a rewrite is wanted.
    """

    id: str
    claim: Claim
    prompt: str
    passages: tuple[Passage, ...]
    since: str | None = None
    finding: Finding | None = None

    def as_json(self) -> dict[str, object]:
        claim = self.claim
        place = {"path": claim.path, "line": claim.line, "end_line": claim.end_line}
        return {"id": self.id, **place, "prompt": self.prompt}


GAP = Row("...")


def rows_of(document: Document, span: Span, mark: str = " ") -> list[Row]:
    lines = range(max(span.first, 1), min(span.last, len(document.lines)) + 1)
    path = document.path
    return [
        Row(document.lines[n - 1], document.code[n - 1], path, n, mark, document) for n in lines
    ]


def remark(text: str, path: str = "") -> Row:
    """A fact that we looked up. It may be quoted as code may."""
    return Row(text, text, path)
