"""One review: the rules run first, a model is asked about the rest, and its answers are checked."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice

from ...core.finding import Finding, Result
from ...core.text import counted
from ...extractor.claim import Claim, claims_in
from ...repository.repo import Repository
from ...resolver.changes.comparison import Comparison
from ..check import Request, check, checked_snapshot
from ..engine.audit import covered_paths
from ..engine.base_policy import base_policy
from ..engine.findings import in_order
from ..engine.policy import level_of, within
from ..engine.session import Options, Session
from ..fixes.apply import Repairs
from .answers import Answer, quoted_row
from .asking import Answers
from .audit import AuditQuestions
from .change import ChangeQuestions
from .findings import finding_from, is_ignored
from .privacy import Privacy
from .prompt import question_of
from .question import RULE, Pending, Question
from .rewrite import RefusedError, rewrite

DEFAULT_LIMIT = 40


class Review:
    """`judged` is what the rules found, if the caller has run them already."""

    def __init__(
        self,
        repo: Repository,
        request: Request,
        limit: int = DEFAULT_LIMIT,
        judged: Result | None = None,
    ) -> None:
        self.repo = repo
        self._request, self._is_wanted = request, within(request.paths)
        self._head = checked_snapshot(repo, request)
        self._caller_has_rules = judged is not None
        self._judged = judged or check(repo, request._replace(fix=False), self._head) or Result()
        repo.surviving_cache_faults(lambda: self._choose(limit))

    @property
    def notices(self) -> list[str]:
        more = counted(self.left_out, "more question")
        return self._withheld + [f"{more} fell outside --limit"] * bool(self.left_out)

    def conclude(self, answers: Answers) -> Result:
        """The model's findings. With `fix`, less those that its rewrites repaired."""
        found: list[tuple[Question, Answer, Finding]] = []
        unanswered = unfounded = 0
        for question in self.questions:
            if not (answer := answers.by_id.get(question.id)):
                unanswered += 1
            elif answer.verdict != "contradicted":
                continue
            elif question.finding:
                found.append((question, answer, question.finding))
            elif row := quoted_row(answer.quote, question.passages):
                found.append((question, answer, finding_from(self._session, question, answer, row)))
            else:
                unfounded += 1
        notices, ruled = self.notices, self._judged.findings
        findings = [finding for question, _, finding in found if not question.finding]
        if self._request.fix:
            repaired, ruled = self._repair(found, notices)
            findings = [each for each in findings if each not in repaired]
        if unfounded:
            notices.append(f"{counted(unfounded, 'answer')} quoted no code that was shown")
        if ruled and not self._caller_has_rules:
            notices.append(f"the rules have {counted(len(ruled), 'finding')}: see stilltrue check")
        if unanswered:
            cause = f": {answers.failure}" if answers.failure else ""
            asked = counted(len(self.questions), "question")
            notices.append(f"{unanswered:,} of {asked} went unanswered{cause}")
        counts = {"asked": len(self.questions), "unanswered": unanswered, "left_out": self.left_out}
        result = Result(in_order(findings), notices=tuple(notices), counts=counts)
        return replace(result, commit=self._head.commit, fail_on=self._judged.fail_on)

    def _choose(self, limit: int) -> None:
        repo, request, head = self.repo, self._request, self._head
        options = Options(request.paths, today=request.today)
        if request.base is None and not request.staged:
            self._session, change = Session(repo, head, options), None
        else:
            base, policy = repo.head, None
            if request.base is not None:
                base = repo.merge_base(request.base, head.commit or repo.resolve("HEAD"))
                policy = base_policy(repo, request.base, base, head).source
            paths = head.differences(repo.at(base))
            self._session = Session(repo, head, options, policy_from=policy, changed=paths)
            change = Comparison(self._session.view_at(base), self._session.view, paths)
        start = repo.resolve(request.base) if request.base else repo.head
        privacy = Privacy(repo, [repo.at(start), head, repo.snapshot()])
        self._withheld = privacy.notices
        session, found, spare = self._session, list[Pending](), 0
        is_on = level_of(RULE, session.policy.config) != "off"
        if is_on and change:
            source = ChangeQuestions(session, change, privacy.allowed(change.paths), self._is_open)
            found, spare = source.ranked(limit)
        elif is_on:
            paths = sorted(privacy.allowed(covered_paths(session)))
            found = AuditQuestions(session).ranked(paths, limit)
        remaining = chain(self._rewrites() if request.fix else (), found)
        self.questions: list[Question] = []
        for question in islice(filter(None, (self._asked(e, privacy) for e in remaining)), limit):
            self.questions.append(question)
            repo.progress("Gathering evidence", len(self.questions), limit)
        self.left_out = spare + sum(1 for _ in remaining)

    def _asked(self, pending: Pending, privacy: Privacy) -> Question | None:
        group = pending.group if pending.finding else tuple(filter(self._is_open, pending.group))
        return question_of(pending._replace(group=group), privacy) if group else None

    def _is_open(self, claim: Claim) -> bool:
        """Whether the sentence is in the paths, and neither a rule nor the team has settled it."""
        ruled = (each for each in self._judged.findings if each.path == claim.path)
        is_ruled = any(e.line <= claim.end_line and claim.line <= e.end_line for e in ruled)
        is_wanted = self._is_wanted(claim.path) and self._session.policy.covers(claim.path)
        return is_wanted and not is_ruled and not is_ignored(self._session, claim)

    def _rewrites(self) -> Iterator[Pending]:
        """Asks for a rewrite of each finding of the rules that no safe fix repairs."""
        audit = AuditQuestions(self._session)
        for finding in (e for e in self._judged.findings if not (e.fix and e.fix.safe)):
            document = self._session.view.document(finding.path)
            claims = claims_in(document) if document else ()
            there = [c for c in claims if c.line <= finding.end_line and finding.line <= c.end_line]
            if claim := min(there, key=lambda each: finding.subject not in each.text, default=None):
                yield audit.pending(claim, finding)

    def _repair(
        self, found: list[tuple[Question, Answer, Finding]], notices: list[str]
    ) -> tuple[set[Finding], tuple[Finding, ...]]:
        """The findings that were rewritten, and those of the rules that are left."""
        assert self.repo.git.work_tree
        ruled = self._judged.findings
        fixed = {each: each for each in ruled if each.fix and each.fix.safe}
        for question, answer, finding in found:
            try:
                if answer.rewrite.strip():
                    fix = rewrite(question.claims, answer)
                    fixed[replace(finding, fix=fix, message="rewrote the sentence")] = finding
            except RefusedError as reason:
                place = f"{finding.path}:{finding.line}"
                notices.append(f"{place}: the rewrite is refused, since {reason}")
        repairs = Repairs(self.repo.git.work_tree, self._head, fixed)
        notices += [*repairs.write(), *repairs.refusals]
        repaired = {fixed[each] for each in repairs.mended}
        return repaired, tuple(each for each in ruled if each not in repaired)
