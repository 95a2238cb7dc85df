"""A doc comment names the kind of result that its function gave, and it gives another now."""

from typing import NamedTuple

from ....core.finding import Evidence
from ....core.text import words
from ....extractor.claim import Claim
from ....extractor.claims.result import results
from ....extractor.syntax.parts import last_name
from ....extractor.syntax.shapes import shape_of_type
from ....extractor.syntax.signature import signature_of
from ....resolver.view import View
from ...rule import CANNOT_TELL, HOLDS, Lead, Rule, Verdict, stale


class Kind(NamedTuple):
    subject: str


class Binding(NamedTuple):
    word: str
    evidence: Evidence


def read(claim: Claim) -> list[Kind]:
    phrases = [each.words for each in results(claim)]
    nouns = (w[2 if w[1].word == "new" else 1] for w in phrases if w[0].word in ("a", "an"))
    return [Kind(noun.word) for noun in nouns if noun.is_a("result-kind")]


def check(kind: Kind, claim: Claim, view: View) -> Verdict | Lead:
    if not (signature := signature_of(claim)) or not signature.result:
        return CANNOT_TELL
    return HOLDS if kind.subject in words(signature.result) else Lead("rewritten")


def bind(kind: Kind, claim: Claim, view: View) -> Binding | None:
    signature = signature_of(claim)
    if not signature or kind.subject not in words(signature.result):
        return None
    line = signature.definition.line
    return Binding(kind.subject, view.evidence(claim.path, line, "it did here", past=True))


def judge(binding: Binding, claim: Claim, view: View) -> Verdict:
    if not (signature := signature_of(claim)):
        return CANNOT_TELL
    if binding.word in words(signature.result):
        return HOLDS
    # A type with a name of its own may well be a future or an iterator still.
    is_plain = shape_of_type(signature.result) or signature.gives_nothing
    is_immediate = last_name(signature.result) == "Result" and binding.word == "future"
    if (
        "async" in signature.header
        or not (is_plain or is_immediate)
        or (binding.word == "error" and "Result" in signature.result)
    ):
        return CANNOT_TELL
    definition = signature.definition
    return stale(
        f"`{definition.name}` no longer returns the {binding.word} described here",
        binding.evidence,
        view.evidence(claim.path, definition.line, f"it returns {signature.result or 'nothing'}"),
        doubts={"indirect": True},
        refuted=True,
    )


RULES = (
    Rule(
        names=("result-changed",),
        kind="signature",
        read=read,
        check=check,
        bind=bind,
        judge=judge,
        needs="function",
    ),
)
