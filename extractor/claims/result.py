"""What a doc comment says that its function returns."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from ..claim import Claim
from ..prose.reading import Reading, Words
from ..prose.tokens import Token
from ..syntax.shapes import FAMILIES, Shape
from .entries import entries_around, entries_of, entries_opened
from .markup import with_backticks

_CASES = ("if", "iff", "when", "otherwise", "on")
_VAGUE = ("number", "pair", "iterator", "generator")


class StatedResult(NamedTuple):
    """`is_entry` tells a tag or a section from a sentence. `is_whole` if it is the only entry."""

    type: str
    text: str
    is_entry: bool
    is_whole: bool = True

    @property
    def subject(self) -> str:
        return "result"

    @property
    def words(self) -> Words:
        return _plain(self.text)


def results(claim: Claim) -> list[StatedResult]:
    if entries := entries_opened(claim, "result"):
        count = sum(each.kind == "result" and bool(each.type) for each in entries_of(claim))
        return [StatedResult(entries[0].type, entries[0].text, True, count < 2)]
    if "eturn" not in claim.text[:160] or not claim.owner or entries_around(claim):
        return []
    words = claim.reading.words
    verbs = _verbs(words, claim.owner.name) if words[0].word not in _CASES else ()
    # In lower case and with no subject, it goes on from something else.
    ends = (words[at].end for at in verbs if at or claim.text[0] == "R")
    texts = [claim.text[end + 1 :] for end in ends if claim.text[end : end + 1] == " "]
    return [StatedResult("", text, False) for text in texts[:1]]


def shape_of_phrase(words: Words) -> Shape | None:
    """Reads the words after "returns", such as `true if`, `a list of`, `a tuple (x, y)`."""
    said = [token.word for token in words]
    is_flag = words[0].word in ("true", "false") and words[1].word in ("if", "iff", "when")
    if is_flag or words[0].word == "whether":
        return Shape("boolean")
    opening = said[: said.index("(")] if "(" in said else ["?"]
    if set(opening) <= {"a", "an", "the", "tuple", "pair", "of", ":"} and ")" in said:
        items = words.after(len(opening), said.index(")") - len(opening) - 1)
        is_plain = all(each.word == "," or not each.is_a("mark", "path") for each in items)
        if is_plain and items.says(","):
            return Shape("tuple", [each.word for each in items].count(",") + 1)
    if said[:3] == ["a", "pair", "of"] and "and" in said and "," not in said[: said.index("and")]:
        return Shape("tuple", 2)
    at = 2 if said[:2] == ["results", "in"] else 0
    if words[at].word not in ("a", "an"):
        return None
    is_deferred = words[at + 1].is_a("later") and words[at + 2].is_a("word")
    at += 2 if is_deferred or words[at + 1].word == "new" else 1
    size, _, noun = words[at].word.rpartition("-")
    family = FAMILIES.get(noun) if noun not in _VAGUE and size in ("", *"23456789") else None
    is_whole = words[at + 1].word in ("of", "mapping", "(", ".", ",", "")
    return Shape(family, int(size or 0)) if family and is_whole else None


@lru_cache(maxsize=8)
def _plain(text: str) -> Words:
    return Reading(with_backticks(text[:300]).translate(dict.fromkeys(b"`[]"))).words


def _verbs(words: Words, name: str) -> Iterator[int]:
    """The positions of "returns" where its subject is the function of this name."""
    itself = ("it", "this", "thisfunction", "thismethod", name.lower())
    commas = [at for at, each in enumerate(words) if each.word == ","]
    start = commas[0] + 1 if commas and words[0].word in _CASES else 0
    for at, token in enumerate(words):
        if token.word not in ("return", "returns"):
            continue
        if start <= at and _joined(words, start, at - start).removesuffix("will") in ("", *itself):
            yield at
        elif words[at - 1].word == "and" and token.word == "returns":
            verb = next((n for n in (2, 1) if _joined(words, 0, n) in itself), 0)
            is_second_verb = verb and words[verb].word.endswith("s")
            if is_second_verb and not any(map(_digresses, words.before(at))):
                yield at


def _digresses(token: Token) -> bool:
    """Whether what follows may be about something else."""
    if token.word in ("no", "without", "can", "will"):
        return False
    is_turn = token.word in ("that", "to", "if", "when", ".", ";")
    return is_turn or token.is_a("relative", "modal", "negation")


def _joined(words: Words, at: int, length: int) -> str:
    return "".join(words[n].word for n in range(at, at + length))
