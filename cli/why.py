"""`stilltrue why`: one fact's timeline and evidence."""

import click

from ..memory.facts.knowledge import Knowledge
from ..memory.retrieval.why import explain
from ..reports.briefing import accounts_json, render_accounts
from . import options
from .terminal import open_repository, show, show_notices


@click.command()
@click.argument("target", metavar="PATH:LINE|ID")
@options.rev
@options.text_or_json
def command(target: str, rev: str | None, format: str) -> None:
    """Show when a fact began and ended, and the evidence.

    The line may hold a comment, an import or an entry of a manifest.

    \b
    Examples:
      stilltrue why jobs.py:9
      stilltrue why 9f2c41d0
    """
    with open_repository() as repo:
        knowledge = Knowledge(repo, repo.snapshot(rev))
        accounts = repo.surviving_cache_faults(lambda: explain(knowledge, target))
    show(accounts_json(accounts) if format == "json" else render_accounts(accounts))
    show_notices(*dict.fromkeys(knowledge.notices))
