"""Joins the mentions of one name that was renamed or removed, since a reader sees one problem."""

from collections import defaultdict
from collections.abc import Iterable

from ..core.finding import Finding


def entries(findings: Iterable[Finding]) -> list[list[Finding]]:
    """In the order of their first findings, each of which can speak for the rest."""
    groups: dict[object, list[Finding]] = defaultdict(list)
    for at, finding in enumerate(findings):
        groups[_shared(finding) or at].append(finding)
    return list(groups.values())


def _shared(finding: Finding) -> tuple[object, ...] | None:
    same = (finding.rule, finding.severity, finding.doubts, finding.broken_by)
    if rename := finding.rename:
        return *same, rename.old, rename.new, tuple(each.path for each in finding.evidence)
    if finding.rule.startswith("missing-"):
        return *same, finding.message, finding.evidence
    return None
