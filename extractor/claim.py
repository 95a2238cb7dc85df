"""One sentence of a comment or a document, tied to the code that it describes."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterator
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

from ..core.text import squeeze
from .document import Document, per_document
from .prose.reading import Reading
from .prose.sentences import Sentence, split_sentences
from .syntax.outline import Comment, Definition, Span

P = ParamSpec("P")
T = TypeVar("T")
_OPENING_LETTERS = 8


class Claim:
    """A sentence in its place."""

    __slots__ = ("_reading", "comment", "document", "end_line", "line", "role", "sentence", "text")

    def __init__(self, sentence: Sentence, comment: Comment, document: Document) -> None:
        self.sentence = sentence
        self.comment = comment
        self.document = document
        self._reading: Reading | None = None
        self.text = sentence.text
        self.role = sentence.role
        self.line = sentence.line
        self.end_line = sentence.line + len(sentence.breaks)

    @property
    def reading(self) -> Reading:
        if not self._reading:
            self._reading = Reading(self.text, self.sentence.breaks, self.document.keywords)
        return self._reading

    @property
    def path(self) -> str:
        return self.document.path

    @property
    def in_page(self) -> bool:
        """Whether it stands in a document rather than in a comment."""
        return self.comment.style == "page"

    @property
    def wording(self) -> bytes:
        """What stays the same when the sentence is re-wrapped or moved."""
        return squeeze(self.text.encode())

    @property
    def owner(self) -> Definition | None:
        """The definition that the comment documents."""
        return self.document.owner_of(self.comment)

    @property
    def enclosing(self) -> Definition | None:
        """The owner, or else the innermost function or class around the comment."""
        owner = self.owner
        if owner and not (owner.local and owner.kind == "variable"):
            return owner
        return self.document.enclosing(self.line)

    @property
    def scope(self) -> Span:
        """The code that the comment describes: its owner, or the paragraph of code below it."""
        return self.document.scope_of(self.comment)

    @property
    def symbol(self) -> str:
        enclosing = self.enclosing
        return enclosing.qualified if enclosing else ""

    @property
    def passage(self) -> str:
        return self.document.passage_of(self.comment)

    def line_at(self, offset: int) -> int:
        """The line of the file on which `text[offset]` stands."""
        return self.line + bisect_right(self.sentence.breaks, offset)

    def position_of(self, offset: int) -> tuple[int, int]:
        """That line, and the column there from 0; or -1 if the file spells the line otherwise."""
        line = self.line_at(offset)
        start = (-self.sentence.column, *self.sentence.breaks)[line - self.line]
        # Code may stand before a comment on its line, and only a closing mark after it.
        margin = self.document.lines[line - 1].rfind(
            self.comment.lines[line - self.comment.line].strip()
        )
        return line, margin + offset - start if margin >= 0 else -1


def claims_in(document: Document) -> Iterator[Claim]:
    for comment in document.comments:
        yield from claims_of(document, comment)


def claims_of(document: Document, comment: Comment) -> list[Claim]:
    key = claims_of, id(comment)
    if key not in document.answers:
        sentences = split_sentences(comment, document.language.layout(comment))
        document.answers[key] = [Claim(sentence, comment, document) for sentence in sentences]
    claims: list[Claim] = document.answers[key]
    return claims


def claims_worded(document: Document, wording: bytes) -> Iterator[Claim]:
    for comment, whole in zip(document.comments, document.wordings, strict=True):
        key = claims_worded, id(comment)
        if key not in document.answers and wording in whole:
            by_wording = document.answers[key] = {}
            for claim in claims_of(document, comment):
                by_wording.setdefault(claim.wording, []).append(claim)
        if key in document.answers:
            yield from document.answers[key].get(wording, ())


@per_document
def repeated_summaries(document: Document) -> dict[str, list[Claim]]:
    """The sentences that open more than one comment."""
    by_text: dict[str, list[Claim]] = {}
    # Only the comments that open alike are cut into sentences.
    openings = [wording[:_OPENING_LETTERS] for wording in document.wordings]
    counts = Counter(openings)
    for comment, opening in zip(document.comments, openings, strict=True):
        for claim in claims_of(document, comment)[:1] if counts[opening] > 1 else ():
            by_text.setdefault(claim.text, []).append(claim)
    return {text: claims for text, claims in by_text.items() if len(claims) > 1}


def per_comment(function: Callable[Concatenate[Claim, P], T]) -> Callable[Concatenate[Claim, P], T]:
    """Remembers an answer about a whole comment, or each sentence would read all of it again."""

    @wraps(function)
    def remembering(claim: Claim, /, *args: P.args, **kwargs: P.kwargs) -> T:
        key, answers = (function, id(claim.comment), args), claim.document.answers
        if key not in answers:
            answers[key] = function(claim, *args, **kwargs)
        answer: T = answers[key]
        return answer

    return remembering
