"""Chooses one candidate for each sentence, and words it as a finding."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from ...core.config import Config
from ...core.finding import CONFIDENCES, SEVERITIES, Finding, Rename
from ...extractor.claim import Claim
from ...extractor.ignores import ignores
from ..catalogue import known_names, names_of
from ..harm import harm_of
from .candidate import Candidate
from .policy import level_of
from .proof import confidence_of, doubts_of, severity_of

if TYPE_CHECKING:
    from ...core.fact import Kind

_MAX_EXCERPT = 400


def is_silenced(candidate: Candidate, config: Config) -> bool:
    """By config or by a comment. Brackets that name no rule, such as a ticket's, are a reason."""
    claim, names = candidate.claim, names_of(candidate.name)
    return level_of(candidate.name, config) == "off" or any(
        ignore.silenced.holds(claim.line)
        and (known_names().isdisjoint(ignore.names) or not set(names).isdisjoint(ignore.names))
        for ignore in ignores(claim.document)
    )


def strongest(candidates: Iterable[Candidate], config: Config) -> Iterator[Candidate]:
    """One for each sentence: its most severe, best proven."""

    def rank(each: Candidate) -> tuple[object, ...]:
        severity, confidence = severity_of(each, config), confidence_of(each)
        strength = SEVERITIES.index(severity), CONFIDENCES.index(confidence)
        is_loose = each.rule.kind == "prose", not each.has_held, "indirect" in each.verdict.doubts
        return strength, is_loose, each.name, each.subject

    by_place: dict[tuple[object, ...], list[Candidate]] = {}
    groups = []
    for candidate in sorted(candidates, key=rank):
        claim = candidate.claim
        places = (claim.path, claim.line, claim.text), (claim.path, *candidate.lines)
        if group := by_place.get(places[0]) or by_place.get(places[1]):
            group.append(candidate)
        else:
            groups.append(group := [candidate])
            by_place.update(dict.fromkeys(places, group))
    return (replace(first, others=tuple(rest)) for first, *rest in groups)


def claim_id(kind: "Kind", claim: Claim) -> str:
    from ...core.fact import fact_id

    return fact_id(kind, f"{claim.path}#{claim.symbol}", claim.wording.decode(errors="replace"))


def finding_of(candidate: Candidate, config: Config) -> Finding:
    claim, verdict = candidate.claim, candidate.verdict
    first, last = candidate.lines
    written, broken_by = candidate.dates or (None, None)
    renames = dict.fromkeys(filter(None, map(_rename_of, (candidate, *candidate.others))))
    rename = _rename_of(candidate)
    return Finding(
        fact=claim_id(candidate.rule.kind, claim),
        rule=candidate.name,
        severity=severity_of(candidate, config),
        confidence=confidence_of(candidate),
        doubts=tuple(sorted(doubts_of(candidate))),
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
        help=_help(candidate),
        fix=candidate.fix,
        harm=harm_of(candidate.name, claim.path),
        rename=rename,
        other_renames=tuple(each for each in renames if each != rename),
    )


def in_order(findings: Iterable[Finding]) -> tuple[Finding, ...]:
    return tuple(sorted(findings, key=lambda each: (each.path, each.line, each.rule, each.subject)))


def _help(candidate: Candidate) -> str:
    noun = "sentence" if candidate.claim.in_page else "comment"
    # The fix may be that of a weaker finding on the same sentence.
    mending = [each.verdict for each in (candidate, *candidate.others) if each.verdict.edits]
    if not candidate.fix or not mending:
        return candidate.verdict.help or f"update or delete the {noun}"
    advice = mending[0].help or f"write {mending[0].edits[0].text}"
    return f"{advice} ({'--fix' if candidate.fix.safe else '--unsafe-fixes'} does that)"


def _rename_of(candidate: Candidate) -> Rename | None:
    edits = candidate.verdict.edits
    if not edits or not candidate.fix or not candidate.fix.safe or not edits[0].text:
        return None
    line = candidate.claim.document.lines[edits[0].line - 1]
    old = line[edits[0].column - 1 : edits[0].end_column - 1]
    return Rename(old, edits[0].text, once=len(edits) == 1 < line.count(old))
