"""A contradicted statement on its way to becoming a finding."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import filterfalse
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from ...core.citation import Citation
from ...core.config import Config
from ...core.finding import (
    CONFIDENCES,
    DEFAULT_SEVERITY,
    SEVERITIES,
    Confidence,
    Finding,
    Rename,
    Severity,
)
from ...core.text import lines_with
from ...extractor.claim import Claim
from ...extractor.document import Document
from ...extractor.ignores import ignores
from ...extractor.syntax.outline import Span
from ...resolver.view import View
from ..catalogue import known_names, names_of
from ..confidence import Doubt, confidence_of
from ..rule import CANNOT_TELL, AnyRule, ChangeRule, Earlier, Rule, Statement, Verdict
from .policy import level_of

if TYPE_CHECKING:
    from ...core.fact import Kind

_AGAINST_A_FIX = ("namesake", "nearby", "hedged", "never-held")
_MAX_LINES = 8
_MAX_EXCERPT = 400


class Candidate(NamedTuple):
    """`bound_at` is a commit at which the statement held, if its rule binds.

    `was_never_true` means that the sentence is younger than the change that contradicts it.
    """

    rule: AnyRule | ChangeRule
    subject: str
    claim: Claim
    verdict: Verdict
    binding: Any = None
    bound_at: str | None = None
    was_never_true: bool = False
    # The sentence's weaker faults. They get no finding, but their renames are made too.
    others: "tuple[Candidate, ...]" = ()

    @property
    def doubts(self) -> frozenset[Doubt]:
        return self.verdict.doubts | {"never-held"} if self.was_never_true else self.verdict.doubts

    @property
    def confidence(self) -> Confidence:
        return confidence_of(self.doubts)

    @property
    def rename(self) -> Rename | None:
        """Only where the sentence surely means the thing, and no code shares its lines."""
        rename, claim = self.verdict.rename, self.claim
        if not rename or not self.doubts.isdisjoint(_AGAINST_A_FIX):
            return None
        return (
            None if any(lines_with(claim.document.code_in(lines_of(self)), rename.old)) else rename
        )

    def severity(self, config: Config) -> Severity:
        level = level_of(self.rule.name, config)
        return cast("Severity", level or DEFAULT_SEVERITY[self.confidence])

    def rejudge(self, view: View, path: str) -> Verdict | None:
        """The verdict in another snapshot, or None if the sentence is not at `path` there."""
        assert isinstance(self.rule, Rule)
        if not self.rule.needs_own_code and path == self.claim.path:
            return self.rule.judge(self.binding, self.claim, view)
        claim = earlier_claim(self.rule, self.claim, view, path)
        if not claim:
            return None
        if self.rule.bind:
            return self.rule.judge(self.binding, claim, view)
        statement = same_statement(self.rule, self.subject, claim)
        return self.rule.judge(statement, claim, view) if statement else CANNOT_TELL

    def with_hindsight(self, view: View, path: str | None) -> "Candidate":
        """`view` is from just before the break, and `path` is where the sentence was then."""
        rule = self.rule
        if not isinstance(rule, Rule) or not rule.hindsight or not path:
            return self
        if not (then := same_claim(self.claim, view, path)):
            return self
        verdict = rule.hindsight(self.verdict, self.binding, self.claim, Earlier(then, view))
        return self._replace(verdict=verdict)


def same_claim(claim: Claim, view: View, path: str) -> Claim | None:
    """The sentence in another snapshot: of several alike, the one on the same code."""
    return _same_claim_in(view.document(path), claim)


def earlier_claim(rule: AnyRule, claim: Claim, view: View, path: str) -> Claim | None:
    """The same, from as little of the file as the rule reads."""
    if rule.reads_one_function and (found := _same_claim_in(view.excerpt(path, claim), claim)):
        return found
    return same_claim(claim, view, path)


def _same_claim_in(document: Document | None, claim: Claim) -> Claim | None:
    if document is claim.document:
        return claim
    alike = list(document.claims_worded(claim.wording)) if document else []
    if len(alike) > 1 or (alike and len(list(claim.document.claims_worded(claim.wording))) > 1):
        alike = [other for other in alike if other.symbol == claim.symbol]
        ours = [c for c in claim.document.claims_worded(claim.wording) if c.symbol == claim.symbol]
        lines = [other.line for other in ours]
        if len(alike) == len(ours) and claim.line in lines:
            return alike[lines.index(claim.line)]
        # Copies came or went, so only the code below can tell which one this was.
        code = claim.document.code_in(claim.scope).split()
        same = [c for c in alike if c.document.code_in(c.scope).split() == code]
        alike = same if len(ours) > 1 or len(alike) > 1 else alike
    return alike[0] if alike else None


def same_statement(rule: AnyRule, subject: str, claim: Claim) -> Statement | None:
    return next((each for each in rule.read(claim) if each.subject == subject), None)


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
) -> Candidate | None:
    """Bound in one snapshot and contradicted in a later one is proof.

    `path` is where the sentence was then, or None if it had not been written. `file` is then the
    name that its file had, if that was another. `is_parsed` tells that all of it is at hand.
    """
    assert rule.bind
    earlier: Claim | None = claim
    stated: Statement | None = statement
    was_never_true, path = not path, path or claim.path
    if rule.needs_own_code or path != claim.path:
        find = same_claim if is_parsed else partial(earlier_claim, rule)
        earlier = find(claim, then, path) or (None if rule.needs_own_code else claim)
        stated = same_statement(rule, statement.subject, earlier) if earlier else None
    elif was_never_true and file and file != claim.path:
        earlier = Claim(claim.sentence, claim.comment, claim.document.renamed(file))
    if not earlier or not stated or (binding := rule.bind(stated, earlier, then)) is None:
        return None
    if was_never_true and not rule.proves_before_written(binding, earlier):
        return None
    verdict = rule.judge(binding, claim, now)
    if verdict.outcome != "contradicted" or (was_never_true and verdict.doubts):
        return None
    commit = then.snapshot.commit
    return Candidate(rule, statement.subject, claim, verdict, binding, commit, was_never_true)


def strongest(candidates: Iterable[Candidate], config: Config) -> Iterator[Candidate]:
    """One for each sentence that no ignore comment silences: its most severe, best proven."""

    def rank(each: Candidate) -> tuple[object, ...]:
        strength = SEVERITIES.index(each.severity(config)), CONFIDENCES.index(each.confidence)
        is_bound = each.bound_at and not each.was_never_true
        return strength, each.rule.kind == "prose", not is_bound, each.rule.name, each.subject

    by_place: dict[tuple[object, ...], list[Candidate]] = {}
    groups = []
    for candidate in sorted(filterfalse(_is_silenced, candidates), key=rank):
        claim = candidate.claim
        places = (claim.path, claim.line, claim.text), (claim.path, *lines_of(candidate))
        if group := by_place.get(places[0]) or by_place.get(places[1]):
            group.append(candidate)
        else:
            groups.append(group := [candidate])
            by_place.update(dict.fromkeys(places, group))
    for first, *rest in groups:
        others = {
            e.subject: e for e in rest if e.subject != first.subject and e.claim is first.claim
        }
        yield first._replace(others=tuple(others.values()))


def _is_silenced(candidate: Candidate) -> bool:
    """Brackets that name no rule, such as a ticket's, are part of the reason."""
    claim, names = candidate.claim, names_of(candidate.rule.name)
    return any(
        ignore.silenced.holds(claim.line)
        and (known_names().isdisjoint(ignore.names) or not set(names).isdisjoint(ignore.names))
        for ignore in ignores(claim.document)
    )


