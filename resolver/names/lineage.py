"""The project's own classes, and what they descend from."""

from ..view import View
from .lookup import bases_of, lookup
from .symbols import Symbol

_MAX_BASES = 6


def class_named(view: View, path: str, name: str) -> Symbol | None:
    found = lookup(view, path, name)
    return found if isinstance(found, Symbol) and found.definition.kind == "class" else None


def lineage(view: View, symbol: Symbol, depth: int = _MAX_BASES) -> set[Symbol]:
    """The class itself, and those of its ancestors that the repository defines."""
    bases = [base for base in bases_of(view, symbol) if isinstance(base, Symbol)] if depth else []
    return {symbol}.union(*(lineage(view, base, depth - 1) for base in bases))
