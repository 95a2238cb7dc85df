"""A doc comment names one value, such as `None` or an error, that its function cannot give."""

from ....core.text import offsets_of, tokens, words
from ....extractor.claim import Claim
from ....extractor.claims.result import StatedOutcome, outcomes
from ....extractor.prose.lexicon import words_of
from ....extractor.prose.stance import is_meant
from ....extractor.syntax.shapes import shape_of_type
from ....extractor.syntax.signature import Signature, signature_of
from ....resolver.names.lineage import class_named
from ....resolver.names.symbols import definitions_named
from ....resolver.view import View
from ...rule import CANNOT_TELL, Rule, Verdict, stale


def check(outcome: StatedOutcome, claim: Claim, view: View) -> Verdict:
    signature, owner = signature_of(claim), claim.owner
    if not signature or not owner or owner.kind != "function" or not is_meant(claim):
        return CANNOT_TELL
    # The sentence may tell what a function gives that this one takes or returns.
    taken = owner.parameters or ""
    takes_function = "=>" in taken or words_of("function").intersection(words(taken))
    gives_function = set(signature.returned) & set(signature.own("closure"))
    if takes_function or gives_function or not _type_excludes(outcome, signature, view):
        return CANNOT_TELL
    message = f"`{owner.name}` returns `{signature.result}`, never {outcome.subject}"
    return stale(message, view.evidence(claim.path, owner.line, "declared here"), refuted=True)


def bind(outcome: StatedOutcome, claim: Claim, view: View) -> StatedOutcome | None:
    """It held if the declared result had room for it."""
    signature = signature_of(claim)
    marks = {"flag": ("bool",), "error": ("err", "result")}.get(outcome.kind, ("option", "none"))
    return (
        outcome if signature and any(each in signature.result.lower() for each in marks) else None
    )


def _type_excludes(outcome: StatedOutcome, signature: Signature, view: View) -> bool:
    result, language = signature.result, signature.language
    if not result or signature.gives_nothing or _is_open(result):
        return False
    if outcome.kind == "flag":
        return language.has_strict_booleans and "bool" not in result.lower()
    if outcome.kind == "error":
        ways = ("err", "result", "resp", "status", "option<")
        may_fail = any(each in result.lower() for each in ways)
        # A type of the project's own may be a function, or carry an error in what it embeds.
        own = (e.definition for name in tokens(result) for e in definitions_named(view, name))
        may_fail = may_fail or any(each.bases or each.kind == "type" for each in own)
        return language.returns_errors and not may_fail
    if outcome.subject not in language.nulls or language.never_null:
        return outcome.subject in language.nulls and result in language.never_null
    if any(mark in result + signature.body for mark in language.nullable_marks):
        return False
    if not language.is_dynamic:
        return True
    # Where nothing enforces the type, a bare `return` or a look-up may give no value.
    is_bare = len(list(offsets_of(signature.body, "return"))) > len(signature.inside("returned"))
    is_known = shape_of_type(result) or class_named(view, signature.document.path, result)
    return bool(is_known) and not is_bare and "get" not in signature.calls


def _is_open(type_: str) -> bool:
    """Whether the type may hold anything, or gives the value later."""
    is_generic = any(
        name in ("impl", "dyn", "Self")
        or name.startswith("Fn")
        or (len(name) < 3 and name[0].isupper())
        for name in tokens(type_)
    )
    is_alias = "::" in type_ and type_.rpartition("::")[2].isidentifier()
    is_vague = any(word in type_.lower() for word in ("=>", *words_of("open-type")))
    return is_generic or is_alias or is_vague or type_.endswith(("Opt", "Option"))


RULES = (
    Rule(
        names=("result-changed", "impossible-result"),
        kind="signature",
        cues=("entry", "result"),
        read=outcomes,
        check=check,
        bind=bind,
        judge=check,
        needs="function",
    ),
)
