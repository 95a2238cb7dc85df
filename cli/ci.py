"""`stilltrue ci`: the one step of a CI job. Its options can all come from the environment."""

import os
from pathlib import Path

import click

from ..core.config import reject_unknown
from ..hooks.ci.artifacts import FILES, tell_github, write_files
from ..hooks.ci.event import CiEvent, ci_service, read_event
from ..hooks.ci.job import run_job
from ..hooks.ci.judge import with_review
from ..reports.formats import render
from ..reports.wording import fix_since
from ..repository.repo import Repository
from ..validator.review.judges.choice import Choice, chosen
from . import options
from .terminal import show, show_notices, wants_color


@click.command(context_settings={"auto_envvar_prefix": "STILLTRUE"})
@options.paths
@click.option(
    "--base",
    default="",
    metavar="REF",
    help='What to compare with; "none" judges everything. By default the event says.',
)
@options.fail_on
@click.option("--output-dir", type=click.Path(path_type=Path), help="Where to write the files.")
@click.option(
    "--outputs",
    default=" ".join(FILES),
    metavar="NAMES",
    help="Which files, out of report, sarif, facts, json and gitlab; or none. By default all.",
)
@click.option(
    "--audit",
    type=click.Choice(["auto", "always", "never"], case_sensitive=False),
    default="auto",
    help="Whether the files cover the whole repository. auto: on a push to the default branch.",
)
@options.judge
@options.model
@options.judge_command
def command(
    paths: tuple[str, ...],
    base: str,
    fail_on: str | None,
    output_dir: Path | None,
    outputs: str,
    audit: str,
    **judge: str,
) -> int:
    """Gate the change that a CI job is for, and write its files.

    It reads the event on GitHub Actions and GitLab CI, and fetches the history that the
    checkout lacks. With a judge, it also reviews the prose. An option can also be a variable,
    such as STILLTRUE_FAIL_ON; STILLTRUE_PATHS holds one path a line.

    \b
    Examples:
      stilltrue ci --output-dir out        on GitHub or GitLab
      stilltrue ci --base origin/main      on any other service
    """
    names = [name for name in outputs.lower().replace(",", " ").split() if name != "none"]
    for name in names:
        if name not in FILES:
            reject_unknown("--outputs", "file", name, FILES)
    typed = paths or filter(None, map(str.strip, os.getenv("STILLTRUE_PATHS", "").splitlines()))
    on_github = ci_service() == "github"
    start = Repository.open()
    event = read_event() if not base.strip() or audit == "auto" else CiEvent()
    inside = tuple(map(start.relative, typed))
    outcome = run_job(start.git, event, base.strip(), audit, inside)
    choice = chosen(start.git, Choice(**judge))
    if choice.is_made:
        outcome = with_review(start.git, outcome, choice, inside, show_notices)
    format = "github" if on_github else "text"
    show(render(outcome.judged, format, color=wants_color(), fix=fix_since(outcome.base)))
    show_notices(*outcome.judged.notices)
    with Repository(start.git) as repo:
        written = write_files(repo, outcome, names, output_dir.absolute()) if output_dir else {}
        if on_github:
            tell_github(repo, outcome, written)
    return int(outcome.may_fail and outcome.judged.fails(fail_on))
