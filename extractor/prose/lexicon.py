"""The classes of English words and phrases, as `lexicon.toml` lists them."""

import os
import re
import tomllib
from collections.abc import Iterator
from functools import cache

from ...core.groups import grouped
from ...core.text import tokens

_VOWELS = "aeiou"


@cache
def entries() -> dict[str, frozenset[str]]:
    """Each word and phrase with its classes."""
    with open(os.path.join(os.path.dirname(__file__), "lexicon.toml"), "rb") as file:
        classes = tomllib.load(file)
    found: dict[str, set[str]] = {}
    for name, listed in classes.items():
        for entry in listed.split(","):
            for phrase, form in _forms(" ".join(entry.split())):
                found.setdefault(phrase, set()).update((name, form) if form else (name,))
    return {phrase: frozenset(names) for phrase, names in found.items()}


@cache
def phrase_starts() -> frozenset[str]:
    """Every run of words that a longer phrase begins with."""
    split = (phrase.split() for phrase in entries() if " " in phrase)
    return frozenset(" ".join(words[:end]) for words in split for end in range(1, len(words)))


@cache
def words_of(*classes: str) -> frozenset[str]:
    return frozenset(word for name in classes for word in _by_class().get(name, ()))


@cache
def _by_class() -> dict[str, list[str]]:
    return grouped((name, word) for word, classes in entries().items() for name in classes)


def classes_among(vocabulary: set[str]) -> set[str]:
    """The classes of the words and phrases that could be made of these lower-case tokens."""
    found: set[str] = set()
    by_cue = _by_cue()
    for cue in vocabulary & by_cue.keys():
        for needed, classes in by_cue[cue]:
            if needed <= vocabulary:
                found |= classes
    return found


@cache
def _by_cue() -> dict[str, list[tuple[set[str], frozenset[str]]]]:
    by_cue: dict[str, list[tuple[set[str], frozenset[str]]]] = {}
    for phrase, classes in entries().items():
        parts = [phrase] if phrase.isalpha() else sorted(tokens(phrase))
        by_cue.setdefault(max(parts, key=len, default=""), []).append((set(parts), classes))
    return by_cue


def pattern(*classes: str, extra: tuple[str, ...] = ()) -> str:
    """Finds the words of these classes in raw text, for the gate's search terms."""
    words = sorted({*words_of(*classes), *extra})
    spelled = (r"\W+".join(map(re.escape, word.split())) for word in words)
    return rf"(?i:\b(?:{'|'.join(spelled)})\b)"


def _forms(entry: str) -> Iterator[tuple[str, str]]:
    verb, tilde, rest = entry.partition("~")
    if not tilde:
        yield entry, ""
        return
    ends_in_y = verb[-1] == "y" and verb[-2] not in _VOWELS
    stem = verb + verb[-1] if rest.startswith("~") else verb.removesuffix("e")
    rest = rest.removeprefix("~")
    plural = verb + ("es" if verb.endswith(("s", "x", "ch", "sh")) else "s")
    yield verb + rest, "base"
    yield (verb[:-1] + "ies" if ends_in_y else plural) + rest, "s"
    yield (verb[:-1] + "ied" if ends_in_y else stem + "ed") + rest, "ed"
    yield stem + "ing" + rest, "ing"
