"""Every fact that code and manifests give, for one state of history."""

from collections.abc import Callable, Sequence

from ...core.text import byte_tokens
from ...extractor.file_roles import is_test, is_vendored, may_be_code
from ...repository.repo import Repository
from ...repository.search import TokenSearch
from ...repository.snapshot import Snapshot
from ..timeline.migrations import find_moves
from ..timeline.periods import Timeline
from ..timeline.revisions import Revision
from .cost import faded
from .entry import FactEntry
from .folder_facts import folder_entries
from .gone_names import gone_name_entries
from .migration_facts import MigrationFacts
from .project_facts import command_entries, floor_entries
from .replacement_facts import replacement_entries
from .tool_facts import tool_entries
from .usage_facts import dependency_entries, usage_entries


def code_entries(
    repo: Repository,
    snapshot: Snapshot,
    revisions: Sequence[Revision],
    is_excluded: Callable[[str], bool],
    *,
    for_export: bool,
) -> list[FactEntry]:
    """The last of the revisions is the snapshot's uncommitted work.

    `for_export` leaves out the facts about single files, which are the most and are never exported.
    """
    timeline = Timeline(revisions)
    moves = list(find_moves(timeline))
    changes = [
        *tool_entries(timeline),
        *MigrationFacts(timeline, moves).entries(),
        *replacement_entries(timeline, _namer(repo, snapshot, revisions[-1])),
        *folder_entries(timeline, snapshot.blobs),
        *gone_name_entries(timeline),
    ]
    moments = [p.last_change.citation for p in timeline.of("requires") + timeline.of("floor")]
    citations = filter(None, (*moments, *(each.fact.valid_from for each in changes)))
    entries = [
        *faded(changes, max((each.date for each in citations), default="1970-01-01")),
        *floor_entries(timeline),
        *command_entries(timeline),
    ]
    if not for_export:
        entries += (*usage_entries(timeline, moves), *dependency_entries(timeline))
    unique: dict[str, FactEntry] = {}
    for entry in sorted(entries, key=lambda each: each.fact.status == "ended"):
        if not entry.files or not all(map(is_excluded, entry.files)):
            unique.setdefault(entry.fact.id, entry)
    return list(unique.values())


def _namer(repo: Repository, snapshot: Snapshot, work: Revision) -> Callable[[str], bool]:
    """Whether committed code or settings spell a name, outside the files whose facts have changed.

    It reads no other uncommitted edit, so that one of those outdates no code fact.
    """
    committed = repo.at(snapshot.commit)
    search = TokenSearch(repo, committed)
    changed = {path for edit in work.edits for path in (edit.path, edit.moved_from)}

    def counts(path: str) -> bool:
        is_aside = is_test(path) or is_vendored(path)
        return may_be_code(path) and not is_aside and path not in changed

    def is_named(name: str) -> bool:
        contents = search.contents(list(filter(counts, search.candidates(name))))
        return any(name.encode() in byte_tokens(data) for _, data in contents)

    return is_named
