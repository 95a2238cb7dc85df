"""Which code used which library when."""

from dataclasses import dataclass

from .citation import Citation


@dataclass(frozen=True, slots=True)
class Usage:
    """One scope's time with one library. `valid_to` is None while it lasts."""

    scope: str
    library: str
    valid_from: Citation | None
    valid_to: Citation | None


@dataclass(frozen=True, slots=True)
class Migration:
    """A move from one library to another, finished or under way."""

    old: str
    new: str
    usages: tuple[Usage, ...]
