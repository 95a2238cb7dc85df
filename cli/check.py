"""`stilltrue check`: the audit and the gate."""

import os
from datetime import date
from typing import Any

import click

from ..core.errors import StilltrueError, describe
from ..reports.formats import FORMATS, render
from .options import base_option, fail_on_option, rev_option, today_option
from .terminal import open_repository, show, show_notices, wants_color


@click.command()
@click.argument("paths", nargs=-1, type=click.Path(), metavar="[PATH]...")
@rev_option
@click.option("--staged", is_flag=True, help="Only what the index breaks, against HEAD.")
@base_option
@click.option(
    "--format",
    type=click.Choice(FORMATS, case_sensitive=False),
    default="text",
    help="github is workflow annotations, and gitlab its code quality report.",
)
@fail_on_option
@click.option("--notes", is_flag=True, help="Also list comments whose code changed under them.")
@today_option
@click.option("--fix", is_flag=True, help="Rewrite the names that history shows were renamed.")
@click.option("--diff", is_flag=True, help="With --fix: print the patch, and write nothing.")
@click.option("--hook", is_flag=True, help="For git hooks: if the check cannot run, exit 0.")
def command(hook: bool, **arguments: Any) -> int:
    """Find comments and docs that the code contradicts.

    PATH limits where findings lie; the evidence may be anywhere.

    \b
    Examples:
      stilltrue check                      audit the work tree
      stilltrue check --staged             what the next commit would break
      stilltrue check --base origin/main   what this branch breaks
    """
    if not hook:
        return _check(**arguments)
    from ..hooks.ci.hook_run import must_be_checked

    try:
        return _check(**arguments, hook=True)
    except Exception as error:
        if must_be_checked(os.environ):
            raise
        show_notices([describe(error), "this change was not checked"])
        return 0


def _check(
    paths: tuple[str, ...],
    rev: str | None,
    staged: bool,
    base: str | None,
    format: str,
    fail_on: str,
    notes: bool,
    today: date | None,
    fix: bool,
    diff: bool,
    hook: bool = False,
) -> int:
    from ..hooks.ci.hook_run import check_for_hook
    from ..memory.lessons.drift import check
    from ..validator.check import Request

    if diff and (not fix or format != "text" or rev is not None):
        raise StilltrueError(
            "--diff prints the patch of --fix", "add --fix, without --format or --rev"
        )
    with open_repository() as repo:
        inside = tuple(map(repo.relative, paths))
        request = Request(inside, rev, staged, base, notes, today, fix and not diff)
        if hook:
            result = check_for_hook(repo, request, os.environ, show_notices)
        else:
            result = check(repo, request)
    if result is None and format == "text":
        return 0
    from ..core.finding import Result

    result = result or Result()
    if diff:
        from ..validator.engine.fix import diff_of_renames

        show(diff_of_renames(repo, result))
    elif format == "sarif" and base is not None:
        from ..reports.sarif import render_change

        show(render_change(repo, result, base, rev))
    else:
        show(render(result, format, color=wants_color()))
    show_notices(result.notices)
    return int(result.fails(fail_on))
