"""Chooses the snapshots that a check compares. Light to import: most commits end here."""

import contextlib
import shlex
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from typing import TYPE_CHECKING, NamedTuple

from ..core.errors import StilltrueError, UnreadableError
from ..core.finding import Result, Skipped
from ..core.text import decode
from ..repository.repo import Repository
from ..repository.snapshot import Snapshot

if TYPE_CHECKING:
    from .fixes.apply import Repairs

# What a pipe holds: to send more, we would wait for the parser.
_MAX_BYTES_AHEAD = 60_000
_MAX_FILES_AHEAD = 8
_MAX_ROUNDS_OF_FIXES = 5


class Request(NamedTuple):
    """`paths` are relative to the top of the repository."""

    paths: tuple[str, ...] = ()
    rev: str | None = None
    staged: bool = False
    base: str | None = None
    notes: bool = False
    today: date | None = None
    fix: bool = False
    unsafe_fixes: bool = False
    # With `staged` and `fix`: stage the fixes.
    add: bool = False
    # Give a change's notes without their dates, which cost more than the check does.
    undated_notes: bool = False


def checked_snapshot(repo: Repository, request: Request) -> Snapshot:
    if request.rev is not None and (request.staged or request.fix):
        other = "--staged" if request.staged else "--fix"
        raise StilltrueError(f"--rev and {other} read different snapshots", "give one of them")
    return repo.index() if request.staged else repo.snapshot(request.rev)


def check(repo: Repository, request: Request, head: Snapshot | None = None) -> Result | None:
    """None if the index changes nothing that we read."""
    head = head or checked_snapshot(repo, request)
    if request.staged and request.base is None and not _may_break_anything(head):
        return None
    if request.staged:
        _get_parser_ready(head)
        head.list_ahead()
    return _fixed(repo, head, request) if request.fix else _judge(repo, head, request)


def repairs(repo: Repository, head: Snapshot, request: Request, result: Result) -> "Repairs":
    """The fixes that were asked for."""
    from .fixes.apply import Repairs

    assert repo.git.work_tree
    asked = (e for e in result.findings if e.fix and (e.fix.safe or request.unsafe_fixes))
    return Repairs(repo.git.work_tree, head, asked)


def _fixed(repo: Repository, head: Snapshot, request: Request) -> Result:
    """What is still stale afterwards. A mended sentence may have another fault, or another fix."""
    from .dismissing import prune

    is_audit = not request.staged and request.base is None
    pruned = repo.surviving_cache_faults(lambda: prune(repo, request.paths)) if is_audit else {}
    notices = [f"deleted {file}, since its sentence has gone" for file in pruned]
    head = checked_snapshot(repo, request) if pruned else head
    result = _judge(repo, head, request)
    for _ in range(_MAX_ROUNDS_OF_FIXES):
        made = repairs(repo, head, request, result)
        # To stage a file with other edits in it would put those into the commit too.
        unstaged = set(repo.work_tree().differences(head) if request.add else ())
        paths = {each.path for each in made.mended}
        notices += made.write()
        if not made.mended:
            break
        left = (paths & unstaged if request.add else paths) if request.staged else set()
        if request.add and paths - left:
            repo.git.run("add", "--", *paths - left)
        if paths - left:
            head = checked_snapshot(repo, request)
            result = _judge(repo, head, request)
        if left:
            files = " ".join(map(shlex.quote, sorted(left)))
            notices.append(f"the index is still stale: stage the fixes with git add -p {files}")
            break
    return replace(result, notices=(*result.notices, *notices, *made.refusals))


