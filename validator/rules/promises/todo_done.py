"""What a TODO asks for has since appeared in the code beside it."""

import re
from typing import NamedTuple

from ....core.stems import stem
from ....core.text import words
from ....extractor.claim import Claim
from ....extractor.claims.wish import Wish, wishes
from ....extractor.syntax.outline import Span
from ....extractor.syntax.signature import Signature
from ....resolver.view import View
from ...rule import CANNOT_TELL, HOLDS, Lead, Rule, Verdict, stale

_LINES_AROUND = 12
_FAILS = r"(?i)not\W?(?:yet\W?)?implemented|unimplemented|unsupported|ENOSYS|todo!"
# With fewer lines of code, a function may only return a placeholder.
_LINES_OF_A_BODY = 4


class Binding(NamedTuple):
    """`name` is the one that the documented definition had."""

    wish: Wish
    name: str = ""


def check(wish: Wish, claim: Claim, view: View) -> Verdict | Lead:
    return Lead("written") if wish.wants == "rename" or _granted_at(wish, claim) else CANNOT_TELL


def bind(wish: Wish, claim: Claim, view: View) -> Binding | None:
    if wish.wants == "rename":
        return Binding(wish, claim.owner.name) if claim.owner else None
    if wish.wants == "body":
        function = _function(claim)
        return Binding(wish) if function and _length(function) < 2 else None
    around = _holder(claim) or _beside(claim)
    return None if _grants(wish, claim.document.code_in(around)) else Binding(wish)


def judge(binding: Binding, claim: Claim, view: View) -> Verdict:
    owner = claim.owner
    if binding.name:
        line = owner.line if owner and owner.name != binding.name else 0
    else:
        line = _granted_at(binding.wish, claim)
    if not line:
        return HOLDS
    evidence = view.evidence(claim.path, line, "this came after the comment")
    return stale("this TODO looks done", evidence, doubts={"nearby": True})


def _granted_at(wish: Wish, claim: Claim) -> int:
    """The nearby line of code that does what is asked, if any."""
    if wish.wants == "body":
        function = _function(claim)
        if not function or re.search(_FAILS, claim.document.code_in(function.definition.span)):
            return 0
        return function.definition.line if _length(function) >= _LINES_OF_A_BODY else 0
    # A name is asked for in one place, so its use further off shows nothing.
    first, last = claim.scope if wish.wants == "name" else _beside(claim)
    lines = enumerate(claim.document.bare_code[first - 1 : last], first)
    return next((line for line, code in lines if _grants(wish, code)), 0)


def _grants(wish: Wish, code: str) -> bool:
    if wish.wants == "name":
        return bool(re.search(rf"\b{wish.subject}\b", code))
    return set(map(stem, words(code))).issuperset(wish.stems)


def _function(claim: Claim) -> Signature | None:
    """The one that the comment documents or opens. Further in, it speaks of one branch."""
    around = claim.enclosing
    if not around or around.kind != "function":
        return None
    above = claim.document.code_in(Span(around.line + 1, claim.line - 1))
    return None if above.strip() else Signature(claim.document, around)


def _length(function: Signature) -> int:
    return sum(bool(re.search(r"\w", line)) for line in function.body.split("\n")[1:])


def _holder(claim: Claim) -> Span | None:
    """The function or type that the comment belongs to. A field's is that of its siblings."""
    around = claim.enclosing
    if around and around.kind == "field":
        around = claim.document.enclosing(claim.line)
    return around.span if around else None


def _beside(claim: Claim) -> Span:
    around = _holder(claim) or claim.scope
    first, last = claim.line - _LINES_AROUND, max(claim.line + _LINES_AROUND * 2, claim.scope.last)
    return Span(max(around.first, first), min(around.last, last))


RULES = (
    Rule(names=("todo-done",), kind="prose", read=wishes, check=check, bind=bind, judge=judge),
)
