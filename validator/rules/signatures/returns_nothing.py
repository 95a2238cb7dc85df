"""A doc comment describes the result of a function that gives none."""

from ....core.text import words
from ....extractor.claim import Claim
from ....extractor.claims.entries import entries_opened
from ....extractor.claims.result import StatedResult, results
from ....extractor.file_roles import is_test
from ....extractor.prose.lexicon import words_of
from ....extractor.prose.reading import Words
from ....extractor.syntax.signature import Signature, signature_of
from ....resolver.view import View
from ...rule import CANNOT_TELL, HOLDS, Rule, Verdict, stale
from ._entry_edits import deleted


def check(result: StatedResult, claim: Claim, view: View) -> Verdict:
    signature, owner = signature_of(claim), claim.owner
    if not signature or not owner or owner.kind != "function" or not signature.gives_nothing:
        return HOLDS if signature and signature.result and result.is_entry else CANNOT_TELL
    # A test's summary tells what the code under test returns.
    if not _means_a_value(result, signature) or (is_test(claim.path) and not result.is_entry):
        return CANNOT_TELL
    verdict = stale(
        f"`{owner.name}` returns nothing",
        view.evidence(claim.path, owner.line, "no value comes back from here"),
        refuted=True,
    )
    entries = entries_opened(claim, "result")
    return deleted(entries[0], signature, claim, verdict) if entries else verdict


def _means_a_value(result: StatedResult, signature: Signature) -> bool:
    text = f"{result.type} {result.text}".lower()
    said = set(words(text)).union(token.word for token in result.words)
    is_denied = "in place" in text or ("no" in said and said & {"value", "return", "result"})
    if is_denied or not any(map(str.isalpha, text)) or said & words_of("no-result", "later"):
        return False
    is_wrapped = any(not each.endswith("method") for each in signature.wrappers)
    if is_wrapped or signature.is_constructor or "exit" in signature.calls:
        return False
    if result.is_entry:
        # "Returns when it is cancelled" gives a moment.
        before = (result.words[at - 1].word for at in result.words.find("trigger"))
        return not any(word.startswith("return") for word in before)
    code = words(f"{signature.definition.parameters} {signature.body}")
    ways = {"to", "into", "in", "via", "through", "client", "clients"}
    is_sent = said & ways or words_of("answer") & {*said, *code}
    return _is_a_value(result.words) and not is_sent


def _is_a_value(said: Words) -> bool:
    """Other things that "return" takes are places and moments."""
    first, second = said[0].word, said[1]
    if first in ("0", "1"):
        return second.word in ("if", "on", "when")
    is_named = first in ("a", "an", "the") and second.is_a("result")
    return is_named or first in ("true", "false", "whether")


RULES = (
    Rule(
        names=("returns-nothing",),
        kind="signature",
        cues=("entry", "result"),
        read=results,
        check=check,
    ),
)
