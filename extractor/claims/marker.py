"""Reads the machine-readable conditions that other tools taught people to put on a TODO."""

import contextlib
import re
from datetime import date, timedelta
from typing import NamedTuple

from ..manifests.version import lowest, parse_version
from ..prose.lexicon import words_of
from ..prose.reading import Reading
from .path_mention import FILE_ENDINGS
from .version_promise import Awaited


class Presence(NamedTuple):
    """`[+name]` waits for a dependency to be declared, and `[-name]` for it to go."""

    name: str
    wanted: bool


class Malformed(NamedTuple):
    reason: str


Condition = date | Awaited | Presence | Malformed


class Marker(NamedTuple):
    """One condition, as `subject` spells it. Without brackets a date may be the day of writing."""

    subject: str
    condition: Condition
    bracketed: bool = True


_AUTHOR = r"(?:@[\w-]{1,40}| ?\([^()]{0,40}\))?"
_BRACKETS = rf"{_AUTHOR}[ :]{{0,3}}\[([^\[\]]{{1,200}})\](?![(\[])"
_BARE = (
    rf"(?i)(?:{_AUTHOR}[ :-]{{1,4}}| ?\((?=[\d-]+\)))(\d{{4}}-\d\d?-\d\d?|[<>]=?v?\d+(?:\.\d+)*"
    r"|[a-z][\w./-]*:[<>^~=]{0,2}v?\d+(?:\.\d+)*)(?![\w-]|\.\d)"
)
_EVENT = r" ?\( ?on: ?(\w+)\(([^()]{0,200})\)"
_DATE = r"\d{4}[-/]\d\d?[-/]\d\d?"
_PACKAGE = r"@?[A-Za-z][\w./-]*"
_PRESENCE = rf"([+-]) ?({_PACKAGE})"
_VERSION = rf"(?i)(?:(engine:|peer:)?({_PACKAGE}) ?@? ?)?(>=?) ?(\S*)"
_PINNED = rf"(?:engine:|peer:)?{_PACKAGE}@[<=^~]{{0,2}}\d\S*|engine:.*"


def read_markers(reading: Reading) -> tuple[Marker, ...]:
    """The conditions of a sentence that opens with a keyword. Any one of them makes it due."""
    keyword = reading.words.following(-1, "mark")
    if not keyword.is_a("keyword"):
        return ()
    rest = reading.text[keyword.end :]
    if event := re.match(_EVENT, rest):
        arguments = re.findall(r"""["']([^"']*)["']""", event[2])
        return (Marker(f"{event[1]}({', '.join(arguments)})", _event(event[1], arguments)),)
    if brackets := re.match(_BRACKETS, rest):
        parts = [part.strip() for part in brackets[1].split(",")]
        return tuple(Marker(part, found) for part in parts if (found := _bracketed(part)))
    if (bare := re.match(_BARE, rest)) and (found := _bare(bare[1])):
        return (Marker(bare[1], found, bracketed=False),)
    return ()


def _bracketed(text: str) -> Condition | None:
    if re.fullmatch(_DATE, text):
        day = _date(text)
        return day + timedelta(days=1) if isinstance(day, date) else day
    if presence := re.fullmatch(_PRESENCE, text):
        return Presence(presence[2], presence[1] == "+")
    if match := re.fullmatch(_VERSION, text):
        version = parse_version(match[4])
        if not version:
            return Malformed(f"{match[4]!r} is not a version")
        # As in npm's ranges, >2 waits for 3 and >2.0.0 for 2.0.1.
        name = ((match[1] or "") + (match[2] or "")).lower().removeprefix("engine:")
        return Awaited(name, version, "reach" if match[3] == ">=" else "leave")
    return Malformed("a version needs >= or > before it") if re.fullmatch(_PINNED, text) else None


def _bare(text: str) -> Condition | None:
    if re.fullmatch(_DATE, text):
        return _date(text)
    name, _, constraint = text.lower().rpartition(":")
    version = parse_version(constraint.lstrip("<>^~="))
    is_place = "." in name and name.rpartition(".")[2] in FILE_ENDINGS  # As in "parser.py:12".
    is_ticket = name in words_of("ticket") and constraint.isdigit()  # As in "issue:41".
    if not version or is_place or is_ticket:
        return None
    return Awaited(name, version, "exceed" if _is_strict(constraint) else "reach")


def _event(event: str, arguments: list[str]) -> Condition:
    if event == "date":
        return _date(arguments[0][:10] if arguments else "")
    if event not in ("gem_bump", "gem_release", "ruby_version"):
        return Malformed(f"the repository cannot answer {event}()")
    name, *ranges = ["ruby", *arguments] if event == "ruby_version" else arguments or [""]
    if not (version := lowest(",".join(ranges))):
        return Malformed("it names no lowest version")
    return Awaited(name.lower(), version, "exceed" if any(map(_is_strict, ranges)) else "reach")


def _is_strict(constraint: str) -> bool:
    return constraint.lstrip().startswith(">") and ">=" not in constraint


def _date(text: str) -> date | Malformed:
    if re.fullmatch(_DATE, text):
        with contextlib.suppress(ValueError):
            day = date(*map(int, re.split("[-/]", text)))
            # A marker is overdue on the next day, and the calendar's last day has none.
            return min(day, date.max - timedelta(days=1))
    return Malformed(f"{text!r} is not a date in the form YYYY-MM-DD")
