"""Judges every claim of one snapshot, with history as the evidence."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from ...core.finding import Result, Skipped
from ...extractor.claim import Claim
from ...extractor.document import Document
from ...repository.repo import Repository
from ...repository.snapshot import Recipe, Snapshot
from ...repository.workers import batches, run_jobs
from ..rule import AnyRule, Lead, Statement, Verdict, all_rules
from .audit_cache import AuditCache, CommentAudit, FileAudit
from .candidate import Candidate, in_order, strongest
from .checked import Held, is_wholly_checked
from .dating import dated_finding
from .history_search import HistorySearch
from .parse_ahead import parse_ahead
from .policy import within
from .session import Options, Session

_FILES_A_JOB = 25


class _Task(NamedTuple):
    """`standing` has the comments whose last audit still holds, by position.

    In a search for notes, `plain` is the file's audit without them.
    """

    path: str
    standing: Mapping[int, CommentAudit]
    plain: FileAudit | None


def audit(repo: Repository, snapshot: Snapshot, options: Options = Options()) -> Result:  # noqa: B008
    return repo.surviving_cache_faults(lambda: run_audit(Session(repo, snapshot, options)))


def run_audit(session: Session) -> Result:
    files = _audited(session, covered_paths(session))
    counts: Counter[str] = Counter(verified=0, partly=0, unverified=0, suspect=0, contradicted=0)
    for file in files.values():
        counts.update(file.counts)
        session.failures.found.update(file.failures)
    return Result(
        findings=in_order(finding for file in files.values() for finding in file.findings),
        skipped=tuple(Skipped(path, file.problem) for path, file in files.items() if file.problem),
        notices=session.notices(),
        counts=dict(counts),
        commit=session.view.snapshot.commit,
    )


def covered_paths(session: Session) -> list[str]:
    is_wanted = within(session.options.paths)
    blobs = session.view.snapshot.blobs
    return sorted(
        p for p, blob in blobs.items() if blob and is_wanted(p) and session.policy.covers(p)
    )


def examine(
    session: Session,
    search: HistorySearch,
    claim: Claim,
    is_wanted: Callable[[AnyRule], bool] | None = None,
) -> Iterator[tuple[AnyRule, Statement, Verdict | Candidate]]:
    """What each rule makes of a claim. A contradiction comes as a candidate."""
    view = session.view
    for rule, statement in session.statements(claim, is_wanted):
        try:
            answer = (rule.suspect or rule.judge)(statement, claim, view)
            if isinstance(answer, Lead):
                if candidate := search.follow(answer, rule, statement, claim):
                    yield rule, statement, candidate
            elif answer.outcome == "contradicted":
                yield rule, statement, Candidate(rule, statement.subject, claim, answer, statement)
            else:
                yield rule, statement, answer
        except Exception as error:
            session.failures.add(error, rule.name, claim)


def _audited(session: Session, paths: list[str]) -> dict[str, FileAudit]:
    """Notes are added to an audit without them, so that `check` and `report` share that one."""
    audit_cache = AuditCache(session)
    unjudged = [path for path in paths if path not in audit_cache.files]
    plain: dict[str, FileAudit] = {}
    if session.options.notes and unjudged:
        options = session.options._replace(notes=False)
        without_notes = Session(session.repo, session.view.snapshot, options)
        plain = _audited(without_notes, unjudged)
        session.missing_edits = without_notes.missing_edits
    tasks = [_Task(path, audit_cache.standing.get(path, {}), plain.get(path)) for path in unjudged]
    try:
        for audits in _audit_files(session, tasks):
            audit_cache.add(audits)
    finally:
        audit_cache.save()
    return {path: audit_cache.files[path] for path in paths}


def _audit_files(session: Session, tasks: Sequence[_Task]) -> Iterator[dict[str, FileAudit]]:
    stage = "Finding notes" if session.options.notes else "Checking"
    paths = [task.path for task in tasks if not task.standing]
    if len(paths) <= _FILES_A_JOB * 4:
        for done, task in enumerate(tasks, 1):
            yield {task.path: _audit_file(session, task)}
            session.repo.progress(stage, done, len(tasks))
        return
    repo, recipe = session.repo, session.view.snapshot.recipe
    # Done once here, so that the workers find it all in the cache or in memory.
    session.finder.search.index()
    session.history_index.update()
    parse_ahead(session, session.view, paths)
    all_rules()
    jobs = batches(tasks, _FILES_A_JOB)
    yield from run_jobs(repo, stage, partial(_auditor, recipe, session.options), jobs)


def _auditor(
    recipe: Recipe, options: Options, repo: Repository
) -> Callable[[Sequence[_Task]], dict[str, FileAudit]]:
    session = Session(repo, Snapshot(repo.git, repo.objects, *recipe), options)
    return lambda tasks: {task.path: _audit_file(session, task) for task in tasks}


def _audit_file(session: Session, task: _Task) -> FileAudit:
    path, standing, plain = task
    # One that met a fault is done again, so that the fault is told.
    known = plain.comments() if plain and not (plain.problem or plain.failures) else []
    comments = []
    session.failures.found.clear()
    with session.view.recording() as reads:
        document = session.checked_document(path)
    if document:
        search = HistorySearch(session, document)
        for at, passage in enumerate(_passages(document)):
            comment = standing.get(at)
            if known and not comment:
                comment = _without_a_note(session, search, passage(), known[at])
            comments.append(comment or _audit_claims(session, search, passage()))
    session.context.parse_cache.forget_sentences()
    problem = session.view.unreadable.get(path) or session.time_limit.cut_short.get(path, "")
    return FileAudit.of(comments, problem, reads)._replace(failures=tuple(session.failures.found))


def _passages(document: Document) -> Iterator[Callable[[], Sequence[Claim]]]:
    """Each comment's claims, read only if asked for. A page is cut up, since it is one comment."""
    for comment in document.comments:
        if document.language.is_page:
            for _, claims in groupby(document.claims_of(comment), lambda c: c.sentence.section):
                yield list(claims).copy
        else:
            yield partial(document.claims_of, comment)


