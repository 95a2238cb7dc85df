"""A doc comment speaks in plain words of something "given", and that parameter was removed."""

from typing import NamedTuple

from ....core.finding import Evidence
from ....core.text import words
from ....extractor.claim import Claim
from ....extractor.prose.lexicon import words_of
from ....extractor.prose.stance import is_asserted
from ....extractor.syntax.signature import signature_of
from ....resolver.view import View
from ...rule import CANNOT_TELL, Lead, Rule, Verdict, stale


class Given(NamedTuple):
    subject: str


class Binding(NamedTuple):
    """`parameters` are all that the function took."""

    word: str
    name: str
    parameters: tuple[str, ...]
    evidence: Evidence


def read(claim: Claim) -> list[Given]:
    if not any(map(claim.text.__contains__, words_of("given"))) or not claim.owner:
        return []
    said = claim.reading.words
    found: list[str] = []
    for at in (at for at in said.find("given") if said[at - 1].word in ("a", "an", "the")):
        # As in "the given key, value and lease".
        nouns = [said[at + 1]]
        while len(nouns) < 3 and said[at + 2].word in (",", "and"):
            at += 3 if said[at + 3].word == "and" else 2
            nouns.append(said[at + 1])
        plain = (each.text for each in nouns if not each.is_a("marked", "determiner", "trigger"))
        found += (word for word in plain if word.isalpha() and word.islower())
    return [Given(word) for word in dict.fromkeys(found) if len(word) > 2]


def check(given: Given, claim: Claim, view: View) -> Verdict | Lead:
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
        refuted=True,
    )


def _is_called(parameter: str, word: str) -> bool:
    return [each for each in words(parameter) if each not in ("id", "name")] == [word]


def _is_in_code(word: str, claim: Claim) -> bool:
    return word.removesuffix("s") in claim.document.code_in(claim.scope).lower()


RULES = (
    Rule(
        names=("parameter-gone",),
        kind="signature",
        read=read,
        check=check,
        bind=bind,
        judge=judge,
        needs="function",
    ),
)
