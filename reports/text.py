"""Findings for a terminal, each pointing at the sentence and at its evidence."""

from collections.abc import Callable, Iterator

from ..core.finding import Finding, Result
from ..core.text import counted
from ..validator.harm import by_harm
from .inert import loggable
from .wording import FIX, dated, fixes_offered, reservation, shortened, tally

_STYLES = {
    "error": "1;31",
    "warning": "1;33",
    "note": "1;36",
    "frame": "34",
    "faint": "2",
    "bold": "1",
}
_LONGEST_EXCERPT = 240
_SKIPPED_SHOWN = 10

Paint = Callable[[str, str], str]


def _plain(style: str, text: str) -> str:
    return loggable(text)


def _colored(style: str, text: str) -> str:
    return f"\x1b[{_STYLES[style]}m{loggable(text)}\x1b[0m" if style and text else loggable(text)


def render(result: Result, *, color: bool = False, top: int | None = None, fix: str = FIX) -> str:
    """Only the `top` causes are shown. `fix` is the command that repairs these findings."""
    paint = _colored if color else _plain
    causes = by_harm(result.findings)
    blocks = ["\n".join(_entry(places, paint)) for places in causes[:top]]
    if rest := [each for places in causes[len(blocks) :] for each in places]:
        more = f"Not shown, as no more harmful than these: {tally(rest)}. --all lists them."
        blocks.append(paint("", more))
    blocks.append("\n".join(closing(result, paint, fix)))
    return "\n\n".join(blocks) + "\n"


def _entry(mentions: list[Finding], paint: Paint) -> Iterator[str]:
    finding = mentions[0]
    last = max(each.line + max(len(each.excerpt) - 1, 0) for each in mentions)
    width = 1 + len(str(max([last, *(evidence.line for evidence in finding.evidence)])))

    def place(path: str, line: int, history: str) -> str:
        where = paint("", f"{path}:{line}" if line else path)
        return f"{paint('frame', ' ' * width + '-->')} {where}  {paint('faint', history)}".rstrip()

    def source(line: int, text: str) -> str:
        text = shortened(text.rstrip().expandtabs(4), _LONGEST_EXCERPT)
        return f"{paint('frame', f'{line:>{width}} |')} {paint('', text)}"

    def remark(text: str) -> str:
        return f"{paint('frame', ' ' * width + ' =')} {paint('', text)}"

    title = paint(finding.severity, f"{finding.severity}[{finding.rule}]")
    places = f", {counted(len(mentions), 'place')}" if len(mentions) > 1 else ""
    harm = paint("faint", f" ({finding.harm} harm{places})")
    yield title + paint("bold", f": {finding.message}") + harm
    for mention in mentions:
        written = dated("written", mention.written)
        yield place(mention.path, mention.line, f"id {mention.fact}  {written}".rstrip())
        for line, text in enumerate(mention.excerpt, mention.line):
            yield source(line, text)
    changed = dated("changed", finding.broken_by, subject=True)
    for evidence in finding.evidence:
        then = f"(as it was in {evidence.commit[:7]})" if evidence.commit else ""
        yield place(evidence.path, evidence.line, f"{changed} {then}".strip())
        changed = ""
        if evidence.excerpt:
            yield source(evidence.line, evidence.excerpt)
        if evidence.message:
            yield remark(evidence.message)
    if changed:
        yield remark(changed)
    if doubt := reservation(finding):
        yield remark(doubt)
    if finding.help:
        yield remark(f"help: {finding.help}")


def closing(result: Result, paint: Paint = _plain, fix: str = FIX) -> Iterator[str]:
    """The waivers, the skipped files, the summary and what to do next."""
    for waiver in result.waivers:
        reason = waiver.reason or "no reason given"
        yield paint("", f"for review: {waiver.kind} added at {waiver.path}:{waiver.line}: {reason}")
    for skipped in result.skipped[:_SKIPPED_SHOWN]:
        yield paint("faint", f"skipped {skipped.path}: {skipped.reason}")
    if (more := len(result.skipped) - _SKIPPED_SHOWN) > 0:
        yield paint("faint", f"skipped {counted(more, 'more file')}; --format json lists them all")
    files = counted(len({finding.path for finding in result.findings}), "file")
    found = f"{tally(result.findings)} in {files}" if result.findings else "nothing stale found"
    yield paint("bold", f"stilltrue: {found}.")
    if offered := fixes_offered(result.findings, fix):
        yield paint("", offered)
    if any(each.rule != "lesson" for each in result.findings):
        yield "`stilltrue dismiss ID --reason TEXT` sets aside one that is wrong or not worth it."
