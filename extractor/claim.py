"""One sentence of a comment or a document, tied to the code that it describes."""

from bisect import bisect_right
from collections.abc import Callable
from functools import wraps
from typing import TYPE_CHECKING, Concatenate, ParamSpec, TypeVar

from ..core.text import squeeze
from .prose.reading import Reading
from .prose.sentences import Sentence
from .syntax.outline import Comment, Definition, Span

if TYPE_CHECKING:
    from .document import Document

P = ParamSpec("P")
T = TypeVar("T")


class Claim:
    """A sentence in its place."""

    __slots__ = ("_reading", "comment", "document", "end_line", "line", "role", "sentence", "text")

    def __init__(self, sentence: Sentence, comment: Comment, document: "Document") -> None:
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
