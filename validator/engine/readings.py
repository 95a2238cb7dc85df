"""What the rules made of one sentence, so that a silence can be explained."""

from collections.abc import Iterator
from typing import NamedTuple

from ...core.doubts import MEANINGS
from ...extractor.claim import Claim
from ...extractor.prose.stance import is_meant
from .candidate import Candidate
from .dating import explained
from .dismissals import ids_of, is_dismissed
from .file_audit import examine
from .findings import is_silenced
from .history_search import HistorySearch
from .proof import confidence_of, doubts_of
from .session import Session


class Reading(NamedTuple):
    """`outcome` is "holds", "cannot tell", "silenced", or the confidence of a finding."""

    rule: str
    subject: str
    outcome: str
    reason: str


def readings_of(session: Session, claim: Claim) -> Iterator[Reading]:
    for rule, statement, answer in examine(session, HistorySearch(session, claim.document), claim):
        subject = statement.subject
        if isinstance(answer, Candidate):
            found = explained(session, answer)
            if found.verdict.outcome != "contradicted":
                yield Reading(found.name, subject, found.verdict.outcome, found.verdict.message)
                continue
            doubts = "; ".join(MEANINGS.get(each, each) for each in sorted(doubts_of(found)))
            reason = found.verdict.message + (f"; not proven: {doubts}" if doubts else "")
            is_silent = is_silenced(found, session.policy.config) or is_dismissed(session, claim)
            outcome = "silenced" if is_silent else confidence_of(found)
            for file, each in session.dismissals.items():
                if each.id in ids_of(claim):
                    reason += (
                        f"; dismissed in {file}: {each.reason}; `dismiss --undo` takes that back"
                    )
            yield Reading(found.name, subject, outcome, reason)
        elif (
            subject
            and answer.outcome != "holds"
            and rule.kind != "promise"
            and not is_meant(claim, subject)
        ):
            reason = "the sentence tells of the past, denies it, or speaks of another project"
            yield Reading(rule.names[0], subject, answer.outcome, reason)
        elif subject and (answer.message or answer.outcome == "holds"):
            yield Reading(rule.names[0], subject, answer.outcome, answer.message)
