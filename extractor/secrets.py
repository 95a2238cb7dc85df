"""A file's lines with their secrets masked. Its syntax tree tells the literals from the code."""

import re

from ..core.secrets import Range, masked, secret_ranges
from .document import Document, per_document
from .syntax.outline import pairs_of


@per_document
def masked_lines(document: Document) -> tuple[list[str], list[str]]:
    """The document's `lines` and its `code`, both masked."""
    language = document.language
    text, code = _by_byte(document.text), _by_byte("\n".join(document.code))
    # In a shell script, as in a settings file, a value needs no quotes.
    is_code = language.grammar and not language.is_run_by_path
    comments = list(pairs_of(document.outline.comment_ranges)) if is_code else None
    ranges = secret_ranges(text, _literals(text, document), comments)
    masked_code = code if language.is_page else masked(code, ranges)
    return _decoded_lines(masked(text, ranges)), _decoded_lines(masked_code)


def _by_byte(text: str) -> str:
    """One character for each byte, since the outline counts bytes."""
    return text.encode().decode("ascii", "surrogateescape")


def _decoded_lines(by_byte: str) -> list[str]:
    return by_byte.encode("ascii", "surrogateescape").decode(errors="replace").split("\n")


def _literals(text: str, document: Document) -> list[Range]:
    """Grammars cut a string at each escape, and the shell's keeps the single quotes."""
    found: list[Range] = []
    for start, end in pairs_of(document.outline.string_ranges):
        if text[start : start + 1] == text[end - 1 : end] == "'" and text[start - 1] not in '"`':
            start, end = start + 1, end - 1
        if found and re.fullmatch(r"(?:\\.\w*)+", text[found[-1][1] : start]):
            start = found.pop()[0]
        found.append((start, end))
    return found
