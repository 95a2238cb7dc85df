"""The names that left one file's edited lines, whatever they were: locals, keys, a library's."""

from collections import Counter
from collections.abc import Iterator

from ...core.change import Change, Thing
from ...core.text import tokens
from ...extractor.file_roles import may_be_code
from ..names.symbols import code_of
from .comparison import Comparison
from .swaps import edited_lines, swapped_tokens


def changes(comparison: Comparison, path: str) -> Iterator[Change]:
    now = comparison.path_now(path)
    if not may_be_code(path):
        return
    old, new = code_of(comparison.base, path), code_of(comparison.head, now)
    if not old or not new:
        return
    went, came = edited_lines(old, new)
    swaps = swapped_tokens(went, came)
    successors, had, has = Counter(name for name, _ in swaps), tokens(old), tokens(new)
    for name, other in sorted(swaps):
        if successors[name] == 1 and other.isidentifier():
            # A name that the file knew already is another thing.
            is_same = other not in had
            things = Thing("name", name, path), Thing("name", other, now)
            yield Change("renamed" if is_same else "replaced", *things)
    for name in sorted(had - has - successors.keys()):
        yield Change("removed", Thing("name", name, path))
