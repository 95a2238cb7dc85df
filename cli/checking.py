"""What `stilltrue check` does once its arguments are read. It needs no click."""

import os
from datetime import date
from typing import Any

from ..core.errors import StilltrueError, describe
from ..core.finding import Result
from ..hooks.ci.hook_run import check_for_hook, command_to_fix, must_be_checked
from ..memory.lessons.drift import check
from ..reports.formats import render
from ..repository.repo import Repository
from ..validator.check import Request, checked_snapshot, repairs
from .terminal import open_repository, show, show_notices, wants_color

_TOP_OF_AN_AUDIT = 20


def run_check(*, hook: bool, **arguments: Any) -> int:
    if not hook:
        return _check(**arguments)
    try:
        return _check(**arguments, hook=True)
    except Exception as error:
        if must_be_checked(os.environ):
            raise
        show_notices([describe(error), "this change was not checked"])
        return 0


def _check(
    paths: tuple[str, ...] = (),
    rev: str | None = None,
    staged: bool = False,
    base: str | None = None,
    format: str = "text",
    fail_on: str | None = None,
    show_all: bool = False,
    notes: bool = False,
    today: date | None = None,
    fix: bool = False,
    unsafe_fixes: bool = False,
    add: bool = False,
    diff: bool = False,
    hook: bool = False,
) -> int:
    if diff and (not fix or format != "text" or rev is not None):
        raise StilltrueError(
            "--diff prints the patch of --fix", "add --fix, without --format or --rev"
        )
    if unsafe_fixes and not fix:
        raise StilltrueError("--unsafe-fixes adds to what --fix does", "add --fix")
    if add and (diff or not (staged and fix)):
        raise StilltrueError("--add stages what --fix wrote", "give --staged --fix --add")
    with open_repository() as repo:
        inside = tuple(map(repo.relative, paths))
        writes = fix and not diff
        request = Request(inside, rev, staged, base, notes, today, writes, unsafe_fixes, add)
        if diff:
            return _show_patch(repo, request, fail_on)
        if hook:
            result = check_for_hook(repo, request, os.environ, show_notices)
        else:
            result = check(repo, request)
    if result is None and format == "text":
        return 0

    result = result or Result()
    if format == "sarif" and base is not None:
        from ..reports import diff_lines, sarif

        show(sarif.render(result, diff_lines.places_in_diff(repo, result.findings, base, rev)))
    else:
        top = None if show_all or notes or staged or base is not None else _TOP_OF_AN_AUDIT
        fix_command = command_to_fix(request._replace(paths=paths), os.environ if hook else {})
        show(render(result, format, color=wants_color(), top=top, fix=fix_command))
    show_notices(result.notices)
    return int(result.fails(fail_on))


def _show_patch(repo: Repository, request: Request, fail_on: str | None) -> int:
    from ..reports.wording import fixes_offered, tally

    head = checked_snapshot(repo, request._replace(fix=True))
    result = check(repo, request) or Result()
    made = repairs(repo, head, request, result)
    show(b"".join(made.patches()))
    found = f"{tally(result.findings) or 'nothing stale'} found. {fixes_offered(result.findings)}"
    nothing = [] if made.mended else [f"there is nothing for --fix to change; {found}".strip()]
    show_notices([*result.notices, *made.refusals, *nothing])
    return int(result.fails(fail_on))
