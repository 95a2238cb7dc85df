"""Puts a result in its setting: the project's name, its forge, migrations and promises."""

import contextlib
import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import date

from ..core.clock import utc_today
from ..core.errors import UnreadableError
from ..core.finding import Result
from ..core.groups import grouped
from ..core.migration import Migration
from ..core.text import decode
from ..extractor.language import language_of
from ..memory.timeline.migrations import migrations
from ..repository.git import Git, MissingTreeError
from ..repository.remote import remote_url
from ..repository.repo import Repository
from ..repository.snapshot import Snapshot
from ..validator.engine.policy import within
from ..validator.engine.session import Options, Session
from .forge import forge_of
from .overview import Overview
from .promises import open_promises


def overview_of(
    repo: Repository,
    result: Result,
    *,
    base: str | None = None,
    today: date | None = None,
    forge_kind: str = "",
    checked: Snapshot | None = None,
) -> Overview:
    """`checked` is the snapshot that gave the result, unless that was saved or is a commit."""
    forge = forge_of(remote_url(repo.git), forge_kind)
    name = forge.project if forge else _folder_name(repo.git)
    overview = Overview(result, name, today or utc_today(), forge, base=base)
    # A saved result may be of a commit that this clone lacks, in whole or in part.
    if not result.commit or not repo.git.commit_of(result.commit):
        return overview
    with contextlib.suppress(MissingTreeError):
        committed = repo.at(result.commit)
        edited = checked.changes if checked else _edited_files(result, committed)
        if result.paths and _is_everything(result.paths, checked or committed):
            result = replace(result, paths=())
        overview = replace(overview, result=result, edited=frozenset(edited))
        if base:
            return overview
        moves = repo.surviving_cache_faults(lambda: migrations(repo, committed))
        deleted = frozenset(e.scope for m in moves for e in m.usages if not committed.has(e.scope))
        overview = replace(overview, migrations=_within(moves, result.paths), deleted=deleted)
        # A saved result's uncommitted edits are lost, and with them the lines of its promises.
        if snapshot := checked or (None if overview.edited else committed):
            options = Options(result.paths, today=today)
            promises = repo.surviving_cache_faults(
                lambda: open_promises(Session(repo, snapshot, options), result)
            )
            overview = replace(overview, promises=promises)
    return overview


def _edited_files(result: Result, committed: Snapshot) -> Iterator[str]:
    """The files in which the commit does not have a quoted line where the result says."""
    quotes = [(f.path, each) for f in result.findings for each in enumerate(f.excerpt, f.line)]
    evidence = (each for f in result.findings for each in f.evidence if not each.commit)
    quotes += [(each.path, (each.line, each.excerpt)) for each in evidence]
    for path, quoted in grouped(quotes).items():
        with contextlib.suppress(UnreadableError):
            lines = dict(enumerate(decode(committed.read(path) or b"").split("\n"), 1))
            if any(text.strip() not in lines.get(line, "") for line, text in quoted):
                yield path


def _is_everything(paths: tuple[str, ...], snapshot: Snapshot) -> bool:
    """The parts of a split audit may add up to the whole."""
    return all(map(within(paths), filter(language_of, snapshot.blobs)))


def _within(moves: Iterable[Migration], paths: tuple[str, ...]) -> tuple[Migration, ...]:
    is_wanted = within(paths)
    cut = (replace(m, usages=tuple(e for e in m.usages if is_wanted(e.scope))) for m in moves)
    return tuple(move for move in cut if move.usages)


def _folder_name(git: Git) -> str:
    return os.path.basename(git.common_dir.removesuffix(".git").rstrip(os.sep))
