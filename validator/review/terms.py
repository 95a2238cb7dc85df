"""The words by which a sentence and a piece of code are matched."""

import re
from functools import cache, lru_cache
from itertools import pairwise

from ...core import stems
from ...core.text import longest_token, words
from ...extractor.prose.lexicon import words_of
from ...extractor.prose.phrases import is_proper
from ...extractor.prose.reading import Reading

_GRAMMAR = (
    *("determiner", "this", "we", "be", "have", "preposition", "and", "negation", "modal"),
    *("adverb", "trigger", "reason", "relative", "keyword"),
)
# What nearly all code has, whatever it does.
_SYNTAX = """self cls def func fn function let var const mut pub return else elif end nil null none
    true false err ok str string int bool void import export async await new class you your do does
    use using used http https com www""".split()
_SHORTEST_STEM = 3
_NAMES = re.compile(r"[A-Za-z]\w*(?:-\w+)*")
_QUOTED = re.compile(r"""(?<=["'-])[A-Za-z]+["']|\b[A-Za-z]+(?=\()""")
# All of an address but its last part. Links share those words whatever they are about.
_SITE = re.compile(r"://(?!localhost|127\.)[^\s)>]*/")
NAME = "="


def terms_of(text: str) -> set[str]:
    """Stems, and each two in a row, so that `max_retries` meets "--max-retries" and "max retry"."""
    found: set[str] = set()
    for line in text.split("\n"):
        each = [stem(word) for word in words(line)]
        found.update(each, (f"{one} {other}" for one, other in pairwise(each) if one and other))
    return found - {""}


def names_in(text: str, *, is_code: bool) -> set[str]:
    """Whole names, each behind `NAME`, in one spelling for `max_retries` and `--max-retries`.

    A single word counts only where code quotes or calls it, or prose puts it in backticks.
    """
    single = _QUOTED.findall(text) if is_code else _NAMES.findall(" ".join(text.split("`")[1::2]))
    parts = (words(e) for e in _NAMES.findall(text) if not (e.islower() and e.isalpha()))
    lone = (word for each in single if stem(word := each.strip("'\"").lower()) or len(word) == 1)
    return {NAME + name for name in (*("".join(each) for each in parts if each[1:]), *lone)}


def telling_words(text: str) -> list[str]:
    """Those that are no part of how a promise is worded, names first."""
    said = [e for e in Reading(text).words if is_proper(e) or e.classes == {"word"}]
    found = (longest_token(e.text) for e in sorted(said, key=is_proper, reverse=True))
    return [each for each in dict.fromkeys(found) if each[2:] and stem(each.lower())]


def sentence_terms(text: str, heading: str = "") -> set[str]:
    """A sentence under the heading `load_config` speaks of that, though it does not say so."""
    text = _SITE.sub(" ", text)
    return terms_of(text) | names_in(text, is_code=False) | names_in(heading, is_code=False)


def code_terms(text: str) -> set[str]:
    return terms_of(text) | names_in(text, is_code=True)


def spelling_of(term: str, text: str) -> str:
    """How the text writes a stem or a name."""
    for name in _NAMES.findall(text):
        parts = words(name)
        if term in (NAME + "".join(parts), *map(stem, parts[:1] if len(parts) == 1 else ())):
            return str(name)
    return ""


@lru_cache(maxsize=100_000)
def stem(word: str) -> str:
    """It is "" for a word that tells nothing apart."""
    if word in _plain_words() or (len(word) < 2 and not word.isdigit()):
        return ""
    word = stems.stem(word)
    # "skipped" and "skip" must meet.
    is_doubled = len(word) > _SHORTEST_STEM and word[-1] == word[-2] and word.isalpha()
    return word[:-1] if is_doubled else word


@cache
def _plain_words() -> frozenset[str]:
    return words_of(*_GRAMMAR).union(_SYNTAX)
