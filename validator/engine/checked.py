"""How much of a sentence the statements that hold have checked."""

from collections.abc import Sequence

from ...core.fact import Kind
from ...core.text import tokens
from ...extractor.claim import Claim

_LONGEST_CHECKED = 8
# Words that state nothing besides the names and values among them.
_GLUE = ("determiner", "be", "preposition", "and", "mark", "pointer")
_WHAT_HOLDS: dict[Kind, str] = {
    "reference": "{} exists",
    "value": "the code agrees on {}",
    "signature": "the declaration agrees on {}",
    "prose": "the code still has {}",
}

# The kind of its rule, and its subject.
Held = tuple[Kind, str]


def is_wholly_checked(claim: Claim, held: Sequence[Held]) -> bool:
    """A promise states only what it waits for. Other sentences may say more than their names."""
    kinds = {kind for kind, _ in held}
    if "promise" in kinds or not held or claim.text.count(" ") >= _LONGEST_CHECKED:
        return "promise" in kinds
    checked = tokens(" ".join(subject for _, subject in held))
    return all(
        token.is_a(*_GLUE)
        or tokens(token.text) <= checked
        or ("value" in kinds and token.is_a("number"))
        for token in claim.reading.words
    )


def what_holds(held: Sequence[Held]) -> str:
    """A sentence that says just what was checked."""
    parts = dict.fromkeys(_WHAT_HOLDS[kind].format(f"`{subject}`") for kind, subject in held)
    text = "; ".join(parts)
    return f"{text[0].upper()}{text[1:]}."
