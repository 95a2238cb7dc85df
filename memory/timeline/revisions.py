"""Each commit's edits to what files import or declare, with the changes that explain them.

A commit's revision depends on that commit alone, so it is cached by its id and never redone.
The list of changes is asked only about a file that lost something, and only for the kinds that
need no parsing of whole commits.
"""

import contextlib
import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from ...core.change import Change, Kind, Thing
from ...core.citation import Citation
from ...core.clock import utc_today
from ...core.config import Config
from ...core.errors import UnreadableError
from ...extractor.declarations.tools import TOOLS
from ...extractor.file_roles import is_vendored
from ...repository.cache import fingerprint
from ...repository.change import Edit
from ...repository.history.index import HistoryIndex
from ...repository.objects import MissingObjectError
from ...repository.repo import Repository
from ...repository.snapshot import Snapshot
from ...repository.workers import run_jobs
from ...resolver.changes.comparison import Comparison
from ...resolver.changes.listing import changes, changes_in
from ...resolver.finder import EarlierFinder, SnapshotFinder
from ...resolver.parse_cache import ParseCache
from ...resolver.view import RunContext, View
from .file_facts import FileFact, Scan, by_name, has_settings, is_read, read, settled, source_of
from .idle_edits import is_idle

_SOURCES = ("core", "extractor", "repository/history", "resolver", "memory/timeline")
_WITH_MORE_ROLES = {tool.name for tool in TOOLS if tool.also}
_EDITS_A_JOB = 1000
_JOBS = 8
_MAX_KEPT_SCANS = 2000
_FILES_OF_A_FOLDER = 3
_Commit = tuple[str, list[Edit]]


class FileEdit(NamedTuple):
    """`file_facts` are all of the file's after the edit, or None if they are as they were.

    The names are lines of `Imports.names`. An edit that is not dated follows a version that this
    clone lacks. `packed` has the changes in which something took another's place, as plain tuples.
    """

    path: str
    moved_from: str = ""
    is_deletion: bool = False
    is_dated: bool = True
    file_facts: tuple[FileFact, ...] | None = None
    names_added: tuple[str, ...] = ()
    names_removed: tuple[str, ...] = ()
    packed: tuple[Any, ...] = ()

    def change_of(self, kind: str, name: str, *, is_member: bool = False) -> Change | None:
        """An imported name `is_member` of its module, and may be spelled as a library is."""
        found = (Change(verb, Thing(*old), Thing(*new)) for verb, old, new in self.packed)
        named = (each for each in found if each.old[:2] == (kind, name))
        return next((e for e in named if kind != "import" or bool(e.old.owner) == is_member), None)


class Revision(NamedTuple):
    """There is no citation for uncommitted work, or where reading starts.

    `folders` has the old and the new path of each that moved, and the number of its files.
    """

    citation: Citation | None
    edits: tuple[FileEdit, ...]
    is_whole: bool = True
    folders: tuple[tuple[str, str, int], ...] = ()


def revisions(repo: Repository, tip: str | None, horizon: str | None = None) -> list[Revision]:
    """Oldest first. Where a clone lacks the older history, the first has every file, undated.

    Up to the commit `horizon`, only manifests and settings are read. Source files follow, undated.
    """
    index, version = HistoryIndex(repo, tip), fingerprint(*_SOURCES)
    distant = set(index.commits[index.age[horizon] :] if horizon else ())
    spaces = {c: f"{'settings' if c in distant else 'edits'} {version}" for c in index.commits}
    known = {c: repo.cache.get(spaces[c], c) for c in index.commits if c not in repo.shallow_ends}
    if None in known.values():
        index.update()
    commits, start = _reach(index, known)
    unread = [
        (c, [e for e in index.edits_in(c) if c not in distant or _is_settings(e.path)])
        for c in commits
        if known[c] is None
    ]
    for done in run_jobs(repo, "Reading imports", _worker, _jobs(unread)):
        for commit, plain in done.items():
            known[commit] = plain
            if plain[2]:
                repo.cache.put(spaces[commit], commit, plain)
    found = [_files_at(repo, start, _is_settings if horizon in commits else bool)] if start else []
    for commit in commits:
        cited, edits, *rest = known[commit]
        citation = cited and Citation(commit, *cited)
        found.append(Revision(citation, tuple(map(FileEdit._make, edits)), *rest))
        if commit == horizon:
            found.append(_files_at(repo, commit, _is_source))
    return found