def _without_a_note(
    session: Session, search: HistorySearch, claims: Sequence[Claim], plain: CommentAudit
) -> CommentAudit | None:
    """None for the few comments that have a note, which must be weighed against their findings."""
    with session.view.recording() as reads:
        answers = [
            answer
            for claim in session.time_limit.within(claims)
            for _, _, answer in examine(session, search, claim, attrgetter("makes_notes"))
        ]
    if any(isinstance(answer, Candidate) for answer in answers):
        return None
    return plain._replace(reads="\0".join((plain.reads, *reads)))


def _audit_claims(session: Session, search: HistorySearch, claims: Sequence[Claim]) -> CommentAudit:
    view = session.view
    candidates: list[Candidate] = []
    statuses = {claim: "unverified" for claim in claims if claim.role == "prose"}
    findings = []
    with view.recording() as reads:
        for claim in session.time_limit.within(claims):
            held: list[Held] = []
            for rule, statement, answer in examine(session, search, claim):
                if isinstance(answer, Candidate):
                    candidates.append(answer)
                elif answer.outcome == "holds" and statement.subject:
                    held.append((rule.kind, statement.subject))
            if held and claim.role == "prose":
                statuses[claim] = "verified" if is_wholly_checked(claim, held) else "partly"
        for candidate in strongest(candidates, view.config) if candidates else ():
            findings.append(finding := dated_finding(session, candidate))
            statuses[candidate.claim] = (
                "suspect" if finding.confidence == "possible" else "contradicted"
            )
            reads.update(f"file:{evidence.path}" for evidence in finding.evidence)
    counts: dict[str, int] = {}
    for status in statuses.values():
        counts[status] = counts.get(status, 0) + 1
    return CommentAudit(tuple(findings), counts, "\0".join(reads))
