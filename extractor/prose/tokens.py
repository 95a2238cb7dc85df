"""Cuts a sentence into tokens, each with classes from its shape and from the lexicon.

The shapes are `url`, `quotation`, `marked` (inside backticks or quotes), `name`, `path`, `flag`,
`date`, `number`, `version` (a number that may be one), `operator`, `word` and `mark`.
"""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from ...core.text import words
from .lexicon import entries, pattern, phrase_starts

_SPAN = re.compile(r'(`{1,4})[^`]+\1|"[^"]*"|\u201c[^\u201d]*\u201d')
_TOKEN = re.compile(
    # The brackets of an address, and the underscores that end a link in reST, are no words.
    r"(?P<url><\w{2,8}://[^\s<>]*>|\w{2,8}://[^\s<>`\"')\]]*|(?<=>`)__?)"
    r"|(?P<operator>[-=]>|[<>=~^]=?|[\u2264\u2265\u2192])"
    # A keyword may have its author or its date joined on.
    rf"|{pattern('keyword')}(?=[-@:])"
    r"|(?:--(?=[a-z])|(?<![\w.)])[@#.])?\w(?:\w|(?:[./@'\u2019-]|::|#|:(?=v?\d))(?=\w)|\.\*)*+"
    r"(?:\(\)|(?<=[\dx])\+)?|(?P<mark>[^\s`\"\\\u201c\u201d])"
)
_NUMBER = re.compile(
    r"(?P<date>\d{4}[-/]\d\d?(?:[-/]\d\d?)?|(?:\d\d?[-/.]\d\d?[-/.]|\d\d?/)\d{4})"
    r"|(?P<version>v?\d{1,4}(?:\.\d{1,4}){0,3}(?:\.[x*]|-?(?:a|b|rc|alpha|beta)\.?\d{1,3})?\+?)"
)
_SPELLED = str.maketrans(
    {"\u2019": "'", "\u2265": ">=", "\u2264": "<=", "\u2192": "->", "\u2014": "-"}
)
# A longer stretch in quotes is somebody's words, and to quote a promise is not to make one.
_MOST_SPACES_IN_A_NAME = 2


class Token(NamedTuple):
    """`word` is the text in lower case. `start` and `end` are offsets in the sentence."""

    text: str
    word: str
    classes: frozenset[str]
    start: int
    end: int

    def is_a(self, *classes: str) -> bool:
        return not self.classes.isdisjoint(classes)


# Stands before the first token and after the last.
EDGE = Token("", "", frozenset({"edge"}), -1, -1)


def tokens_of(text: str, keywords: tuple[str, ...] = ()) -> list[Token]:
    """`keywords` are the project's own words for TODO."""
    found: list[Token] = []
    at = 0
    for span in _SPAN.finditer(text):
        found += _cut(text, at, span.start(), False)
        if span[0].count(" ") > _MOST_SPACES_IN_A_NAME:
            found.append(Token(span[0], "", frozenset({"quotation"}), *span.span()))
        else:
            found += _cut(text, *span.span(), True)
        at = span.end()
    found += _cut(text, at, len(text), False)
    if keywords:
        own = {keyword.lower() for keyword in keywords}
        found = [t._replace(classes=entries()["todo"]) if t.word in own else t for t in found]
    return list(_with_phrases(text, found))


@lru_cache(maxsize=10_000)
def is_distinctive(name: str) -> bool:
    """Whether it is spelled as only code is: `load_config`, `loadConfig` or `_load`."""
    is_system = name.endswith("OS") and name[:-2].isalpha() and name[:-2].islower()
    if len(name) < 5 or is_system or (name.startswith("__") and name.endswith("__")):
        return False
    return "_" in name or sum(len(word) > 1 for word in words(name)) > 1


def is_spelled_as_a_product(name: str) -> bool:
    """Products, protocols and their terms are spelled as types are."""
    return name[:1].isupper() and len(words(name)) <= 2 and name.isalnum()


def _cut(text: str, start: int, end: int, is_marked: bool) -> list[Token]:
    return [
        Token(match[0], *_classed(match[0], match.lastgroup, is_marked), *match.span())
        for match in _TOKEN.finditer(text, start, end)
    ]


@lru_cache(maxsize=8_000)
def _classed(text: str, shape: str | None, is_marked: bool) -> tuple[str, frozenset[str]]:
    word = text.lower().translate(_SPELLED)
    classes = {shape} if shape else set(_shapes(text, word))
    if is_marked:
        classes.add("marked")
    # In backticks, `remove` is a name and no verb.
    elif "name" not in classes:
        classes.update(entries().get(word.removeprefix("@"), ()))
        if word.endswith("n't"):
            classes.add("negation")
        elif word.endswith("ly") and word != "only" and len(word) > 4:
            classes.add("adverb")
        elif word.endswith("ed") and not word.endswith("eed") and len(word) > 4:
            classes.add("ed")
    return word, _shared(frozenset(classes))


@cache
def _shared(classes: frozenset[str]) -> frozenset[str]:
    """Thousands of words have the same few classes."""
    return classes


def _shapes(text: str, word: str) -> Iterator[str]:
    if number := _NUMBER.fullmatch(word):
        yield str(number.lastgroup)
    if word[0].isdigit():
        yield "number"
    elif word.startswith("--"):
        yield "flag"
    elif "/" in word:
        yield "path"
    elif not number:
        is_dotted = any(mark in word[1:] for mark in ".:#(") and word not in entries()
        yield (
            "name"
            if is_dotted or (is_distinctive(text) and "-" not in text and word not in entries())
            else "word"
        )


def _with_phrases(text: str, tokens: list[Token]) -> Iterator[Token]:
    """Joins the longest phrase that the lexicon has into one token."""
    starts, known = phrase_starts(), entries()
    at = 0
    while at < len(tokens):
        first = token = tokens[at]
        phrase, last = first.word, at
        while phrase in starts and last + 1 < len(tokens):
            last += 1
            phrase = f"{phrase} {tokens[last].word}"
            if phrase in known:
                end, at = tokens[last].end, last
                token = Token(text[first.start : end], phrase, known[phrase], first.start, end)
        yield token
        at += 1
