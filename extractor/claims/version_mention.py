"""Finds the versions that a sentence names, and what each is a version of."""

import re
from typing import NamedTuple

from ..manifests.version import Version, java_release, parse_version
from ..prose.reading import EDITS, Words
from ..prose.tokens import Token
from ..syntax.units import UNITS

# Each runtime's title, and then the other words for it.
_RUNTIMES = {
    "python": "Python py cpython",
    "node": "Node node.js nodejs",
    "go": "Go golang go.mod",
    "rust": "Rust rustc msrv",
    "java": "Java jdk jre openjdk",
    "ruby": "Ruby",
    "php": "PHP",
    "dotnet": ".NET dotnet",
    "cmake": "CMake",
}
RUNTIMES = {name: words.split()[0] for name, words in _RUNTIMES.items()}
_SPELLED = {word: name for name, words in _RUNTIMES.items() for word in words.lower().split()}
# A name and its version in one token: py38, go1.21, lxml-5.0, acme/shop:8.0.
_JOINED = r"(?:.*/)?([a-z.][a-z_-]*?)([-:@]?)(v?\d{1,4}(?:\.\d+)*(?:\.x)?\+?)"
_OPERATORS = {"at-least": ">=", "under": "<", "over": ">"}
# Words that may stand between a name and its version: "the foo requirement is bumped to 2.0".
_LINKS = ("be", "have", "determiner", "we", "minimum", "require", "support", "version-word", "link")
_NOT_NAMES = (
    *(*_LINKS, *EDITS, "keyword", "trigger", "reason", "relative", "preposition", "and", "this"),
    *("modal", "negation", "give-up", "ship", "next", "major", "earlier", "old", "month"),
    *("before", "project", "ing"),
)


class VersionMention(NamedTuple):
    """`operator` is "", "<", ">" or ">=". It takes up the tokens from `first` to `last`."""

    subject: str
    operator: str
    version: Version
    first: int
    last: int


def versions_in(words: Words) -> list[VersionMention]:
    """A list such as "Node 14 and 16" is one mention, of its highest version."""
    found: list[VersionMention] = []
    for at, token in enumerate(words):
        name, number = _split(token)
        version = parse_version(number.rstrip("+")) if number else None
        if not version or words[at + 1].word in UNITS or words[at + 1].word in ("%", "times"):
            continue
        if found and _goes_on(found[-1], version, words, at):
            highest = max(found[-1].version, version, key=lambda listed: listed.order)
            found[-1] = found[-1]._replace(version=highest, last=at)
        elif mention := _mention(words, at, name, number, version):
            found.append(mention)
    return found


def _split(token: Token) -> tuple[str, str]:
    if token.is_a("version"):
        return "", token.word
    if token.word.isalpha() or not (match := re.fullmatch(_JOINED, token.word)):
        return "", ""
    name, joint, number = match.groups()
    if _SPELLED.get(name) == "python" and number.rstrip("+").isdigit() and number[0] in "23":
        return name, f"{number[0]}.{number[1:]}" if number[1:2].isdigit() else number
    is_version = name in _SPELLED or joint == "@" or (joint and "." in number)
    return (name, number) if is_version else ("", "")


def _goes_on(listed: VersionMention, version: Version, words: Words, at: int) -> bool:
    joints = words.tokens[listed.last + 1 : at]
    is_joined = 0 < len(joints) < 3 and all(e.is_a("and") or e.word in ",-" for e in joints)
    return is_joined and not listed.operator and len(version.release) == len(listed.version.release)


def _mention(
    words: Words, at: int, subject: str, number: str, version: Version
) -> VersionMention | None:
    first, last = at, at + words[at + 1].is_a("or-later", "or-earlier")
    operator = ">=" if number[-1] == "+" or words[at + 1].is_a("or-later") else ""
    if subject == "pre":
        subject, operator = "", "<"
    elif not subject and words[at - 1].is_a("operator", *_OPERATORS):
        first -= 1
        spelled = (sign for name, sign in _OPERATORS.items() if words[first].is_a(name))
        operator = next(spelled, ">=" if words[first].word[0] in "^~" else words[first].word)
    is_worded = not subject and words[first - 1].is_a("version-word")
    first -= is_worded
    if not subject and _is_name(words[first - 1]):
        first -= 1
        subject = words[first].word
    elif not subject and words[last + 1].word == "of" and _is_name(words[last + 2]):
        subject = words[last + 2].word
    subject = subject or _linked_name(words, first)
    is_marked = is_worded or number[0] == "v" or number.endswith(".x")
    if len(version.release) == 1 and not (is_marked or subject):
        return None
    subject = _SPELLED.get(subject, subject)
    version = java_release(version) if subject == "java" else version
    operator = operator if operator in _OPERATORS.values() else ""
    return VersionMention(subject, operator, version, first, last)


def _linked_name(words: Words, at: int) -> str:
    for token in reversed(words.before(at, 8).tokens):
        if _is_name(token):
            return token.word.removesuffix("'s")
        is_mark = token.word in ":(" and words.before(at, 4).says("msrv")
        if not token.is_a(*_LINKS) and not is_mark:
            break
    return ""


def _is_name(token: Token) -> bool:
    is_plain = not token.is_a(*_NOT_NAMES) and not token.word.endswith("ing")
    return token.word in _SPELLED or (token.is_a("word", "name", "path") and is_plain)
