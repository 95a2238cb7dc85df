"""Parses only the functions of an old file that hold a sentence.

They are cut out by indentation, and the cut is trusted if it parses. Lines count from 0 here.
"""

import re
from collections.abc import Iterator
from functools import lru_cache

from ..core.errors import UnreadableError
from ..core.text import squeeze
from .claim import Claim
from .document import Document
from .extract import extract
from .language import Language
from .prose.blocks import indent_of

_MAX_PLACES = 12
# Markers and indentation can make a wrapped sentence this many times as long.
_SPREAD = 4
_NO_CODE = ("#", "//", "/*", "*")
_GOES_ON = re.compile(r"\s*(?:[)\]}{>]|(?:end|else|elif|except|finally|where)\b)")


def excerpt(claim: Claim, path: str, text: str, language: Language) -> Document | None:
    """`text` is another version of the claim's file. None means that all of it must be parsed."""
    today = claim.document
    if (path, text) == (today.path, today.text):
        return today
    if not (kept := _cut(text, claim)):
        return None
    try:
        document = _parsed(path, kept, language, today.keywords)
    except UnreadableError:
        return None
    # A file that the grammar cannot follow today would fare no better whole.
    return None if document.outline.has_errors and not today.outline.has_errors else document


@lru_cache(maxsize=32)
def _parsed(path: str, text: str, language: Language, keywords: tuple[str, ...]) -> Document:
    return Document(path, text, language, extract(language, text), keywords)


def _cut(text: str, claim: Claim) -> str:
    """Lines keep their numbers. It is "" if the sentence is not found, or stands all over."""
    places = list(_places(text, claim))
    if not 0 < len(places) <= _MAX_PLACES:
        return ""
    lines, depth = text.split("\n"), _depth(claim)
    kept = {at for line in places for at in _around(lines, line, indent_of(lines[line]) - depth)}
    parts, last = [], 0
    for line in sorted(kept):
        parts += ["\n" * (line - last), lines[line]]
        last = line
    return "".join(parts) + "\n"


def _places(text: str, claim: Claim) -> Iterator[int]:
    opening, wording, at = " ".join(claim.text.split(" ", 2)[:2]), claim.wording, -1
    while (at := text.find(opening, at + 1)) >= 0:
        if squeeze(text[at : at + len(claim.text) * _SPREAD].encode()).startswith(wording):
            yield text.count("\n", 0, at)


def _depth(claim: Claim) -> int:
    """How much further the sentence is indented than the function that it is in."""
    lines, function = claim.document.lines, claim.document.function_around(claim.line)
    first = min(claim.comment.line, claim.scope.first, function.first if function else claim.line)
    return indent_of(lines[claim.line - 1]) - indent_of(lines[first - 1])


def _around(lines: list[str], line: int, margin: int) -> Iterator[int]:
    """The block at the margin, with the first and last lines of those that it lies in."""
    margin = max(margin, 0)
    first, last = _start(lines, line, margin), _end(lines, line, margin)
    yield from range(first, last + 1)
    while margin := indent_of(lines[first]):
        if (opener := _outside(lines, range(first - 1, -1, -1), margin)) is None:
            return
        member = next(at for at in range(opener + 1, first + 1) if lines[at][: margin + 1].strip())
        first = _start(lines, opener, indent_of(lines[opener]), is_header=True)
        yield from range(first, member)
        closer = _outside(lines, range(last + 1, len(lines)), margin)
        if closer is not None and _GOES_ON.match(lines[closer]):
            yield (last := closer)


def _start(lines: list[str], line: int, margin: int, *, is_header: bool = False) -> int:
    for at in range(line, 0, -1):
        text, above = lines[at], lines[at - 1]
        if text[: margin + 1].strip() and not _GOES_ON.match(text):
            is_first = indent_of(above) < indent_of(text) and _is_code(above)
            if is_header or is_first or not above.strip():
                return at
    return 0


def _end(lines: list[str], line: int, margin: int) -> int:
    last, is_apart = None, False
    for at in range(line, len(lines)):
        text = lines[at]
        is_apart = is_apart or not text.strip()
        if _is_code(text):
            indent = indent_of(text)
            is_next = indent == margin and is_apart and not _GOES_ON.match(text)
            if last is not None and (indent < margin or is_next):
                return last
            last, is_apart = at, False
    return len(lines) - 1


def _outside(lines: list[str], among: range, margin: int) -> int | None:
    return next((at for at in among if lines[at][:margin].strip() and _is_code(lines[at])), None)


def _is_code(line: str) -> bool:
    text = line.lstrip()
    return bool(text) and not text.startswith(_NO_CODE)
