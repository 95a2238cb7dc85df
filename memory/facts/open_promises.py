"""The promises that still wait, found without judging or dating any other sentence."""

from collections.abc import Callable, Sequence
from datetime import date
from functools import partial

from ...core.fact import Fact
from ...core.finding import Finding, Result
from ...repository.cache import fingerprint
from ...repository.repo import Repository
from ...repository.snapshot import Recipe, Snapshot
from ...repository.workers import batches, run_jobs
from ...validator.engine.audit import covered_paths
from ...validator.engine.session import Options, Session
from .claim_facts import facts_in
from .promise_progress import progress
from .promise_wording import may_wait

_FILES_A_JOB = 25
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
    start = partial(_reader, snapshot.recipe, options)
    promises = []
    for found in run_jobs(repo, "Promises", start, batches(list(files.items()), _FILES_A_JOB)):
        for path, facts in found.items():
            if facts is None:
                without[path] = snapshot.blobs[path]
            else:
                promises += [f for f in facts if f.kind == "promise" and f.status != "contradicted"]
    repo.cache.put("no promises", "", (terms, without))
    return sorted(promises, key=lambda fact: (fact.path, fact.line or 0))


def _reader(
    recipe: Recipe, options: Options, repo: Repository
) -> Callable[[Sequence[_File]], dict[str, list[Fact] | None]]:
    session = Session(repo, Snapshot(repo.git, repo.objects, *recipe), options)
    return lambda files: {path: _promises_in(session, path, found) for path, found in files}


def _promises_in(session: Session, path: str, findings: list[Finding]) -> list[Fact] | None:
    """None if the file has none whatever the other files hold."""
    document = session.checked_document(path)
    if not document or not (claims := set(filter(may_wait, document.claims()))):
        return None
    waiting = {claim for claim in claims if progress(claim, session.view)}
    return list(facts_in(session, path, findings, waiting.__contains__))
