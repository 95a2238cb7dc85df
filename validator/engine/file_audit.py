"""Judges the claims of one file, and dates those that are stale."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

from ...extractor.claim import Claim, claims_of
from ...extractor.document import Document
from ..fixes.offer import with_fixes
from ..rule import HOLDS, AnyRule, Lead, Statement, Verdict, without_history
from .audit_cache import CommentAudit, FileAudit
from .candidate import Candidate
from .checked import Held, is_wholly_checked
from .dating import dated, explained
from .findings import finding_of, is_silenced, strongest
from .history_search import HistorySearch
from .session import Session
from .unstated import Unstated, search_of


class Task(NamedTuple):
    """`standing` has the comments whose last audit still holds, by position.

    In a search for notes, `plain` is the file's audit without them.
    """

    path: str
    standing: Mapping[int, CommentAudit]
    plain: FileAudit | None


def examine(
    session: Session,
    search: HistorySearch,
    claim: Claim,
    is_wanted: Callable[[AnyRule], bool] | None = None,
    *,
    is_quick: bool = False,
) -> Iterator[tuple[AnyRule, Statement, Verdict | Candidate]]:
    """What each rule makes of a claim. A contradiction comes as a candidate."""
    view = session.view
    for rule, statement in session.statements(claim, is_wanted):
        try:
            is_plain = is_quick and rule.is_plain and rule.is_plain(statement, claim, view)
            answer = HOLDS if is_plain else rule.check(statement, claim, view)
            found = (
                search.follow(answer, rule, statement, claim) if isinstance(answer, Lead) else None
            )
            if not found and (found := without_history(answer)).outcome == "contradicted":
                found = Candidate(rule, statement.subject, claim, found)
            yield rule, statement, found
        except Exception as error:
            session.failures.add(error, rule, claim)


def audit_file(session: Session, task: Task) -> FileAudit:
    path, standing, plain = task
    # One that met a fault is done again, so that the fault is told.
    known = plain.comments() if plain and not (plain.problem or plain.failures) else []
    comments = []
    session.failures.found.clear()
    session.stating.clear()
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
    is_partial = standing or known or problem or session.failures.found
    if document and not is_partial and session.options.comment_rules is None:
        silent = (rule for rule in session.rules if rule.watch and rule not in session.stating)
        Unstated(session.view).add(path, map(search_of, silent))
    return FileAudit.of(comments, problem, reads)._replace(failures=tuple(session.failures.found))


def _passages(document: Document) -> Iterator[Callable[[], Sequence[Claim]]]:
    """Each comment's claims, read only if asked for. A page is cut up, since it is one comment."""
    for comment in document.comments:
        if document.language.is_page:
            for _, claims in groupby(claims_of(document, comment), lambda c: c.sentence.section):
                yield list(claims).copy
        else:
            yield partial(claims_of, document, comment)


def _without_a_note(
    session: Session, search: HistorySearch, claims: Sequence[Claim], plain: CommentAudit
) -> CommentAudit | None:
    """None for the few comments that have a note, which must be weighed against their findings."""
    with session.view.recording() as reads:
        answers = [
            answer
            for claim in session.time_limit.within(claims)
            for _, _, answer in examine(session, search, claim, session.makes_only_notes)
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
            for rule, statement, answer in examine(session, search, claim, is_quick=True):
                if isinstance(answer, Candidate):
                    candidates.append(answer)
                elif answer.outcome == "holds" and statement.subject:
                    held.append((rule.kind, statement.subject))
            if held and claim.role == "prose":
                statuses[claim] = "verified" if is_wholly_checked(claim, held) else "partly"
        for candidate in _reported(session, candidates) if candidates else ():
            findings.append(finding := finding_of(candidate, view.config))
            statuses[candidate.claim] = (
                "suspect" if finding.confidence == "possible" else "contradicted"
            )
            reads.update(f"file:{evidence.path}" for evidence in finding.evidence)
    counts: dict[str, int] = {}
    for status in statuses.values():
        counts[status] = counts.get(status, 0) + 1
    return CommentAudit(tuple(findings), counts, "\0".join(reads))


def _reported(session: Session, candidates: list[Candidate]) -> Iterator[Candidate]:
    config = session.policy.config
    # How sure each is depends on the change that ended it, so they are ranked only after that.
    found = (explained(session, each) for each in candidates if not is_silenced(each, config))
    found = (each for each in found if each.verdict.outcome == "contradicted")
    chosen = strongest((each for each in found if not is_silenced(each, config)), config)
    return with_fixes([dated(session, each) for each in chosen], session.view)
