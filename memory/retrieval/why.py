"""One fact's timeline and evidence."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from ...core.citation import Citation
from ...core.errors import StilltrueError
from ...core.fact import Fact
from ...core.finding import Evidence
from ...core.text import tokens
from ...extractor.claim import Claim, claims_in
from ...validator.engine.audit import covered_paths, run_audit
from ...validator.engine.findings import claim_id
from ...validator.engine.readings import Reading, readings_of
from ...validator.engine.session import Options, Session
from ..facts.claim_facts import KINDS, fact_of, facts_in
from ..facts.entry import FactEntry
from ..facts.knowledge import Knowledge, entry_of
from ..lessons.records import EVERY_SCOPE, Records

# What happened, and when. That is None if it is not committed, or lies before this clone's history.
Event = tuple[str, Citation | None]


class Account(NamedTuple):
    fact: Fact
    timeline: tuple[Event, ...]
    evidence: tuple[Evidence, ...] = ()
    # For the first of a sentence's facts, what the rules made of it.
    readings: tuple[Reading, ...] | None = None


def explain(knowledge: Knowledge, target: str) -> list[Account]:
    """`target` is PATH:LINE, or an id or the start of one."""
    target = target.strip()
    if place := re.fullmatch(r"(.+?):(\d{1,9})(?::\d*)?", target):
        path = knowledge.repo.relative(place[1])
        if not knowledge.snapshot.blob_of(path):
            raise StilltrueError(f"{place[1]} is not a file that git sees", "check the spelling")
        if accounts := list(_at_line(knowledge, path, int(place[2]))):
            return accounts
        raise StilltrueError(
            f"no fact stands on {target}", f"`stilltrue facts {place[1]}` lists them"
        )
    if not re.fullmatch(r"[0-9a-fA-F]{4,16}", target):
        raise StilltrueError(f"{target!r} is neither PATH:LINE nor an id", "give one of them")
    accounts = _with_id(knowledge, target.lower())
    if len({account.fact.id for account in accounts}) != 1:
        cause = f"{target} starts several ids" if accounts else f"no fact has the id {target}"
        raise StilltrueError(cause, "`stilltrue facts` lists them")
    return accounts


def _with_id(knowledge: Knowledge, start: str) -> list[Account]:
    entries = [e for e in knowledge.lessons(EVERY_SCOPE) if e.fact.id.startswith(start)]
    entries = entries or [entry_of(row) for row in knowledge.rows() if row[0].startswith(start)]
    entries = entries or [e for e in knowledge.stale().corrections if e.fact.id.startswith(start)]
    if entries:
        return [_account(knowledge, entry) for entry in entries]

    def has_id(claim: Claim) -> bool:
        return any(claim_id(kind, claim).startswith(start) for kind in KINDS)

    session = Session(knowledge.repo, knowledge.snapshot)
    for path in covered_paths(session):
        document = session.checked_document(path)
        if document and any(map(has_id, claims_in(document))):
            return list(_sentences(knowledge, path, has_id))
    return []


def _at_line(knowledge: Knowledge, path: str, line: int) -> Iterator[Account]:
    """The sentences on the line, or else what the line imports or declares."""
    if found := list(_sentences(knowledge, path, lambda c: c.line <= line <= c.end_line)):
        yield from found
        return
    lines = (Session(knowledge.repo, knowledge.snapshot).view.text(path) or "").split("\n")
    spelled = tokens("".join(lines[line - 1 : line]))
    for entry in (entry_of(row) for row in knowledge.rows() if f"\0{path}\0" in row[1]):
        if entry.fact.path == path and any(tokens(each) <= spelled for each in entry.subjects):
            yield _account(knowledge, entry)


def _sentences(
    knowledge: Knowledge, path: str, is_wanted: Callable[[Claim], bool]
) -> Iterator[Account]:
    session = Session(knowledge.repo, knowledge.snapshot, Options((path,), notes=True))
    findings = run_audit(session).findings
    evidence = {finding.fact: finding.evidence for finding in findings}
    knowledge.notices += session.notices()
    plain = Session(knowledge.repo, knowledge.snapshot)
    document = plain.checked_document(path)
    for claim in filter(is_wanted, claims_in(document) if document else ()):
        readings = tuple(dict.fromkeys(readings_of(session, claim)))
        facts = list(facts_in(plain, [claim], findings))
        for fact in facts:
            timeline = [("written", fact.valid_from)]
            timeline += [("contradicted", fact.valid_to)] * (fact.status == "contradicted")
            own = readings if fact.text == claim.text else None
            yield Account(fact, tuple(timeline), evidence.get(fact.id, ()), own)
        # A heading or an example is no fact unless something in it holds.
        if readings and all(fact.text != claim.text for fact in facts):
            yield Account(fact_of(claim, "prose", "unverified", None), (), (), readings)


def _account(knowledge: Knowledge, entry: FactEntry) -> Account:
    fact = entry.fact
    if entry.role == "lesson":
        return Account(fact, tuple(_lesson_events(knowledge, fact)))
    timeline = [("began", fact.valid_from)]
    timeline += [("ended", fact.valid_to)] * (fact.status == "ended")
    return Account(knowledge.stale(for_export=True).with_caveats(entry).fact, tuple(timeline))


def _lesson_events(knowledge: Knowledge, fact: Fact) -> list[Event]:
    records = Records(knowledge.repo, knowledge.snapshot)
    events: list[Event] = [
        ("valid from", fact.valid_from),
        ("recorded", Citation(None, (fact.recorded_at or "")[:10])),
    ]
    for warrant in records.warrants_of(records.find(fact.id)):
        outcome = f"check {warrant.check} {'passed' if warrant.passed else 'failed'}"
        by = f", run by {warrant.by}" if warrant.by else ""
        events.append((outcome + by, Citation(None, warrant.at[:10])))
    if fact.valid_to:
        events.append((f"became {fact.status}", fact.valid_to))
    return sorted(events, key=lambda event: event[1].date if event[1] else "9")
