"""Judges every claim of one snapshot, with history as the evidence."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import groupby

from ...core.finding import Result, Skipped
from ...extractor.claim import Claim
from ...extractor.document import Document
from ...extractor.language import language_of
from ...repository.repo import Repository
from ...repository.snapshot import Snapshot
from ...repository.workers import batches, run_jobs
from ..rule import AnyRule, Lead, Statement, Verdict
from .audit_cache import CommentAudit, FileAudit, Memo
from .candidate import Suspicion, in_order, strongest
from .dating import dated_finding
from .history_search import Leads
from .policy import within
from .session import Inquiry, Options

_FILES_A_JOB = 25
_Task = tuple[str, Mapping[int, CommentAudit]]
_Recipe = tuple[str | None, Mapping[str, str | None], Mapping[str, str]]


def audit(repo: Repository, snapshot: Snapshot, options: Options = Options()) -> Result:  # noqa: B008
    return repo.surviving_cache_faults(lambda: run_audit(Inquiry(repo, snapshot, options)))


def run_audit(inquiry: Inquiry) -> Result:
    snapshot = inquiry.view.snapshot
    memo = Memo(inquiry)
    paths = covered_paths(inquiry)
    try:
        unjudged = [(p, memo.standing.get(p, {})) for p in paths if p not in memo.files]
        for audits in _audit_files(inquiry, unjudged):
            memo.add(audits)
    finally:
        memo.save()
    files = {path: memo.files[path] for path in paths}
    counts: Counter[str] = Counter(verified=0, unverified=0, suspect=0, contradicted=0)
    for file in files.values():
        counts.update(file.counts)
    return Result(
        findings=in_order(finding for file in files.values() for finding in file.findings),
        skipped=tuple(Skipped(path, file.problem) for path, file in files.items() if file.problem),
        notices=inquiry.notices(),
        counts=dict(counts),
        commit=snapshot.commit,
    )


def covered_paths(inquiry: Inquiry) -> list[str]:
    is_wanted = within(inquiry.options.paths)
    blobs = inquiry.view.snapshot.blobs
    return sorted(
        p for p, blob in blobs.items() if blob and is_wanted(p) and inquiry.policy.covers(p)
    )


def examine(
    inquiry: Inquiry, leads: Leads, claim: Claim
) -> Iterator[tuple[AnyRule, Statement, Verdict | Suspicion]]:
    """What each rule makes of a claim. A contradiction comes as a suspicion."""
    view = inquiry.view
    for rule, statement in inquiry.statements(claim):
        answer = (rule.suspect or rule.judge)(statement, claim, view)
        if isinstance(answer, Lead):
            if suspicion := leads.follow(answer, rule, statement, claim):
                yield rule, statement, suspicion
        elif answer.outcome == "contradicted":
            yield rule, statement, Suspicion(rule, statement.subject, claim, answer, statement)
        else:
            yield rule, statement, answer


def _audit_files(inquiry: Inquiry, tasks: Sequence[_Task]) -> Iterator[dict[str, FileAudit]]:
    paths = [path for path, standing in tasks if not standing]
    if len(paths) <= _FILES_A_JOB * 4:
        for done, (path, standing) in enumerate(tasks, 1):
            yield {path: _audit_file(inquiry, path, standing)}
            inquiry.repo.progress("Checking", done, len(tasks))
        return
    repo, snapshot = inquiry.repo, inquiry.view.snapshot
    recipe = (snapshot.commit, snapshot.changes, snapshot.on_disk)
    # Done once here, so that the workers find it all in the cache.
    inquiry.finder.search.index()
    inquiry.ledger.update()
    parsed = inquiry.setting.shelf.parsed()
    code = [p for p in paths if (language := language_of(p)) and not language.is_page]
    unparsed = batches([path for path in code if snapshot.blobs[path] not in parsed], _FILES_A_JOB)
    for _ in run_jobs(repo, "Parsing", partial(_parser, recipe, inquiry.options), unparsed):
        pass
    jobs = batches(tasks, _FILES_A_JOB)
    yield from run_jobs(repo, "Checking", partial(_auditor, recipe, inquiry.options), jobs)


def _parser(recipe: _Recipe, options: Options, repo: Repository) -> Callable[[Sequence[str]], int]:
    view = Inquiry(repo, Snapshot(repo.git, repo.objects, *recipe), options).view
    return lambda paths: sum(bool(view.digest(path)) for path in paths)


def _auditor(
    recipe: _Recipe, options: Options, repo: Repository
) -> Callable[[Sequence[_Task]], dict[str, FileAudit]]:
    inquiry = Inquiry(repo, Snapshot(repo.git, repo.objects, *recipe), options)
    return lambda tasks: {path: _audit_file(inquiry, path, kept) for path, kept in tasks}


def _audit_file(inquiry: Inquiry, path: str, standing: Mapping[int, CommentAudit]) -> FileAudit:
    comments = []
    with inquiry.view.recording() as reads:
        document = inquiry.checked_document(path)
    if document:
        leads = Leads(inquiry, document)
        for at, passage in enumerate(_passages(document)):
            comments.append(standing.get(at) or _audit_claims(inquiry, leads, passage()))
    return FileAudit.of(comments, inquiry.view.unreadable.get(path, ""), reads)


def _passages(document: Document) -> Iterator[Callable[[], Sequence[Claim]]]:
    """Each comment's claims, read only if asked for. A page is cut up, since it is one comment."""
    for comment in document.comments:
        if document.language.is_page:
            for _, claims in groupby(document.claims_of(comment), lambda c: c.sentence.section):
                yield list(claims).copy
        else:
            yield partial(document.claims_of, comment)


def _audit_claims(inquiry: Inquiry, leads: Leads, claims: Sequence[Claim]) -> CommentAudit:
    view = inquiry.view
    suspicions: list[Suspicion] = []
    statuses = {claim: "unverified" for claim in claims if claim.role == "prose"}
    findings = []
    with view.recording() as reads:
        for claim in claims:
            for _, _, answer in examine(inquiry, leads, claim):
                if isinstance(answer, Suspicion):
                    suspicions.append(answer)
                elif answer.outcome == "holds" and claim.role == "prose":
                    statuses[claim] = "verified"
        for suspicion in strongest(suspicions, view.config) if suspicions else ():
            findings.append(finding := dated_finding(inquiry, suspicion))
            statuses[suspicion.claim] = "suspect" if finding.severity == "note" else "contradicted"
            reads.update(f"file:{evidence.path}" for evidence in finding.evidence)
    counts: dict[str, int] = {}
    for status in statuses.values():
        counts[status] = counts.get(status, 0) + 1
    return CommentAudit(tuple(findings), counts, "\0".join(reads))
