"""`stilltrue report`: the findings as a page to read or pass on."""

from datetime import date
from pathlib import Path
from typing import Any

import click

from ..core.clock import utc_today
from ..core.errors import StilltrueError
from ..core.finding import Result
from ..memory.lessons.drift import check
from ..reports import html, markdown, saved
from ..reports.context import overview_of
from ..reports.overview import Overview
from ..repository.files import write_atomically
from ..repository.repo import Repository
from ..validator.check import Request, checked_snapshot
from . import options
from .terminal import open_repository, show, show_notices

_FORMATS = {".html": "html", ".htm": "html", ".md": "markdown", ".markdown": "markdown"}


@click.command()
@options.paths
@click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="An .html or .md file. By default Markdown is printed.",
)
@click.option(
    "--format",
    type=click.Choice(["html", "markdown"], case_sensitive=False),
    help="For when the file's name does not tell.",
)
@click.option(
    "--from",
    "from_saved",
    is_flag=True,
    help="Each PATH is the saved output of `check --format json`: join them.",
)
@options.rev
@options.base
@options.notes
@options.today
def command(output: Path | None, format: str | None, from_saved: bool, **asked: Any) -> None:
    """Write the findings as an HTML or Markdown report.

    The HTML is one file that asks the network for nothing.

    \b
    Examples:
      stilltrue report -o stale.html
      stilltrue report --base origin/main
      stilltrue report --from api.json web.json -o stale.html
    """
    format = format or (_FORMATS.get(output.suffix.lower()) if output else "markdown")
    if not format:
        cause = f"cannot tell the format of {output}"
        raise StilltrueError(cause, "end its name in .html or .md, or give --format")
    request = Request(**asked)
    if from_saved and (request.rev or request.base or request.notes or not request.paths):
        cause = "--from takes saved results, and none of --rev, --base and --notes"
        raise StilltrueError(cause, "write: stilltrue report --from a.json b.json")
    overview = _joined(request.paths, request.today) if from_saved else _checked(request)
    page = html.render(overview) if format == "html" else markdown.render(overview)
    if output:
        write_atomically(output, page.encode(errors="backslashreplace"))
        show_notices(*overview.result.notices, f"wrote {output}")
    else:
        show(page)


def _checked(request: Request) -> Overview:
    with open_repository() as repo:
        request = request._replace(paths=tuple(map(repo.relative, request.paths)))
        result = check(repo, request) or Result()
        base, checked = request.base and repo.resolve(request.base), checked_snapshot(repo, request)
        return overview_of(repo, result, base=base, today=request.today, checked=checked)


def _joined(files: tuple[str, ...], today: date | None) -> Overview:
    result = saved.join([saved.load(Path(file)) for file in files])
    try:
        repo = Repository.open()
    except StilltrueError:
        # The job that joins the parts needs no checkout; it then has no links.
        return Overview(result, Path.cwd().name, today or utc_today())
    with repo:
        return overview_of(repo, result, today=today)
