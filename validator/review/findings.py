"""Turns a checked answer into a dated warning."""

from dataclasses import replace

from ...core.citation import Citation
from ...core.errors import UnreadableError
from ...core.finding import Evidence, Finding
from ...extractor.claim import Claim
from ...extractor.syntax.outline import Span
from ...repository.history.line import last_of_run
from ...resolver.view import View
from ..engine.candidate import Candidate
from ..engine.dating import sentence_history
from ..engine.dismissals import is_dismissed
from ..engine.findings import finding_of, is_silenced
from ..engine.policy import level_of
from ..engine.session import Session
from ..rule import ChangeRule, stale
from .answers import Answer, meant_claim
from .question import RULE, Question, Row

_REVIEWED = ChangeRule(names=(RULE,), kind="prose", judge=lambda change: ())
_LONGEST_REASON = 300


def is_ignored(session: Session, claim: Claim) -> bool:
    candidate = Candidate(_REVIEWED, "", claim, stale("", doubts={"model": True}))
    # A dismissal of a rule's finding settles the sentence for a model too.
    return is_dismissed(session, claim) or is_silenced(candidate, session.policy.config)


def finding_from(session: Session, question: Question, answer: Answer, row: Row) -> Finding:
    """If the answer does not say which sentence it means, the finding covers them all."""
    meant, config = meant_claim(answer, question.claims), session.policy.config
    claim = meant or question.claims[0]
    why, rewrite = (_one_line(text) for text in (answer.why, answer.rewrite))
    said = "the model quotes this line" if row.line else f"the model quotes: {row.text}"
    verdict = stale(
        f"a model says: {why or 'the code contradicts this sentence'}",
        Evidence(row.path or claim.path, row.line, said, row.code if row.line else "", row.commit),
        doubts={"model": True},
        help=f"the model suggests: {rewrite}" if rewrite else "",
        lines=None if meant else Span(claim.line, question.claims[-1].end_line),
    )
    past = sentence_history(session, claim)
    written = session.tracker.written(past, claim.wording) if past else None
    since = past.edits[-1].commit if past and past.edits else None
    broken_by = _broken_by(session, row, since) if since else None
    candidate = Candidate(_REVIEWED, "", claim, verdict, dates=(written, broken_by))
    finding = finding_of(candidate, config)
    return replace(finding, severity="note" if level_of(RULE, config) == "note" else "warning")


def _broken_by(session: Session, row: Row, since: str) -> Citation | None:
    """The commit that brought the quoted line or took it away, if the sentence stood by then."""
    history, wanted = session.history, "".join(row.code.split())

    def count(view: View) -> int:
        return "".join((view.text(row.path) or "").split()).count(wanted)

    def is_as_now(commit: str) -> bool:
        then, now = count(session.view_at(commit)), count(session.view)
        return then <= now if row.mark == "-" else then >= now

    edits = history.edits_of(row.path) if row.line else []
    commits = [edit.commit for edit in edits if history.age[edit.commit] < history.age[since]]
    try:
        if not commits or not is_as_now(commits[0]):
            return None
        commit = last_of_run(iter(commits), is_as_now)
        parent = history.parent(commit)
        is_break = parent and not is_as_now(parent)
        return history.cite(history.origin(commit, is_as_now)) if is_break else None
    except UnreadableError:
        return None


def _one_line(text: str) -> str:
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())[:_LONGEST_REASON]
