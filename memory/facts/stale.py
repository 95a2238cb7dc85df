"""The stale sentences of a snapshot, as the cache keeps them."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from ...core.fact import Place
from ...core.migration import Migration
from .entry import FactEntry, from_plain


class Stale(NamedTuple):
    """What an audit found, still packed. It did not verify `unchecked` sentences."""

    packed: list[tuple[Any, ...]]
    promises: list[tuple[Any, ...]]
    unchecked: int = 0
    notices: tuple[str, ...] = ()

    @property
    def corrections(self) -> list[FactEntry]:
        return [from_plain(plain) for plain in self.packed]

    def awaiting(self, entry: FactEntry) -> Iterator[tuple[str, Place]]:
        """The id and the place of each comment that still says that a transition is to come."""
        if migration := entry.migration:
            for id, path, symbol, awaited in self.promises:
                if is_awaited(migration, Migration(*awaited)):
                    yield id, Place(path, symbol)

    def with_caveats(self, entry: FactEntry) -> FactEntry:
        for id, place in self.awaiting(entry):
            caveat = f"the comment in {place} still says this migration is pending."
            fact = replace(entry.fact, caveats=tuple(sorted({*entry.fact.caveats, caveat})))
            entry = entry._replace(fact=fact, basis=(*entry.basis, id))
        return entry


def is_awaited(migration: Migration, awaited: Migration) -> bool:
    """Whether a comment that waits for one migration means the other."""
    from ...extractor.package_names import names_module

    names = ((awaited.old, migration.old), (awaited.new, migration.new))
    is_named = any(names_module(said, known) for said, known in names)
    return is_named and not set(awaited.files).isdisjoint(migration.files)
