"""What a stretch of code gets to, through the names that it uses."""

from collections import deque
from typing import NamedTuple

from ...extractor.syntax.outline import Span
from ..view import View, per_view
from .lookup import Library, Module, follow
from .symbols import Symbol

MAX_DEPTH = 5
_MAX_LINES = 1200


class Hop(NamedTuple):
    """One use of a dotted name. `before` is the use that led to the code which has this one."""

    path: str
    line: int
    name: str
    before: "Hop | None" = None

    @property
    def way(self) -> "list[Hop]":
        """From the use in the start code to this one."""
        return [*self.before.way, self] if self.before else [self]

    @property
    def depth(self) -> int:
        return self.before.depth + 1 if self.before else 0


class Reach(NamedTuple):
    """`is_whole` is false if an edge could not be followed, or a bound cut the walk short.

    Of the `dotted` names, the `unknown` ones go through an object which cannot be followed.
    """

    libraries: dict[str, Hop]
    modules: dict[str, Hop]
    symbols: dict[Symbol, Hop]
    dotted: dict[str, Hop]
    unknown: set[str]
    is_whole: bool


@per_view
def reach(view: View, path: str, span: Span, depth: int = MAX_DEPTH) -> Reach:
    """Edges are calls, arguments, decorators, bases and assignments: every name in the code."""
    found = Reach({}, {}, {}, {}, set(), True)
    is_whole, lines_left = True, _MAX_LINES
    waiting: deque[tuple[str, Span, Hop | None]] = deque([(path, span, None)])
    while waiting:
        file, lines, before = waiting.popleft()
        document = view.document(file)
        if not document or document.outline.has_errors:
            is_whole = False
        if not document:
            continue
        aliases = {each.alias for each in document.imports}
        around = document.enclosing(lines.last)
        seen = set()
        for parts, line in document.uses(lines):
            if parts in seen:
                continue
            seen.add(parts)
            meaning, rest = follow(view, file, parts, around.qualified if around else "")
            step = Hop(file, line, ".".join(parts), before)
            if parts[1:]:
                found.dotted.setdefault(step.name, step)
            is_variable = isinstance(meaning, Symbol) and meaning.definition.kind != "function"
            if rest and (not meaning or is_variable):
                found.unknown.add(step.name)
            if isinstance(meaning, Library):
                found.libraries.setdefault(meaning.name, step)
                found.modules.setdefault(meaning.module, step)
            elif isinstance(meaning, Symbol):
                is_own = meaning.path == file and meaning.definition.span.holds(line)
                if is_own or meaning in found.symbols:
                    continue
                found.symbols[meaning] = step
                size = meaning.definition.last - meaning.definition.first + 1
                if step.depth < depth and size <= lines_left:
                    lines_left -= size
                    waiting.append((meaning.path, meaning.definition.span, step))
                else:
                    is_whole = False
            elif (isinstance(meaning, Module) and rest) or (not meaning and parts[0] in aliases):
                is_whole = False
    return found._replace(is_whole=is_whole)
