"""The parts of code that a language's query marks. The outline keeps only where they are.

- `@parameter`, followed or not by its `.name`, `.default` and `.rest` (the stars or dots);
- `@wrapper`: a decorator that may change what a function takes and gives;
- `@closure`: a function that may lie in another, and `@bound`, other places that bind names;
- `@returned`: an expression, also captured by its shape if that is plain, with a tuple's `@item`s;
- `@yielded`, `@raised` (an expression), and the `@arguments` of a call;
- a `@key` and after it a value: `@assigned` to it, its `@fallback` where it has none, or the
  default of an `@option` that is looked up by it.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from functools import cached_property
from itertools import accumulate
from string import punctuation
from typing import NamedTuple

from ...core.groups import grouped
from .outline import Outline, Span, pairs_of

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
        return [part for part in self._starting(name, start, end) if part.end <= end]

    def in_lines(self, name: str, span: Span) -> list[Part]:
        return self.within(name, self._offset_of(span.first), self._offset_of(span.last + 1))

    def values_for(self, key: str, span: Span, *names: str) -> list[Part]:
        """The values of these kinds whose key is this one, less its quotes or sigil."""
        starts, ours = self._flat("key")[::2], self._keys.get(key, ())
        start, end = self._offset_of(span.first), self._offset_of(span.last + 1)
        # A value belongs to the last key that starts before it.
        reaches = [
            (starts[at] + 1, starts[at + 1] + 1 if at + 1 < len(starts) else end)
            for at in ours
            if start <= starts[at] < end
        ]
        found = (e for name in names for reach in reaches for e in self._starting(name, *reach))
        return [value for value in found if value.end <= end]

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

    def _flat(self, name: str) -> memoryview:
        return memoryview(self._ranges.get(name, b"")).cast("I")

    def _starting(self, name: str, start: int, end: int) -> list[Part]:
        flat = self._flat(name)
        first, last = bisect_left(flat[::2], start), bisect_left(flat[::2], end)
        found = [self._part(flat[at], flat[at + 1]) for at in range(first * 2, last * 2, 2)]
        return [part for part in found if part.text]

    @cached_property
    def _keys(self) -> dict[str, list[int]]:
        """Where each key comes among them all."""
        keys = (self._part(*each).text.strip("\"':@$") for each in pairs_of(self._flat("key")))
        return grouped((key, at) for at, key in enumerate(keys))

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
