"""Finds what one change breaks, in any file: binds at the base and judges at the head."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from ...core.errors import UnreadableError
from ...core.finding import Finding, Result, Skipped, Waiver
from ...core.groups import grouped
from ...core.layout import without_layout
from ...extractor.claim import Claim, claims_in, claims_of
from ...extractor.claims.path_mention import path_mentions
from ...extractor.prose.stance import is_plain_statement
from ...repository.history.sentences import wording_of
from ...repository.objects import MissingObjectError
from ...repository.repo import Repository
from ...repository.snapshot import Snapshot
from ...resolver.changes.comparison import Comparison
from ...resolver.changes.idle import idle_paths, is_large, rests_on_its_place
from ...resolver.changes.listing import change_of
from ..rule import AnyRule, ChangeRule, Lead, Rule, Statement, Verdict, without_history
from .affected_comments import AffectedComments
from .candidate import Candidate, bind_and_judge, was_code
from .dismissals import after_gate
from .findings import finding_of, in_order, is_silenced, strongest
from .policy import within
from .proof import severity_of
from .session import Options, Session
from .waivers import waivers


def gate(
    repo: Repository,
    head: Snapshot,
    parents: Sequence[str | None],
    options: Options = Options(),  # noqa: B008
    policy_from: Snapshot | None = None,
) -> Result:
    """What `head` breaks that no parent had. Notes are included, and dated only if asked for."""

    def run() -> Result:
        changes = [head.differences(repo.at(parent)) for parent in parents]
        changed = {path for paths in changes for path in paths}
        session = Session(repo, head, options, policy_from=policy_from, changed=changed)
        sides = [
            _Side(session, Comparison(session.view_at(parent), session.view, paths))
            for parent, paths in zip(parents, changes, strict=True)
        ]
        return after_gate(session, _result(session, sides), parents)

    return repo.surviving_cache_faults(run)


def _result(session: Session, sides: list["_Side"]) -> Result:
    config = session.policy.config
    candidates = [
        candidate
        for side in sides
        for candidate in side.candidates()
        if not any(other.had(candidate) for other in sides if other is not side)
    ]
    chosen = strongest((each for each in candidates if not is_silenced(each, config)), config)
    findings = [_finding(session, each) for each in _with_fixes(session, chosen)]
    unreadable = sorted((session.time_limit.cut_short | session.view.unreadable).items())
    session.missing_edits += sides[0].missing_versions()
    return Result(
        findings=in_order(findings),
        skipped=tuple(Skipped(*each) for each in unreadable if sides[0].covers(each[0])),
        waivers=tuple(sides[0].waivers()),
        notices=session.notices(),
        commit=session.view.snapshot.commit,
    )


def _with_fixes(session: Session, candidates: Iterable[Candidate]) -> Iterator[Candidate]:
    by_path = grouped((each.claim.path, each) for each in candidates)
    for in_file in by_path.values():
        from ..fixes.offer import with_fixes

        yield from with_fixes(in_file, session.view)


def _finding(session: Session, candidate: Candidate) -> Finding:
    config = session.policy.config
    if session.options.notes or severity_of(candidate, config) != "note":
        from .dating import dated

        candidate = dated(session, candidate)
    return finding_of(candidate, config)


class _Side:
    """The change as one parent sees it."""

    def __init__(self, session: Session, change: Comparison) -> None:
        self._session = session
        self._change = change
        self._changed = set(change.paths)
        self._idle = idle_paths(change)
        change.edited = [path for path in change.paths if path not in self._idle]
        self._is_wanted = within(session.options.paths)
        self._wordings: dict[str, bytes] = {}
        self._judged: set[object] = set()

    def covers(self, path: str) -> bool:
        policy, head = self._session.policy, self._change.head.snapshot
        is_read = self._is_wanted(path) and policy.covers(path)
        # The change that opens a new edition of the manual leaves the last one as it was.
        return is_read and not policy.is_left_behind(path, head)

    def missing_versions(self) -> int:
        """How many of the base's files were needed, and are not in this clone."""
        return list(self._change.base.unreadable.values()).count(str(MissingObjectError()))

    def candidates(self) -> Iterator[Candidate]:
        session = self._session
        rules = session.rules  # They load while the parser is busy with the first files.
        placed = (path for path in self._idle if rests_on_its_place(self._change, path))
        paths = sorted((*self._change.edited, *placed))
        if is_large(self._change):
            from .parse_ahead import parse_ahead

            parse_ahead(session, self._change.head, paths)
            parse_ahead(session, self._change.base, self._change.edited)
        for path in filter(self.covers, paths):
            may_break = _may_break_by_moving if path in self._idle else self._may_break_by_touch
            for claim in session.time_limit.within(self._touched_claims(path)):
                for rule, statement in session.statements(claim, partial(may_break, claim)):
                    yield from self._broken(rule, statement, claim)
        affected = AffectedComments(session, self._change, self.covers)
        for rule in rules:
            with session.failures.guard(rule):
                for each, claim in affected.statements(rule):
                    yield from self._broken(rule, each, claim)
        for change_rule in session.change_rules:
            with session.failures.guard(change_rule):
                for claim, subject, verdict in change_rule.judge(self._change):
                    if verdict.outcome == "contradicted" and self.covers(claim.path):
                        yield Candidate(change_rule, subject, claim, verdict)

    def had(self, candidate: Candidate) -> bool:
        """Whether the base had this finding already, or may have."""
        with self._session.failures.guard(candidate.rule, candidate.claim):
            return self._had(candidate)
        return True

    def _had(self, candidate: Candidate) -> bool:
        rule, claim, base = candidate.rule, candidate.claim, self._change.base
        if isinstance(rule, ChangeRule):
            judged = rule.judge(self._change)
            return (claim.path, claim.line) not in {(each.path, each.line) for each, *_ in judged}
        path = self._base_path(claim)
        verdict = candidate.rejudge(base, path) if path else None
        if verdict:
            return verdict.outcome == "contradicted"
        # Rewording or copying a sentence does not make its old fault this change's.
        path = path or self._change.moved_from.get(claim.path, claim.path)
        document = None if candidate.is_bound else base.document(path)
        return any(
            statement.subject == candidate.subject
            and without_history(rule.check(statement, old, base)).outcome == "contradicted"
            for old in (claims_in(document) if document else ())
            if rule.can_read(old.in_page, old.role)
            if old.symbol == claim.symbol or old.text == claim.text
            for statement in rule.read(old)
        )

    def waivers(self) -> Iterator[Waiver]:
        return waivers(self._change, self._session.policy, self._is_wanted)

    def _broken(self, rule: AnyRule, statement: Statement, claim: Claim) -> list[Candidate]:
        """A sentence may be met twice: in a changed file, and through a rule's `watch`."""
        key = (rule, statement.subject, claim.path, claim.line, claim.sentence.column)
        if key not in self._judged:
            self._judged.add(key)
            with self._session.failures.guard(rule, claim):
                return list(self._judge(rule, statement, claim))
        return []

    def _judge(self, rule: AnyRule, statement: Statement, claim: Claim) -> Iterator[Candidate]:
        base, head = self._change.base, self._change.head
        if rule.is_plain and rule.is_plain(statement, claim, head):
            return
        answer = rule.check(statement, claim, head)
        verdict, lead = without_history(answer), answer if isinstance(answer, Lead) else None
        if not lead and verdict.outcome != "contradicted":
            return
        path, found = self._base_path(claim), None
        if lead and lead.where == "edited":
            found = self._since_written(lead, rule, statement, claim) if path else None
        elif rule.bind and (path or (lead and lead.any_time and is_plain_statement(claim))):
            found = bind_and_judge(rule, statement, claim, base, path, head, is_parsed=True)
        if not found and verdict.outcome == "contradicted":
            found = Candidate(rule, statement.subject, claim, verdict)
        # Time breaks a sentence by itself, so a change answers only for those that it writes.
        if not isinstance(found, Candidate) or (path and "clock" in found.verdict.doubts):
            return
        if path in self._changed and was_code(claim, base, path):
            return
        if not found.is_bound:
            yield from () if self.had(found) else [found]
        elif not (lead and self._broke_earlier(lead, statement, found)):
            ended = found.verdict.ended
            found = found.ended_by(change_of(self._change, ended) if ended else None)
            yield from [found] if found.verdict.outcome == "contradicted" else ()

    def _broke_earlier(self, lead: Lead, statement: Statement, found: Candidate) -> bool:
        """A sentence that was stale at the base may bind to something else there."""
        if lead.where != "written":
            return lead.where == "edited" and self.had(found)
        assert isinstance(found.rule, Rule)
        as_written = self._since_written(Lead("written"), found.rule, statement, found.claim)
        return self.had(as_written) if isinstance(as_written, Candidate) else as_written is not None

    def _since_written(
        self, lead: Lead, rule: AnyRule, statement: Statement, claim: Claim
    ) -> Candidate | Verdict | None:
        from .history_search import HistorySearch

        return HistorySearch(self._session, claim.document).follow(lead, rule, statement, claim)

    def _may_break_by_touch(self, claim: Claim, rule: AnyRule) -> bool:
        """An edit beside a sentence is nothing to a rule that reads only its words."""
        return rule.needs != "sentence" or claim.wording not in self._base_wording(claim.path)

    def _touched_claims(self, path: str) -> Iterator[Claim]:
        """The claims of a changed file, less those that are as they were along with their code.

        What other files do to those is for each rule's `watch` to find.
        """
        document = self._session.checked_document(path)
        if not document:
            return
        form = without_layout if is_large(self._change) else str.encode
        before = form(self._change.base.text(path) or "")
        for comment in document.comments:
            if not before or form(document.passage_of(comment)) not in before:
                yield from claims_of(document, comment)

    def _base_path(self, claim: Claim) -> str | None:
        """Where the base has the sentence: in the same file, or in one that it moved from."""
        if claim.path not in self._changed:
            return claim.path
        wording = claim.wording
        if wording in self._base_wording(claim.path):
            return claim.path
        sources = filter(None, (self._change.moved_from.get(claim.path), *self._change.paths))
        return next((path for path in sources if wording in self._base_wording(path)), None)

    def _base_wording(self, path: str) -> bytes:
        if path not in self._wordings:
            try:
                is_read = self._session.policy.covers(path) or path in self._change.deleted
                data = self._change.base.snapshot.read(path) if is_read else None
                self._wordings[path] = wording_of(data or b"")
            except UnreadableError:
                self._wordings[path] = b""
        return self._wordings[path]


def _may_break_by_moving(claim: Claim, rule: AnyRule) -> bool:
    """A file's place decides which manifest it answers to, and where its paths lead."""
    if rule.kind == "promise":
        return not rule.bind or rule.needs == "sentence"
    return rule.kind == "reference" and bool(path_mentions(claim) or claim.in_page)
