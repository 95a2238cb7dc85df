"""A doc comment names one value, such as `None` or an error, that its function cannot give."""

import re

from ....extractor.claim import Claim
from ....extractor.claims.result import StatedOutcome, outcomes
from ....extractor.prose.stance import is_meant
from ....extractor.syntax.shapes import shape_of_type
from ....extractor.syntax.signature import Signature, signature_of
from ....resolver.names.lineage import class_named
from ....resolver.values.constants import value_of
from ....resolver.view import View
from ...rule import CANNOT_TELL, Rule, Verdict, stale

# A type that may hold anything, or that gives the value later.
_OPEN_TYPE = (
    r"(?i:any|object|unknown|interface|func|callable|predicate|matcher|filter|expr|condition|future"
    r"|poll|iter|stream|chan|handle|guard|value|mixed)|\b(?:impl|dyn|Fn\w*|Self|[A-Z]\w?)\b"
    r"|=>|::[A-Z]\w*$|Opt(?:ion)?$"
)
_TAKES_A_FUNCTION = r"(?i)func|\bfn|callback|callable|predicate|=>|\b(?:cb|f)\b"
_IS_A_FUNCTION = r"func\(|lambda\b|(?:move )?\||(?:\w+|\([\w, ]*\)) ?[-=]> "
_NO_NULL = ("int", "long", "boolean", "double", "float", "char", "short", "byte")


def judge(outcome: StatedOutcome, claim: Claim, view: View) -> Verdict:
    signature, owner = signature_of(claim), claim.owner
    if not signature or not owner or owner.kind != "function" or not is_meant(claim):
        return CANNOT_TELL
    if re.search(_TAKES_A_FUNCTION, owner.parameters or ""):
        return CANNOT_TELL
    # The sentence may tell what the returned function gives.
    if any(re.match(_IS_A_FUNCTION, each) for each in signature.returned):
        return CANNOT_TELL
    if outcome.kind == "number":
        given = _constants(signature, view)
        if not given or outcome.subject in given:
            return CANNOT_TELL
        returns = " or ".join(given)
    elif _type_excludes(outcome, signature, view):
        returns = f"`{signature.result}`"
    else:
        return CANNOT_TELL
    return stale(
        f"`{owner.name}` returns {returns}, never {outcome.subject}",
        view.evidence(claim.path, owner.line, "declared here"),
        doubts={"never-held": True},
    )


def _type_excludes(outcome: StatedOutcome, signature: Signature, view: View) -> bool:
    result, language = signature.result, signature.document.language.name
    if not result or signature.gives_nothing or re.search(_OPEN_TYPE, result):
        return False
    if outcome.kind == "flag":
        is_strict = language in ("go", "rust", "java", "kotlin", "csharp")
        return is_strict and "bool" not in result.lower()
    if outcome.kind == "error":
        return language in ("go", "rust") and not re.search("(?i)err|res(?:ult|p)|status", result)
    if language == "python":
        gives_none = re.search(r"(?m)\bNone\b|\breturn *$|\.get\(", signature.body)
        is_known = shape_of_type(result) or class_named(view, signature.document.path, result)
        return bool(is_known and not gives_none and not re.search("None|Optional", result))
    if language == "rust":
        return outcome.subject == "none" and not re.search("Option|None", result + signature.body)
    return language in ("java", "csharp") and result in _NO_NULL


def _constants(signature: Signature, view: View) -> list[str]:
    """All the numbers that it returns, if it returns nothing else and gives more than one."""
    if signature.document.language.name not in ("c", "cpp", "go", "java", "python", "javascript"):
        return []
    path, inside = signature.document.path, signature.definition.parent
    values = [value_of(view, path, each, inside) for each in signature.returned]
    # A macro may hide a return.
    has_macro = re.search(r"\b[A-Z_]{4,}\(", signature.body)
    if has_macro or not all(each and each.kind == "number" for each in values):
        return []
    given = sorted(set(map(str, values)))
    return given if len(given) > 1 else []


RULES = (Rule(name="impossible-result", kind="signature", read=outcomes, judge=judge),)