def _judge(repo: Repository, head: Snapshot, request: Request) -> Result:
    from .engine.broken_manifests import manifest_notices
    from .engine.gate import gate
    from .engine.session import Options, policy_of

    options = Options(request.paths, request.notes, request.today)
    # A mistyped path would pass in silence. A change or an old commit may simply not have it.
    absent = (path for path in request.paths if not head.has(path))
    notices = [f"{path} matches no file that git sees" for path in absent]
    policy_from = head
    if request.base is not None:
        from .engine.base_policy import base_policy

        base = repo.merge_base(request.base, head.commit or repo.resolve("HEAD"))
        policy = base_policy(repo, request.base, base, head)
        policy_from = policy.source
        result = gate(repo, head, [base], options, policy_from)
        notices += [*policy.notices, *manifest_notices(head, head.differences(repo.at(base)))]
    elif request.staged:
        result = gate(repo, head, [repo.head, *repo.merging], options)
        notices += manifest_notices(head, head.changes)
    else:
        if notices and request.rev is None:
            raise StilltrueError(notices[0], "check the spelling")
        from .engine.audit import audit

        result = audit(repo, head, options)
        notices += manifest_notices(head, head.blobs)
    if result.findings:
        # Only a hint, which spares `dismiss` a search through every file.
        repo.cache.put("shown", "", {each.fact: each.path for each in result.findings})
    if folder := repo.planted_cache:
        notices.append(f"the cache in {folder} was not read, since git tracks it; untrack it")
    result = replace(result, skipped=(*result.skipped, *_unread(head, request.paths, policy_from)))
    paths = request.paths if all(request.paths) else ()
    fail_on = policy_of(policy_from).config.fail_on
    result = replace(result, notices=(*notices, *result.notices), paths=paths, fail_on=fail_on)
    return result if request.notes or request.undated_notes else _without_notes(result)


def _without_notes(result: Result) -> Result:
    """They are counted, but for the few questions that a change raises, which are asked."""
    shown = tuple(each for each in result.findings if each.severity != "note")
    notes = [each for each in result.findings if each.severity == "note"]
    asked = [f"{e.path}:{e.line}: {e.message}" for e in notes if e.rule == "maybe-due"]
    changed = sum("unjudged" in each.doubts for each in notes) - len(asked)
    others = len(notes) - len(asked) - changed
    said = [f"the code under {changed} comment{'s' * (changed > 1)} changed"] if changed else []
    said += [f"{others} more sentence{'s' * (others > 1)} may be stale"] if others else []
    notices = [f"{', and '.join(said)}; --notes lists all notes"] if said else []
    return replace(result, findings=shown, notices=(*result.notices, *asked, *notices))


def _unread(head: Snapshot, paths: tuple[str, ...], policy_from: Snapshot) -> Iterator[Skipped]:
    """What was asked for and is not read: a file, or a folder of which no file is."""
    from .engine.policy import within
    from .engine.session import policy_of

    for path in filter(None, paths):
        policy = policy_of(policy_from)
        try:
            data = head.read(path)
            text = None if data is None else decode(data)
        except UnreadableError:
            text = None  # The run itself names it, if it would have read it.
        files = [path] if head.blob_of(path) else filter(within([path]), head.blobs)
        reasons = [policy.why_unread(file, text) for file in files]
        if reasons and all(reasons) and reasons[0]:
            yield Skipped(path, reasons[0].reason)


def _get_parser_ready(index: Snapshot) -> None:
    from ..extractor.extract import get_ready
    from ..extractor.language import language_of

    files = [
        (language, blob)
        for path, blob in index.changes.items()
        if blob and (language := language_of(path)) and language.grammar
    ]
    for language in {language for language, _ in files}:
        get_ready(language)
    room = _MAX_BYTES_AHEAD
    for language, blob in files[:_MAX_FILES_AHEAD]:
        with contextlib.suppress(UnreadableError):
            if len(data := index.read_blob(blob)) <= room:
                room -= len(data)
                get_ready(language, decode(data))


def _may_break_anything(index: Snapshot) -> bool:
    if not index.changes:
        return False
    if None in index.changes.values():
        return True
    from ..extractor.language import language_of

    if any(map(language_of, index.changes)):
        return True
    from ..extractor.file_roles import may_be_code
    from ..extractor.manifest_names import may_declare_versions
    from ..repository.search import may_be_text

    # A file that no language reads may still pin a version, or hold the last use of a name.
    return any(
        may_declare_versions(path) or (may_be_code(path) and may_be_text(path))
        for path in index.changes
    )
