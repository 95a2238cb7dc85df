"""Phrases that every format words alike."""

from collections import Counter
from collections.abc import Iterable

from ..core.citation import Citation
from ..core.finding import SEVERITIES, Finding


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def tally(findings: Iterable[Finding]) -> str:
    """Such as "2 errors, 1 warning"; empty if there is nothing."""
    counts = Counter(finding.severity for finding in findings)
    return ", ".join(counted(counts[name], name) for name in SEVERITIES if counts[name])


def dated(verb: str, citation: Citation | None, *, subject: bool = False) -> str:
    """Such as "written 2025-10-26 in 81d0e4c"; empty if the commit is unknown."""
    if citation is None:
        return ""
    phrase = f"{verb} {citation.date}" + (f" in {citation.short}" if citation.commit else "")
    if subject and citation.subject:
        return f'{phrase} "{shortened(citation.subject, 72)}"'
    return phrase


def shortened(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 3] + "..."
