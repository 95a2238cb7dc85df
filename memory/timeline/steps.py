"""Each edit of the history index that changed what a file imports or declares.

A commit's steps depend on that commit alone, so they are cached by its id and never redone.
"""

import contextlib
import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from ...core.citation import Citation
from ...core.errors import UnreadableError
from ...extractor.file_roles import is_vendored
from ...repository.cache import fingerprint
from ...repository.change import Edit
from ...repository.history.index import HistoryIndex
from ...repository.history.renames import moved_files
from ...repository.objects import MissingObjectError
from ...repository.repo import Repository
from ...repository.snapshot import Snapshot
from ...repository.workers import run_jobs
from .declared import by_name
from .declared_swaps import declared_swaps
from .file_facts import NOTHING, FileFact, Reading, has_settings, is_read, read, settled, source_of
from .folders import FolderMove, moved_folders
from .idle_edits import is_idle
from .swaps import swaps

_PARTS = "declared declared_swaps file_facts folders hunks idle_edits steps swaps"
_SOURCES = (
    *("core/renames.py", "extractor", "repository/history"),
    *(f"memory/timeline/{name}.py" for name in _PARTS.split()),
)
_EDITS_A_JOB = 1000
_JOBS = 8
_MAX_KEPT_READINGS = 2000
# A commit and its edits.
_Change = tuple[str, list[Edit]]


class FileStep(NamedTuple):
    """`file_facts` are all of the file's after the edit, or None if they are as they were.

    `borrowed` and `returned` are lines of `Reading.borrowed` that came and went. A step that
    is not dated follows a version that this clone lacks.
    """

    path: str
    moved_from: str = ""
    is_deletion: bool = False
    is_dated: bool = True
    file_facts: tuple[FileFact, ...] | None = None
    borrowed: str = ""
    returned: str = ""
    swaps: tuple[tuple[str, str], ...] = ()


class Stride(NamedTuple):
    """One commit's steps. There is no citation for uncommitted work, or where reading starts."""

    citation: Citation | None
    steps: tuple[FileStep, ...]
    is_whole: bool = True
    folders: tuple[FolderMove, ...] = ()


def strides(repo: Repository, tip: str | None, horizon: str | None = None) -> list[Stride]:
    """Oldest first. Where a clone lacks the older history, the first has every file, undated.

    Up to the commit `horizon`, only manifests and settings are read. Source files follow, undated.
    """
    index, version = HistoryIndex(repo, tip), fingerprint(*_SOURCES)
    distant = set(index.commits[index.age[horizon] :] if horizon else ())
    spaces = {c: f"{'settings' if c in distant else 'steps'} {version}" for c in index.commits}
    known = {c: repo.cache.get(spaces[c], c) for c in index.commits if c not in repo.shallow_ends}
    if None in known.values():
        index.update()
    commits, start = _reach(index, known)
    unread = [
        (c, [e for e in index.edits_in(c) if c not in distant or _is_settings(e.path)])
        for c in commits
        if known[c] is None
    ]
    for found in run_jobs(repo, "Reading imports", _strider, _jobs(unread)):
        for commit, plain in found.items():
            known[commit] = plain
            if plain[2]:
                repo.cache.put(spaces[commit], commit, plain)
    is_cut = horizon in commits
    found_strides = [_files_at(repo, start, _is_settings if is_cut else bool)] if start else []
    for commit in commits:
        cited, steps, is_whole, folders = known[commit]
        citation, moves = cited and Citation(commit, *cited), map(FolderMove._make, folders)
        found_strides.append(Stride(citation, (*map(FileStep._make, steps),), is_whole, (*moves,)))
        if commit == horizon:
            found_strides.append(_files_at(repo, commit, _is_source))
    return found_strides


def uncommitted(repo: Repository, snapshot: Snapshot) -> Stride:
    base = repo.at(snapshot.commit)
    changes = sorted(snapshot.changes.items())
    edits = [Edit("", path, base.blob_of(path), blob) for path, blob in changes]

    def exists(folder: str) -> bool:
        return any(path.startswith(f"{folder}/") for path in snapshot.blobs)

    return _Reader(snapshot).stride(edits, exists)


def _reach(index: HistoryIndex, known: dict[str, Any]) -> tuple[list[str], str | None]:
    """The commits whose edits this clone has, oldest first, and the one before them, if any."""
    listed = "SELECT 1 FROM commits WHERE oid = ?"
    for age, commit in enumerate(index.commits):
        if not known.get(commit) and (
            commit not in known
            or not index.repo.cache.database.execute(listed, (commit,)).fetchone()
        ):
            return index.commits[:age][::-1], commit
    return index.commits[::-1], None


