"""What `stilltrue check` does once its arguments are read. It needs no click."""

from typing import Any

from ..core.errors import StilltrueError, describe
from ..core.finding import Result
from ..hooks.ci.hook_run import advice_on_a_block, check_for_hook, command_to_fix, must_be_checked
from ..memory.lessons.drift import check
from ..reports.formats import render
from ..reports.wording import fixes_offered, tally
from ..repository.repo import Repository
from ..validator.check import Request, checked_snapshot, repairs
from .terminal import open_repository, show, show_notices, wants_color

_TOP_OF_AN_AUDIT = 20


def run_check(**arguments: Any) -> int:
    try:
        return _check(**arguments)
    except Exception as error:
        if not arguments["hook"] or must_be_checked():
            raise
        show_notices(describe(error), "this change was not checked")
        return 0


def _check(
    *,
    format: str = "text",
    fail_on: str | None = None,
    show_all: bool = False,
    diff: bool = False,
    hook: bool = False,
    **asked: Any,
) -> int:
    typed = Request(**asked)
    if diff and (not typed.fix or format != "text" or typed.rev is not None):
        remedy = "add --fix, without --format or --rev"
        raise StilltrueError("--diff prints the patch of --fix", remedy)
    if typed.unsafe_fixes and not typed.fix:
        raise StilltrueError("--unsafe-fixes adds to what --fix does", "add --fix")
    if typed.add and (diff or not (typed.staged and typed.fix)):
        raise StilltrueError("--add stages what --fix wrote", "give --staged --fix --add")
    with open_repository() as repo:
        request = typed._replace(paths=tuple(map(repo.relative, typed.paths)))
        if diff:
            return _show_patch(repo, request, fail_on)
        result = check_for_hook(repo, request, show_notices) if hook else check(repo, request)
    if result is None and format == "text":
        return 0

    result = result or Result()
    if format == "sarif" and typed.base is not None:
        from ..reports import diff_lines, sarif

        places = diff_lines.places_in_diff(repo, result.findings, typed.base, typed.rev)
        show(sarif.render(result, places))
    else:
        is_whole = show_all or typed.notes or typed.staged or typed.base is not None
        top = None if is_whole else _TOP_OF_AN_AUDIT
        fix = command_to_fix(typed, in_hook=hook)
        show(render(result, format, color=wants_color(), top=top, fix=fix))
    show_notices(*result.notices)
    if hook and result.fails(fail_on):
        show_notices(*advice_on_a_block(repo))
    elif hook and result.fails("error"):
        show_notices("this blocks nothing, since fail-on is never")
    return int(result.fails(fail_on))


def _show_patch(repo: Repository, request: Request, fail_on: str | None) -> int:
    head = checked_snapshot(repo, request)
    result = check(repo, request._replace(fix=False)) or Result()
    made = repairs(repo, head, request, result)
    show(b"".join(made.patches()))
    show_notices(*result.notices, *made.refusals)
    if not made.mended:
        found, offered = tally(result.findings) or "nothing stale", fixes_offered(result.findings)
        show_notices(f"there is nothing for --fix to change; {found} found. {offered}".strip())
    return int(result.fails(fail_on))
