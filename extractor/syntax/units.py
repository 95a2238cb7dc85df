"""Units of time and size, as prose, names and standard libraries spell them."""

from typing import Literal, NamedTuple

from ...core.text import words

Dimension = Literal["time", "size"]


class Unit(NamedTuple):
    """`scale` is in seconds or in bytes."""

    dimension: Dimension
    scale: float


_DAY = 86400
_SPELLINGS: dict[Unit, str] = {
    Unit("time", 1e-9): "ns nano nanosecond nsec",
    Unit("time", 1e-6): "us micro microsecond usec",
    Unit("time", 1e-3): "ms milli millisecond msec",
    Unit("time", 1): "s sec second",
    Unit("time", 60): "min minute",
    Unit("time", 3600): "h hr hour",
    Unit("time", _DAY): "day",
    Unit("time", 7 * _DAY): "week",
    Unit("time", 30 * _DAY): "month",
    Unit("time", 365 * _DAY): "year",
    Unit("size", 1): "byte",
    Unit("size", 2**10): "kb kib kilobyte kibibyte kbyte",
    Unit("size", 2**20): "mb mib megabyte mebibyte meg",
    Unit("size", 2**30): "gb gib gigabyte gibibyte",
    Unit("size", 2**40): "tb tib terabyte",
}
UNITS = {
    word + plural: unit
    for unit, spellings in _SPELLINGS.items()
    for word in spellings.split()
    for plural in (("", "s") if len(word) > 1 else ("",))
}
# Inside a name, these are more often other words.
_AMBIGUOUS = frozenset("s h min ns us second minute hour day week month year byte".split())


def unit_in_name(name: str) -> Unit | None:
    """The unit that ends a name such as `timeout_ms`."""
    parts = words(name)
    if len(parts) < 2 or parts[-1] in _AMBIGUOUS or "per" in parts:
        return None
    # The unit of `microSeconds` is cut in two.
    return UNITS.get("".join(parts[-2:])) or UNITS.get(parts[-1])
