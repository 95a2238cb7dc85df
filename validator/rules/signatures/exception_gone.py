"""A doc comment names an exception that its function raised, and can raise no longer."""

import builtins
from collections.abc import Iterator
from typing import NamedTuple

from ....core.finding import Evidence
from ....core.text import tokens
from ....extractor.claim import Claim
from ....extractor.claims.entries import entries_opened
from ....extractor.prose.reading import Words
from ....extractor.syntax.expression import has_name
from ....extractor.syntax.outline import Span
from ....extractor.syntax.parts import last_name
from ....extractor.syntax.signature import Signature, signature_of
from ....resolver.names.lineage import class_named, lineage
from ....resolver.names.symbols import defined_in, definitions_named
from ....resolver.view import View
from ...rule import CANNOT_TELL, HOLDS, Lead, Rule, Verdict, stale

_HARMLESS_CALLS = ("len", "str", "isinstance")
_MAX_DISTANCE = 25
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
    text = claim.text
    if (
        not names
        and ("Error" in text or "Exception" in text)
        and ("aise" in text or "hrow" in text)
    ):
        names = list(dict.fromkeys(_in_prose(claim.reading.words)))
    return [Raised(last_name(name)) for name in names]


def _in_prose(words: Words) -> Iterator[str]:
    names = [each for each in words if each.text.endswith(("Error", "Exception"))]
    names = [each for each in names if last_name(each.text) not in ("Error", "Exception")]
    for at, verb in enumerate(words):
        if words[at - 1].is_a("negation", "aside", "past-tense") and verb.word[:4] in (
            "rais",
            "thro",
        ):
            return
        if verb.word in ("raise", "raises", "throw", "throws") and not verb.is_a("marked"):
            yield from [each.text for each in names if 0 < each.start - verb.end <= _MAX_DISTANCE][
                :1
            ]
        elif verb.word in ("raised", "thrown") and words[at - 1].word in ("is", "be"):
            subject = words.previous(at, "be", "will", "mark")
            yield from (each.text for each in names if each is subject)


def check(raised: Raised, claim: Claim, view: View) -> Verdict | Lead:
    if not raised.subject.isidentifier() or not signature_of(claim):
        return CANNOT_TELL
    return HOLDS if _has(claim, raised.subject) else Lead("nearby", raised.subject)


def bind(raised: Raised, claim: Claim, view: View) -> Binding | None:
    signature = signature_of(claim)
    if not signature or signature.is_stub:
        return None
    for part in signature.raised:
        if has_name(part.text, raised.subject):
            line = claim.document.parts.line_at(part.start)
            evidence = view.evidence(claim.path, line, "it was raised here", past=True)
            return Binding(raised.subject, frozenset(signature.calls), evidence)
    return None


def judge(binding: Binding, claim: Claim, view: View) -> Verdict:
    if _has(claim, binding.name):
        return HOLDS
    signature = signature_of(claim)
    if not signature or signature.is_stub or _may_raise(binding, signature, view):
        return CANNOT_TELL
    message = f"`{signature.definition.name}` no longer raises `{binding.name}`"
    return stale(message, binding.evidence, doubts={"partial": True}, refuted=True)


def _has(claim: Claim, name: str) -> bool:
    return has_name(claim.document.code_in(claim.scope), name)


def _may_raise(binding: Binding, signature: Signature, view: View) -> bool:
    calls, path = signature.calls.union(signature.wrappers), signature.document.path
    causes = dict(signature.language.implicit_exceptions).get(binding.name, "").split()
    if any(each in (calls if each.isalpha() else signature.body) for each in causes):
        return True
    # What it raises now may be a subclass, or be held in a variable.
    raised = {
        last_name(each.text.removesuffix(".new").replace(".new(", "(")) for each in signature.raised
    }
    if any(not name[:1].isupper() or _descends(view, path, name, binding.name) for name in raised):
        return True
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
    names = list(tokens(bases))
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
            yield document.code_in(span, strings=False)
            for called in sorted(document.parts.calls(span)):
                yield from _reached(view, symbol.path, called, depth - 1, seen)


RULES = (
    Rule(
        names=("exception-gone",),
        kind="signature",
        read=read,
        check=check,
        bind=bind,
        judge=judge,
        needs="function",
    ),
)
