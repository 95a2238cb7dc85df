"""Version numbers, and the lowest one that a range admits, in every ecosystem's notation.

A promise asks only for that lower bound, which all the notations spell alike.
"""

import re
from functools import lru_cache
from typing import NamedTuple

_VERSION = re.compile(r"v?(?:\d{1,3}!)?(\d{1,9}(?:\.\d{1,9}){0,5})(?!\d)(.{0,60})", re.I)
_EARLY = re.compile(
    r"[-._]?(?:alpha|beta|dev|pre|rc|cr|snapshot|next|canary|nightly|[abcm]\d|[ab]$)|-0$", re.I
)
_BOUND = re.compile(r"(?<![\w.+-])(?:([<>=!~^]{1,3}) {0,8})?(v?\d[\w.*+!-]{0,60})", re.I)
_INTERVAL = r"[\[(] {0,8}([^,\[\]()]{0,60})[,\]]"


class Version(NamedTuple):
    """`early` marks a pre-release, which comes before its `release`."""

    release: tuple[int, ...]
    early: bool
    text: str

    @property
    def order(self) -> tuple[tuple[int, ...], bool]:
        return self.cut(6), not self.early

    def cut(self, parts: int) -> tuple[int, ...]:
        """The first `parts` numbers, padded with zeros."""
        return (self.release + (0,) * parts)[:parts]

    def reaches(self, other: "Version") -> bool:
        return self.order >= other.order

    def leaves(self, other: "Version") -> bool:
        """Whether it is past the whole series: 3.8.1 has not left 3.8, and 3.9 has."""
        return self.cut(len(other.release)) > other.release

    def __str__(self) -> str:
        return self.text


def parse_version(text: str) -> Version | None:
    match = _VERSION.fullmatch(text.strip())
    if not match:
        return None
    release = tuple(int(part) for part in match[1].split("."))
    return Version(release, bool(_EARLY.match(match[2])), match[0].lstrip("vV").rstrip(".*"))


@lru_cache(maxsize=4096)
def lowest(constraint: str) -> Version | None:
    """The lower bound of a range, or None if it has none or names a URL, a path or a tag."""
    constraint = constraint.strip()
    if any(mark in constraint for mark in (":", "/", "$", "#")) or len(constraint) > 400:
        return None
    if re.match(r"[\[(] *[\d,]", constraint):
        bounds = [parse_version(start) for start in re.findall(_INTERVAL, constraint)[:1]]
    else:
        bounds = [_lower_bound(option) for option in re.split(r"\|+", constraint)]
    known = [bound for bound in bounds if bound]
    return min(known, key=lambda bound: bound.order) if known and all(bounds) else None


def _lower_bound(conditions: str) -> Version | None:
    start = conditions.partition(" - ")[0]
    bounds = [
        version
        for operator, text in _BOUND.findall(start)
        if not operator.startswith(("<", "!")) and (version := parse_version(text))
    ]
    return max(bounds, key=lambda bound: bound.order, default=None)


def java_release(version: Version) -> Version:
    """Java 1.8 is Java 8."""
    if len(version.release) > 1 and version.release[0] == 1:
        return Version(version.release[1:2], False, str(version.release[1]))
    return version
