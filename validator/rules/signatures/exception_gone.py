"""A doc comment names an exception that its function raised, and can raise no longer."""

import builtins
import re
from collections.abc import Iterator
from typing import NamedTuple

from ....core.finding import Evidence
from ....extractor.claim import Claim
from ....extractor.claims.entries import entries_opened
from ....extractor.syntax.outline import Span
from ....extractor.syntax.signature import Signature, signature_of
from ....resolver.names.lineage import class_named, lineage
from ....resolver.names.symbols import defined_in, definitions_named
from ....resolver.view import View
from ...rule import CANNOT_TELL, HOLDS, Lead, Rule, Verdict, stale

_NAME = r"[`~:{@\w .]{0,24}?\b([A-Z]\w*(?:Error|Exception))\b"
_IN_PROSE = (
    rf"\b(?:[Rr]aises?|[Tt]hrows?) {_NAME}"
    r"|\b([A-Z]\w*(?:Error|Exception))\W{0,3} (?:is|will be) (?:raised|thrown)"
)
_DENIED = r"\b(?:not|never|no longer|instead of|rather than|used to) (?:rais|throw)"
_RAISED = r"\b(?:raise|throw)\s+(?:new\s+)?[\w.:\\]*?(\w+)\b(?![.:\\]+[A-Z])"
# These come from an index, a key or an operator as readily as from a statement.
_IMPLICIT = {
    "KeyError": r"[\w)]\[|\.(?:pop|remove)\(",
    "IndexError": r"[\w)]\[|\.pop\(",
    "ZeroDivisionError": "[/%]",
    "ValueError": r"\b(?:int|float)\(|\.(?:index|remove)\(",
    "NullPointerException": r"\w\.\w|Null",
    "IndexOutOfBoundsException": r"\w\[|\.get\(",
    "StopIteration": r"\bnext\(",
}
_HARMLESS_CALLS = ("len", "str", "isinstance", "if", "for", "while", "return", "in", "not")
_MAX_DEPTH = 3
_MAX_NAMESAKES = 8


class Raised(NamedTuple):
    subject: str


class Binding(NamedTuple):
    name: str
    calls: frozenset[str]
    evidence: Evidence


def read(claim: Claim) -> list[Raised]:
    names = [each.name for each in entries_opened(claim, "exception")]
    if not names and ("Error" in claim.text or "Exception" in claim.text):
        names = [first or second for first, second in re.findall(_IN_PROSE, claim.text)]
        names = [] if re.search(_DENIED, claim.text) else names
    return [Raised(re.split(r"[.:\\]", name.strip())[-1]) for name in names]


def suspect(raised: Raised, claim: Claim, view: View) -> Verdict | Lead:
    if not raised.subject.isidentifier() or not signature_of(claim):
        return CANNOT_TELL
    return HOLDS if _has(claim, raised.subject) else Lead("nearby", raised.subject)


def bind(raised: Raised, claim: Claim, view: View) -> Binding | None:
    signature = signature_of(claim)
    if not signature or signature.is_stub:
        return None
    for line in range(claim.scope.first, claim.scope.last + 1):
        code = claim.document.bare_code[line - 1]
        if raised.subject in code and re.search(r"\b(?:raise|throw)\b", code):
            evidence = view.evidence(claim.path, line, "it was raised here", past=True)
            return Binding(raised.subject, frozenset(_calls(signature.body)), evidence)
    return None


def judge(binding: Binding, claim: Claim, view: View) -> Verdict:
    if _has(claim, binding.name):
        return HOLDS
    signature = signature_of(claim)
    if not signature or signature.is_stub or _may_raise(binding, signature, view):
        return CANNOT_TELL
    message = f"`{signature.definition.name}` no longer raises `{binding.name}`"
    return stale(message, binding.evidence, doubts={"partial": True})


def _has(claim: Claim, name: str) -> bool:
    return bool(re.search(rf"\b{re.escape(name)}\b", claim.document.code_in(claim.scope)))


def _may_raise(binding: Binding, signature: Signature, view: View) -> bool:
    body, path = signature.body, signature.document.path
    if binding.name in _IMPLICIT and re.search(_IMPLICIT[binding.name], body):
        return True
    # What it raises now may be a subclass, or be held in a variable.
    raised = set(re.findall(_RAISED, body))
    if any(not name[0].isupper() or _descends(view, path, name, binding.name) for name in raised):
        return True
    calls = set(_calls(body)).union(signature.wrappers)
    added = calls - binding.calls - raised
    # A name alone does not tell which function of another file is called.
    if any(name not in _HARMLESS_CALLS and not defined_in(view, path, name) for name in added):
        return True
    if signature.definition.name in added or not calls.isdisjoint(("this", "super", "base")):
        return True  # It hands over to a namesake or to another constructor.
    # A call that came with the change is followed further than one that was always there.
    return any(
        binding.name in code
        for name in calls
        for code in _reached(view, path, name, _MAX_DEPTH if name in added else 1, set())
    )


def _descends(view: View, path: str, name: str, ancestor: str) -> bool:
    own = class_named(view, path, name)
    bases = " ".join(each.definition.bases for each in lineage(view, own)) if own else name
    names = re.findall(r"\w+", bases)
    built_in = (getattr(builtins, each, None) for each in names)
    names += [base.__name__ for each in built_in if isinstance(each, type) for base in each.__mro__]
    return ancestor in (*names, "Exception", "RuntimeException")


def _reached(view: View, path: str, name: str, depth: int, seen: set[str]) -> Iterator[str]:
    if name in seen or not depth:
        return
    seen.add(name)
    for symbol in defined_in(view, path, name) or definitions_named(view, name)[:_MAX_NAMESAKES]:
        if document := view.document(symbol.path):
            span = Span(symbol.definition.line, symbol.definition.last)
            yield (code := document.code_in(span, strings=False))
            for called in _calls(code):
                yield from _reached(view, symbol.path, called, depth - 1, seen)


def _calls(code: str) -> list[str]:
    return re.findall(r"\b(\w++) ?\(", code)


RULES = (
    Rule(
        name="exception-gone", kind="signature", read=read, suspect=suspect, bind=bind, judge=judge
    ),
)
