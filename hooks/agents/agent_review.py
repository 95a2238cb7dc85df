"""A review in which the agent that calls the MCP server is the judge."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from ...core.finding import Finding, Result
from ...core.secrets import masked_finding
from ...core.text import counted
from ...reports.briefing import render_due
from ...reports.formats import render
from ...repository.repo import Repository
from ...validator.check import Request
from ...validator.review.answers import Answer
from ...validator.review.asking import Answers, Kept
from ...validator.review.review import Review

_JUDGE = "the agent"
# Clients cut a tool's output at about 25,000 tokens.
_MOST_CHARACTERS = 40_000


def due_questions(repo: Repository, findings: Sequence[Finding], due: Sequence[Finding]) -> str:
    """The review's own questions on these promises, less the code that the agent can open."""
    ruled = Result(tuple(each for each in findings if each.severity != "note"))
    places = {(each.path, each.line) for each in due}
    asked = Review(repo, Request(base="HEAD"), limit=3, judged=ruled).questions
    return render_due([e for e in asked if (e.claims[0].path, e.claims[0].line) in places])


def open_questions(repo: Repository, request: Request) -> str:
    """The next few that the agent has not answered."""
    review = Review(repo, request)
    answered = Kept(repo, _JUDGE).among(review.questions)
    if not (waiting := [each for each in review.questions if each.id not in answered]):
        return "\n".join(["No question is open.", *review.notices])
    blocks: list[str] = []
    for question in waiting:
        if not blocks or sum(map(len, blocks)) + len(question.prompt) <= _MOST_CHARACTERS:
            place = f"{question.claims[0].path}:{question.claims[0].line}"
            blocks.append(f"# Question {question.id} ({place})\n{question.prompt}")
    closing = (
        f"That is {len(blocks)} of {counted(len(waiting), 'open question')}. Give your answers to "
        "review_answers with the same base and path, before you edit anything."
    )
    return "\n\n".join([*blocks, closing, *review.notices])


def take_answers(repo: Repository, request: Request, given: Mapping[str, Answer]) -> str:
    """The warnings from these answers and from earlier ones that still apply."""
    review, kept = Review(repo, request), Kept(repo, _JUDGE)
    asked = {each.id for each in review.questions}
    for id in asked & given.keys():
        kept.add(id, given[id])
    result = review.conclude(Answers(kept.among(review.questions), "review_questions has them"))
    result = replace(result, findings=tuple(map(masked_finding, result.findings)))
    notices = list(result.notices)
    if unknown := sorted(given.keys() - asked):
        notices.append(f"No question has the id {', '.join(unknown)}: ids change with the code.")
    is_open = result.counts["unanswered"] and not result.findings
    return "\n".join(["No warning so far." if is_open else render(result, "text"), *notices])
