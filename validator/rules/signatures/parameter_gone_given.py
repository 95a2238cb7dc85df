"""A doc comment speaks in plain words of something "given", and that parameter was removed."""

import re
from typing import NamedTuple

from ....core.finding import Evidence
from ....core.text import words
from ....extractor.claim import Claim
from ....extractor.prose.stance import is_asserted
from ....extractor.syntax.signature import signature_of
from ....resolver.view import View
from ...rule import CANNOT_TELL, Lead, Rule, Verdict, stale

_GIVEN = (
    r"\b(?:an?|the) (?:given|provided|specified|supplied|passed(?:-in)?) ([a-z]{3,})"
    r"(?:(?:, | and )([a-z]{3,}))?(?:,? and ([a-z]{3,}))?\b"
)


class Given(NamedTuple):
    subject: str


class Binding(NamedTuple):
    """`parameters` are all that the function took."""

    word: str
    name: str
    parameters: tuple[str, ...]
    evidence: Evidence


def read(claim: Claim) -> list[Given]:
    found = (word for listed in re.findall(_GIVEN, claim.text) for word in listed if word)
    return [Given(word) for word in dict.fromkeys(found)]


def suspect(given: Given, claim: Claim, view: View) -> Verdict | Lead:
    is_absent = signature_of(claim) and not _is_in_code(given.subject, claim)
    return Lead("rewritten") if is_absent else CANNOT_TELL


def bind(given: Given, claim: Claim, view: View) -> Binding | None:
    signature = signature_of(claim)
    if not signature or not is_asserted(claim):
        return None
    names = [each.name for each in signature.parameters]
    if not (name := next((each for each in names if _is_called(each, given.subject)), "")):
        return None
    evidence = view.evidence(claim.path, signature.definition.line, f"it took {name}", past=True)
    return Binding(given.subject, name, tuple(names), evidence)


def judge(binding: Binding, claim: Claim, view: View) -> Verdict:
    signature = signature_of(claim)
    if not signature or signature.is_open or _is_in_code(binding.word, claim):
        return CANNOT_TELL
    # A new parameter in its place may be the same thing by another name, or may hold it.
    old, new = binding.parameters, [each.name for each in signature.parameters]
    beside = new[max(old.index(binding.name) - 1, 0) :]
    if len(new) >= len(old) or not set(beside) <= set(old):
        return CANNOT_TELL
    return stale(
        f"`{claim.symbol}` is no longer given `{binding.name}`",
        binding.evidence,
        view.evidence(claim.path, signature.definition.line, "it is declared so now"),
        doubts={"namesake": True},
    )


def _is_called(parameter: str, word: str) -> bool:
    return [each for each in words(parameter) if each not in ("id", "name")] == [word]


def _is_in_code(word: str, claim: Claim) -> bool:
    return word.removesuffix("s") in claim.document.code_in(claim.scope).lower()


RULES = (
    Rule(
        name="parameter-gone", kind="signature", read=read, suspect=suspect, bind=bind, judge=judge
    ),
)
