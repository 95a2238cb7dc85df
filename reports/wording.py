"""Phrases that every format words alike."""

from collections import Counter
from collections.abc import Iterable

from ..core.citation import Citation
from ..core.doubts import MEANINGS
from ..core.finding import SEVERITIES, Finding
from ..core.text import counted

MODEL_RULE = "reviewed"
FIX = "stilltrue check --fix"


def tally(findings: Iterable[Finding]) -> str:
    """Such as "2 errors, 1 warning"; empty if there is nothing."""
    counts = Counter(finding.severity for finding in findings)
    return ", ".join(counted(counts[name], name) for name in SEVERITIES if counts[name])


def fix_since(base: str | None) -> str:
    """The command that repairs what broke since a commit, or else everything."""
    return f"stilltrue check --base {base[:12]} --fix" if base else FIX


def fixes_offered(findings: Iterable[Finding], command: str = FIX) -> str:
    """A sentence on what the command can do; empty if nothing."""
    safe, unsafe = map(Counter(each.fix.safe for each in findings if each.fix).get, (True, False))
    if safe:
        more = f", and --unsafe-fixes {unsafe:,} more" if unsafe else ""
        return f"`{command}` repairs {safe:,}{more}."
    return f"`{command} --unsafe-fixes` may repair {unsafe:,}." if unsafe else ""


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


def reservation(finding: Finding) -> str:
    """Why a finding is less than proven, or nothing. A note's message says so itself."""
    if finding.rule == MODEL_RULE:
        return "a model's judgement: its quote is in the code, but its reasoning is unchecked"
    doubts = [MEANINGS[doubt] for doubt in finding.doubts if doubt in MEANINGS]
    return f"not proven: {'; '.join(doubts)}" if doubts else ""


def explanation(finding: Finding) -> list[str]:
    """The lines that say everything about a finding where no layout is possible."""
    history = (dated("written", finding.written), dated("broken", finding.broken_by, subject=True))
    lines = [
        finding.message,
        *(f"{item.path}:{item.line}: {item.message}" for item in finding.evidence if item.message),
        ", ".join(filter(None, history)),
        reservation(finding),
        finding.help and f"help: {finding.help}",
    ]
    return [line for line in lines if line]


def duration(days: int) -> str:
    if days < 1:
        return "under a day"
    if days < 60:
        return counted(days, "day")
    return counted(int(days / 30.4), "month") if days < 730 else counted(days // 365, "year")
