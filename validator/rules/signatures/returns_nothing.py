"""A doc comment describes the result of a function that gives none."""

import re

from ....extractor.claim import Claim
from ....extractor.claims.result import StatedResult, results
from ....extractor.syntax.signature import Signature, signature_of
from ....resolver.view import View
from ...rule import CANNOT_TELL, HOLDS, Rule, Verdict, stale

_SAYS_NOTHING = (
    r"\b(?:none|nothing|void|undefined|null|never|noreturn|n/a|no (?:\w+ )?(?:value|return|result)"
    r"|asserts|unit|normally|in[- ]?place"
    r"|deferred|promise|awaitable|coroutine|future|resolves|completes)\b"
)
# Other things that "return" takes are places, moments, or what is sent to a client.
_A_VALUE = (
    r"\W*(?:true|false|whether|[01] (?:if|on|when)|the (?:number|count|new|old|previous|error)"
    r"|a (?:new|list|dict|string|bool|copy|pointer|tuple)|an error)\b"
)
_ANOTHER_WAY = r"\b(?:to|into|in|via|through) (?:the |a )?['`*]*\w|client|callback|reply|response"
_ANSWERS_OTHERWISE = r"(?i)reply|respon|callback|\bcb\b|\bout\b|writer|\bres\b"


def judge(result: StatedResult, claim: Claim, view: View) -> Verdict:
    signature, owner = signature_of(claim), claim.owner
    if not signature or not owner or owner.kind != "function" or not signature.gives_nothing:
        return HOLDS if signature and signature.result and result.is_entry else CANNOT_TELL
    if not _means_a_value(result, signature):
        return CANNOT_TELL
    return stale(
        f"`{owner.name}` returns nothing",
        view.evidence(claim.path, owner.line, "no value comes back from here"),
        doubts={"rival": True},
    )


def _means_a_value(result: StatedResult, signature: Signature) -> bool:
    said = f"{result.type} {result.text}".strip().lower()
    if not re.search("[a-z]", said) or re.search(_SAYS_NOTHING, said):
        return False
    name = signature.definition.name
    is_constructor = signature.document.language.name == "javascript" and name[0].isupper()
    if is_constructor or name in ("__init__", "constructor", "__construct"):
        return False
    if any(not each.endswith("method") for each in signature.wrappers):
        return False
    if re.search(r"\b(?:returnValue|Return|exit)\(", signature.body):
        return False
    if result.is_entry:
        return True
    code = f"{signature.definition.parameters} {signature.body}"
    is_handed_over = re.search(_ANOTHER_WAY, said) or re.search(_ANSWERS_OTHERWISE, code)
    return bool(re.match(_A_VALUE, said)) and not is_handed_over


RULES = (Rule(name="returns-nothing", kind="signature", read=results, judge=judge),)
