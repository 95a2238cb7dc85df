"""One fact's timeline and evidence."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from ...core.citation import Citation
from ...core.errors import StilltrueError
from ...core.fact import Fact
from ...core.finding import Evidence
from ...extractor.claim import Claim, claims_in
from ...extractor.libraries import library_named
from ...extractor.manifests import is_manifest, read_manifest
from ...resolver.view import View
from ...validator.engine.audit import covered_paths, run_audit
from ...validator.engine.findings import claim_id
from ...validator.engine.readings import Reading, readings_of
from ...validator.engine.session import Options, Session
from ..facts.claim_facts import KINDS, facts_in
from ..facts.entry import FactEntry
from ..facts.knowledge import Knowledge, entry_of
from ..lessons.records import EVERY_SCOPE, Records
from ..timeline.file_facts import code_language

_MAX_EVENTS = 40


class FactEvent(NamedTuple):
    """`citation` is None for what is not committed, or lies before this clone's history."""

    what: str
    citation: Citation | None


class Account(NamedTuple):
    fact: Fact
    timeline: tuple[FactEvent, ...]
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
    entries = entries or [entry_of(row) for row in knowledge.rows if row[0].startswith(start)]
    entries = entries or [e for e in knowledge.export_entries() if e.fact.id.startswith(start)]
    entries = entries or [e for e in knowledge.audit().corrections if e.fact.id.startswith(start)]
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
    names = set(_names_on(Session(knowledge.repo, knowledge.snapshot).view, path, line))
    for entry in (entry_of(row) for row in knowledge.rows if f"\0{path}\0" in row[1]):
        is_own = entry.fact.path == path or entry.role == "floor"
        if is_own and entry.fact.status == "verified" and names.intersection(entry.subjects):
            yield _account(knowledge, entry)


def _names_on(view: View, path: str, line: int) -> Iterator[str]:
    if (document := view.document(path)) and (language := code_language(path)):
        imports = (each for each in document.imports if each.line == line)
        yield from (library_named(language, each.module, each.name) for each in imports)
    if is_manifest(path):
        manifest = read_manifest(path, view.text(path) or "")
        for entries in (manifest.floors, manifest.dependencies, manifest.commands):
            yield from (each.name for each in entries if each.line == line)


def _sentences(
    knowledge: Knowledge, path: str, is_wanted: Callable[[Claim], bool]
) -> Iterator[Account]:
    session = Session(knowledge.repo, knowledge.snapshot, Options((path,), notes=True))
    findings = run_audit(session).findings
    evidence = {finding.fact: finding.evidence for finding in findings}
    plain = Session(knowledge.repo, knowledge.snapshot)
    knowledge.notices += session.notices()
    document = plain.checked_document(path)
    unread = {(c.line, c.end_line, c.text): c for c in (claims_in(document) if document else ())}
    unread = {place: claim for place, claim in unread.items() if is_wanted(claim)}
    for fact in facts_in(plain, path, findings, is_wanted):
        claim = unread.pop((fact.line or 0, fact.end_line or 0, fact.text), None)
        readings = tuple(readings_of(session, claim)) if claim else None
        timeline = [FactEvent("written", fact.valid_from)]
        if fact.status == "contradicted":
            timeline.append(FactEvent("contradicted", fact.valid_to))
        yield Account(fact, tuple(timeline), evidence.get(fact.id, ()), readings)


def _account(knowledge: Knowledge, entry: FactEntry) -> Account:
    fact = entry.fact
    if entry.role == "lesson":
        return Account(fact, tuple(_lesson_events(knowledge, fact)))
    [entry] = knowledge.with_caveats([entry])
    files = set(entry.files)
    events: list[FactEvent] = []
    for other in (entry_of(row) for row in knowledge.rows if files & set(row[1].split("\0"))):
        is_state = other.role in ("use", "standard use", "dependency", "floor")
        if is_state and other.fact.id != fact.id and set(other.subjects) & set(entry.subjects):
            events += _events(other.fact)
    timeline = sorted([*sorted(events, key=_day)[-_MAX_EVENTS:], *_events(fact)], key=_day)
    return Account(entry.fact, tuple(timeline))


def _events(fact: Fact) -> Iterator[FactEvent]:
    yield FactEvent(f"began: {fact.text}", fact.valid_from)
    if fact.status == "ended":
        yield FactEvent(f"ended: {fact.text}", fact.valid_to)


def _lesson_events(knowledge: Knowledge, fact: Fact) -> list[FactEvent]:
    records = Records(knowledge.repo, knowledge.snapshot)
    events = [
        FactEvent("valid from", fact.valid_from),
        FactEvent("recorded", Citation(None, (fact.recorded_at or "")[:10])),
    ]
    for warrant in records.warrants_of(records.find(fact.id)):
        outcome = f"check {warrant.check} {'passed' if warrant.passed else 'failed'}"
        by = f", run by {warrant.by}" if warrant.by else ""
        events.append(FactEvent(outcome + by, Citation(None, warrant.at[:10])))
    if fact.valid_to:
        events.append(FactEvent(f"became {fact.status}", fact.valid_to))
    return sorted(events, key=_day)


def _day(event: FactEvent) -> tuple[str, bool]:
    return event.citation.date if event.citation else "9", event.what.startswith("began")
