"""What an agent should know on opening one file, and after changing some."""

from typing import NamedTuple

from ...core.fact import Fact
from ...core.finding import Finding
from ...repository.repo import Repository
from ...validator.check import Request
from ...validator.engine.audit import audit
from ...validator.engine.session import Options
from ..facts.knowledge import Knowledge, entry_of
from ..lessons.drift import check
from ..lessons.records import EVERY_SCOPE
from .budget import Size, fill

_TOKENS = 1000


class Briefing(NamedTuple):
    stale: list[Finding]
    facts: list[Fact]


def briefing(repo: Repository, path: str, size: Size) -> Briefing:
    """The file's stale sentences, its lessons, and the migrations that it is part of."""

    def brief() -> Briefing:
        knowledge = Knowledge(repo, repo.snapshot())
        if not knowledge.snapshot.blob_of(path):
            return Briefing([], [])
        entries = [e for e in knowledge.lessons(EVERY_SCOPE) if e.fact.status == "verified"]
        entries += map(entry_of, knowledge.rows("migrations"))
        entries = [entry for entry in entries if path in entry.files]
        findings = audit(repo, knowledge.snapshot, Options((path,))).findings
        stale = [finding for finding in findings if finding.severity != "note"]
        kept, _ = fill(entries, _TOKENS, size)
        return Briefing(stale, [entry.fact for entry in kept])

    return repo.surviving_cache_faults(brief)


def broken_by_work(repo: Repository) -> list[Finding]:
    """What the uncommitted changes break, in any file."""
    result = check(repo, Request(base="HEAD")) if repo.head else None
    return list(result.findings) if result else []