def _jobs(changes: list[_Change]) -> list[list[_Change]]:
    """A job reads each file once more than it is edited, so a few long jobs cost the least."""
    size = max(_EDITS_A_JOB, sum(len(edits) for _, edits in changes) // _JOBS + 1)
    jobs: dict[int, list[_Change]] = {}
    before = 0
    for change in changes:
        jobs.setdefault(before // size, []).append(change)
        before += len(change[1])
    return list(jobs.values())


@lru_cache(maxsize=20_000)
def _is_settings(path: str) -> bool:
    return has_settings(path) or bool(by_name(path))


def _is_source(path: str) -> bool:
    return not _is_settings(path)


def _files_at(repo: Repository, commit: str, is_wanted: Callable[[str], bool]) -> Stride:
    space, key = f"files {fingerprint(*_SOURCES)}", f"{commit} {is_wanted.__name__}"
    if (steps := repo.cache.get(space, key)) is not None:
        return Stride(None, (*map(FileStep._make, steps),))
    snapshot = repo.at(commit)
    edits = [Edit("", path, None, blob) for path, blob in snapshot.blobs.items() if is_wanted(path)]
    stride = _Reader(snapshot).stride(edits, bool)
    if stride.is_whole:
        repo.cache.put(space, key, [*map(tuple, stride.steps)])
    return stride


def _strider(repo: Repository) -> Callable[[Sequence[_Change]], dict[str, Any]]:
    reader = _Reader(repo.at(None))

    def plain(commit: str, edits: list[Edit]) -> tuple[Any, ...]:
        def exists(folder: str) -> bool:
            return bool(repo.objects.find(repo.objects.commit(commit).tree, folder))

        _, steps, is_whole, folders = reader.stride(edits, exists)
        cited = _date_and_subject(repo, commit) if steps or folders else None
        return cited, [*map(tuple, steps)], is_whole, [*map(tuple, folders)]

    return lambda changes: {commit: plain(commit, edits) for commit, edits in changes}


def _date_and_subject(repo: Repository, commit: str) -> tuple[str, str]:
    """GitHub's merge commit says what it brings only in its body."""
    citation = repo.objects.commit(commit).citation
    if pull := re.match(r"Merge pull request (#\d+) from ", citation.subject):
        with contextlib.suppress(UnreadableError):
            paragraphs = repo.objects.read(commit).decode(errors="replace").split("\n\n")
            if title := "".join(paragraphs[2:3]).strip().partition("\n")[0]:
                return citation.date, f"{title} ({pull[1]})"
    return citation.date, citation.subject


class _Reader:
    """Keeps each file's last reading, which the next edit of it mostly leaves as it is."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._last: dict[str, tuple[str, Reading]] = {}
        self._is_whole = True

    def stride(self, edits: list[Edit], exists: Callable[[str], bool]) -> Stride:
        self._is_whole = True
        moves = moved_files((e for e in edits if not is_vendored(e.path)), self._snapshot.read_blob)
        deleted = [edit.path for edit in edits if edit.new is None] if moves else []
        steps = tuple(self._steps([e for e in edits if is_read(e.path) or by_name(e.path)], moves))
        return Stride(None, steps, self._is_whole, tuple(moved_folders(moves, deleted, exists)))

    def _steps(self, edits: list[Edit], moves: dict[str, str]) -> Iterator[FileStep]:
        old_blobs = {edit.path: edit.old for edit in edits}
        moves = {new: old for new, old in moves.items() if old in old_blobs and new in old_blobs}
        sources = set(moves.values())
        for _, path, old, new in edits:
            step = FileStep(path, moves.get(path, ""))
            if not new:
                yield from [step._replace(is_deletion=True)] if old and path not in sources else ()
            elif is_read(path):
                step = self._edited(step, old_blobs[step.moved_from or path], new)
                yield from [step] if step != FileStep(path) or not old else ()
            elif not old:
                yield step._replace(file_facts=tuple(by_name(path)))

    def _edited(self, step: FileStep, old: str | None, new: str) -> FileStep:
        before, has_before = self._reading(step.moved_from or step.path, old)
        after, _ = self._reading(step.path, new, None if step.moved_from else before)
        if not after or (before and before.file_facts is after.file_facts):
            return step
        step = step._replace(is_dated=has_before)
        if not before or before.outline() != after.outline():
            step = step._replace(file_facts=tuple(sorted(settled(step.path, after))))
        before = before or NOTHING
        return step._replace(
            borrowed="\n".join(sorted(after.borrowed - before.borrowed)),
            returned="\n".join(sorted(before.borrowed - after.borrowed)),
            swaps=(*swaps(before, after), *declared_swaps(before, after)) if before.source else (),
        )

    def _reading(
        self, path: str, blob: str | None, before: Reading | None = None
    ) -> tuple[Reading | None, bool]:
        """The reading, if the version can be read, and whether this clone has it."""
        if not blob:
            return NOTHING, True
        if (last := self._last.get(path)) and last[0] == blob:
            return last[1], True
        try:
            source = source_of(self._snapshot.read_blob(blob))
            is_same = before and is_idle(path, before, source)
            reading = before._replace(source=source) if before and is_same else read(path, source)
        except MissingObjectError:
            self._is_whole = False
            return None, False
        except UnreadableError:
            return None, True
        if len(self._last) >= _MAX_KEPT_READINGS:
            self._last.clear()
        self._last[path] = blob, reading
        return reading, True
