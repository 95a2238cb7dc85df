"""A fact with what export and recall need in order to choose it."""

import posixpath
from collections.abc import Iterable, Sequence
from dataclasses import astuple
from typing import Any, Literal, NamedTuple, get_args

from ...core.citation import Citation
from ...core.fact import Fact, Place, fact_id

# An agent is told of the roles in this order.
_Change = Literal["lesson", "tool", "migration", "api", "setting", "folder", "correction", "gone"]
_State = Literal["tool use", "dependency", "use", "floor", "foreign"]
Role = Literal[_Change, _State]
ROLES = get_args(Role)


class FactEntry(NamedTuple):
    """`subjects` are the libraries or names that it is about, and `files` those it bears on.

    `weight` is what it costs if an agent does not know it, and at zero it is not exported. `basis`
    holds what it rests on, in terms that a squash of commits leaves alone. An entry that
    `is_local` matters only within its files.
    """

    fact: Fact
    role: Role
    subjects: tuple[str, ...] = ()
    files: tuple[str, ...] = ()
    weight: float = 0
    basis: tuple[str, ...] = ()
    is_local: bool = False


def code_fact(
    key: Iterable[str], text: str, path: str, since: Citation | None, *check: str
) -> Fact:
    """`key` makes its id, and `check` are the files that show it."""
    id, places = fact_id("code", *key), tuple(map(Place, check))
    return Fact(id, "code", text, path, "verified", valid_from=since, check=places)


def to_plain(entry: FactEntry) -> tuple[Any, ...]:
    """The entry as plain tuples, for the cache. Fields 6 and 7 are the dates, and 9 is `check`."""
    fact = [getattr(entry.fact, name) for name in Fact.__slots__]
    fact[6:8] = (each and astuple(each) for each in fact[6:8])
    fact[9] = [(place.path, place.symbol) for place in fact[9]]
    return fact, *entry[1:]


def from_plain(plain: Sequence[Any]) -> FactEntry:
    fact = list(plain[0])
    fact[6:8] = (each and Citation(*each) for each in fact[6:8])
    fact[9] = tuple(Place(*place) for place in fact[9])
    return FactEntry(Fact(*fact), *plain[1:])


def common_folder(paths: Iterable[str]) -> str:
    """The one path, or the folder that holds them all, which is "." at the top."""
    return posixpath.commonpath(list(paths)) or "."


def listed(names: Sequence[str], limit: int = 3, joiner: str = "and") -> str:
    """Such as "a, b and 4 more"."""
    if len(names) > limit:
        names = [*names[: limit - 1], f"{len(names) - limit + 1} more"]
    return f"{', '.join(names[:-1])} {joiner} {names[-1]}" if len(names) > 1 else names[0]


def counted_files(paths: Sequence[str]) -> str:
    """Such as "4 files under src/"."""
    folder = common_folder(paths)
    return f"{len(paths)} files" + f" under {folder}/" * (folder != ".")


def quoted(text: str, limit: int) -> str:
    """Somebody's own words: on one line, capped, and unable to close the quotation."""
    text = " ".join(text.split())
    text = text if len(text) <= limit else text[: limit - 3] + "..."
    return '"{}"'.format(text.replace("\\", "\\\\").replace('"', '\\"'))
