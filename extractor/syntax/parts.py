"""The parts of code that a language's query marks. The outline keeps only where they are.

- `@parameter`, followed or not by its `.name`, `.default` and `.rest` (the stars or dots);
- `@wrapper`: a decorator that may change what a function takes and gives;
- `@closure`: a function that may lie in another, and `@bound`, other places that bind names;
- `@returned`: an expression, also captured by its shape if that is plain, with a tuple's `@item`s;
- `@yielded`, `@raised` (an expression), and the `@arguments` of a call;
- under `; Defaults`, a `@key` and after it a value: `@assigned` to it, its `@fallback` where it has
  none, or the default of an `@option` that is looked up by it. These patterns are slow, so they
  are run only on a file whose comments speak of a default.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from functools import cached_property
from itertools import accumulate
from operator import attrgetter
from string import punctuation
from typing import NamedTuple

from .outline import Outline, Span

PART_NAMES = frozenset(
    """parameter wrapper closure bound returned item yielded raised arguments key assigned fallback
    option error""".split()
)
_SEPARATORS = str.maketrans(dict.fromkeys(punctuation.replace("_", ""), " "))


class Part(NamedTuple):
    """`start` and `end` count bytes."""

    text: str
    start: int
    end: int

    def holds(self, other: "Part") -> bool:
        return self.start <= other.start and other.end <= self.end


def last_name(code: str) -> str:
    """What an expression calls, builds or reads: `Busy` in `new errors.Busy(1)`."""
    return "".join(code.partition("(")[0].partition("<")[0].translate(_SEPARATORS).split()[-1:])


class Parts:
    def __init__(
        self, outline: Outline, code: list[str], bare_code: Callable[[], list[str]]
    ) -> None:
        self._ranges = outline.parts
        self._bare_code = bare_code
        # Blanking the comments keeps every offset.
        self._source = "\n".join(code).encode()

    def within(self, name: str, start: int, end: int) -> list[Part]:
        flat = memoryview(self._ranges.get(name, b"")).cast("I")
        first, last = bisect_left(flat[::2], start), bisect_left(flat[::2], end)
        found = [self._part(flat[at], flat[at + 1]) for at in range(first * 2, last * 2, 2)]
        return [part for part in found if part.text and part.end <= end]

    def in_lines(self, name: str, span: Span) -> list[Part]:
        return self.within(name, self._offset_of(span.first), self._offset_of(span.last + 1))

    def values_for(self, key: str, span: Span, *names: str) -> list[Part]:
        """The values of these kinds whose key is this one, less its quotes or sigil."""
        if key.encode() not in self._source:
            return []
        keys = self.in_lines("key", span)
        ours = {at for at, each in enumerate(keys, 1) if each.text.strip("\"':@$") == key}
        values = (value for name in names for value in self.in_lines(name, span)) if ours else ()
        return [v for v in values if bisect_left(keys, v.start, key=attrgetter("start")) in ours]

    def callee(self, arguments: Part) -> str:
        before = self.bare(max(arguments.start - 80, 0), arguments.start)
        return "".join(before.translate(_SEPARATORS).split()[-1:])

    def calls(self, span: Span) -> set[str]:
        return set(map(self.callee, self.in_lines("arguments", span))) - {""}

    def bare(self, start: int, end: int) -> str:
        """The code with the insides of its strings blanked too."""
        return self._bare[start:end].decode(errors="replace")

    def line_at(self, offset: int) -> int:
        return bisect_right(self._line_starts, offset)

    @cached_property
    def _bare(self) -> bytes:
        return "\n".join(self._bare_code()).encode()

    def _offset_of(self, line: int) -> int:
        return self._line_starts[min(line, len(self._line_starts)) - 1]

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *accumulate(map(len, self._source.splitlines(keepends=True)))]

    def _part(self, start: int, end: int) -> Part:
        return Part(self._source[start:end].decode(errors="replace").strip(), start, end)
