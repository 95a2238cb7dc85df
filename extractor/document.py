"""One parsed file, and the questions that can be answered from it alone."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Hashable, Iterator
from functools import cached_property
from operator import attrgetter
from typing import Any, TypeVar

from ..core.groups import grouped
from ..core.text import squeeze
from .language import Language
from .prose.blocks import indent_of
from .syntax.outline import Comment, Definition, Outline, Span, blanked
from .syntax.parts import Parts

T = TypeVar("T")
_MAX_PARAGRAPH_LINES = 60
_USE = re.compile(r"(?<![\w$.])[A-Za-z_$][\w$]*(?:(?:\??\.|::|->)[A-Za-z_$][\w$]*)*")
_SEPARATOR = re.compile(r"\??\.|::|->")


class Document:
    """`lines`, `code` and `bare_code` are indexed by line number less one.

    `keywords` are the project's own words for TODO.
    """

    def __init__(
        self,
        path: str,
        text: str,
        language: Language,
        outline: Outline,
        keywords: tuple[str, ...] = (),
    ) -> None:
        self.keywords = keywords
        self.path = path
        self.text = text
        self.language = language
        self.outline = outline
        self.comments = outline.comments
        self.definitions = outline.definitions
        self.imports = outline.imports
        self._scopes: dict[int, Span] = {}
        # What `claim.py` and others have worked out about this file and want to keep.
        self.answers: dict[Hashable, Any] = {}

    def renamed(self, path: str) -> "Document":
        return Document(path, self.text, self.language, self.outline, self.keywords)

    def forget(self) -> None:
        """Drops the caches that refer back to the document, since Python is slow to free cycles."""
        self.answers = {}
        vars(self).pop("parts", None)

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    @cached_property
    def code(self) -> list[str]:
        """The lines with comments blanked."""
        return self._blanked(self.outline.comment_ranges)

    @cached_property
    def bare_code(self) -> list[str]:
        """The lines with comments and the insides of strings blanked."""
        return self._blanked(self.outline.comment_ranges + self.outline.string_ranges)

    @cached_property
    def parts(self) -> Parts:
        return Parts(self.outline, self.code, lambda: self.bare_code)

    @property
    def whole(self) -> Span:
        return Span(1, len(self.lines))

    def code_in(self, span: Span, *, strings: bool = True) -> str:
        return "\n".join((self.code if strings else self.bare_code)[span.first - 1 : span.last])

    def uses(self, span: Span) -> Iterator[tuple[tuple[str, ...], int]]:
        """Each dotted name in the code, as its parts, with its line."""
        for line, text in enumerate(self.bare_code[span.first - 1 : span.last], span.first):
            for name in _USE.findall(text):
                yield tuple(_SEPARATOR.split(name)), line

    @cached_property
    def comment_ending(self) -> dict[int, Comment]:
        """Each comment by its last line."""
        return {comment.last: comment for comment in self.comments}

    def named(self, name: str) -> list[Definition]:
        return self._by_name.get(name, [])

    def enclosing(self, line: int) -> Definition | None:
        """The innermost definition around a line."""
        at = bisect_right(self._first_lines, line)
        for definition in reversed(self._in_order[:at]):
            if definition.last >= line and definition.last > definition.first:
                return definition
            if not definition.parent and not definition.local and definition.last < line:
                break
        return None

    def function_around(self, line: int) -> Definition | None:
        """The outermost function around a line, since inner ones share its variables."""
        at = bisect_left(self._outer_functions, line, key=attrgetter("last"))
        return next((e for e in self._outer_functions[at : at + 1] if e.first <= line), None)

    def owner_of(self, comment: Comment) -> Definition | None:
        if comment.style == "docstring":
            above = self._by_last_line.get(comment.line - 1)
            return above or self.enclosing(comment.line) or self._defined_at(comment.line)
        if comment.style == "trailing":
            return self._defined_at(comment.line)
        if comment.style in ("inner", "page"):
            return None
        below = self._next_code_line(comment.last)
        is_apart = any(not line.strip() for line in self.lines[comment.last : below - 1])
        if is_apart and (comment.style != "doc" or below > comment.last + 2):
            return None
        return self._defined_at(below)

    def scope_of(self, comment: Comment) -> Span:
        if id(comment) not in self._scopes:
            self._scopes[id(comment)] = self._find_scope(comment)
        return self._scopes[id(comment)]

    def surroundings(self, comment: Comment) -> Span:
        """The comment with its code, the function around it, and a line on either side."""
        spans = [Span(comment.line, comment.last), self.scope_of(comment)]
        if function := self.function_around(comment.line):
            spans.append(function.span)
        return Span(max(min(s.first for s in spans) - 1, 1), max(s.last for s in spans) + 1)

    def passage_of(self, comment: Comment) -> str:
        """The text of the surroundings. Any file that holds it has the comment on the same code."""
        first, last = self.surroundings(comment)
        return "\n".join(self.lines[first - 1 : last]) + "\n"

    def _find_scope(self, comment: Comment) -> Span:
        if owner := self.owner_of(comment):
            return owner.span
        if comment.style == "page":
            return Span(1, 0)
        if comment.style in ("docstring", "inner"):
            return self.whole
        if comment.style == "trailing":
            return self._paragraph(comment.line, one_statement=True)
        below = self._next_code_line(comment.last)
        if below > len(self.code) or self._ends_block(comment, below):
            return Span(below, below - 1)
        return self._paragraph(below)

    def _ends_block(self, comment: Comment, below: int) -> bool:
        code = self.code[below - 1]
        is_outdented = indent_of(code) < indent_of(self.lines[comment.line - 1])
        return is_outdented and not code.lstrip().startswith("#")

    def _paragraph(self, first: int, *, one_statement: bool = False) -> Span:
        """Statements up to a blank line or comment, each with all that is nested in it."""
        margin = indent_of(self.code[first - 1])
        last, is_apart = first, one_statement
        for line, text in enumerate(self.code[first : first + _MAX_PARAGRAPH_LINES], first + 1):
            if not text.strip():
                is_apart = True
                continue
            indent = indent_of(text)
            is_closer = text.lstrip()[0] in ")]}{"
            if indent < margin or (indent == margin and is_apart and not is_closer):
                break
            last, is_apart = line, one_statement
        return Span(first, last)

    def _next_code_line(self, after: int) -> int:
        line = after + 1
        while line <= len(self.code) and not self.code[line - 1].strip():
            line += 1
        return line

    def _defined_at(self, line: int) -> Definition | None:
        """The definition that starts on a line, or whose decorations that line is among."""
        at = bisect_left(self._first_lines, line)
        if at < len(self._in_order) and self._first_lines[at] == line:
            return self._in_order[at]
        if at and self._in_order[at - 1].line >= line:
            return self._in_order[at - 1]
        return None

    @cached_property
    def wordings(self) -> list[bytes]:
        """The text of each comment, as it stays when it is re-wrapped."""
        return [squeeze(comment.text.encode()) for comment in self.comments]

    @cached_property
    def _in_order(self) -> list[Definition]:
        return sorted(self.definitions, key=lambda definition: definition.first)

    @cached_property
    def _outer_functions(self) -> list[Definition]:
        outer: list[Definition] = []
        for each in self._in_order:
            if each.kind == "function" and (not outer or each.last > outer[-1].last):
                outer.append(each)
        return outer

    @cached_property
    def _first_lines(self) -> list[int]:
        return [definition.first for definition in self._in_order]

    @cached_property
    def _by_last_line(self) -> dict[int, Definition]:
        """The variables that a docstring below may describe."""
        return {each.last: each for each in self.definitions if each.kind in ("variable", "field")}

    @cached_property
    def _by_name(self) -> dict[str, list[Definition]]:
        return grouped(
            (name, definition) for definition in self.definitions for name in definition.spellings
        )

    def _blanked(self, ranges: tuple[int, ...]) -> list[str]:
        if self.language.is_page:
            return [""] * len(self.lines)
        return blanked(self.text.encode(), ranges).split("\n")


def per_document(function: Callable[[Document], T]) -> Callable[[Document], T]:
    """Remembers an answer about a whole file."""

    def remembering(document: Document) -> T:
        if function not in document.answers:
            document.answers[function] = function(document)
        answer: T = document.answers[function]
        return answer

    return remembering
