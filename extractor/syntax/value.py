"""A constant value, and whether two of them are the same thing in other words."""

import math
from typing import Literal, NamedTuple

from .units import Unit

ValueKind = Literal["number", "time", "size", "text", "flag", "none", "list"]
# What a bare number may be counted in, when nothing names its unit.
_USUAL_SCALES = {"time": (1, 1e-3, 1e-6, 1e-9), "size": (1, 2**10, 2**20)}
# The lengths that a month of 30 days and a year of 365 may stand for.
_DAYS_MEANT = {30: (28, 30, 31, 365 / 12), 365: (360, 364, 365, 365.25, 366)}


class NamedConstant(NamedTuple):
    """A named constant that went into a value."""

    name: str
    path: str
    line: int


class Value(NamedTuple):
    """A time is in seconds and a size in bytes. `scale` is that of the unit it was written in."""

    kind: ValueKind
    number: float = 0
    text: str = ""
    scale: float = 1
    sources: tuple[NamedConstant, ...] = ()
    # What people may write for it as well: an octal's digits, or a quotient rounded down.
    also: float | None = None

    @property
    def is_numeric(self) -> bool:
        return self.kind in ("number", "time", "size")

    @property
    def is_empty(self) -> bool:
        """Whether it is None, zero, a negative or an empty string, which often mean "not set"."""
        return self.kind == "none" or (not self.text and self.number <= 0)

    def in_unit(self, unit: Unit | None) -> "Value":
        if not unit or self.kind != "number":
            return self
        return self._replace(kind=unit.dimension, number=self.number * unit.scale, scale=unit.scale)

    def __str__(self) -> str:
        if self.kind == "text":
            return f'"{self.text}"'
        if not self.is_numeric:
            return self.text
        for scale, name in _NAMES.get(self.kind, ()):
            count = self.number / scale
            if self.number >= scale and math.isclose(round(count, 1), count):
                return f"{count:.12g} {name}"
        return f"{self.number:.12g}"


_NAMES = {
    "time": ((86400, "d"), (3600, "h"), (60, "min"), (1, "s"), (1e-3, "ms"), (1e-9, "ns")),
    "size": ((2**30, "GiB"), (2**20, "MiB"), (2**10, "KiB"), (1, "bytes")),
}


def agree(said: Value, actual: Value) -> bool | None:
    """None if the two cannot be compared. Where a unit is unknown, any usual one will do."""
    if not said.is_numeric or not actual.is_numeric:
        return said.text == actual.text if said.kind == actual.kind else None
    if actual.also is not None and said.number == actual.also * actual.scale:
        return True
    if said.kind == "number":
        scales = (actual.scale, *_USUAL_SCALES.get(actual.kind, ()))
        return any(math.isclose(said.number * scale, actual.number) for scale in scales)
    if actual.kind == "number":
        scales = (said.scale, *_USUAL_SCALES[said.kind])
    elif actual.kind == said.kind:
        scales = (1,)
    else:
        return None
    return any(math.isclose(each, actual.number * s) for each in _readings(said) for s in scales)


def _readings(said: Value) -> tuple[float, ...]:
    """A megabyte, a month and a year each have more than one length."""
    count = said.number / said.scale
    if said.kind == "size" and said.scale > 1:
        power = round(math.log(said.scale, 1024))
        return tuple(count * 1000**n * 1024 ** (power - n) for n in range(power + 1))
    days = _DAYS_MEANT.get(int(said.scale / 86400))
    return tuple(count * each * 86400 for each in days) if days else (said.number,)
