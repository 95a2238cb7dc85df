"""A sentence of a doc comment speaks of a parameter that its function has lost."""

import re
from typing import NamedTuple

from ....core.finding import Evidence
from ....extractor.claim import Claim
from ....extractor.claims.entries import entries_around
from ....extractor.claims.markup import with_backticks
from ....extractor.claims.ownership import shows_definition
from ....extractor.prose.lexicon import words_of
from ....extractor.prose.reading import Words
from ....extractor.prose.stance import is_meant
from ....extractor.syntax.expression import has_name
from ....extractor.syntax.signature import signature_of
from ....resolver.view import View
from ...rule import CANNOT_TELL, HOLDS, Lead, Rule, Verdict, stale

_MARKED = (
    r"(?<![\w:`\[])`(\w+)`(?![\w`(\]])|(?<!\S)'(\w+)'(?!\w)|(?<!\S)\$(\w+)"
    r"|\b[Tt]he (\w+) (?:parameter|argument)\b"
)
_HINTS = ("`", "{@", "'", "+", "*", "<", "\\", "$", "@p", "@a", "parameter", "argument")


class Named(NamedTuple):
    subject: str


class Binding(NamedTuple):
    name: str
    evidence: Evidence


def read(claim: Claim) -> list[Named]:
    if claim.comment.style == "trailing" or not any(map(claim.text.__contains__, _HINTS)):
        return []
    names = dict.fromkeys(
        "".join(groups) for groups in re.findall(_MARKED, with_backticks(claim.text))
    )
    return [
        Named(name)
        for name in names
        if len(name) > 1 and not name[0].isupper() and name not in words_of("literal")
    ]


def read_for_history(claim: Claim) -> list[Named]:
    """Some languages mark no names, but have usual ones that are no English words."""
    usual, reading = claim.document.language.usual_parameters, claim.reading
    words = (
        reading.words
        if usual and not usual.isdisjoint(reading.text.replace(",", " ").rstrip(".").split())
        else Words(())
    )
    bare = [
        t.text
        for at, t in enumerate(words)
        if t.text in usual and words[at - 1].word not in ("the", "a", "(")
    ]
    return list(dict.fromkeys([*read(claim), *map(Named, bare)]))


def check(named: Named, claim: Claim, view: View) -> Verdict | Lead:
    if not (signature := signature_of(claim)):
        return CANNOT_TELL
    if signature.parameter(named.subject):
        return HOLDS
    if is_in_code(named.subject, claim) or signature.is_open:
        return CANNOT_TELL
    return Lead("header", named.subject)


def bind(named: Named, claim: Claim, view: View) -> Binding | None:
    signature, name = signature_of(claim), named.subject
    if not signature or not signature.parameter(name) or not is_meant(claim):
        return None
    if shows_definition(claim, name):
        return None
    line = signature.definition.line
    return Binding(name, view.evidence(claim.path, line, f"it took {name}", past=True))


def judge(binding: Binding, claim: Claim, view: View) -> Verdict:
    if not (signature := signature_of(claim)):
        return CANNOT_TELL
    if signature.parameter(binding.name):
        return HOLDS
    if is_in_code(binding.name, claim) or signature.is_open or is_listed(binding.name, claim):
        return CANNOT_TELL
    if any(each.endswith("property") for each in signature.wrappers):
        return CANNOT_TELL  # What it returns may be called as the method was.
    return stale(
        f"`{claim.symbol}` no longer has a parameter `{binding.name}`",
        binding.evidence,
        view.evidence(claim.path, signature.definition.line, "it is declared so now"),
        doubts={"rival": True},
        refuted=True,
    )


def is_in_code(name: str, claim: Claim) -> bool:
    return has_name(claim.document.code_in(claim.scope), name)


def is_listed(name: str, claim: Claim) -> bool:
    """An entry of that name is reported itself."""
    return any(each.name == name for each in entries_around(claim))


RULES = (
    Rule(
        names=("parameter-gone",),
        kind="signature",
        read=read_for_history,
        check=check,
        bind=bind,
        judge=judge,
        needs="function",
    ),
)
