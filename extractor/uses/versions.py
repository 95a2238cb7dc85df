"""Reads the versions that a page gives for a runtime, a dependency or the project itself."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple
from urllib.parse import unquote

from ..claim import Claim
from ..prose.reading import Reading, Words

_NUMBER = r"v?(\d{1,4}(?:\.\d{1,4}){0,2})"
_BADGE = rf"/badge/([A-Za-z][\w.]*)[-_ ]+(?:[>=^\u2265 ]*){_NUMBER}(\+?)"
# As in `loom@1.2`, `sieve==1.2`, `tally = "1.2"`, `golang:1.22` and `loom_1.2.0_amd64.deb`.
_PINNED = rf"""([A-Za-z][\w-]*?)(?:@\^?|[=~]=|"?[:=] "\^?| = (?:{{ version = )?"|[:_-]){_NUMBER}"""
_SPELLED = {
    **dict.fromkeys(("node.js", "nodejs"), "node"),
    **dict.fromkeys(("jdk", "openjdk"), "java"),
    **dict.fromkeys(("msrv", "rustc"), "rust"),
    **dict.fromkeys(("version", "release"), ""),
    "golang": "go",
    ".net": "dotnet",
}
_BETWEEN = ("operator", "mark", "be", "at-least", "version-word")
_SHORT_ENTRY = 12


class StatedVersion(NamedTuple):
    """`name` is "" for the project's own. A `pin` is for the reader to copy."""

    name: str
    written: str
    form: Literal["floor", "current", "pin"]

    @property
    def subject(self) -> str:
        return f"{self.name} {self.written}".strip()


def stated_versions(claim: Claim) -> Iterator[StatedVersion]:
    text = claim.text
    if not any(map(str.isdecimal, text)):
        return
    if "/badge/" in text:
        for name, number, plus in re.findall(_BADGE, unquote(text)):
            yield StatedVersion(_named(name), number, "floor" if plus else "current")
        return
    for name, number in re.findall(_PINNED, text):
        if "." in number and (spelled := _named(name)):
            yield StatedVersion(spelled, number, "current" if "/latest/" in text else "pin")
    if claim.role == "prose":
        yield from _in_words(claim, claim.reading.words)


def _named(word: str) -> str:
    return _SPELLED.get(word.lower(), word.lower())


def _in_words(claim: Claim, words: Words) -> Iterator[StatedVersion]:
    is_needed = words.has("prerequisite", "minimum")
    is_listed = claim.text[0] in "-*+|" and Reading(claim.sentence.section).has("prerequisite")
    for at in words.find("version"):
        name, number = words.previous(at, *_BETWEEN), words[at].word.strip("v+x.")
        if not all(map(str.isdecimal, number.split("."))):
            continue  # A pre-release, which parts cannot be compared with.
        start = words.tokens.index(name) if name.text else -1
        between = Words(words.tokens[start + 1 : at])
        is_floor = words[at].word.endswith("+") or words.following(at, "mark").is_a("or-later")
        is_floor = is_floor or between.has("at-least") or between.says(">=")
        if name.is_a("current", "edge"):
            if between.has("version-word") and "." in number and len(words) - at < 4:
                yield StatedVersion("", number, "current")
            continue
        if between.says("<", "<=", ">") or words.following(at).is_a("or-earlier"):
            continue
        # "Since Python 3.9" and "works in Node 18" stay true when the floor rises.
        is_dated = words.previous(start, "mark").is_a("as-of", "trigger", "before")
        if not is_dated and (is_needed or is_listed or (is_floor and len(words) < _SHORT_ENTRY)):
            is_floor = is_floor or words.has("minimum")
            yield StatedVersion(_named(name.word), number, "floor" if is_floor else "current")
