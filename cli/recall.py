"""`stilltrue recall`: the dated facts that answer a question."""

import click

from ..memory.retrieval.recall import Question, recall
from ..reports import facts
from .options import budget_option, text_or_json_option
from .terminal import open_repository, show, show_notices


@click.command()
@click.argument("query", nargs=-1)
@click.option("--path", metavar="PATH", help="Only facts that bear on this file or folder.")
@click.option("--as-of", metavar="DATE|REV", help="Answer as things stood then.")
@budget_option
@click.option("--explain", is_flag=True, help="Say why each candidate was kept or dropped.")
@click.option("--unverified", is_flag=True, help="Also give what no check has verified.")
@text_or_json_option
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
    if format == "json":
        show(facts.answer_json(answer, as_of, explain=explain))
    else:
        show(facts.render_answer(answer, as_of, explain=explain))
    is_empty = not answer.facts and not answer.omitted and format == "text"
    show_notices([*answer.notices, *(["no verified fact answers that"] if is_empty else [])])
