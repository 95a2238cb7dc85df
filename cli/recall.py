"""`stilltrue recall`: the dated facts that answer a question."""

import click

from ..memory.retrieval.recall import Question, recall
from ..reports import facts
from . import options
from .terminal import open_repository, show, show_notices


@click.command()
@click.argument("query", nargs=-1)
@click.option("--path", metavar="PATH", help="Only facts that bear on this file or folder.")
@click.option("--as-of", metavar="DATE|REV", help="Answer as things stood then.")
@options.budget
@click.option("--explain", is_flag=True, help="Say why each candidate was kept or dropped.")
@click.option("--unverified", is_flag=True, help="Also give what no check has verified.")
@options.text_or_json
def command(
    query: tuple[str, ...],
    path: str | None,
    as_of: str | None,
    budget: int,
    explain: bool,
    unverified: bool,
    format: str,
) -> None:
    """Find the dated facts that answer a question.

    \b
    Examples:
      stilltrue recall celery
      stilltrue recall --path slack/ --as-of 2025-11-08
    """
    with open_repository() as repo:
        inside = repo.relative(path) if path else ""
        question = Question(" ".join(query), inside, as_of, budget, unverified)
        answer = recall(repo, question, facts.size)
    render = facts.answer_json if format == "json" else facts.render_answer
    show(render(answer, as_of, explain=explain))
    show_notices(*answer.notices)
    if format == "text" and not answer.facts and not answer.omitted:
        show_notices("no verified fact answers that")
