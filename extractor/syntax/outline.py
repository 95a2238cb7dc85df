"""What parsing finds in one file. Named tuples, because a large repository has millions."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

# An `extension` adds bases to a type that is declared elsewhere.
DefinitionKind = Literal[
    "function", "class", "variable", "field", "type", "macro", "module", "extension"
]
CommentStyle = Literal["docstring", "doc", "inner", "line", "trailing", "page"]
# A table for `bytes.translate` that keeps only the line feeds.
TO_SPACES = bytes(byte if byte == 10 else 32 for byte in range(256))


class Span(NamedTuple):
    """Lines from `first` to `last`, counted from 1. Empty if `last` is the smaller."""

    first: int
    last: int

    def holds(self, line: int) -> bool:
        return self.first <= line <= self.last


class Definition(NamedTuple):
    """A declared name.

    `parent` is the dotted name of what encloses or owns it. `line` has the name, while `first`
    and `last` take in decorators and the body. `local` means inside a function. The other fields
    are source text; `parameters` is None where there is no parameter list.
    """

    name: str
    kind: DefinitionKind
    parent: str
    line: int
    first: int
    last: int
    local: bool = False
    parameters: str | None = None
    returns: str = ""
    value: str = ""
    bases: str = ""
    # In bytes: where a function's parameters (or else its name) start and end, and where it ends.
    offsets: tuple[int, int, int] | None = None

    @property
    def qualified(self) -> str:
        return f"{self.parent}.{self.name}" if self.parent else self.name

    @property
    def spellings(self) -> tuple[str, ...]:
        """A sentence is read without the marks of `#size` and `empty?`."""
        bare = self.name.strip("#?!")
        return (self.name,) if bare == self.name else (self.name, bare)

    @property
    def span(self) -> Span:
        return Span(self.first, self.last)


class Import(NamedTuple):
    """`alias` is the name bound in the file, or "*". `name` is "" if it is the module itself."""

    module: str
    name: str
    alias: str
    line: int


class Comment(NamedTuple):
    """Consecutive comment lines without their markers, indented as they were to one another.

    A `docstring` lies inside what it describes, a `doc` comment above it, and an `inner` one
    describes its file. A `trailing` comment follows code. A `page` is a whole document.
    """

    line: int
    lines: tuple[str, ...]
    style: CommentStyle

    @property
    def last(self) -> int:
        return self.line + len(self.lines) - 1

    @property
    def text(self) -> str:
        return "\n".join(self.lines)

    def has_line_opening_with(self, word: str) -> bool:
        return any(line.split()[:1] == [word] for line in self.lines)


class Outline(NamedTuple):
    """The ranges are flat start, end pairs of offsets into the text as UTF-8.

    `has_errors` means that a definition may be missing from the outline yet be in the file.
    """

    comments: tuple[Comment, ...] = ()
    definitions: tuple[Definition, ...] = ()
    imports: tuple[Import, ...] = ()
    comment_ranges: tuple[int, ...] = ()
    string_ranges: tuple[int, ...] = ()
    has_errors: bool = False
    # The ranges of each kind of part in `parts.py`, packed as unsigned integers.
    parts: Mapping[str, bytes] = {}


def pairs_of(ranges: Sequence[int]) -> Iterator[tuple[int, int]]:
    """The start and end of each of an outline's flat ranges."""
    return zip(ranges[::2], ranges[1::2], strict=True)


def blanked(source: bytes, ranges: Sequence[int]) -> str:
    """The text with spaces in these ranges. Every line and every offset stays where it was."""
    blank, result = source.translate(TO_SPACES), bytearray(source)
    for start, end in pairs_of(ranges):
        result[start:end] = blank[start:end]
    return result.decode(errors="replace")
