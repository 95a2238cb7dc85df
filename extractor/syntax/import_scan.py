"""Finds a file's imports without parsing it, for a pass over every version of every file.

A statement that may stand inside a string or a comment is marked, for the parser to decide.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from ..extract import extract
from ..language import Language

Binding = tuple[str, str, str]


class ScannedImport(NamedTuple):
    """`bindings` are (module, name, alias), as in `Import`. `offset` counts bytes."""

    bindings: tuple[Binding, ...]
    offset: int
    is_sure: bool


class _Syntax(NamedTuple):
    statement: re.Pattern[bytes]
    # What opens and closes a string of several lines.
    quotes: tuple[bytes, ...] = ()
    has_block_comments: bool = True


_SYNTAXES = {
    "python": _Syntax(
        re.compile(
            rb"\n[ \t]*+(?:try: *|else: *)?((?:from +[\w.]++ +)?import\b[ \t]*+"
            rb"(?:\((?:[^)#]++|#.*+)*+\)|(?:[^\n\\;]++|\\\n)*+))"
        ),
        (b'"""', b"'''"),
        has_block_comments=False,
    ),
    "javascript": _Syntax(
        re.compile(
            rb"\n[ \t]*+((?:import\b|export +(?:type +)?(?=[{*]))"
            rb"(?:[^;'\"()=/`]{1,4000}+|//.*+|/\*.{0,200}?\*/){0,200}+['\"][^'\"\n]++['\"])"
        ),
        (b"`",),
    ),
    "go": _Syntax(re.compile(rb"\nimport *(\((?:\n?[^\n)].*+|\n)*+|.*+)"), (b"`",)),
    "ruby": _Syntax(re.compile(rb"\n[ \t]*+(require[ (]['\"].*+)"), has_block_comments=False),
}
_OTHER = _Syntax(
    re.compile(
        rb"\n[ \t]*+((?:pub(?:\(\w+\))? |global )?(?:use|import|using) "
        rb"[^;\n(={]++(?:\{[^;]{0,4000}+)?;?)(?![(=])"
    ),
    (b'"""',),
)
_GO_SPEC = re.compile(rb'(?m)^[ \t(]*+((?:[\w.]++ ++)?"[^"\n]++")')
_LOAD = re.compile(rb"(?:require(?:\.resolve)?|import)\(\s*+['\"]([^'\"\n]++)['\"]")
_DECLARED = re.compile(rb"(?:const|let|var) ([^=]++)= *(?:await )?$")
_HIDING = re.compile(rb"//|['\"`]|^\s*\*")
_INSTANCE = re.compile(
    rb"\n(?:export const )?(\w++)(?:: [^=\n]++| )= (?:new )?(\w++)[\w.]*+(?:<[^\n(]*+)?\("
)


def scan_imports(language: Language, source: bytes) -> Iterator[ScannedImport]:
    """`source` is UTF-8 with LF line ends."""
    syntax = _SYNTAXES.get(language.kin, _OTHER)
    counts, last = dict.fromkeys(syntax.quotes, 0), 0
    is_in_comment = False
    for offset, statement, is_plain in sorted(_statements(language, syntax, source)):
        for quote in counts:
            counts[quote] += source.count(quote, last, offset)
        if syntax.has_block_comments:
            opened, closed = source.rfind(b"/*", last, offset), source.rfind(b"*/", last, offset)
            is_in_comment = opened > closed if opened != closed else is_in_comment
        last = offset
        is_sure = is_plain and not is_in_comment and not any(n % 2 for n in counts.values())
        if bindings := _bindings(language, statement):
            yield ScannedImport(bindings, offset, is_sure)


def in_code(language: Language, source: bytes, found: list[ScannedImport]) -> list[ScannedImport]:
    """Those that the parser finds outside strings and comments. Raises UnreadableError."""
    outline = extract(language, source.decode(errors="replace"))
    ranges = outline.comment_ranges + outline.string_ranges
    hidden = list(zip(ranges[::2], ranges[1::2], strict=True))
    return [each for each in found if not any(a <= each.offset < b for a, b in hidden)]


def scan_instances(source: bytes) -> Iterator[tuple[str, str]]:
    """Each top-level `name = Maker(...)`, as the name and the maker's first part."""
    for name, maker in _INSTANCE.findall(source):
        yield name.decode(), maker.decode()


def _statements(
    language: Language, syntax: _Syntax, source: bytes
) -> Iterator[tuple[int, bytes, bool]]:
    for match in syntax.statement.finditer(b"\n" + source.removeprefix(b"\xef\xbb\xbf")):
        parts = _GO_SPEC.findall(match[1]) if language.kin == "go" else [match[1]]
        yield from ((match.start(1) - 1, part, True) for part in parts)
    for match in _LOAD.finditer(source) if language.kin == "javascript" else ():
        before = source[max(match.start() - 200, 0) : match.start()].rpartition(b"\n")[2]
        declared = _DECLARED.search(before)
        statement = b"%b= require('%b')" % (declared[1] if declared else b"", match[1])
        yield match.start(), statement, not _HIDING.search(before)


@lru_cache(maxsize=20_000)
def _bindings(language: Language, statement: bytes) -> tuple[Binding, ...]:
    text = statement.decode(errors="replace")
    bindings = tuple(language.imports(text))
    if language.kin != "python" or not text.startswith("import"):
        return bindings
    # `import a.b` binds only `a`, but it is `a.b` that the file uses.
    dotted = {name.partition(".")[0]: name for name in re.findall(r"\b\w++\.[\w.]+", text)}
    return tuple((dotted.get(module, module), name, alias) for module, name, alias in bindings)
