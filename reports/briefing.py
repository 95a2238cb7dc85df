"""Findings worded for an agent, and a fact's account worded for anyone."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING

from ..core.finding import Finding
from ..core.secrets import masked_finding
from .facts import card, cards, source
from .inert import loggable
from .json import render_facts
from .wording import explanation

if TYPE_CHECKING:
    from ..memory.retrieval.briefing import Briefing
    from ..memory.retrieval.why import Account

_MAX_FINDINGS = 15
_MAX_LINE = 300


def render_briefing(path: str, briefing: "Briefing") -> str:
    """Empty if there is nothing to say."""
    blocks = []
    if briefing.stale:
        heading = f"The code contradicts these lines of {loggable(path)}. Do not rely on them:"
        blocks.append("\n".join([heading, *_findings(briefing.stale)]) + "\n")
    if briefing.facts:
        blocks.append(f"Verified facts that bear on {loggable(path)}:\n{cards(briefing.facts)}")
    return "\n".join(blocks)


def render_broken(findings: Sequence[Finding]) -> str:
    heading = "The uncommitted changes made these stale. Bring them up to date:"
    return "\n".join([heading, *_findings(findings)]) + "\n" if findings else ""


def render_accounts(accounts: Sequence["Account"]) -> str:
    return "\n".join(card(each.fact, with_id=True) + "".join(_account(each)) for each in accounts)


def accounts_json(accounts: Sequence["Account"]) -> str:
    timeline = [
        {"fact": each.fact.id, "event": what, "at": citation and asdict(citation)}
        for each in accounts
        for what, citation in each.timeline
    ]
    evidence = [{"fact": each.fact.id, **asdict(e)} for each in accounts for e in each.evidence]
    readings = [{"fact": a.fact.id, **e._asdict()} for a in accounts for e in a.readings or ()]
    facts = (each.fact for each in accounts)
    return render_facts(facts, timeline=timeline, evidence=evidence, readings=readings)


def _findings(findings: Sequence[Finding]) -> Iterator[str]:
    for finding in findings[:_MAX_FINDINGS]:
        doubt = "" if finding.confidence == "proven" else " (likely)"
        said = "; ".join(line[:_MAX_LINE] for line in explanation(masked_finding(finding)))
        yield loggable(f"- {finding.path}:{finding.line}{doubt}: {said}")
    if (more := len(findings) - _MAX_FINDINGS) > 0:
        yield f"- and {more} more, which `stilltrue check` lists"


def _account(account: "Account") -> Iterator[str]:
    yield "\nTimeline:\n"
    for what, citation in account.timeline:
        cited = f"  {source(citation)}" if citation and citation.commit else ""
        yield loggable(f"  {citation.date if citation else 'undated':<10}  {what}{cited}") + "\n"
    if account.readings is not None:
        yield "\nWhat the rules read:\n" + "  nothing that they can check\n" * (
            not account.readings
        )
    for rule, subject, outcome, reason in account.readings or ():
        yield loggable(f"  {rule}, `{subject}`: {outcome}{': ' * bool(reason)}{reason}") + "\n"
    if account.evidence:
        yield "\nEvidence:\n"
    for each in account.evidence:
        then = f" (as it was in {each.commit[:7]})" if each.commit else ""
        yield loggable(f"  {each.path}:{each.line}{then}: {each.message}") + "\n"
        if each.excerpt:
            yield f"  {_quoted(each.excerpt)}\n"


def _quoted(line: str) -> str:
    return f"| {loggable(line[:_MAX_LINE])}".rstrip()
