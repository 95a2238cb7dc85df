"""The comments that no rule can judge, each with what has changed under it."""

import difflib
from collections.abc import Iterator
from typing import NamedTuple

from ...core.finding import Finding
from ...core.secrets import masked
from ...extractor.claim import Claim, claims_in
from ...extractor.secrets import masked_lines
from ...validator.engine.audit import run_audit
from ...validator.engine.candidate import same_claim
from ...validator.engine.dating import sentence_history
from ...validator.engine.session import Session

_MAX_DIFF_LINES = 80


class Note(NamedTuple):
    """`diff` is of the code that the comment describes, from when it was written until now."""

    finding: Finding
    comment: str
    diff: str


def notes(session: Session, limit: int) -> tuple[list[Note], int]:
    """The first notes, and how many there are. The session's options must ask for notes."""
    findings = [each for each in run_audit(session).findings if "unjudged" in each.doubts]
    return [note for each in findings[:limit] for note in _note(session, each)], len(findings)


def _note(session: Session, finding: Finding) -> Iterator[Note]:
    document = session.view.document(finding.path)
    claims = claims_in(document) if document else ()
    if claim := next((c for c in claims if c.line <= finding.line <= c.end_line), None):
        earlier = _as_written(session, claim)
        diff = difflib.unified_diff(_code(earlier or claim), _code(claim), n=2, lineterm="")
        yield Note(
            finding, masked(claim.comment.text), "\n".join(list(diff)[2 : _MAX_DIFF_LINES + 2])
        )


def _as_written(session: Session, claim: Claim) -> Claim | None:
    if not (past := sentence_history(session, claim)):
        return None
    commit = past.edits[-1].commit if past.is_whole else session.history.commits[-1]
    return same_claim(claim, session.view_at(commit), session.tracker.path_at(past, commit))


def _code(claim: Claim) -> list[str]:
    lines = masked_lines(claim.document)[1][claim.scope.first - 1 : claim.scope.last]
    return [line.rstrip() for line in lines if line.strip()]
