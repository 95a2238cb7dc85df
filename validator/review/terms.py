"""The words by which a sentence and a piece of code are matched."""

from functools import cache, lru_cache
from itertools import pairwise

from ...core.text import words
from ...extractor.prose.lexicon import words_of

_GRAMMAR = (
    *("determiner", "this", "we", "be", "have", "preposition", "and", "negation", "modal"),
    *("adverb", "trigger", "reason", "relative", "keyword"),
)
# What nearly all code has, whatever it does.
_SYNTAX = """self cls def func fn function let var const mut pub return else elif end nil null none
    true false err ok str string int bool void import export async await new class you your do does
    use using used http https com www""".split()
_ENDINGS = (
    "ations",
    "ation",
    "ating",
    "ated",
    "ates",
    "ate",
    "ing",
    "ies",
    "ed",
    "es",
    "e",
    "s",
    "y",
)
_SHORTEST_STEM = 3


def terms_of(text: str) -> set[str]:
    """Stems, and each two in a row, so that `max_retries` meets "--max-retries" and "max retry"."""
    found: set[str] = set()
    for line in text.split("\n"):
        stems = [stem(word) for word in words(line)]
        found.update(stems)
        found.update(f"{one} {other}" for one, other in pairwise(stems) if one and other)
    return found - {""}


@lru_cache(maxsize=100_000)
def stem(word: str) -> str:
    """It is "" for a word that tells nothing apart."""
    if word in _plain_words() or (len(word) < 2 and not word.isdigit()):
        return ""
    for ending in _ENDINGS:
        if word.endswith(ending) and len(word) - len(ending) >= _SHORTEST_STEM:
            return word if word.endswith("ss") else word.removesuffix(ending)
    return word


@cache
def _plain_words() -> frozenset[str]:
    return words_of(*_GRAMMAR).union(_SYNTAX)