def uncommitted(repo: Repository, snapshot: Snapshot) -> Revision:
    base, changed = repo.at(snapshot.commit), sorted(snapshot.changes.items())
    edits = [Edit("", path, base.blob_of(path), blob) for path, blob in changed]
    return _Reader(repo).revision(snapshot, edits)


def _reach(index: HistoryIndex, known: dict[str, Any]) -> tuple[list[str], str | None]:
    """The commits whose edits this clone has, oldest first, and the one before them, if any."""
    listed, database = "SELECT 1 FROM commits WHERE oid = ?", index.repo.cache.database
    for age, commit in enumerate(index.commits):
        if commit not in known or not (known[commit] or any(database.execute(listed, (commit,)))):
            return index.commits[:age][::-1], commit
    return index.commits[::-1], None


def _jobs(commits: list[_Commit]) -> list[list[_Commit]]:
    """A job reads each file once more than it is edited, so a few long jobs cost the least."""
    size = max(_EDITS_A_JOB, sum(len(edits) for _, edits in commits) // _JOBS + 1)
    jobs: dict[int, list[_Commit]] = {}
    before = 0
    for commit in commits:
        jobs.setdefault(before // size, []).append(commit)
        before += len(commit[1])
    return list(jobs.values())


@lru_cache(maxsize=20_000)
def _is_settings(path: str) -> bool:
    return has_settings(path) or bool(by_name(path))


def _is_source(path: str) -> bool:
    return not _is_settings(path)


def _files_at(repo: Repository, commit: str, is_wanted: Callable[[str], bool]) -> Revision:
    space, key = f"files {fingerprint(*_SOURCES)}", f"{commit} {is_wanted.__name__}"
    if (edits := repo.cache.get(space, key)) is not None:
        return Revision(None, tuple(map(FileEdit._make, edits)))
    snapshot = repo.at(commit)
    added = [Edit("", path, None, blob) for path, blob in snapshot.blobs.items() if is_wanted(path)]
    revision = _Reader(repo).revision(snapshot, added)
    if revision.is_whole:
        repo.cache.put(space, key, [*map(tuple, revision.edits)])
    return revision


def _worker(repo: Repository) -> Callable[[Sequence[_Commit]], dict[str, Any]]:
    reader = _Reader(repo)

    def plain(commit: str, edits: list[Edit]) -> tuple[Any, ...]:
        snapshot = Snapshot(repo.git, repo.objects, commit, {e.path: e.new for e in edits})
        _, found, is_whole, folders = reader.revision(snapshot, edits)
        cited = _date_and_subject(repo, commit) if found or folders else None
        return cited, [*map(tuple, found)], is_whole, folders

    return lambda commits: {commit: plain(commit, edits) for commit, edits in commits}


def _date_and_subject(repo: Repository, commit: str) -> tuple[str, str]:
    """GitHub's merge commit says what it brings only in its body."""
    citation = repo.objects.commit(commit).citation
    if pull := re.match(r"Merge pull request (#\d+) from ", citation.subject):
        with contextlib.suppress(UnreadableError):
            paragraphs = repo.objects.read(commit).decode(errors="replace").split("\n\n")
            if title := "".join(paragraphs[2:3]).strip().partition("\n")[0]:
                return citation.date, f"{title} ({pull[1]})"
    return citation.date, citation.subject


def _moved_folders(comparison: Comparison) -> Iterator[tuple[str, str, int]]:
    # Only the snapshot of a commit that moved several files is worth listing.
    if len(comparison.moved_from) >= _FILES_OF_A_FOLDER:
        for _, old, new in changes(comparison, "folder"):
            if new and (files := len(comparison.emptied[f"{old.name}/"])) >= _FILES_OF_A_FOLDER:
                yield old.name, new.name, files


class _Reader:
    """Keeps each file's last scan, which the next edit of it mostly leaves as it is."""

    def __init__(self, repo: Repository) -> None:
        self._context = RunContext(repo, ParseCache(repo), Config(), utc_today())
        self._last: dict[str, tuple[str, Scan]] = {}
        self._is_whole = True

    def revision(self, snapshot: Snapshot, edits: list[Edit]) -> Revision:
        """`edits` led to the snapshot."""
        repo, blobs = self._context.repo, {edit.path: edit.old for edit in edits}
        before = Snapshot(repo.git, repo.objects, snapshot.commit, blobs)
        finder = SnapshotFinder(repo, snapshot)
        comparison = Comparison(
            View(self._context, before, EarlierFinder(finder, blobs)),
            View(self._context, snapshot, finder),
            sorted(path for path in blobs if not is_vendored(path)),
        )
        self._is_whole = True
        found = tuple(self._edits(comparison, {e.path: e for e in edits if _has_facts(e.path)}))
        return Revision(None, found, self._is_whole, tuple(_moved_folders(comparison)))

    def _edits(self, comparison: Comparison, edits: dict[str, Edit]) -> Iterator[FileEdit]:
        moves = {
            new: old for new, old in comparison.moved_from.items() if {old, new} <= edits.keys()
        }
        sources = set(moves.values())
        for _, path, old, new in edits.values():
            edit = FileEdit(path, moves.get(path, ""))
            if not new:
                yield from [edit._replace(is_deletion=True)] if old and path not in sources else ()
            elif is_read(path):
                edit = self._edited(comparison, edit, edits[edit.moved_from or path].old, new)
                yield from [edit] if edit != FileEdit(path) or not old else ()
            elif not old:
                yield edit._replace(file_facts=tuple(by_name(path)))

    def _edited(
        self, comparison: Comparison, edit: FileEdit, old: str | None, new: str
    ) -> FileEdit:
        view, source = comparison.head, edit.moved_from or edit.path
        before, is_dated = self._scan(view, source, old)
        after, _ = self._scan(view, edit.path, new, None if edit.moved_from else before)
        if not after or (before and before.file_facts is after.file_facts):
            return edit
        if not before or before.outline() != after.outline():
            edit = edit._replace(file_facts=tuple(sorted(settled(edit.path, after))))
        before = before or Scan()
        had, has = before.imports.names, after.imports.names
        kinds = _kinds_lost(before, after)
        comparison = Comparison(comparison.base, view, sorted({source, edit.path}))
        found = (each for kind in kinds for each in changes_in(comparison, source, kind))
        return edit._replace(
            is_dated=is_dated,
            names_added=tuple(sorted(has - had)),
            names_removed=tuple(sorted(had - has)),
            packed=tuple(
                (verb, tuple(was), tuple(now))
                for verb, was, now in found
                if now and verb in ("renamed", "replaced")
            ),
        )

    def _scan(
        self, view: View, path: str, blob: str | None, before: Scan | None = None
    ) -> tuple[Scan | None, bool]:
        """The scan, if the version can be read, and whether this clone has it."""
        if not blob:
            return Scan(), True
        if (last := self._last.get(path)) and last[0] == blob:
            return last[1], True
        try:
            source = source_of(view.snapshot.read_blob(blob))
            is_same = before and is_idle(path, before, source)
            scan = before._replace(source=source) if before and is_same else read(path, source)
        except MissingObjectError:
            self._is_whole = False
            return None, False
        except UnreadableError:
            return None, True
        if len(self._last) >= _MAX_KEPT_SCANS:
            self._last.clear()
        self._last[path] = blob, scan
        return scan, True


def _kinds_lost(before: Scan, after: Scan) -> Iterator[Kind]:
    """Those of which something may have taken another's place."""
    lost, gained = (
        {relation for relation, _, _ in one.file_facts - other.file_facts}
        for one, other in ((before, after), (after, before))
    )
    if lost & gained & {"variable", "service", "command"}:
        yield from ("variable", "service", "command", "program")
    # Periods show a new tool in an old one's role, but not a further role for one that was there.
    if "tool" in lost and any(each[1] in _WITH_MORE_ROLES for each in after.file_facts):
        yield "tool"
    old, new = before.imports.names, after.imports.names
    had, has = ({line.partition(" ")[2] for line in lines} for lines in (old - new, new - old))
    if "imports" in lost or (has - had and had - has) or (had and "imports" in gained):
        yield "import"


def _has_facts(path: str) -> bool:
    return is_read(path) or _is_settings(path)