def lines_of(candidate: Candidate) -> Span:
    claim = candidate.claim
    if candidate.verdict.lines:
        return candidate.verdict.lines
    if claim.end_line - claim.line < _MAX_LINES:
        return Span(claim.line, claim.end_line)
    line = claim.line_at(max(claim.text.find(candidate.subject), 0))
    return Span(line, line)


def claim_id(kind: "Kind", claim: Claim) -> str:
    from ...core.fact import fact_id

    return fact_id(kind, f"{claim.path}#{claim.symbol}", claim.wording.decode(errors="replace"))


def finding_of(
    candidate: Candidate, config: Config, written: Citation | None, broken_by: Citation | None
) -> Finding:
    claim, verdict = candidate.claim, candidate.verdict
    first, last = lines_of(candidate)
    help = verdict.help if candidate.rename or not verdict.rename else ""
    return Finding(
        fact=claim_id(candidate.rule.kind, claim),
        rule=candidate.rule.name,
        severity=candidate.severity(config),
        confidence=candidate.confidence,
        doubts=tuple(sorted(candidate.doubts)),
        path=claim.path,
        line=first,
        end_line=last,
        message=verdict.message,
        written=written,
        broken_by=broken_by,
        evidence=verdict.evidence,
        excerpt=tuple(line[:_MAX_EXCERPT] for line in claim.document.lines[first - 1 : last]),
        symbol=claim.symbol,
        subject=candidate.subject,
        migration=verdict.migration,
        help=help or f"update or delete the {'sentence' if claim.in_page else 'comment'}",
        rename=candidate.rename,
        other_renames=tuple(
            dict.fromkeys(
                e.rename for e in candidate.others if e.rename and e.rename != candidate.rename
            )
        ),
    )


def in_order(findings: Iterable[Finding]) -> tuple[Finding, ...]:
    return tuple(sorted(findings, key=lambda each: (each.path, each.line, each.rule, each.subject)))
