"""Every fact that code and manifests give, for one snapshot."""

from ...repository.repo import Repository
from ...repository.snapshot import Snapshot
from ...validator.engine.session import Session
from ..timeline.libraries import Libraries
from ..timeline.past import Past
from .api_facts import gone_api
from .entry import FactEntry
from .library_facts import migration_entries, requirement_entries, use_entries
from .replacement_facts import gone_entries, gone_variables, moved_folders
from .tool_facts import tool_entries


def code_entries(repo: Repository, snapshot: Snapshot, part: str) -> list[FactEntry]:
    """`part` is "migrations", "news" for those worth exporting, or "all"."""
    past, is_all = Past(Session(repo, snapshot)), part == "all"
    libraries = Libraries(past)
    entries = list(migration_entries(libraries))
    if part != "migrations":
        entries += tool_entries(past, with_unchanged=is_all)
        entries += gone_entries(past, "api", gone_api(past))
        entries += gone_entries(past, "setting", gone_variables(past))
        entries += gone_entries(past, "folder", moved_folders(past))
    if is_all:
        entries += (*use_entries(libraries), *requirement_entries(libraries))
    unique: dict[str, FactEntry] = {}
    for entry in (each for each in entries if each.weight or is_all):
        if not entry.files or not all(map(past.session.policy.excludes, entry.files)):
            unique.setdefault(entry.fact.id, entry)
    return list(unique.values())
