"""A doc comment offers a string for a parameter that accepts only others."""

from itertools import pairwise
from typing import NamedTuple

from ....extractor.claim import Claim
from ....extractor.claims.entries import entries_around, entries_opened
from ....extractor.claims.entry import DocEntry
from ....extractor.syntax.expression import name_parts, tokenize
from ....extractor.syntax.signature import Signature, signature_of
from ....resolver.names.lookup import lookup
from ....resolver.names.symbols import Symbol
from ....resolver.view import View
from ...rule import CANNOT_TELL, HOLDS, Rule, Verdict, stale


class Choice(NamedTuple):
    subject: str
    entry: DocEntry


def read(claim: Claim) -> list[Choice]:
    if (
        claim.text[0] in "-*"
        and claim.text[2:].lstrip("`")[:1] in "\"'"
        and (bullets := _explained(" ".join(claim.text.split()[1:3])))
    ):
        return [Choice(bullets[0], e) for e in entries_around(claim) if e.kind == "parameter"]
    if ": {" not in claim.text:
        return []
    return [Choice(each, e) for e in entries_opened(claim, "parameter") for each in _listed(e)]


def check(choice: Choice, claim: Claim, view: View) -> Verdict:
    signature, name = signature_of(claim), choice.entry.name
    if not signature or not (parameter := signature.parameter(name)):
        return CANNOT_TELL
    declared = _declared(parameter.annotation, signature, view)
    if choice.subject in declared:
        return HOLDS
    accepted = declared or _listed(choice.entry)
    if not accepted or choice.subject in accepted:
        return CANNOT_TELL
    is_in_code = choice.subject in _strings(claim.document.code_in(claim.scope))
    # The list at the head of an entry may merely be short of a new choice.
    if is_in_code or not (declared or set(accepted).difference(_explained(choice.entry.text))):
        return CANNOT_TELL
    return stale(
        f'`{name}` does not accept "{choice.subject}"',
        view.evidence(claim.path, signature.definition.line, f"it takes {', '.join(accepted)}"),
        doubts={"never-held": True},
    )


def _listed(entry: DocEntry) -> list[str]:
    """NumPy's `{"left", "right"}`."""
    inside, _, rest = entry.type.partition("}")
    return _strings(inside) if inside[:1] == "{" and ":" not in inside and rest[:1] in "," else []


def _strings(code: str) -> list[str]:
    texts = (each.text[1:-1] for each in tokenize(code) if each.text[0] in "\"'")
    return [each for each in texts if each.replace("-", "").replace("_", "").isalnum()]


def _explained(text: str) -> list[str]:
    """The strings that a colon or a dash follows."""
    pairs = pairwise(tokenize(text.replace("`", "")))
    return [each for one, after in pairs if after.text[0] in ":-" for each in _strings(one.text)]


def _declared(annotation: str, signature: Signature, view: View) -> list[str]:
    """The strings of a type that is made of nothing else."""
    annotation = annotation.removesuffix(" | None")
    if annotation.isidentifier():
        alias = lookup(view, signature.document.path, annotation)
        annotation = alias.definition.value if isinstance(alias, Symbol) else ""
    rest = {name_parts(each.text)[-1] for each in tokenize(annotation) if not _strings(each.text)}
    is_closed = rest and rest <= {*"[],|", "Literal", "None", "True", "False"}
    return _strings(annotation) if is_closed else []


RULES = (Rule(names=("unknown-choice",), kind="value", read=read, check=check),)
