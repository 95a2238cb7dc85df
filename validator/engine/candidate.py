"""A contradicted statement, and how it is judged again in other snapshots."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from ...core.change import Change
from ...core.citation import Citation
from ...core.finding import Fix
from ...extractor.claim import Claim, claims_worded
from ...extractor.document import Document
from ...extractor.syntax.outline import Span
from ...resolver.view import View
from ..rule import CANNOT_TELL, AnyRule, ChangeRule, Rule, Statement, Verdict, without_history

_MAX_LINES = 8


@dataclass(frozen=True, eq=False, repr=False)
class Candidate:
    """With a `binding`, the statement held at the commit `bound_at`.

    `was_never_true` means that the sentence is younger than that. `change` is what ended it.
    """

    rule: AnyRule | ChangeRule
    subject: str
    claim: Claim
    verdict: Verdict
    binding: Any = None
    bound_at: str | None = None
    was_never_true: bool = False
    change: Change | None = None
    # The commits that wrote and broke the sentence, once it is dated.
    dates: tuple[Citation | None, Citation | None] | None = None
    # The sentence's weaker faults. They get no finding, but their edits are part of its fix.
    others: "tuple[Candidate, ...]" = ()
    fix: Fix | None = None

    @property
    def is_bound(self) -> bool:
        return self.binding is not None

    @property
    def has_held(self) -> bool:
        """Whether it was true while the sentence stood."""
        return self.is_bound and not self.was_never_true

    @property
    def name(self) -> str:
        return self.rule.names[0 if self.is_bound else -1]

    @property
    def lines(self) -> Span:
        claim = self.claim
        if self.verdict.lines:
            return self.verdict.lines
        if claim.end_line - claim.line < _MAX_LINES:
            return Span(claim.line, claim.end_line)
        line = claim.line_at(max(claim.text.find(self.subject), 0))
        return Span(line, line)

    def ended_by(self, change: Change | None) -> "Candidate":
        verdict = self.verdict
        if change and verdict.explain:
            verdict = verdict.explain(verdict, change)
        return replace(self, verdict=verdict, change=change)

    def rejudge(self, view: View, path: str) -> Verdict | None:
        """The verdict in another snapshot, or None if the sentence is not at `path` there."""
        rule, claim = self.rule, self.claim
        assert isinstance(rule, Rule)
        is_same = rule.needs == "sentence" and path == claim.path
        if not (then := claim if is_same else earlier_claim(rule, claim, view, path)):
            return None
        if rule.judge and self.is_bound:
            return rule.judge(self.binding, then, view)
        statement = same_statement(rule, self.subject, then)
        return without_history(rule.check(statement, then, view)) if statement else CANNOT_TELL


def bind_and_judge(
    rule: AnyRule,
    statement: Statement,
    claim: Claim,
    then: View,
    path: str | None,
    now: View,
    file: str = "",
    *,
    is_parsed: bool = False,
) -> Candidate | Verdict | None:
    """What has become of a statement since an earlier snapshot. None if it did not hold there.

    `path` is where the sentence was then, or None if it had not been written. `file` is then the
    name that its file had, if that was another. `is_parsed` tells that all of it is at hand.
    """
    assert rule.bind and rule.judge
    earlier: Claim | None = claim
    stated: Statement | None = statement
    was_never_true, path = not path, path or claim.path
    needs_code = rule.needs != "sentence"
    if needs_code or path != claim.path:
        find = same_claim if is_parsed else partial(earlier_claim, rule)
        earlier = find(claim, then, path) or (None if needs_code else claim)
        stated = same_statement(rule, statement.subject, earlier) if earlier else None
    elif was_never_true and file and file != claim.path:
        earlier = Claim(claim.sentence, claim.comment, claim.document.renamed(file))
    if not earlier or not stated or (binding := rule.bind(stated, earlier, then)) is None:
        return None
    verdict = rule.judge(binding, claim, now)
    if verdict.outcome != "contradicted":
        return verdict
    if was_never_true and verdict.doubts:
        return None
    commit = then.snapshot.commit
    return Candidate(rule, statement.subject, claim, verdict, binding, commit, was_never_true)


def was_code(claim: Claim, then: View, path: str) -> bool:
    """Whether the words, which the file had then, have only been commented out since."""
    document = None if claim.in_page else then.document(path)
    return bool(document and not any(claim.wording in each for each in document.wordings))


def same_statement(rule: AnyRule, subject: str, claim: Claim) -> Statement | None:
    return next((each for each in rule.read(claim) if each.subject == subject), None)


def same_claim(claim: Claim, view: View, path: str) -> Claim | None:
    """The sentence in another snapshot: of several alike, the one on the same code."""
    return _same_claim_in(view.document(path), claim)


def earlier_claim(rule: AnyRule, claim: Claim, view: View, path: str) -> Claim | None:
    """The same, from as little of the file as the rule reads."""
    if rule.needs == "function" and (found := _same_claim_in(view.excerpt(path, claim), claim)):
        return found
    return same_claim(claim, view, path)


def _same_claim_in(document: Document | None, claim: Claim) -> Claim | None:
    if document is claim.document:
        return claim
    alike = list(claims_worded(document, claim.wording)) if document else []
    if len(alike) > 1 or (alike and len(list(claims_worded(claim.document, claim.wording))) > 1):
        alike = [other for other in alike if other.symbol == claim.symbol]
        ours = [c for c in claims_worded(claim.document, claim.wording) if c.symbol == claim.symbol]
        lines = [other.line for other in ours]
        if len(alike) == len(ours) and claim.line in lines:
            return alike[lines.index(claim.line)]
        # Copies came or went, so only the code below can tell which one this was.
        code = claim.document.code_in(claim.scope).split()
        same = [c for c in alike if c.document.code_in(c.scope).split() == code]
        alike = same if len(ours) > 1 or len(alike) > 1 else alike
    return alike[0] if alike else None
