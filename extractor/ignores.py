"""`stilltrue: ignore` comments, and the lines that each one silences."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from .document import Document
from .syntax.outline import Comment, Span

_IGNORE = r"(?i)(?<!`)(?<!`# )\bstilltrue ?: ?ignore\b[ :-]*(.*)"
_FENCES = ("```", "~~~")


class Ignore(NamedTuple):
    """`text` is all that follows the word: any names in brackets, and the reason."""

    line: int
    text: str
    silenced: Span

    @property
    def names(self) -> list[str]:
        inside, bracket, _ = self.text.partition("]")
        is_named = bracket and inside.startswith("[")
        return inside[1:].lower().replace(",", " ").split() if is_named else []

    @property
    def reason(self) -> str:
        return self.text.partition("]")[2].lstrip(" :-") if self.names else self.text


def ignores(document: Document) -> Iterator[Ignore]:
    if "stilltrue" not in document.text.lower():
        return
    comments = document.comments
    for comment, following in zip(comments, (*comments[1:], None), strict=False):
        for line, text in enumerate(comment.lines, comment.line):
            if match := re.search(_IGNORE, text):
                reason = match[1].partition("-->")[0].strip()
                if comment.style == "page":
                    yield Ignore(line, reason, _block_at(document.lines, line))
                else:
                    yield Ignore(line, reason, _comment_at(document, comment, following))


def _comment_at(document: Document, comment: Comment, following: Comment | None) -> Span:
    """The comment, and the next if it starts on the line below or documents the same thing."""
    owner = document.owner_of(following) if following and following.style == "docstring" else None
    # After a docstring's closing quotes, it is about that docstring.
    for each in document.comments if comment.style == "trailing" else ():
        if each.style == "docstring" and each.last == comment.line:
            return Span(each.line, each.last)
    if following and owner and (comment.line >= owner.first or document.owner_of(comment) == owner):
        return Span(comment.line, following.last)
    is_next = following and following.line == comment.last + 1 and comment.style != "trailing"
    return Span(comment.line, following.last if following and is_next else comment.last)


def _block_at(lines: list[str], line: int) -> Span:
    """The paragraph that the marker is in or, if it stands alone, the next one or fenced block."""
    first = last = line
    while first > 1 and lines[first - 2].strip():
        first -= 1
    if first == line and lines[line - 1].lstrip().startswith(("<!--", "..")):
        while last < len(lines) and not lines[last].strip():
            last += 1
    is_fenced = False
    while last < len(lines) and (is_fenced or lines[last].strip()):
        is_fenced ^= lines[last].lstrip().startswith(_FENCES)
        last += 1
    return Span(first, last)
