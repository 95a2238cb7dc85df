"""The MCP server. No tool here can verify a lesson: only a check from the config does."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from functools import partial
from typing import Annotated, Literal

from mcp.server.mcpserver import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations
from pydantic import BaseModel, Field

from ... import __version__
from ...core.errors import StilltrueError, UnreadableError
from ...core.text import counted
from ...extractor.claim import claims_in
from ...memory.lessons import admission
from ...memory.retrieval import briefing
from ...memory.retrieval.budget import DEFAULT_TOKENS
from ...memory.retrieval.recall import Question
from ...memory.retrieval.recall import recall as answer_to
from ...reports.briefing import render_briefing, render_broken
from ...reports.facts import card, render_answer, size
from ...reports.inert import loggable
from ...repository.repo import Repository
from ...validator.check import Request
from ...validator.engine.audit import run_audit
from ...validator.engine.session import Options, Session
from ...validator.review.answers import Answer
from ...validator.review.audit import AuditQuestions
from ...validator.review.privacy import Privacy
from ...validator.review.prompt import question_of, worded
from .agent_review import open_questions, take_answers

_INSTRUCTIONS = (
    "Dated facts about this repository, checked against its code and history. Call recall before "
    "choosing a library or a tool, and check_change before finishing an edit."
)
_Path = Annotated[str, Field(description="A path from the top of the repository.")]
_Base = Annotated[
    str, Field(description="A commit to compare the work tree with; empty to audit everything.")
]
# Cold work starts worker processes, and two calls would each do all of it.
_ONE_AT_A_TIME = threading.Lock()


def recall(
    query: str = "",
    path: _Path = "",
    as_of: Annotated[str, Field(description="YYYY-MM-DD or a commit; empty for now.")] = "",
    budget: Annotated[int, Field(ge=1, description="Tokens.")] = DEFAULT_TOKENS,
    unverified: bool = False,
) -> str:
    """Find dated facts by words or path: which code uses which library since when, which names and
    tools were replaced, runtime floors, stale comments and attested lessons."""
    with _repository() as repo:
        question = Question(query, repo.relative(path), as_of or None, budget, unverified)
        answer = answer_to(repo, question, size)
    text = render_answer(answer, question.as_of) or "No verified fact answers that.\n"
    return "\n".join([text, *answer.notices])


def facts_for_file(path: _Path) -> str:
    """Before editing a file: which of its comments are stale, and the facts that bear on it."""
    with _repository() as repo:
        inside = _existing(repo, path)
        stale = briefing.briefing(repo, inside, size).stale
        answer = answer_to(repo, Question(path=inside), size)
    blocks = filter(None, (render_briefing(inside, stale), render_answer(answer)))
    return "\n".join(blocks) or "Nothing is known against or about this file.\n"


def check_change() -> str:
    """List the comments, docs and lessons that the uncommitted changes make stale, in any file."""
    with _repository() as repo:
        findings = briefing.broken_by_work(repo)
    return render_broken(findings) or "The uncommitted changes make nothing stale.\n"


def remember(
    text: str,
    cite: Annotated[list[str], Field(description="Each is PATH or PATH#SYMBOL.")],
    scope: Literal["team", "user"] = "team",
    since: date | None = None,
    supersedes: Annotated[str, Field(description="The id of a lesson that this one ends.")] = "",
) -> str:
    """Keep a lesson about some code. It stays unverified until `stilltrue confirm` has run one of
    the project's checks for it."""
    with _repository() as repo:
        keep = partial(admission.remember, repo, text, cite, scope, since, supersedes or None)
        return card(repo.surviving_cache_faults(keep))


def list_notes(path: _Path = "", limit: Annotated[int, Field(ge=1, le=50)] = 10) -> str:
    """List comments whose code changed in a way that no rule can judge, each with the diff since
    it was written, so that you can repair those that are wrong."""
    with _repository() as repo:
        options = Options((_existing(repo, path),), notes=True)
        return repo.surviving_cache_faults(lambda: _notes(repo, options, limit))


def _notes(repo: Repository, options: Options, limit: int) -> str:
    """Each with the evidence that a review would show for it."""
    session = Session(repo, repo.snapshot(), options)
    findings = [each for each in run_audit(session).findings if "unjudged" in each.doubts]
    asker, privacy = AuditQuestions(session), Privacy(repo, [session.view.snapshot])
    blocks = []
    for finding in findings[:limit]:
        claims = claims_in(document) if (document := session.view.document(finding.path)) else ()
        claim = next((each for each in claims if each.end_line >= finding.line), None)
        if claim and (question := question_of(asker.pending(claim), privacy)):
            written = f" (written {finding.written.date})" if finding.written else ""
            title = loggable(f"# {finding.path}:{finding.line}{written}")
            blocks.append("\n".join([title, *map(worded, question.passages)]))
    heading = (
        f"{len(blocks)} of {counted(len(findings), 'comment')} whose code has changed since. No "
        "rule can judge them: read each against the code, and edit it if it is wrong. What follows "
        "a | is quoted from the repository."
    )
    return "\n\n".join([heading, *blocks]) if findings else "No comment's code has changed since."


def review_questions(base: _Base = "HEAD", path: _Path = "") -> str:
    """Get questions on the comments and docs that a change may have made untrue, which no rule
    can judge. Each comes with its code and diff."""
    with _repository() as repo:
        return open_questions(repo, Request((repo.relative(path),), base=base or None))


class GivenAnswer(BaseModel):
    id: str
    verdict: Literal["contradicted", "holds", "unknown"]
    quote: str = ""
    why: str = ""
    rewrite: str = ""
    sentence: int = 0


def review_answers(answers: list[GivenAnswer], base: _Base = "HEAD", path: _Path = "") -> str:
    """Answer review_questions. Each quotation is checked against the code, and those that stand
    come back as dated warnings for you to repair."""
    given = {each.id: Answer(**each.model_dump(exclude={"id"})) for each in answers}
    with _repository() as repo:
        return take_answers(repo, Request((repo.relative(path),), base=base or None), given)


def serve() -> None:
    """Over stdio, until the client closes it."""
    os.chdir(Repository.open().git.root)
    server = MCPServer(
        "stilltrue", instructions=_INSTRUCTIONS, version=__version__, log_level="WARNING"
    )
    reviewing = (review_questions, review_answers)
    for tool in (recall, facts_for_file, check_change, remember, list_notes, *reviewing):
        hints = ToolAnnotations(
            read_only_hint=tool is not remember, destructive_hint=False, open_world_hint=False
        )
        description = " ".join((tool.__doc__ or "").split())
        server.add_tool(tool, description=description, annotations=hints, structured_output=False)
    server.run()


@contextmanager
def _repository() -> Iterator[Repository]:
    """Opened anew for each call, since the agent edits and commits in between."""
    try:
        with _ONE_AT_A_TIME, Repository.open() as repo:
            yield repo
    except (StilltrueError, UnreadableError, OSError) as error:
        raise ToolError(str(error)) from error


def _existing(repo: Repository, path: str) -> str:
    inside = repo.relative(path)
    if inside and not repo.snapshot().has(inside):
        raise StilltrueError(f"{path} matches no file that git sees", "check the spelling")
    return inside
