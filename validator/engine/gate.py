"""Finds what one change breaks, in any file: binds at the base and judges at the head."""

from collections.abc import Iterator, Sequence

from ...core.errors import UnreadableError
from ...core.finding import Result, Skipped, Waiver
from ...extractor.claim import Claim
from ...extractor.ignores import ignores
from ...repository.history.sentences import wording_of
from ...repository.objects import MissingObjectError
from ...repository.repo import Repository
from ...repository.snapshot import Snapshot
from ...resolver.changes.comparison import Comparison
from ...resolver.view import View
from ..rule import AnyRule, ChangeRule, Lead, Statement
from .affected_comments import woken_statements
from .candidate import Suspicion, bind_and_judge, finding_of, in_order, strongest
from .dating import dated_finding
from .history_search import Leads
from .policy import within
from .session import Inquiry, Options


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
        inquiry = Inquiry(repo, head, options, policy_from=policy_from, changed=changed)
        sides = [
            _Side(inquiry, Comparison(inquiry.view_at(parent), inquiry.view, paths))
            for parent, paths in zip(parents, changes, strict=True)
        ]
        return _result(inquiry, sides)

    return repo.surviving_cache_faults(run)


def _result(inquiry: Inquiry, sides: list["_Side"]) -> Result:
    config = inquiry.policy.config
    suspicions = [
        suspicion
        for side in sides
        for suspicion in side.suspicions()
        if not any(other.had(suspicion) for other in sides if other is not side)
    ]
    findings = [
        dated_finding(inquiry, suspicion)
        if inquiry.options.notes or suspicion.severity(config) != "note"
        else finding_of(suspicion, config, None, None)
        for suspicion in strongest(suspicions, config)
    ]
    unreadable = sorted(inquiry.view.unreadable.items())
    inquiry.missing_edits += sides[0].missing_versions()
    return Result(
        findings=in_order(findings),
        skipped=tuple(Skipped(*each) for each in unreadable if sides[0].covers(each[0])),
        waivers=tuple(sides[0].added_ignores()),
        notices=inquiry.notices(),
        commit=inquiry.view.snapshot.commit,
    )


class _Side:
    """The change as one parent sees it."""

    def __init__(self, inquiry: Inquiry, change: Comparison) -> None:
        self._inquiry = inquiry
        self._change = change
        self._changed = set(change.paths)
        self._is_wanted = within(inquiry.options.paths)
        self._wordings: dict[str, bytes] = {}

    def covers(self, path: str) -> bool:
        return self._is_wanted(path) and self._inquiry.policy.covers(path)

    def missing_versions(self) -> int:
        """How many of the base's files were needed, and are not in this clone."""
        return list(self._change.base.unreadable.values()).count(str(MissingObjectError()))

    def suspicions(self) -> Iterator[Suspicion]:
        inquiry = self._inquiry
        for path in filter(self.covers, self._change.paths):
            for claim in self._touched_claims(path):
                for rule, statement in inquiry.statements(claim):
                    if not rule.wakes_all:
                        yield from self._broken(rule, statement, claim)
        for rule in inquiry.rules:
            for statement, claim in woken_statements(inquiry, rule, self._change, self.covers):
                yield from self._broken(rule, statement, claim)
        for change_rule in inquiry.change_rules:
            for claim, subject, verdict in change_rule.judge(self._change):
                if verdict.outcome == "contradicted" and self.covers(claim.path):
                    yield Suspicion(change_rule, subject, claim, verdict)

    def had(self, suspicion: Suspicion) -> bool:
        """Whether the base had this finding already."""
        rule, claim, base = suspicion.rule, suspicion.claim, self._change.base
        if isinstance(rule, ChangeRule):
            judged = rule.judge(self._change)
            return (claim.path, claim.line) not in {(each.path, each.line) for each, *_ in judged}
        path = self._base_path(claim)
        verdict = suspicion.rejudge(base, path) if path else None
        if verdict:
            return verdict.outcome == "contradicted"
        # Rewording or copying a sentence does not make its old fault this change's.
        document = None if rule.bind else base.document(path or claim.path)
        return any(
            statement.subject == suspicion.subject
            and rule.judge(statement, old, base).outcome == "contradicted"
            for old in (document.claims() if document else ())
            if old.role in rule.roles and (old.symbol == claim.symbol or old.text == claim.text)
            for statement in rule.read(old)
        )

    def added_ignores(self) -> Iterator[Waiver]:
        def reasons(view: View, path: str) -> list[tuple[str, int]]:
            document = view.document(path)
            return [(each.reason, each.line) for each in ignores(document)] if document else []

        paths = list(filter(self.covers, self._change.paths))
        now = [(path, *each) for path in paths for each in reasons(self._change.head, path)]
        before = [reason for p in paths if now for reason, _ in reasons(self._change.base, p)]
        for path, reason, line in now:
            if reason in before:
                before.remove(reason)
            else:
                yield Waiver("ignore", path, line, reason)

    def _broken(self, rule: AnyRule, statement: Statement, claim: Claim) -> Iterator[Suspicion]:
        base, head = self._change.base, self._change.head
        if rule.by_the_clock and self._base_path(claim):
            return
        if not rule.is_worth_binding(statement, claim, head):
            return
        answer = (rule.suspect or rule.judge)(statement, claim, head)
        if not isinstance(answer, Lead):
            if answer.outcome == "contradicted":
                suspicion = Suspicion(rule, statement.subject, claim, answer, statement)
                if not self.had(suspicion):
                    yield suspicion.with_hindsight(base, self._base_path(claim))
        elif (path := self._base_path(claim)) or rule.binds_before_written(claim):
            found = bind_and_judge(rule, statement, claim, base, path, head)
            if found and not self._broke_earlier(answer, rule, statement, claim):
                yield found

    def _broke_earlier(self, lead: Lead, rule: AnyRule, statement: Statement, claim: Claim) -> bool:
        """A sentence that was stale at the base may bind to something else there."""
        if lead.where != "written":
            return False
        leads = Leads(self._inquiry, claim.document)
        as_written = leads.follow(Lead("written"), rule, statement, claim)
        return as_written is not None and self.had(as_written)

    def _touched_claims(self, path: str) -> Iterator[Claim]:
        """The claims of a changed file, less those that are as they were along with their code.

        What other files do to those is for each rule's needles to find.
        """
        document = self._inquiry.checked_document(path)
        if not document:
            return
        before = self._change.base.text(path) or ""
        for comment in document.comments:
            if document.passage_of(comment) not in before:
                yield from document.claims_of(comment)

    def _base_path(self, claim: Claim) -> str | None:
        """Where the base has the sentence: in the same file, or in one that it moved from."""
        if claim.path not in self._changed:
            return claim.path
        wording = claim.wording
        if wording in self._base_wording(claim.path):
            return claim.path
        name = claim.path.rpartition("/")[2]
        sources = [path for path in self._change.paths if wording in self._base_wording(path)]
        return min(sources, key=lambda path: not path.endswith(name), default=None)

    def _base_wording(self, path: str) -> bytes:
        if path not in self._wordings:
            try:
                is_read = self._inquiry.policy.covers(path) or path in self._change.deleted
                data = self._change.base.snapshot.read(path) if is_read else None
                self._wordings[path] = wording_of(data or b"")
            except UnreadableError:
                self._wordings[path] = b""
        return self._wordings[path]
