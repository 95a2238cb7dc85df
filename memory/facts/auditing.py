"""Runs the validator for an export or a recall, and gives its findings in a form that is cached."""

from typing import Any

from ...core.finding import Result
from ...repository.repo import Repository
from ...repository.snapshot import Snapshot
from ...validator.engine.audit import run_audit
from ...validator.engine.gate import gate
from ...validator.engine.session import Options, Session
from .corrections import correction_entries, exported_rules, may_mislead, pending_promises
from .entry import to_plain


def stale_sentences(
    repo: Repository, snapshot: Snapshot, part: str, paths: tuple[str, ...]
) -> tuple[Any, ...]:
    """The fields of `Stale`. A `part` that is not named here is an audit of `paths`."""
    options = Options(paths)
    if part == "exportable":
        paths = tuple(filter(may_mislead, snapshot.blobs))
        options = Options(paths, comment_rules=exported_rules())
    session = Session(repo, snapshot, options)
    if part == "newly broken":
        result = gate(repo, snapshot, [snapshot.commit])
    else:
        result = run_audit(session) if paths else Result()
    findings = [finding for finding in result.findings if finding.confidence != "possible"]
    corrections = correction_entries(findings, snapshot.changes, session.view.day)
    return (
        [to_plain(entry) for entry in corrections],
        list(pending_promises(findings)),
        sum(result.counts.get(each, 0) for each in ("unverified", "partly")),
        result.notices,
    )
