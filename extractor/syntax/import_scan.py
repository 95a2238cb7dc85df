"""Finds a file's imports without parsing it, for a pass over many files or versions.

Each of a language's `import_patterns` has a statement as its group, and is run on the text with
a line end before it. They stand in for the query's `@import`, and `Language.imports` reads the
statements of both. One that may stand inside a string or a comment is marked, for the parser to
decide.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from ..extract import extract
from ..language import Language
from .outline import pairs_of

Binding = tuple[str, str, str]

_HIDING = (b"//", b"'", b'"', b"`", b" * ")
_INSTANCE = rb"\n(?:export const )?(\w++)(?:: [^=\n]++| )= (?:new )?(\w++)[\w.]*+(?:<[^\n(]*+)?\("


class ScannedImport(NamedTuple):
    """`bindings` are (module, name, alias), as in `Import`. `offset` counts bytes."""

    bindings: tuple[Binding, ...]
    offset: int
    is_sure: bool


def scan_imports(language: Language, source: bytes) -> Iterator[ScannedImport]:
    """`source` is UTF-8 with LF line ends."""
    source = b"\n" + source
    is_open, last = dict.fromkeys(language.long_openers, False), 0
    found = (
        match for pattern in language.import_patterns for match in re.finditer(pattern, source)
    )
    for match in sorted(found, key=re.Match.start):
        start = match.start(1)
        for opener in is_open:
            is_open[opener] = _is_open(opener, is_open[opener], source[last:start])
        last = start
        before = source[max(start - 200, 0) : start].rpartition(b"\n")[2]
        is_sure = not any(is_open.values()) and not any(map(before.__contains__, _HIDING))
        for statement in language.import_statements(match[1], before):
            if bindings := _bindings(language, statement):
                yield ScannedImport(bindings, start - 1, is_sure)


def in_code(language: Language, source: bytes, found: list[ScannedImport]) -> list[ScannedImport]:
    """Those that the parser finds outside strings and comments. Raises UnreadableError."""
    outline = extract(language, source.decode(errors="replace"))
    hidden = list(pairs_of(outline.comment_ranges + outline.string_ranges))
    return [each for each in found if not any(a <= each.offset < b for a, b in hidden)]


def scan_instances(source: bytes) -> Iterator[tuple[str, str]]:
    """Each top-level `name = Maker(...)`, as the name and the maker's first part."""
    for name, maker in re.findall(_INSTANCE, source):
        yield name.decode(), maker.decode()


def _is_open(opener: bytes, was_open: bool, passed: bytes) -> bool:
    if opener != b"/*":
        return was_open != bool(passed.count(opener) % 2)
    opened, closed = passed.rfind(b"/*"), passed.rfind(b"*/")
    return opened > closed if opened != closed else was_open


@lru_cache(maxsize=4_000)
def _bindings(language: Language, statement: bytes) -> tuple[Binding, ...]:
    return tuple(language.imports(statement.decode(errors="replace")))
