"""Every fact that code and manifests give, for one state of hientry."""

from collections.abc import Callable, Sequence
from datetime import date

from ..timeline.migrations import find_moves
from ..timeline.periods import Timeline
from ..timeline.steps import Stride
from .entry import FactEntry
from .gone_names import gone_name_entries
from .migration_facts import MigrationFacts
from .project_facts import command_entries, floor_entries
from .usage_facts import dependency_entries, usage_entries

# How long a change of weight one stays news, how much each further unit adds, and the most.
_DAYS = 365
_DAYS_A_WEIGHT = 550
_MAX_DAYS = 1500


def code_entries(strides: Sequence[Stride], is_excluded: Callable[[str], bool]) -> list[FactEntry]:
    timeline = Timeline(strides)
    moves = list(find_moves(timeline))
    migration_facts = [
        *MigrationFacts(timeline, moves).entries(),
        *gone_name_entries(strides, timeline),
    ]
    entries = [
        *_faded(migration_facts, timeline),
        *floor_entries(timeline),
        *command_entries(timeline),
        *usage_entries(timeline, moves),
        *dependency_entries(timeline),
    ]
    unique: dict[str, FactEntry] = {}
    for entry in entries:
        if not entry.files or not all(map(is_excluded, entry.files)):
            unique.setdefault(entry.fact.id, entry)
    return list(unique.values())


def _faded(migration_facts: list[FactEntry], timeline: Timeline) -> list[FactEntry]:
    """An old change loses its weight, and a small one sooner.

    Age counts back from the newest change of a dependency or a migration, not from the clock, so
    the    passing of time alone never outdates an export.
    """
    moments = [t.last_change.citation for t in timeline.of("requires") + timeline.of("floor")]
    dates = [
        each.date for each in (*moments, *(s.fact.valid_from for s in migration_facts)) if each
    ]
    newest = date.fromisoformat(max(dates, default="1970-01-01"))
    ended: dict[tuple[str, ...], str] = {}
    for entry in migration_facts:
        day = entry.fact.valid_from.date if entry.fact.valid_from else newest.isoformat()
        ended[entry.subjects] = max(day, ended.get(entry.subjects, ""))

    def faded(entry: FactEntry) -> FactEntry:
        age = (newest - date.fromisoformat(ended[entry.subjects])).days
        span = min(_DAYS + (entry.weight - 1) * _DAYS_A_WEIGHT, _MAX_DAYS)
        return entry._replace(weight=entry.weight * (1 - age / span) if 0 <= age < span else 0)

    return [faded(entry) for entry in migration_facts]
