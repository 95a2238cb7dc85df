"""A doc comment names an exception that its function raised, and can raise no longer."""

import builtins
from typing import NamedTuple

from ....core.finding import Evidence
from ....core.text import tokens
from ....extractor.claim import Claim
from ....extractor.claims.entries import entries_opened
from ....extractor.prose.stance import is_plain_statement
from ....extractor.syntax.expression import has_name
from ....extractor.syntax.outline import Span
from ....extractor.syntax.parts import last_name
from ....extractor.syntax.signature import Signature, signature_of
from ....resolver.names.lookup import class_named, lineage
from ....resolver.names.symbols import defined_in, definitions_named
from ....resolver.view import View
from ...rule import CANNOT_TELL, HOLDS, Lead, Rule, Subject, Verdict, cannot_tell, stale

_ENDINGS = ("Error", "Exception")
_MAX_NAMESAKES = 8
# A compiler makes a function declare these, and what descends from them, if it may throw them.
_CHECKED = ("Exception", "IOException", "InterruptedException", "SQLException", "ParseException")


class Binding(NamedTuple):
    """`calls` is None for a checked exception, which no call can hide."""

    name: str
    calls: frozenset[str] | None
    evidence: Evidence


def read(claim: Claim) -> list[Subject]:
    names = [each.name for each in entries_opened(claim, "exception")]
    says_so = "aise" in claim.text or "hrow" in claim.text
    if not names and says_so and is_plain_statement(claim):
        names = sorted(each for each in tokens(claim.text) if each.endswith(_ENDINGS))
    return [Subject(last_name(name)) for name in names if name not in _ENDINGS]


def check(raised: Subject, claim: Claim, view: View) -> Verdict | Lead:
    if not raised.subject.isidentifier() or not signature_of(claim):
        return CANNOT_TELL
    return HOLDS if _has(claim, raised.subject) else Lead("nearby", raised.subject)


def bind(raised: Subject, claim: Claim, view: View) -> Binding | None:
    signature = signature_of(claim)
    if not signature or signature.is_stub:
        return None
    name = raised.subject
    if name in _declared(signature) and not _ancestors(view, claim.path, name).isdisjoint(_CHECKED):
        line = signature.definition.line
        return Binding(name, None, view.evidence(claim.path, line, "it was declared", past=True))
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
        return cannot_tell("what it calls, or what overrides it, may still raise that")
    message = f"`{signature.definition.name}` no longer raises `{binding.name}`"
    return stale(message, binding.evidence, doubts={"partial": True})


def _has(claim: Claim, name: str) -> bool:
    return has_name(claim.document.code_in(claim.scope), name)


def _declared(signature: Signature) -> set[str]:
    document, definition = signature.document, signature.definition
    code = document.code_in(Span(definition.line, definition.last), strings=False)
    return tokens(code.partition("{")[0].partition("throws ")[2])


def _may_raise(binding: Binding, signature: Signature, view: View) -> bool:
    calls, path = signature.calls.union(signature.wrappers), signature.document.path
    if binding.calls is None:
        # It may declare a wider or a narrower one now.
        kin = {"Exception", "Throwable", *_ancestors(view, path, binding.name)}
        return any(e in kin or _descends(view, path, e, binding.name) for e in _declared(signature))
    causes = dict(signature.language.implicit_exceptions).get(binding.name, "").split()
    if any(each in (calls if each.isalpha() else signature.body) for each in causes):
        return True
    # What it raises now may be a subclass, or be held in a variable.
    expressions = (e.text.removesuffix(".new").replace(".new(", "(") for e in signature.raised)
    raised = set(map(last_name, expressions))
    if any(not name[:1].isupper() or _descends(view, path, name, binding.name) for name in raised):
        return True
    # The check may have moved into a new call, or be made by an old one too.
    if calls - binding.calls - raised:
        return True
    for name in calls:
        for each in defined_in(view, path, name) or definitions_named(view, name)[:_MAX_NAMESAKES]:
            document = view.document(each.path)
            if document and binding.name in document.code_in(each.definition.span, strings=False):
                return True
    return False


def _descends(view: View, path: str, name: str, ancestor: str) -> bool:
    return ancestor in (*_ancestors(view, path, name), "Exception", "RuntimeException")


def _ancestors(view: View, path: str, name: str) -> set[str]:
    own = class_named(view, path, name)
    bases = " ".join(each.definition.bases for each in lineage(view, own)) if own else name
    # A class that is made by a call has its base among the arguments.
    bases += "".join(f" {each.definition.value}" for each in definitions_named(view, name))
    built_in = (getattr(builtins, each, None) for each in tokens(bases))
    classes = (base for each in built_in if isinstance(each, type) for base in each.__mro__)
    return tokens(bases).union(each.__name__ for each in classes)


RULES = (
    Rule(
        names=("exception-gone",),
        kind="signature",
        cues=("entry", "code"),
        read=read,
        check=check,
        bind=bind,
        judge=judge,
        needs="function",
    ),
)
