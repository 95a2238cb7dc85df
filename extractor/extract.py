"""The outline of one file, as a pure function of its text and language, within stated limits."""

import re
from typing import Any

from ..core.errors import UnreadableError
from .language import Language
from .outline import Comment, Definition, Import, Outline

MAX_INDENT_LEVELS = 200
_FAR_INDENTED = re.compile(rf"\n[ \t]{{{MAX_INDENT_LEVELS}}}")


def extract(language: Language, text: str) -> Outline:
    """Raises UnreadableError for a file past the limits."""
    if language.scan:
        return language.scan(text)
    # Grammars that track indentation overflow their own state and crash the process.
    if _FAR_INDENTED.search(text) and _indent_levels(text) > MAX_INDENT_LEVELS:
        raise UnreadableError(f"it nests deeper than {MAX_INDENT_LEVELS} levels")
    from .parsing import parse

    return parse(language, text.encode())


def to_plain(outline: Outline) -> tuple[Any, ...]:
    """The outline as plain tuples, for the cache."""
    return (*([tuple(row) for row in rows] for rows in outline[:3]), *outline[3:])


def from_plain(plain: tuple[Any, ...]) -> Outline:
    comments, definitions, imports, *rest = plain
    return Outline(
        tuple(map(Comment._make, comments)),
        tuple(map(Definition._make, definitions)),
        tuple(map(Import._make, imports)),
        *rest,
    )


def _indent_levels(text: str) -> int:
    return len({len(line) - len(line.lstrip()) for line in text.split("\n")})
