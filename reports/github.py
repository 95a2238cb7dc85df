"""GitHub Actions annotations: one on the stale sentence, one on the line that made it stale."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from ..core.finding import Evidence, Finding, Result
from ..core.text import counted
from ..validator.harm import by_harm
from .inert import loggable
from .text import closing
from .wording import FIX, explanation, shortened, tally

# GitHub shows this many annotations of each level for a step and silently drops the rest.
LIMIT = 10
_COMMANDS = {"error": "error", "warning": "warning", "note": "notice"}
_LONGEST_LINE = 500


def render(result: Result, *, fix: str = FIX) -> str:
    lines: list[str] = []
    left_out: list[Finding] = []
    waivers = result.waivers[: LIMIT // 2]
    ranked = [finding for places in by_harm(result.findings) for finding in places]
    for severity, command in _COMMANDS.items():
        findings = [finding for finding in ranked if finding.severity == severity]
        # One notice is kept for saying what was left out.
        room = LIMIT - 1 - len(waivers) if command == "notice" else LIMIT
        shown = _fitting(findings, room, result)
        lines += _annotations(command, shown, result)
        left_out += findings[len(shown) :]
    for waiver in waivers:
        title = f"stilltrue: this change adds this {waiver.kind}"
        reason = waiver.reason or "no reason given"
        lines.append(
            annotation("notice", [reason], file=waiver.path, line=waiver.line, title=title)
        )
    if left_out:
        lines += _overflow(left_out)
    return "\n".join([*lines, *closing(result, fix=fix)]) + "\n"


def annotation(command: str, message: Sequence[str], **properties: str | int) -> str:
    def escaped(text: str) -> str:
        return loggable(text).replace("%", "%25")

    settings = ",".join(
        f"{name}={escaped(str(value)).replace(':', '%3A').replace(',', '%2C')}"
        for name, value in properties.items()
    )
    body = "%0A".join(escaped(shortened(line, _LONGEST_LINE)) for line in message)
    return f"::{command} {settings}::{body}"


def _fitting(findings: list[Finding], room: int, result: Result) -> list[Finding]:
    """The first findings whose annotations all fit. Several may share one breaking line."""
    causes: set[tuple[str, int]] = set()
    for count, finding in enumerate(findings):
        if cause := _cause(finding, result):
            causes.add((cause.path, cause.line))
        if count + 1 + len(causes) > room:
            return findings[:count]
    return findings


def _cause(finding: Finding, result: Result) -> Evidence | None:
    """A removed line is worth marking in a change's diff, but not in an audit years later."""
    audit = bool(result.counts)
    for item in finding.evidence:
        on_sentence = item.path == finding.path and finding.line <= item.line <= finding.end_line
        if not on_sentence and not (audit and item.commit):
            return item
    return None


def _annotations(command: str, findings: list[Finding], result: Result) -> Iterator[str]:
    broken: dict[tuple[str, int], list[Finding]] = defaultdict(list)
    for finding in findings:
        yield annotation(
            command,
            [*explanation(finding), f"id: {finding.fact}"],
            file=finding.path,
            line=finding.line,
            endLine=finding.end_line,
            title=f"stilltrue: {finding.rule}",
        )
        if cause := _cause(finding, result):
            broken[cause.path, cause.line].append(finding)
    for (path, line), stale in broken.items():
        message = []
        for finding in stale:
            message.append(f"{finding.path}:{finding.line}: {finding.message}")
            message += [f"    {source.strip()}" for source in finding.excerpt]
        title = f"stilltrue: this makes {counted(len(stale), 'sentence')} stale"
        yield annotation(command, message, file=path, line=max(line, 1), title=title)


def _overflow(findings: list[Finding]) -> Iterator[str]:
    files = Counter(finding.path for finding in findings)
    places = [f"{path} ({count})" for path, count in files.most_common(LIMIT)]
    if len(files) > LIMIT:
        places.append(f"and {counted(len(files) - LIMIT, 'more file')}")
    title = f"stilltrue: {len(findings):,} more not annotated"
    lead = f"{tally(findings)} did not fit in GitHub's limit. The log of this step lists each."
    yield annotation("notice", [lead, *places], title=title)
    for finding in findings:
        place = f"{finding.path}:{finding.line}"
        yield loggable(f"{finding.severity}[{finding.rule}] {place}: {finding.message}")
