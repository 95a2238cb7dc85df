"""Javadoc lists a checked exception for a method that declares none."""

from ....extractor.claim import Claim
from ....extractor.claims.entries import entries_opened, first_line
from ....extractor.claims.entry import DocEntry
from ....extractor.syntax.signature import signature_of
from ....resolver.names.lineage import class_named
from ....resolver.view import View
from ...rule import CANNOT_TELL, Rule, Verdict, stale


def read(claim: Claim) -> list[DocEntry]:
    return entries_opened(claim, "exception") if claim.document.language.checked_exceptions else []


def check(entry: DocEntry, claim: Claim, view: View) -> Verdict:
    signature, owner, name = signature_of(claim), claim.owner, entry.name.rpartition(".")[2]
    if not signature or not owner or owner.kind != "function":
        return CANNOT_TELL
    # A helper can throw a checked exception past the compiler.
    code = (signature.header + signature.body).lower()
    if any(word in code for word in ("throws ", "throws\n", "sneak", "unchecked", "rethrow")):
        return CANNOT_TELL
    own = class_named(view, claim.path, name)
    base = own.definition.bases.removeprefix("extends ") if own else name
    if base not in signature.language.checked_exceptions:
        return CANNOT_TELL
    return stale(
        f"`{owner.name}` cannot throw `{name}`",
        view.evidence(claim.path, owner.line, "it declares no checked exception"),
        doubts={"partial": True},
        refuted=True,
        lines=first_line(entry, claim),
    )


RULES = (Rule(names=("undeclared-exception",), kind="signature", read=read, check=check),)
