"""The sentences of comments and docs as dated facts."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from ...core.citation import Citation
from ...core.fact import Fact, Kind, Place, Status
from ...core.finding import Finding, Result
from ...extractor.claim import Claim, claims_in
from ...repository.cache import fingerprint
from ...repository.repo import Repository
from ...repository.snapshot import Recipe, Snapshot
from ...repository.workers import batches, run_jobs
from ...validator.engine.audit import covered_paths
from ...validator.engine.checked import is_wholly_checked, what_holds
from ...validator.engine.dating import sentence_history
from ...validator.engine.file_audit import examine
from ...validator.engine.findings import claim_id
from ...validator.engine.history_search import HistorySearch
from ...validator.engine.session import Options, Session
from ...validator.rule import Verdict
from .promise_progress import may_wait, progress

KINDS: tuple[Kind, ...] = ("promise", "value", "signature", "reference", "prose")
_FILES_A_JOB = 25


def claim_facts(session: Session, result: Result, *, only_promises: bool = False) -> list[Fact]:
    """The facts in the session's paths. `result` is the audit of those paths.

    Dating every sentence takes far longer than an audit. `only_promises` spares that for the
    sentences that wait for nothing, and remembers the files that have none.
    """
    repo, snapshot = session.repo, session.view.snapshot
    version = (fingerprint("core", "extractor", "validator", "memory"), repr(session.policy.config))
    stored = repo.cache.get("no promises", "")
    without: dict[str, str] = stored[1] if stored and stored[0] == version else {}
    files: dict[str, list[Finding]] = {
        path: []
        for path in covered_paths(session)
        if not only_promises or without.get(path) != snapshot.blobs[path]
    }
    for finding in result.findings:
        files.setdefault(finding.path, []).append(finding)
    session.history_index.update()
    start, facts = partial(_reader, snapshot.recipe, session.options, only_promises), []
    for found in run_jobs(repo, "Dating", start, batches(list(files.items()), _FILES_A_JOB)):
        without |= {path: snapshot.blobs[path] for path in found if found[path] is None}
        facts += [fact for in_file in found.values() for fact in in_file or ()]
    repo.cache.put("no promises", "", (version, without))
    return facts


def facts_in(session: Session, claims: list[Claim], findings: Sequence[Finding]) -> Iterator[Fact]:
    """The sentences, of which there is at least one, and the findings are of one file."""
    search = HistorySearch(session, claims[0].document)
    for claim in claims:
        ids = {claim_id(kind, claim): kind for kind in KINDS} if findings else {}
        near = (each for each in findings if each.fact in ids and _is_on(each, claim))
        if finding := next(near, None):
            yield _stale(claim, ids[finding.fact], finding)
        else:
            yield from _not_stale(session, search, claim)


def _reader(
    recipe: Recipe, options: Options, only_promises: bool, repo: Repository
) -> Callable[[Sequence[tuple[str, list[Finding]]]], dict[str, list[Fact] | None]]:
    session = Session(repo, Snapshot(repo.git, repo.objects, *recipe), options)

    def facts(path: str, findings: list[Finding]) -> list[Fact] | None:
        """Gives None if the file has no promise, which no change to another file can alter."""
        document = session.checked_document(path)
        claims = waiting = list(claims_in(document)) if document else []
        if only_promises:
            waiting, stale = list(filter(may_wait, claims)), {each.fact for each in findings}
            live = {each for each in waiting if progress(each, session.view)}
            claims = [e for e in claims if e in live or (stale and claim_id("promise", e) in stale)]
        found = list(facts_in(session, claims, findings)) if claims else []
        return found if waiting or findings else None

    return lambda files: {path: facts(path, findings) for path, findings in files}


def _is_on(finding: Finding, claim: Claim) -> bool:
    return finding.line <= claim.comment.last and claim.comment.line <= finding.end_line


def _stale(claim: Claim, kind: Kind, finding: Finding) -> Fact:
    status: Status = "suspect" if finding.confidence == "possible" else "contradicted"
    fact = fact_of(claim, kind, status, finding.written)
    places = (Place(each.path) for each in finding.evidence if not each.commit)
    check = tuple(dict.fromkeys((*fact.check, *places)))
    return replace(fact, valid_to=finding.broken_by, check=check, caveats=(f"{finding.message}.",))


def _not_stale(session: Session, search: HistorySearch, claim: Claim) -> Iterator[Fact]:
    """Where only a name or a value in a sentence was checked, that is a fact of its own."""
    answers = list(examine(session, search, claim))
    held = [
        (rule.kind, statement.subject)
        for rule, statement, answer in answers
        if isinstance(answer, Verdict) and answer.outcome == "holds" and statement.subject
    ]
    if not held and claim.role != "prose":
        return
    is_ignored = not all(isinstance(answer, Verdict) for *_, answer in answers)
    is_whole = not is_ignored and is_wholly_checked(claim, held)
    kinds = {kind for kind, _ in held} or {rule.kind for rule, _ in session.statements(claim)}
    kind = next((each for each in KINDS if each in kinds), KINDS[-1])
    past = sentence_history(session, claim)
    written = session.tracker.written(past, claim.wording) if past else None
    if held and not is_whole and kind not in ("promise", "prose"):
        yield replace(fact_of(claim, kind, "verified", written), text=what_holds(held))
        kind = "prose"
    if is_whole or claim.role == "prose":
        fact = fact_of(claim, kind, "verified" if is_whole else "unverified", written)
        # A sentence is listed as a promise only if it waits for something.
        if waits_for := progress(claim, session.view):
            yield replace(fact, kind="promise", caveats=(waits_for,))
        else:
            yield replace(fact, kind="prose") if kind == "promise" else fact


def fact_of(claim: Claim, kind: Kind, status: Status, written: Citation | None) -> Fact:
    return Fact(
        claim_id(kind, claim),
        kind,
        claim.text,
        claim.path,
        status,
        "none" if status == "verified" else "verify_before_use",
        valid_from=written,
        check=(Place(claim.path, claim.symbol),),
        line=claim.line,
        end_line=claim.end_line,
    )
