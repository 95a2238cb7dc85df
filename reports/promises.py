"""The sentences that still wait for something, as the report lists them."""

import re
from dataclasses import replace
from typing import NamedTuple

from ..core.fact import Fact
from ..core.finding import Result
from ..extractor.claim import Claim, claims_in
from ..memory.facts.claim_facts import claim_facts
from ..memory.facts.promise_progress import UNFOLLOWED
from ..validator.engine.session import Session

# As in `.. class:: Loader`, whose text is indented below it.
_DIRECTIVE = re.compile(r"\.\. [\w:]+:: ([A-Za-z_][\w.]*)(?:\(|\s*$)")


class Promise(NamedTuple):
    """`subject` says what the sentence's "this" is."""

    fact: Fact
    subject: str

    @property
    def is_followed(self) -> bool:
        return UNFOLLOWED not in self.fact.caveats


def open_promises(session: Session, result: Result) -> tuple[Promise, ...]:
    """First those that a rule follows, and among them the oldest."""
    promises = []
    sure = tuple(each for each in result.findings if each.confidence != "possible")
    for fact in claim_facts(session, replace(result, findings=sure), only_promises=True):
        is_open = fact.kind == "promise" and fact.status != "contradicted"
        if is_open and (document := session.checked_document(fact.path)):
            claim = next(each for each in claims_in(document) if each.line == fact.line)
            promises.append(Promise(fact, _subject(claim)))
    return tuple(sorted(promises, key=_order))


def _order(promise: Promise) -> tuple[bool, str]:
    since = promise.fact.valid_from
    return not promise.is_followed, since.date if since else "9999"


def _subject(claim: Claim) -> str:
    """The definition that it is in, or else its line of code or its heading."""
    if not claim.in_page:
        code = claim.symbol or claim.document.code_in(claim.scope).strip().partition("\n")[0]
        return f"`{code.strip()}`" if code else ""
    above = reversed(claim.document.lines[: claim.line])
    directive = _DIRECTIVE.match(next((line for line in above if line[:1].strip()), ""))
    return f"`{directive[1]}`" if directive else claim.sentence.section
