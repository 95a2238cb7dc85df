"""Chooses the snapshots that a check compares. Light to import: most commits end here."""

from datetime import date
from typing import TYPE_CHECKING, NamedTuple

from ..core.errors import StilltrueError
from ..repository.repo import Repository
from ..repository.snapshot import Snapshot

if TYPE_CHECKING:
    from ..core.finding import Result


class Request(NamedTuple):
    """`paths` are relative to the top of the repository."""

    paths: tuple[str, ...] = ()
    rev: str | None = None
    staged: bool = False
    base: str | None = None
    notes: bool = False
    today: date | None = None
    fix: bool = False


def checked_snapshot(repo: Repository, request: Request) -> Snapshot:
    return repo.index() if request.staged else repo.snapshot(request.rev)


def check(repo: Repository, request: Request, head: Snapshot | None = None) -> "Result | None":
    """None if the index changes nothing that we read."""
    head = head or checked_snapshot(repo, request)
    if request.staged and request.base is None and not _may_break_anything(head):
        return None
    result = _judge(repo, head, request)
    if request.fix:
        from .fix import apply_renames

        result = apply_renames(repo, result)
    return result


def _judge(repo: Repository, head: Snapshot, request: Request) -> "Result":
    from dataclasses import replace

    from .audit import audit
    from .gate import gate
    from .inquiry import Options

    options = Options(request.paths, request.notes, request.today)
    if request.base is not None:
        base = repo.merge_base(request.base, head.commit or repo.resolve("HEAD"))
        result = gate(repo, head, [base], options, repo.at(repo.resolve(request.base)))
    elif request.staged:
        result = gate(repo, head, [repo.head, *repo.merging], options)
    else:
        _require_paths(head, request.paths, is_typed=request.rev is None)
        result = audit(repo, head, options)
    notes = sum(finding.severity == "note" for finding in result.findings)
    if request.notes or not notes:
        return result
    comments = "1 comment" if notes == 1 else f"{notes} comments"
    return replace(
        result,
        findings=tuple(finding for finding in result.findings if finding.severity != "note"),
        notices=(*result.notices, f"the code under {comments} changed; --notes lists them"),
    )


def _require_paths(snapshot: Snapshot, paths: tuple[str, ...], *, is_typed: bool) -> None:
    """A mistyped path would pass in silence. An old commit may simply not have it."""
    for path in paths if is_typed else ():
        if path and not any(f"{file}/".startswith(f"{path}/") for file in snapshot.blobs):
            raise StilltrueError(f"{path} matches no file that git sees", "check the spelling")


def _may_break_anything(index: Snapshot) -> bool:
    if not index.changes:
        return False
    if None in index.changes.values():
        return True
    from ..extractor.language import language_of

    if any(map(language_of, index.changes)):
        return True
    from ..extractor.manifests import is_manifest

    return any(is_manifest(path) or "version" in path.lower() for path in index.changes)
