"""One pass over the first-parent line: each edit that changed what a file imports or declares.

A commit's steps depend on that commit alone, so they are cached by its id and never redone.
"""

import contextlib
import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from ...core.citation import Citation
from ...core.errors import UnreadableError
from ...repository.cache import fingerprint
from ...repository.change import Edit
from ...repository.git import MissingTreeError
from ...repository.history.line import History
from ...repository.history.renames import moved_files
from ...repository.objects import MissingObjectError
from ...repository.repo import Repository
from ...repository.snapshot import Snapshot
from ...repository.workers import batches, run_jobs
from .file_facts import NOTHING, FileFact, Reading, kin_of, read, settled
from .swaps import swaps

_SOURCES = ("extractor", "memory/timeline", "repository/history/renames.py")
_COMMITS_A_JOB = 250
_Reader = Callable[[str, str], Reading]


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
    """One commit's steps. There is no citation for uncommitted work or a shallow clone's end."""

    citation: Citation | None
    steps: tuple[FileStep, ...]
    is_whole: bool = True


def strides(repo: Repository, tip: str | None) -> list[Stride]:
    """Oldest first. A clone without its old trees has one, undated, like one of depth 1."""
    try:
        return _strides(repo, tip)
    except MissingTreeError:
        snapshot = repo.at(tip)
        files = [(path, blob) for path, blob in snapshot.blobs.items() if blob and kin_of(path)]
        steps, _ = _steps(
            [Edit("", path, None, blob) for path, blob in files], {}, _reader(snapshot)
        )
        return [Stride(None, tuple(steps), is_whole=False)]


def _strides(repo: Repository, tip: str | None) -> list[Stride]:
    space = f"steps {fingerprint(*_SOURCES)}"
    commits = History(repo, tip).commits[::-1]
    known = {c: repo.cache.get(space, c) for c in commits if c not in repo.shallow_ends}
    unread = [commit for commit in commits if known.get(commit) is None]
    for found in run_jobs(repo, "Reading imports", _strider, batches(unread, _COMMITS_A_JOB)):
        for commit, plain in found.items():
            known[commit] = plain
            if plain[2] and commit not in repo.shallow_ends:
                repo.cache.put(space, commit, plain)
    return [
        Stride(
            citation and Citation(commit, *citation), tuple(map(FileStep._make, steps)), is_whole
        )
        for commit in commits
        for citation, steps, is_whole in [known[commit]]
    ]


def uncommitted(repo: Repository, snapshot: Snapshot) -> Stride:
    base = repo.at(snapshot.commit)
    changes = sorted((path, blob) for path, blob in snapshot.changes.items() if kin_of(path))
    edits = [Edit("", path, base.blob_of(path) or None, blob or None) for path, blob in changes]
    steps, is_whole = _steps(edits, moved_files(edits, snapshot.read_blob), _reader(snapshot))
    return Stride(None, tuple(steps), is_whole)


def _strider(repo: Repository) -> Callable[[Sequence[str]], dict[str, Any]]:
    history, reader = History(repo, None), _reader(repo.at(None))

    def stride(commits: Sequence[str]) -> dict[str, Any]:
        edits: dict[str, list[Edit]] = {commit: [] for commit in commits}
        for edit in history.diff(commits):
            if kin_of(edit.path) and (edit.old or edit.new):
                edits[edit.commit].append(edit)
        found = {}
        for commit in commits:
            moves = moved_files(edits[commit], repo.objects.read)
            steps, is_whole = _steps(edits[commit], moves, reader)
            is_cited = steps and commit not in repo.shallow_ends
            cited = (history.cite(commit).date, _subject(history, commit)) if is_cited else None
            found[commit] = (cited, [*map(tuple, steps)], is_whole)
        return found

    return stride


def _subject(history: History, commit: str) -> str:
    """GitHub's merge commit says what it brings only in its body."""
    subject = history.cite(commit).subject
    if pull := re.match(r"Merge pull request (#\d+) from ", subject):
        with contextlib.suppress(UnreadableError):
            paragraphs = history.repo.objects.read(commit).decode(errors="replace").split("\n\n")
            if title := "".join(paragraphs[2:3]).strip().partition("\n")[0]:
                return f"{title} ({pull[1]})"
    return subject


def _reader(snapshot: Snapshot) -> _Reader:
    return lru_cache(maxsize=1000)(lambda path, blob: read(path, snapshot.read_blob(blob)))


def _steps(
    edits: list[Edit], moves: dict[str, str], reader: _Reader
) -> tuple[list[FileStep], bool]:
    old_blobs = {edit.path: edit.old for edit in edits}
    moves = {new: old for new, old in moves.items() if old in old_blobs and new in old_blobs}
    sources = set(moves.values())
    steps, is_whole = [], True
    for _, path, _, new in edits:
        if not new:
            steps += [] if path in sources else [FileStep(path, is_deletion=True)]
            continue
        source = moves.get(path, path)
        step = FileStep(path, moves.get(path, ""))
        before, has_before = _try(reader, source, old_blobs[source])
        after, has_after = _try(reader, path, new)
        is_whole = is_whole and has_before and has_after
        if after:
            step = _changed(step._replace(is_dated=has_before), before, after)
        if step != FileStep(path) or not old_blobs[path]:
            steps.append(step)
    return steps, is_whole


def _try(reader: _Reader, path: str, blob: str | None) -> tuple[Reading | None, bool]:
    """The reading, if the version can be read, and whether this clone has it."""
    try:
        return reader(path, blob) if blob else NOTHING, True
    except UnreadableError as error:
        return None, not isinstance(error, MissingObjectError)


def _changed(step: FileStep, before: Reading | None, after: Reading) -> FileStep:
    if not before or (before.file_facts, set(before.doubtful)) != (
        after.file_facts,
        set(after.doubtful),
    ):
        step = step._replace(file_facts=tuple(sorted(settled(step.path, after))))
    before = before or NOTHING
    return step._replace(
        borrowed="\n".join(sorted(after.borrowed - before.borrowed)),
        returned="\n".join(sorted(before.borrowed - after.borrowed)),
        swaps=swaps(before, after) if before.source else (),
    )
