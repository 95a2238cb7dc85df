"""What befalls a reader who believes a stale sentence, and so what to read first."""

from collections.abc import Iterable

from ..core.finding import HARMS, SEVERITIES, Finding, Harm
from ..core.groups import grouped
from ..extractor.file_roles import is_agent_instructions, is_test
from ..extractor.language import language_of
from .catalogue import catalogue


def harm_of(rule: str, path: str) -> Harm:
    """The rule's own, a step up in a page and a step down in a test."""
    if is_agent_instructions(path):
        return "high"  # An agent follows them without a second thought.
    row, language = catalogue().get(rule), language_of(path)
    step = is_test(path) - bool(language and language.is_page)
    return HARMS[min(max(HARMS.index(row.harm if row else "medium") + step, 0), len(HARMS) - 1)]


def urgency(finding: Finding) -> tuple[bool, int, bool, int]:
    """Sorts the most harmful first, and among equals what is proven. Notes come last."""
    return (
        finding.severity == "note",
        HARMS.index(finding.harm),
        not is_agent_instructions(finding.path),
        SEVERITIES.index(finding.severity),
    )


def by_harm(findings: Iterable[Finding]) -> list[list[Finding]]:
    """The order of every list that people read: each cause once, with all its places.

    The first finding of each is its most harmful, and can speak for the rest.
    """
    ranked = sorted(findings, key=lambda each: (urgency(each), each.path, each.line))
    causes = grouped((_cause(each), each) for each in ranked)
    return sorted(causes.values(), key=lambda places: (urgency(places[0]), -len(places)))


def _cause(found: Finding) -> tuple[object, ...]:
    """One rename may show in several places of the code."""
    place = [(e.path, e.line) for e in found.evidence[:1] if not found.rename]
    return found.rule, found.severity, found.doubts, found.broken_by, found.message, *place
