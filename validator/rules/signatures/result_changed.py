"""A doc comment describes a result of another kind than its function gives, or ever gave."""

from ....extractor.claim import Claim
from ....extractor.claims.result import StatedResult, results, shape_of_phrase
from ....extractor.file_roles import is_test
from ....extractor.prose.lexicon import words_of
from ....extractor.syntax.shapes import Shape, core_type, shape_of_type
from ....extractor.syntax.signature import Signature, signature_of
from ....resolver.names.lookup import class_named, lineage
from ....resolver.names.symbols import Symbol
from ....resolver.view import View
from ...rule import HOLDS, Rule, Verdict, cannot_tell, stale


def check(result: StatedResult, claim: Claim, view: View) -> Verdict:
    signature, owner = signature_of(claim), claim.owner
    if not signature or not owner or owner.kind != "function" or not result.is_whole:
        return cannot_tell("it does not describe the whole result of one function")
    # A type that only says "later" leaves the rest to the words.
    is_typed = result.type and result.type.lower() not in words_of("later")
    said = shape_of_type(result.type) if is_typed else shape_of_phrase(result.words)
    given = signature.shapes
    is_as_declared = result.type and core_type(result.type) == core_type(signature.result)
    if is_as_declared or any(said in (each, Shape(each.family)) for each in given):
        return HOLDS
    if said and given and all(_differ(said, each, result, signature) for each in given):
        message = f"`{owner.name}` returns {given[0]}, not {said}"
    elif not given and (own := _other_class(said, result, signature, view)):
        message = f"`{owner.name}` returns `{own.definition.name}`, not {said or result.type}"
    else:
        return cannot_tell("the two are not plainly of different kinds")
    evidence = view.evidence(claim.path, owner.line, "declared here")
    # A test may hold a wrong doc comment on purpose.
    return stale(message, evidence, doubts={"hedged": is_test(claim.path)}, refuted=True)


def bind(result: StatedResult, claim: Claim, view: View) -> StatedResult | None:
    return result if check(result, claim, view) is HOLDS else None


def _differ(said: Shape, given: Shape, result: StatedResult, signature: Signature) -> bool:
    if said.family == given.family:
        return bool(said.size and given.size and said.size != given.size)
    is_strict = signature.language.has_distinct_collections
    if "generator" in (said.family, given.family):
        return is_strict and said.family == "list" and not signature.wrappers
    if given.family == "list" and said.family != "mapping" and not result.type:
        # The words may describe each item.
        return said.family == "boolean" and "bool" not in signature.result.lower()
    if given.family == "tuple":
        # The words may describe the first of several results.
        is_one = result.is_entry and "," not in result.text and " and " not in result.text
        return is_one and (said.family != "list" or bool(given.size))
    if given.family == "number" and not result.is_entry:
        return False  # It is a status code, while the result proper goes elsewhere.
    # A type such as `array` may be either, and a phrase may describe what a string holds.
    pair = {said.family, given.family}
    is_loose = pair in ({"list", "mapping"}, {"boolean", "number"}) and not is_strict
    is_content = given.family == "string" and said.family != "boolean" and not result.type
    return not is_loose and not is_content and pair != {"list", "tuple"}


def _other_class(
    said: Shape | None, result: StatedResult, signature: Signature, view: View
) -> Symbol | None:
    """The project's class that it returns, if that cannot be what is described."""
    path, names = signature.document.path, [core_type(signature.result)]
    if not said:
        described = _first_class(view, path, [core_type(result.type)])
        if not described or not (given := _first_class(view, path, names)):
            return None
        is_related = given in lineage(view, described) or described in lineage(view, given)
        return None if is_related else given
    is_strict = signature.language.has_distinct_collections and said.family in ("tuple", "mapping")
    if not is_strict or any(map(signature.shape_of, signature.returned)):
        return None
    if not signature.result:
        calls = (each.text for each in signature.returned if "(" in each.text)
        names = [each.lstrip("( \n").partition("(")[0] for each in calls]
    if not (given := _first_class(view, path, names)):
        return None
    document = view.document(given.path)
    code = document.code_in(given.definition.span) if document else ""
    is_plain = given.definition.bases.strip("()") in ("", "object")
    return given if is_plain and "__iter__" not in code and "__getitem__" not in code else None


def _first_class(view: View, path: str, names: list[str]) -> Symbol | None:
    classes = (class_named(view, path, name) for name in names if name.isidentifier())
    return next(filter(None, classes), None)


RULES = (
    Rule(
        names=("result-changed", "wrong-result"),
        kind="signature",
        cues=("entry", "result"),
        read=results,
        check=check,
        bind=bind,
        judge=check,
        needs="function",
    ),
)
