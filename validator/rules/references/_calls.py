"""Judges a call that instructions show, by the number of its arguments."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ....extractor.claim import Claim
from ....extractor.file_roles import is_product
from ....extractor.prose.stance import is_plain_statement
from ....extractor.prose.tokens import is_distinctive
from ....extractor.syntax.signature import Signature
from ....extractor.uses.surroundings import entry_name, example_of, is_set_apart
from ....resolver.declared.index import places_of
from ....resolver.names.symbols import Symbol, definitions_named
from ....resolver.project.places import is_about_this_repository
from ....resolver.view import View
from ...rule import CANNOT_TELL, Verdict, stale

_CALL = r"(\w+)\((\w+(?:, \w+)*)\);?"


class ShownCall(NamedTuple):
    subject: str
    arguments: tuple[str, ...]


def read(claim: Claim) -> Iterator[ShownCall]:
    """An example's whole line, or what opens an entry."""
    if "(" in claim.text:
        shown = claim.text if claim.role == "code" else entry_name(claim.text)
        if call := re.fullmatch(_CALL, shown):
            yield ShownCall(call[1], tuple(call[2].split(", ")))


def judge(call: ShownCall, claim: Claim, view: View) -> Verdict:
    if not is_about_this_repository(view, claim.path) or is_set_apart(claim):
        return CANNOT_TELL
    # The example may import or define a namesake.
    if any(f" {call.subject}" in each.text for each in example_of(claim).lines if each != claim):
        return CANNOT_TELL
    callee = _callee(call, claim, view)
    document = view.document(callee.path) if callee else None
    if not callee or not document or not is_plain_statement(claim, call.subject):
        return CANNOT_TELL
    taken = Signature(document, callee.definition).parameters
    if len(call.arguments) <= len(taken) or any(each.stars or not each.name for each in taken):
        return CANNOT_TELL
    # An entry may list the fields of the one object that the function takes.
    required = {each.name for each in taken if not each.default}
    if claim.role != "code" and not required.issubset(call.arguments):
        return CANNOT_TELL
    return stale(
        f"`{call.subject}` takes {len(taken)} of the {len(call.arguments)} arguments shown here",
        callee.evidence(view, "it is defined here"),
        doubts={"never-held": True},
    )


def _callee(call: ShownCall, claim: Claim, view: View) -> Symbol | None:
    """The one function of that name. Only an MCP tool may have a plain name or a decorator."""
    found = [each for each in definitions_named(view, call.subject) if is_product(each.path)]
    tools = places_of(view, "MCP tool", call.subject) if found and claim.role != "code" else ()
    if tools:
        found = [each for each in found if each.path in {tool.path for tool in tools}]
    if len(found) != 1:
        return None
    definition = found[0].definition
    is_plain = definition.first == definition.line and is_distinctive(call.subject)
    is_function = definition.kind == "function" and definition.parameters is not None
    return found[0] if is_function and not definition.parent and (tools or is_plain) else None
