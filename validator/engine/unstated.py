"""Remembers where a rule has nothing to read, so that the gate need not open those files."""

import zlib
from collections.abc import Iterable, Sequence
from functools import cache, cached_property

from ...repository.cache import fingerprint
from ...resolver.view import View
from ..rule import AnyRule, SearchTerm, all_rules

SOURCES = ("core", "extractor", "repository", "resolver", "validator")

# A rule's number, and a checksum of the search terms, or 0 for the whole file.
Search = tuple[int, int]


def search_of(rule: AnyRule, terms: Sequence[SearchTerm] = ()) -> Search:
    sought = "".join(repr((each.tokens, each.pattern, each.in_code)) for each in terms)
    return all_rules().index(rule), zlib.crc32(sought.encode())


class Unstated:
    """An audit adds what it learns of whole files, and the gate what its wide searches show."""

    def __init__(self, view: View) -> None:
        self._view = view
        self.in_vain = cache(self._in_vain)

    def add(self, path: str, searches: Iterable[Search]) -> None:
        self.in_vain(path).update(searches)
        self._view.context.repo.cache.put(self._space, self._key(path), self.in_vain(path))

    def _in_vain(self, path: str) -> set[Search]:
        return self._view.context.repo.cache.get(self._space, self._key(path)) or set()

    def _key(self, path: str) -> str:
        return f"{path!a} {self._view.snapshot.blob_of(path)}"

    @cached_property
    def _space(self) -> str:
        return f"unstated {fingerprint(*SOURCES)} {self._view.config.keywords!a}"
