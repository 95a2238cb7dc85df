"""A doc comment describes a result of another kind than its function gives."""

from ....extractor.claim import Claim
from ....extractor.claims.result import StatedResult, results, shape_of_phrase
from ....extractor.prose.lexicon import words_of
from ....extractor.syntax.shapes import Shape, core_type, shape_of_type
from ....extractor.syntax.signature import Signature, signature_of
from ....resolver.names.lineage import class_named, lineage
from ....resolver.view import View
from ...rule import CANNOT_TELL, HOLDS, Rule, Verdict, stale


def check(result: StatedResult, claim: Claim, view: View) -> Verdict:
    signature, owner = signature_of(claim), claim.owner
    if not signature or not owner or owner.kind != "function" or not result.is_whole:
        return CANNOT_TELL
    # A type that only says "later" leaves the rest to the words.
    is_typed = result.type and result.type.lower() not in words_of("later")
    said = shape_of_type(result.type) if is_typed else shape_of_phrase(result.words)
    given = signature.shapes
    if said and said in given:
        return HOLDS
    if said and given and all(_differ(said, each, result, signature) for each in given):
        message = f"`{owner.name}` returns {given[0]}, not {said}"
    elif said and (record := _record_instead(said, signature, view)):
        message = f"`{owner.name}` returns `{record}`, not {said}"
    elif _is_other_class(result, signature, view):
        message = f"`{owner.name}` returns `{signature.result}`, not `{result.type}`"
    elif result.type in ("void", "None", "undefined") and given and not signature.inner:
        message = f"`{owner.name}` returns {given[0]}, not nothing"
    elif not said and _is_only_tested(result, signature):
        message = f"`{owner.name}` returns a boolean, not `{result.type}`"
    elif said == Shape("boolean") and signature.result in ("Object", "object") and result.is_entry:
        message = f"`{owner.name}` returns `{signature.result}`, not a boolean"
    else:
        return CANNOT_TELL
    return stale(
        message,
        view.evidence(claim.path, owner.line, "declared here"),
        doubts={"indirect": True},
        refuted=True,
    )


def _differ(said: Shape, given: Shape, result: StatedResult, signature: Signature) -> bool:
    families = {said.family, given.family}
    is_strict = signature.language.has_distinct_collections
    if len(families) == 1:
        return bool(said.size and given.size and said.size != given.size)
    if "generator" in families:
        return is_strict and said.family == "list" and not signature.wrappers
    if given.family == "tuple" and (
        not result.is_entry or "," in result.text or " and " in result.text
    ):
        return False
    if given.family == "number" and not result.is_entry:
        return False  # A status code, while the result proper goes elsewhere.
    if said.family == "boolean" and "bool" in signature.result.lower():
        return False  # One answer for each item.
    if families == {"list", "tuple"}:
        return bool(given.size or said.size)
    # A type such as `array` may be either, and a phrase may describe what a string holds.
    is_loose = families in ({"list", "mapping"}, {"boolean", "number"})
    is_loose = is_loose and not is_strict
    return not is_loose and (
        given.family != "string" or said.family == "boolean" or bool(result.type)
    )


def _is_only_tested(result: StatedResult, signature: Signature) -> bool:
    """A class is documented, and every return is a boolean. A stub may return a constant one."""
    name = result.type
    is_class = name.isidentifier() and name[0].isupper() and not name.isupper()
    is_class = is_class and not any(each in name for each in ("Bool", "Any", "Object", "Promise"))
    is_constant = {each.text.lower() for each in signature.returned} in ({"false"}, {"true"})
    return is_class and set(signature.shapes) == {Shape("boolean")} and not is_constant


def _is_other_class(result: StatedResult, signature: Signature, view: View) -> bool:
    """Two of the project's own classes, of which neither descends from the other."""
    names = (core_type(result.type), core_type(signature.result))
    if names[0] == names[1] or not all(map(str.isidentifier, names)):
        return False
    path = signature.document.path
    said, given = (class_named(view, path, name) for name in names)
    if not said or not given:
        return False
    return given not in lineage(view, said) and said not in lineage(view, given)


def _record_instead(said: Shape, signature: Signature, view: View) -> str:
    """The plain class that it returns, where a tuple or a mapping is described."""
    if said.family not in ("tuple", "mapping") or not signature.language.has_distinct_collections:
        return ""
    if any(map(signature.shape_of, signature.returned)):
        return ""
    built = [
        each.text.lstrip("( \n").partition("(")[0]
        for each in signature.returned
        if "(" in each.text
    ]
    names = [core_type(signature.result)] if signature.result else built
    for name in filter(str.isidentifier, names):
        found = class_named(view, signature.document.path, name)
        document = view.document(found.path) if found else None
        if found and document and found.definition.bases.strip("()") in ("", "object"):
            code = document.code_in(found.definition.span)
            return "" if "__iter__" in code or "__getitem__" in code else name
    return ""


RULES = (Rule(names=("wrong-result",), kind="signature", read=results, check=check),)
