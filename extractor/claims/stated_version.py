"""The versions that a sentence gives for a runtime, a dependency or the project itself."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from ..claim import Claim
from ..file_roles import is_agent_instructions
from ..prose.reading import Reading, Words

_NUMBER = r"v?(?P<number>\d{1,4}(?:\.\d{1,4}){0,2})"
_BADGE = rf"/badge/([A-Za-z][\w.]*?)(?:[-_>=^\u2265]|%[\dA-F]{{2}})+{_NUMBER}(\+|%2B)?"
# As in `loom@1.2`, `sieve==1.2`, `tally = "1.2"`, `golang:1.22` and `loom_1.2.0_amd64.deb`.
_PINNED = rf"""([A-Za-z][\w-]*?)(?:@\^?|[=~]=|"?[:=] "\^?| = (?:{{ version = )?"|[:_-]){_NUMBER}"""
_MANAGERS = {"nvm": "node", "fnm": "node", "pyenv": "python", "rbenv": "ruby", "rustup": "rust"}
_MANAGED = rf"\b({'|'.join(_MANAGERS)}) (?:install|use|local|global|default) +{_NUMBER}"
# As conda and uv are told, and as the program is called.
_PYTHON = r"(?:(?<![\w/.-])python=?|--python[ =])(?=3\.\d)"
# One more version of a list or a range.
_MORE = r"(?:\.x|\+|%[\dA-F]{2}|[ ,|/_\u2013-]|and|or|to|through)+v?\d+(?:\.\d+)*"
_SPELLED = {
    "jdk": "java",
    ".net": "dotnet",
    **dict.fromkeys(("msrv", "rustc"), "rust"),
    **dict.fromkeys(("version", "release"), ""),
}
_BETWEEN = ("operator", "mark", "url", "be", "at-least", "version-word", "prerequisite")
_SHORT_CLAUSE = 10
_SHORT_ITEM = 5

# A `pin` is for the reader to copy. A comment says that the line beside it is `pinned` so.
Form = Literal["floor", "current", "pin", "pinned"]


class StatedVersion(NamedTuple):
    """`name` is "" for the project's own. `more` counts the versions that are listed after it."""

    name: str
    written: str
    form: Form
    offset: int
    more: int

    @property
    def subject(self) -> str:
        return f"{self.name} {self.written}".strip()


def stated_versions(claim: Claim) -> Iterator[StatedVersion]:
    text = claim.text
    if not claim.in_page:
        words = claim.reading.words if "pin" in text.lower() else Words(())
        for at in words.find("version"):
            if words.before(at, 3).has("pinned"):
                yield from _stated(claim, "", words[at].start, "pinned")
    elif "/badge/" in text:
        for each in re.finditer(_BADGE, text):
            yield from _stated(claim, each[1], each.start(2), "floor" if each[3] else "current")
    elif any(map(str.isdecimal, text)):
        for each in re.finditer(_PINNED, text):
            if "." in each[2] and _SPELLED.get(each[1].lower()) != "":
                form: Form = "current" if "/latest/" in text else "pin"
                yield from _stated(claim, each[1], each.start(2), form)
        for each in re.finditer(_MANAGED, text):
            yield from _stated(claim, _MANAGERS[each[1]], each.start(2), "pin")
        for each in re.finditer(_PYTHON, text) if claim.role == "code" else ():
            yield from _stated(claim, "python", each.end(), "pin")
        yield from _in_words(claim, claim.reading.words) if claim.role == "prose" else ()


def _stated(claim: Claim, name: str, offset: int, form: Form) -> list[StatedVersion]:
    """Nothing for a pre-release, whose parts cannot be compared."""
    found = re.compile(rf"{_NUMBER}(?!\.?\d|-?(?:a|b|rc|alpha|beta)\.?\d)((?:{_MORE})*)")
    if not (match := found.match(claim.text, offset)):
        return []
    name = name.lower().removesuffix(".js")
    name, more = _SPELLED.get(name, name), len(re.findall(_MORE, match[2]))
    return [StatedVersion(name, match[1], form, match.start(1), more)]


def _in_words(claim: Claim, words: Words) -> Iterator[StatedVersion]:
    # "Python 3.7: version 5.2 or earlier" pairs old versions, and stays true.
    if words.has("or-earlier"):
        return
    is_item, heading = claim.text[0] in "-*+|", Reading(claim.sentence.section)
    is_needed = (is_item and heading.has("prerequisite")) or words.has("prerequisite", "minimum")
    # An item with little else in it states the stack, and so do instructions for agents.
    is_briefing = is_agent_instructions(claim.path)
    is_needed |= is_item and words.last.is_a("version") and len(words) < _SHORT_ITEM
    for at in words.find("version"):
        name = words.previous(at, *_BETWEEN)
        if name.word == "of" and words[at - 2].is_a("version-word"):
            name = words.previous(at - 1, *_BETWEEN)
        start = words.tokens.index(name) if name.text else -1
        between = Words(words.tokens[start + 1 : at])
        if name.is_a("current", "edge"):
            if between.has("version-word") and "." in words[at].word and len(words) - at < 4:
                yield from _stated(claim, "", words[at].start, "current")
            continue
        if between.says("<", "<=", ">") or name.is_a("version", "and"):
            continue
        is_floor = words[at].word.endswith("+") or words.following(at, "mark").is_a("or-later")
        is_floor = is_floor or between.has("at-least") or between.says(">=")
        clauses = [each for each in claim.reading.clauses if each.holds(words[at].start)]
        is_entry = is_floor and all(len(each) < _SHORT_CLAUSE for each in clauses)
        is_entry |= start < 4 and between.has("version-word") and at == len(words) - 1
        is_subject = start < 2 and not words[at + 1].is_a("preposition", "and", "mark", "edge")
        is_told = is_subject or any(each.has("past-tense", "state") for each in clauses)
        is_entry |= is_briefing and not is_told
        # "Since Python 3.9" and "works in Node 18" stay true when the floor rises.
        is_dated = words.previous(start, "mark").is_a("as-of", "trigger", "before")
        # "Runs on Python 3.9 or newer" does not.
        verb = words.before(start, 3) if is_floor and start > 0 else Words(())
        is_promised = is_floor and (verb.has("runs", "support") or heading.has("minimum"))
        form: Form = "floor" if is_floor or words.has("minimum") else "current"
        for said in _stated(claim, name.word, words[at].start, form):
            # Three or more in a row are those that are supported, from the oldest.
            if said.more > 1 or (said.more and name.text and words[start - 1].is_a("support")):
                yield said._replace(form="floor")
            elif is_promised or (not is_dated and (is_needed or is_entry)):
                yield said
