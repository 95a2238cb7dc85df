"""Judges every claim of one snapshot, with history as the evidence."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from ...core.finding import Result, Skipped
from ...repository.repo import Repository
from ...repository.snapshot import Recipe, Snapshot
from ...repository.workers import batches, run_jobs
from ..rule import all_rules
from .audit_cache import AuditCache, FileAudit
from .dismissals import after_audit
from .file_audit import Task, audit_file
from .findings import in_order
from .parse_ahead import parse_ahead
from .policy import within
from .session import Options, Session

_FILES_A_JOB = 25


def audit(repo: Repository, snapshot: Snapshot, options: Options = Options()) -> Result:  # noqa: B008
    return repo.surviving_cache_faults(lambda: run_audit(Session(repo, snapshot, options)))


def run_audit(session: Session) -> Result:
    files = _audited(session, covered_paths(session))
    counts: Counter[str] = Counter(verified=0, partly=0, unverified=0, suspect=0, contradicted=0)
    for file in files.values():
        counts.update(file.counts)
        session.failures.found.update(file.failures)
    result = Result(
        findings=in_order(finding for file in files.values() for finding in file.findings),
        skipped=tuple(Skipped(path, file.problem) for path, file in files.items() if file.problem),
        notices=session.notices(),
        counts=dict(counts),
        commit=session.view.snapshot.commit,
    )
    return after_audit(session, result)


def covered_paths(session: Session) -> list[str]:
    is_wanted = within(session.options.paths)
    blobs = session.view.snapshot.blobs
    return sorted(
        p for p, blob in blobs.items() if blob and is_wanted(p) and session.policy.covers(p)
    )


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
    tasks = [Task(path, audit_cache.standing.get(path, {}), plain.get(path)) for path in unjudged]
    try:
        for audits in _audit_files(session, tasks):
            audit_cache.add(audits)
    finally:
        audit_cache.save()
    return {path: audit_cache.files[path] for path in paths}


def _audit_files(session: Session, tasks: Sequence[Task]) -> Iterator[dict[str, FileAudit]]:
    stage = "Finding notes" if session.options.notes else "Checking"
    paths = [task.path for task in tasks if not task.standing]
    if len(paths) <= _FILES_A_JOB * 4:
        for done, task in enumerate(tasks, 1):
            yield {task.path: audit_file(session, task)}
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
) -> Callable[[Sequence[Task]], dict[str, FileAudit]]:
    session = Session(repo, Snapshot(repo.git, repo.objects, *recipe), options)
    return lambda tasks: {task.path: audit_file(session, task) for task in tasks}
