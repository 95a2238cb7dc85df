"""The promises that still wait, found without judging or dating any other sentence."""

from collections.abc import Callable, Mapping, Sequence
from datetime import date
from functools import partial

from ...core.fact import Fact
from ...core.finding import Finding, Result
from ...extractor.claim import Claim
from ...repository.cache import fingerprint
from ...repository.repo import Repository
from ...repository.snapshot import Snapshot
from ...repository.workers import batches, run_jobs
from ...validator.engine.audit import covered_paths
from ...validator.engine.session import Options, Session
from .claim_facts import facts_in
from .promise_progress import waits

_FILES_A_JOB = 25
_Recipe = tuple[str | None, Mapping[str, str | None], Mapping[str, str]]
_File = tuple[str, list[Finding]]


def open_promises(
    repo: Repository, snapshot: Snapshot, result: Result, today: date | None = None
) -> list[Fact]:
    """`result` is the snapshot's audit. Most files make no promise, and are not read twice."""
    options = Options(result.paths, today=today)
    session = Session(repo, snapshot, options)
    terms = (fingerprint("core", "extractor", "validator", "memory"), repr(session.policy.config))
    stored = repo.cache.get("no promises", "")
    without: dict[str, str] = stored[1] if stored and stored[0] == terms else {}
    files: dict[str, list[Finding]] = {
        path: [] for path in covered_paths(session) if without.get(path) != snapshot.blobs[path]
    }
    for finding in result.findings:
        if finding.path in files and finding.confidence != "possible":
            files[finding.path].append(finding)
    session.history_index.update()
    start = partial(_reader, (snapshot.commit, snapshot.changes, snapshot.on_disk), options)
    promises = []
    for found in run_jobs(repo, "Promises", start, batches(list(files.items()), _FILES_A_JOB)):
        for path, facts in found.items():
            promises += [f for f in facts if f.kind == "promise" and f.status != "contradicted"]
            if not facts:
                without[path] = snapshot.blobs[path]
    repo.cache.put("no promises", "", (terms, without))
    return sorted(promises, key=lambda fact: (fact.path, fact.line or 0))


def _reader(
    recipe: _Recipe, options: Options, repo: Repository
) -> Callable[[Sequence[_File]], dict[str, list[Fact]]]:
    session = Session(repo, Snapshot(repo.git, repo.objects, *recipe), options)
    is_promise = partial(_is_promise, session)
    return lambda files: {
        path: list(facts_in(session, path, findings, is_promise)) for path, findings in files
    }


def _is_promise(session: Session, claim: Claim) -> bool:
    return waits(claim) or any(rule.kind == "promise" for rule, _ in session.statements(claim))
