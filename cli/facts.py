"""`stilltrue facts`: every dated fact."""

from typing import get_args

import click

from ..core.fact import Kind
from ..memory.facts.knowledge import Knowledge
from ..memory.facts.listing import list_facts
from ..reports.facts import table
from ..reports.json import render_facts
from . import options
from .terminal import open_repository, show, show_notices


@click.command()
@options.paths
@click.option(
    "--kind",
    multiple=True,
    type=click.Choice(get_args(Kind), case_sensitive=False),
    help="Only facts of this kind. May be repeated.",
)
@options.rev
@options.text_or_json
def command(paths: tuple[str, ...], kind: tuple[str, ...], rev: str | None, format: str) -> None:
    """List the facts in comments, docs, code and lessons, with their status and dates.

    \b
    Examples:
      stilltrue facts jobs.py
      stilltrue facts --kind promise
    """
    with open_repository() as repo:
        knowledge, inside = Knowledge(repo, repo.snapshot(rev)), tuple(map(repo.relative, paths))
        facts = repo.surviving_cache_faults(lambda: list_facts(knowledge, inside, kind))
    show(render_facts(facts) if format == "json" else table(facts))
    show_notices(*dict.fromkeys(knowledge.notices))
