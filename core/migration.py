"""A move from one library or tool to another, and which code used which when."""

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
    """One library or tool takes over the work of another, in `files`.

    The report, the export and `migration-done` all speak of one in these terms. History gives the
    `usages`, and tells whether files are still moving. A comment gives only the names, as its
    writer spelled them, and `new` is "" if it names none.
    """

    old: str
    new: str
    usages: tuple[Usage, ...] = ()
    files: tuple[str, ...] = ()
    is_under_way: bool = False
