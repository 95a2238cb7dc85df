"""`stilltrue remember`: keep a lesson."""

from datetime import datetime
from typing import Literal

import click

from ..memory.lessons.admission import remember
from ..reports.facts import card
from ..reports.json import render_facts
from . import options
from .terminal import open_repository, show


@click.command()
@click.argument("text")
@click.option(
    "--cite",
    multiple=True,
    required=True,
    metavar="PATH[#SYMBOL]",
    help="The code that the lesson is about. May be repeated.",
)
@click.option(
    "--scope",
    type=click.Choice(["team", "user"], case_sensitive=False),
    default="team",
    help="team is a file to commit; user stays in the git directory.",
)
@click.option("--since", type=click.DateTime(["%Y-%m-%d"]), metavar="DATE", help="When it began.")
@click.option("--supersedes", metavar="ID", help="The lesson that this one ends.")
@options.text_or_json
def command(
    text: str,
    cite: tuple[str, ...],
    scope: Literal["team", "user"],
    since: datetime | None,
    supersedes: str | None,
    format: str,
) -> None:
    """Keep a lesson about some code.

    Agents get it once `stilltrue confirm` has attested it, and until that code changes.

    \b
    Example:
      stilltrue remember "Batching the inserts fixed the timeout." --cite importer.py#load
    """
    with open_repository() as repo:
        day = since.date() if since else None
        fact = repo.surviving_cache_faults(
            lambda: remember(repo, text, cite, scope, day, supersedes)
        )
    show(render_facts([fact]) if format == "json" else card(fact))
