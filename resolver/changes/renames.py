"""Tells the new name of a definition that is gone, when its code lives on under that name."""

import re
from collections import Counter
from typing import NamedTuple

from ...extractor.document import Document
from ...extractor.syntax.outline import Definition
from ..names.symbols import Symbol
from ..view import View

_PIECE = re.compile(r"\w+|[^\w\s]")
_MIN_LIKENESS = 0.85


class Original(NamedTuple):
    """A definition, and its file as it was while the definition was there."""

    symbol: Symbol
    document: Document


def successor(view: View, original: Original) -> Symbol | None:
    """The one new definition in the file that is like the original, and like no other that went."""
    old, before = original.symbol.definition, original.document
    after = view.document(original.symbol.path)
    if not after or after.named(old.name):
        return None

    def peers(document: Document, other: Document) -> list[Definition]:
        alike = (d for d in document.definitions if (d.kind, d.parent) == (old.kind, old.parent))
        return [definition for definition in alike if not other.named(definition.name)]

    def is_like(went: Definition, came: Definition) -> bool:
        left, right = _pieces(before, went), _pieces(after, came)
        return 2 * (left & right).total() >= _MIN_LIKENESS * (left.total() + right.total())

    heirs = {new.name: new for new in peers(after, before) if is_like(old, new)}
    if len(heirs) != 1:
        return None
    [heir] = heirs.values()
    has_rival = any(each.name != old.name and is_like(each, heir) for each in peers(before, after))
    return None if has_rival else Symbol(after.path, heir)


def _pieces(document: Document, definition: Definition) -> Counter[str]:
    pieces = _PIECE.findall(document.code_in(definition.span))
    return Counter("" if piece == definition.name else piece for piece in pieces)
