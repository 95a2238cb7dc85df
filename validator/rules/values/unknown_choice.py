"""A doc comment offers a string for a parameter that accepts only others."""

import re
from typing import NamedTuple

from ....extractor.claim import Claim
from ....extractor.claims.entries import entries_around, entries_opened
from ....extractor.claims.entry import DocEntry
from ....extractor.syntax.signature import Signature, signature_of
from ....resolver.names.lookup import lookup
from ....resolver.names.symbols import Symbol
from ....resolver.view import View
from ...rule import CANNOT_TELL, HOLDS, Rule, Verdict, stale

_QUOTED = r"""["']([\w-]+)["']"""
_BULLET = rf"[-*] `*{_QUOTED}`* ?[:-]"


class Choice(NamedTuple):
    subject: str
    entry: DocEntry


def read(claim: Claim) -> list[Choice]:
    if claim.text[0] in "-*" and (bullet := re.match(_BULLET, claim.text)):
        return [Choice(bullet[1], e) for e in entries_around(claim) if e.kind == "parameter"]
    if ": {" not in claim.text:
        return []
    return [Choice(each, e) for e in entries_opened(claim, "parameter") for each in _listed(e)]


def judge(choice: Choice, claim: Claim, view: View) -> Verdict:
    signature, name = signature_of(claim), choice.entry.name
    if not signature or not (parameter := signature.parameter(name)):
        return CANNOT_TELL
    declared = _declared(parameter.annotation, signature, view)
    if choice.subject in declared:
        return HOLDS
    accepted = declared or _listed(choice.entry)
    is_in_code = choice.subject in re.findall(_QUOTED, claim.document.code_in(claim.scope))
    # The list at the head of an entry may merely be short of a new choice.
    is_replaced = any(
        not re.search(rf"""["']{e}["']`* ?[:-]""", choice.entry.text) for e in accepted
    )
    if not accepted or choice.subject in accepted or is_in_code or not (declared or is_replaced):
        return CANNOT_TELL
    return stale(
        f'`{name}` does not accept "{choice.subject}"',
        view.evidence(claim.path, signature.definition.line, f"it takes {', '.join(accepted)}"),
        doubts={"never-held": True},
    )


def _listed(entry: DocEntry) -> list[str]:
    """NumPy's `{"left", "right"}`."""
    braces = re.match(r"\{([^{}:]*)\}(?:,|$)", entry.type)
    return re.findall(_QUOTED, braces[1]) if braces else []


def _declared(annotation: str, signature: Signature, view: View) -> list[str]:
    """The strings of a type that is made of nothing else."""
    annotation = annotation.removesuffix(" | None")
    if annotation.isidentifier():
        alias = lookup(view, signature.document.path, annotation)
        annotation = alias.definition.value if isinstance(alias, Symbol) else ""
    rest = re.sub(_QUOTED, "", annotation)
    is_closed = re.fullmatch(r"(?:[\s\[\],|]|(?:\w+\.)?Literal|None|True|False)*+", rest)
    return re.findall(_QUOTED, annotation) if is_closed and len(rest) > 1 else []


RULES = (Rule(name="unknown-choice", kind="value", read=read, judge=judge),)
