"""A cache that is bounded by the size of what it holds, where `lru_cache` only counts entries."""

from collections import OrderedDict
from collections.abc import Callable, Sized
from typing import Generic, TypeVar

Value = TypeVar("Value", bound=Sized)


class Recent(Generic[Value]):
    def __init__(self, room: int, fewest: int = 0) -> None:
        self._room = room
        self._fewest = fewest
        self._kept: OrderedDict[str, Value] = OrderedDict()

    def get(self, key: str, make: Callable[[], Value]) -> Value:
        if key in self._kept:
            self._kept.move_to_end(key)
            return self._kept[key]
        value = self._kept[key] = make()
        self._room -= len(value)
        while self._room < 0 and len(self._kept) > self._fewest:
            self._room += len(self._kept.popitem(last=False)[1])
        return value
