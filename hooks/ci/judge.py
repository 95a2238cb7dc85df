"""Adds a model's review to a CI job. Whatever befalls the judge, the rules' result stands."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from ...core.finding import Result
from ...repository.git import Git
from ...repository.repo import Repository
from ...validator.check import Request
from ...validator.engine.findings import in_order
from ...validator.review.asking import ask
from ...validator.review.judges.choice import Choice, judge_of
from ...validator.review.judges.endpoint import key_for
from ...validator.review.review import Review
from .job import JobOutcome


def with_review(
    git: Git, outcome: JobOutcome, judge: Choice, paths: Sequence[str], tell: Callable[[str], None]
) -> JobOutcome:
    request = Request(tuple(paths), "HEAD", base=outcome.base)
    review = _review(git, judge, request, outcome.judged, tell)
    audit = outcome.audit and _joined(outcome.audit, review)
    return outcome._replace(judged=_joined(outcome.judged, review), audit=audit)


def _review(
    git: Git, choice: Choice, request: Request, judged: Result, tell: Callable[[str], None]
) -> Result:
    # A server on the runner's own network, over plain HTTP, may need no key.
    if choice.judge.lower().startswith("https://") and not key_for(choice.judge):
        return Result(notices=("the judge has no key, as on a fork, so the rules ran alone",))
    judge = judge_of(choice)
    with Repository(git) as repo:
        review = Review(repo, request, judged=judged)
        answers = ask(repo, judge, review.questions, tell)
        result = review.conclude(answers)
    if answers.is_mute and not answers.by_id:
        return Result(notices=(f"{result.notices[-1]}; the rules ran alone",))
    return result


def _joined(rules: Result, review: Result) -> Result:
    places = {(each.path, each.line) for each in rules.findings}
    new = (each for each in review.findings if (each.path, each.line) not in places)
    findings = in_order([*rules.findings, *new])
    return replace(rules, findings=findings, notices=(*rules.notices, *review.notices))
