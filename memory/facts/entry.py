"""A fact with what export and recall need in order to choose it."""

import posixpath
from collections.abc import Iterable, Sequence
from typing import Any, Literal, NamedTuple

from ...core.citation import Citation
from ...core.fact import Fact, Place, fact_id
from ...core.migration import Migration

# In the order in which an agent is told.
Role = Literal[
    "lesson",
    "tool",
    "migration",
    "transition",
    "variable",
    "service",
    "command",
    "folder",
    "correction",
    "gone",
    "floor",
    "commands",
    "tool use",
    "use",
    "dependency",
    "standard use",
    "foreign",
]

_MAX_NAMED = 6
_MAX_FOLDERS = 4


class FactEntry(NamedTuple):
    """`subjects` are the libraries or names that it is about, and `files` those it bears on.

    A `weight` above zero makes it worth exporting. `basis` holds what it rests on, in terms that
    a squash of commits leaves alone. An entry that `is_local` matters only within its files.
    An ended one that `explains` a transition is recalled along with it. A migration `is_under_way`
    while files are still moving. `topic` holds the words for its sort, such as a tool's role.
    """

    fact: Fact
    role: Role
    subjects: tuple[str, ...] = ()
    files: tuple[str, ...] = ()
    weight: float = 0
    basis: tuple[str, ...] = ()
    is_local: bool = False
    explains: bool = False
    is_under_way: bool = False
    topic: str = ""

    @property
    def migration(self) -> Migration | None:
        if self.role not in ("migration", "transition", "tool"):
            return None
        return Migration(self.subjects[1], self.subjects[0], (), self.files, self.is_under_way)


def code_fact(
    key: Iterable[str], text: str, path: str, since: Citation | None, *check: str
) -> Fact:
    """`key` makes its id, and `check` are the files that show it."""
    id, places = fact_id("code", *key), tuple(map(Place, check))
    return Fact(id, "code", text, path, "verified", valid_from=since, check=places)


def to_plain(entry: FactEntry) -> tuple[Any, ...]:
    """The entry as plain tuples, for the cache."""
    fact = entry.fact
    dates = [c and (c.commit, c.date, c.subject) for c in (fact.valid_from, fact.valid_to)]
    places = tuple((place.path, place.symbol) for place in fact.check)
    start = (fact.id, fact.kind, fact.text, fact.path, fact.status, fact.disposition)
    return (*start, *dates, fact.recorded_at, places, fact.caveats, fact.line, *entry[1:])


def from_plain(plain: Sequence[Any]) -> FactEntry:
    dates = [citation and Citation(*citation) for citation in plain[6:8]]
    places = tuple(Place(*place) for place in plain[9])
    fields: tuple[Any, ...] = (*plain[:6], *dates, plain[8], places, *plain[10:12])
    return FactEntry(Fact(*fields), *plain[12:])


def common_folder(paths: Iterable[str]) -> str:
    """The one path, or the folder that holds them all, which is "." at the top."""
    return posixpath.commonpath(list(paths)) or "."


def listed(names: Sequence[str], limit: int = 3, joiner: str = "and") -> str:
    """Such as "a, b and 4 more"."""
    shown = list(names) if len(names) <= limit else [*names[: limit - 1]]
    if len(shown) < len(names):
        shown.append(f"{len(names) - len(shown)} more")
    return f" {joiner} ".join(filter(None, [", ".join(shown[:-1]), shown[-1]]))


def counted_files(paths: Sequence[str], *, in_detail: bool = False) -> str:
    """Such as "4 files under src/"; in detail, with their names, or else their folders."""
    folder = common_folder(paths)
    prefix = "" if folder == "." else f"{folder}/"
    text = f"{len(paths)} files{prefix and f' under {prefix}'}"
    if not in_detail:
        return text
    inside = [path.removeprefix(prefix) for path in paths]
    if len(inside) <= _MAX_NAMED:
        return f"{text} ({listed(inside, _MAX_NAMED)})"
    groups: dict[str, list[str]] = {}
    for path in inside:
        groups.setdefault(path.partition("/")[0], []).append(path)
    largest = sorted(groups.values(), key=lambda group: -len(group))[:_MAX_FOLDERS]
    parts = [f"{len(each)} in {common_folder(each)}/" if each[1:] else each[0] for each in largest]
    rest = len(inside) - sum(map(len, largest))
    return f"{text} ({listed(parts + [f'{rest} more'] * bool(rest), _MAX_NAMED)})"


def quoted(text: str, limit: int) -> str:
    """Somebody's own words: on one line, capped, and unable to close the quotation."""
    text = " ".join(text.split())
    text = text if len(text) <= limit else text[: limit - 3] + "..."
    return '"{}"'.format(text.replace("\\", "\\\\").replace('"', '\\"'))
