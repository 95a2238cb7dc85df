"""`stilltrue review`: the sentences that no rule can judge, put to the user's own model."""

from typing import Any, BinaryIO

import click

from ..core.errors import StilltrueError
from ..reports.formats import render
from ..reports.json import document
from ..validator.check import Request
from ..validator.review.answers import Answer, answers_in_file
from ..validator.review.asking import Answers, ask
from ..validator.review.judges.choice import Choice, chosen, judge_of
from ..validator.review.review import DEFAULT_LIMIT, Review
from . import options
from .terminal import open_repository, show, show_notices, wants_color


@click.command()
@options.paths
@options.rev
@click.option("--staged", is_flag=True, help="Only what the index touches, against HEAD.")
@options.base
@click.option(
    "--limit",
    type=click.IntRange(min=1),
    default=DEFAULT_LIMIT,
    metavar="N",
    help=f"The most questions to ask. By default {DEFAULT_LIMIT}.",
)
@options.findings_format
@options.fail_on
@click.option(
    "--fix", is_flag=True, help="Apply the model's rewrites, also of the rules' findings."
)
@options.judge
@options.model
@options.judge_command
@click.option("--questions", is_flag=True, help="Print the questions as JSON, and call nothing.")
@click.option("--answers", type=click.File("rb"), help="Take the answers from this file.")
def command(
    paths: tuple[str, ...],
    limit: int,
    format: str,
    fail_on: str | None,
    judge: str,
    model: str,
    command: str,
    questions: bool,
    answers: BinaryIO | None,
    **asked: Any,
) -> int:
    """Ask your own model about the sentences that no rule can judge.

    It sends comments and code to the judge that you name. An answer counts only if it quotes the
    code that it was shown, and is at most a warning.

    \b
    Examples:
      stilltrue review --base origin/main --with claude
      stilltrue review --with http://localhost:8080/v1 --model NAME --fix
      stilltrue review --staged --questions
    """
    if sum(map(bool, (judge, command, questions, answers))) > 1:
        cause = "--with, --command, --questions and --answers exclude one another"
        raise StilltrueError(cause, "give one of them")
    given = answers_in_file(answers.read(), answers.name) if answers else {}
    with open_repository() as repo:
        flags = Choice(judge, model, command)
        model_judge = None if questions or answers else judge_of(chosen(repo.git, flags))
        request = Request(tuple(map(repo.relative, paths)), **asked)
        review = Review(repo, request, limit)
        if not questions:
            if model_judge:
                got = ask(repo, model_judge, review.questions, show_notices)
            else:
                got = _matched(review, given)
            result = review.conclude(got)
    if questions:
        listed = [each.as_json() for each in review.questions]
        show(document(questions=listed, left_out=review.left_out))
        show_notices(*review.notices)
        return 0
    if got.is_mute and not got.by_id:
        raise StilltrueError(result.notices[-1], "nothing was reviewed")
    # With questions left open, "nothing stale found" would be more than is known.
    if result.findings or format != "text" or not result.counts["unanswered"]:
        show(render(result, format, color=wants_color()))
    show_notices(*result.notices)
    return 2 if got.is_mute else int(result.fails(fail_on))


def _matched(review: Review, given: dict[str, Answer]) -> Answers:
    found = {each.id: given[each.id] for each in review.questions if each.id in given}
    failure = "the file lacks their ids, which change with the code and with the options"
    return Answers(found, failure, is_mute=bool(review.questions) and not found)
