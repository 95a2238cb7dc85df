"""Every dated fact of a snapshot, of whatever status."""

from collections.abc import Collection
from typing import get_args

from ...core.errors import StilltrueError
from ...core.fact import Fact, Kind
from ...validator.engine.audit import run_audit
from ...validator.engine.policy import within
from ...validator.engine.session import Options, Session
from ..lessons.records import EVERY_SCOPE
from .claim_facts import KINDS, claim_facts
from .knowledge import Knowledge, entry_of


def list_facts(knowledge: Knowledge, paths: tuple[str, ...], kinds: Collection[str]) -> list[Fact]:
    """No paths means everywhere, and no kinds all of them."""
    is_wanted, kinds = within(paths), kinds or get_args(Kind)
    facts = []
    entries = knowledge.lessons(EVERY_SCOPE) if "lesson" in kinds else []
    if "code" in kinds:
        stale = knowledge.stale(for_export=True)
        entries += (stale.with_caveats(entry_of(row)) for row in knowledge.rows())
    for entry in entries:
        others = entry.files if entry.role == "lesson" else ()
        if any(map(is_wanted, (entry.fact.path, *others))):
            facts.append(entry.fact)
    if of_sentences := set(KINDS).intersection(kinds):
        session = Session(knowledge.repo, knowledge.snapshot, Options(paths))
        found = claim_facts(session, run_audit(session), only_promises=of_sentences == {"promise"})
        facts += [fact for fact in found if fact.kind in kinds]
        knowledge.notices += session.notices()
    for path in paths:
        known = (*(fact.path for fact in facts), *knowledge.snapshot.blobs)
        if path and not any(map(within([path]), known)):
            raise StilltrueError(f"{path} matches no file that git sees", "check the spelling")
    return sorted(facts, key=lambda fact: (fact.path, fact.line or 0, fact.text, fact.id))
