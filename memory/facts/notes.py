"""The comments that no rule can judge, each with what has changed under it."""

import difflib
from collections.abc import Iterator
from typing import NamedTuple

from ...core.finding import Finding
from ...extractor.claim import Claim
from ...validator.engine.audit import run_audit
from ...validator.engine.candidate import same_claim
from ...validator.engine.dating import trail_of
from ...validator.engine.session import Inquiry

_MAX_DIFF_LINES = 80


class Note(NamedTuple):
    """`diff` is of the code that the comment describes, from when it was written until now."""

    finding: Finding
    comment: str
    diff: str


def notes(inquiry: Inquiry, limit: int) -> tuple[list[Note], int]:
    """The first notes, and how many there are. The inquiry's options must ask for notes."""
    findings = [each for each in run_audit(inquiry).findings if each.severity == "note"]
    return [note for each in findings[:limit] for note in _note(inquiry, each)], len(findings)


def _note(inquiry: Inquiry, finding: Finding) -> Iterator[Note]:
    document = inquiry.view.document(finding.path)
    claims = document.claims() if document else ()
    if claim := next((c for c in claims if c.line <= finding.line <= c.end_line), None):
        earlier = _as_written(inquiry, claim)
        diff = difflib.unified_diff(_code(earlier or claim), _code(claim), n=2, lineterm="")
        yield Note(finding, claim.comment.text, "\n".join(list(diff)[2 : _MAX_DIFF_LINES + 2]))


def _as_written(inquiry: Inquiry, claim: Claim) -> Claim | None:
    if not (trail := trail_of(inquiry, claim)):
        return None
    commit = trail.edits[-1].commit if trail.is_whole else inquiry.history.commits[-1]
    return same_claim(claim, inquiry.view_at(commit), inquiry.trails.path_at(trail, commit))


def _code(claim: Claim) -> list[str]:
    lines = claim.document.code_in(claim.scope).split("\n")
    return [line.rstrip() for line in lines if line.strip()]
