"""A doc comment treats a name as a parameter, and its function never had it."""

from ....extractor.claim import Claim
from ....extractor.claims.entries import entries_around, entries_of
from ....extractor.prose.stance import is_asserted
from ....extractor.syntax.expression import has_name
from ....extractor.syntax.signature import Signature, signature_of
from ....resolver.view import View
from ...rule import CANNOT_TELL, Rule, Verdict, stale
from .parameter_gone import Named, is_in_code, is_listed, read


def check(named: Named, claim: Claim, view: View) -> Verdict:
    """Without history, a stray name is a parameter's only if the comment treats it as one."""
    signature, name = signature_of(claim), named.subject
    if not signature or signature.is_open or signature.parameter(name):
        return CANNOT_TELL
    if is_in_code(name, claim) or is_listed(name, claim) or not is_asserted(claim):
        return CANNOT_TELL
    is_documented = any(e.kind == "parameter" and e.name == name for e in entries_of(claim))
    if not (is_documented and not entries_around(claim)) and not _stands_in(name, signature, claim):
        return CANNOT_TELL
    return stale(
        f"`{claim.symbol}` has no parameter `{name}`",
        view.evidence(claim.path, signature.definition.line, "it is declared so"),
        doubts={"never-held": True},
    )


def _stands_in(name: str, signature: Signature, claim: Claim) -> bool:
    """The summary names every parameter but one, and one name that the file's code lacks."""
    if claim.line > claim.comment.line + 1 or not name.isidentifier():
        return False
    declared = {each.name for each in signature.parameters} - {"self", "cls"}
    named = {each.subject for each in read(claim)}
    if len(declared) < 2 or len(declared - named) != 1 or named - declared != {name}:
        return False
    [missing] = declared - named
    if any(each.default for each in signature.parameters) or "function" in claim.text:
        return False
    prose = " ".join(c.text for c in claim.document.claims_of(claim.comment) if c.role == "prose")
    is_known = has_name("\n".join(claim.document.code), name)
    return not is_known and not has_name(prose, missing)


RULES = (Rule(names=("stray-parameter",), kind="signature", read=read, check=check),)
