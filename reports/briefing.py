"""Findings worded for an agent, and a fact's account worded for anyone."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from itertools import islice

from ..core.fact import Fact
from ..core.finding import Finding
from ..core.secrets import masked_finding
from ..memory.retrieval.why import Account
from ..validator.review.question import Question
from .facts import card, cards, source
from .inert import loggable
from .json import render_facts
from .wording import explanation

_MAX_FINDINGS = 15
_MAX_LINE = 300
_MAX_ROWS = 8


def render_briefing(path: str, stale: Sequence[Finding], facts: Sequence[Fact] = ()) -> str:
    """Empty if there is nothing to say."""
    heading = f"The code contradicts these lines of {loggable(path)}. Do not rely on them:"
    verified = f"Verified facts that bear on {loggable(path)}:\n{cards(facts)}" if facts else ""
    return "\n".join(filter(None, (_listed(heading, stale), verified)))


def render_broken(findings: Sequence[Finding]) -> str:
    return _listed("The uncommitted changes made these stale. Bring them up to date:", findings)


def render_unknown(findings: Sequence[Finding]) -> str:
    heading = "These names in new sentences lead to nothing here. Correct those that are ours:"
    lines = (f"- {e.path}:{e.line}: {masked_finding(e).message[:_MAX_LINE]}" for e in findings)
    return "\n".join([heading, *map(loggable, lines)]) + "\n" if findings else ""


def render_due(questions: Sequence[Question]) -> str:
    lines = ["Your change gave something up. Is that what these comments wait for?"]
    for each in questions:
        claim = each.claims[0]
        lines += [loggable(f"- {claim.path}:{claim.line}, question {each.id}"), _quoted(claim.text)]
        rows = (row for passage in each.passages[1:] for row in passage.rows[:_MAX_ROWS])
        lines += [_quoted(f"{row.mark}{row.text}") for row in islice(rows, _MAX_ROWS * 2)]
    lines.append(
        "If one does, make the change that it asks for. To have your answer checked first, pipe "
        '{"answers": [{"id": "...", "verdict": "contradicted", "quote": "one line from above"}]} '
        "into `stilltrue review --base HEAD --answers -`."
    )
    return "\n".join(lines) + "\n" if questions else ""


def render_accounts(accounts: Sequence[Account]) -> str:
    return "\n".join("\n".join(_account(each)) + "\n" for each in accounts)


def accounts_json(accounts: Sequence[Account]) -> str:
    timeline = [
        {"fact": each.fact.id, "event": what, "at": citation and asdict(citation)}
        for each in accounts
        for what, citation in each.timeline
    ]
    evidence = [{"fact": each.fact.id, **asdict(e)} for each in accounts for e in each.evidence]
    readings = [{"fact": a.fact.id, **e._asdict()} for a in accounts for e in a.readings or ()]
    facts = (each.fact for each in accounts)
    return render_facts(facts, timeline=timeline, evidence=evidence, readings=readings)


def _listed(heading: str, findings: Sequence[Finding]) -> str:
    lines = [line for finding in findings[:_MAX_FINDINGS] for line in _finding(finding)]
    if (more := len(findings) - _MAX_FINDINGS) > 0:
        lines.append(f"- and {more} more, which `stilltrue check` lists")
    return "\n".join([heading, *lines]) + "\n" if findings else ""


def _finding(unmasked: Finding) -> Iterator[str]:
    """A warning that shows today's code does more than a bare one."""
    finding = masked_finding(unmasked)
    doubt = "" if finding.confidence == "proven" else " (likely)"
    said = "; ".join(line[:_MAX_LINE] for line in explanation(finding))
    yield loggable(f"- {finding.path}:{finding.line}{doubt}: {said}")
    yield from (f"  it says: {_quoted(line.strip())}" for line in finding.excerpt[:_MAX_ROWS])
    now = (each for each in finding.evidence if each.excerpt and not each.commit)
    yield from (f"  {loggable(e.path)}:{e.line} is now: {_quoted(e.excerpt.strip())}" for e in now)
    # An edit could spell out the very secret that is masked.
    for edit in finding.fix.edits if finding.fix and finding == unmasked else ():
        at = edit.line - finding.line
        if edit.line == edit.end_line and 0 <= at < len(finding.excerpt):
            old = finding.excerpt[at][edit.column - 1 : edit.end_column - 1]
            yield loggable(f"  the edit: on line {edit.line}, `{old}` becomes `{edit.text}`")


def _account(account: Account) -> Iterator[str]:
    yield card(account.fact, with_id=True)
    yield "Timeline:"
    for what, citation in account.timeline:
        cited = f"  {source(citation)}" if citation and citation.commit else ""
        yield loggable(f"  {citation.date if citation else 'undated':<10}  {what}{cited}")
    if account.readings is not None:
        yield "\nWhat the rules read:"
        if not account.readings:
            yield "  nothing that they can check"
        for rule, subject, outcome, reason in account.readings:
            yield loggable(f"  {rule}, `{subject}`: {outcome}{': ' * bool(reason)}{reason}")
    if account.evidence:
        yield "\nEvidence:"
    for each in account.evidence:
        then = f" (as it was in {each.commit[:7]})" if each.commit else ""
        yield loggable(f"  {each.path}:{each.line}{then}: {each.message}")
        if each.excerpt:
            yield f"  {_quoted(each.excerpt)}"


def _quoted(line: str) -> str:
    return f"| {loggable(line[:_MAX_LINE])}".rstrip()
