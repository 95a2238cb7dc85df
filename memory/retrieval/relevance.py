"""Whether a fact answers a question. One that merely shares a word with it does not.

A question names the fact's subject and asks about its use, or the fact accounts for all its words.
"""

import re
from collections.abc import Collection
from itertools import product, starmap
from typing import NamedTuple

from ...core.stems import stem
from ...core.text import words
from ...extractor.package_names import names_family
from ..facts.entry import FactEntry
from ..facts.knowledge import Row, stems

_IDLE = frozenset(
    """a about all am an and any anywhere are as at be been by called can code codebase could
    current currently did do does file files for from get has have here how i if in into is it its
    me my name need needed of on one our place project repo repository s should so that the
    their them there these this to today tool us was we were what whats when where which who why
    will with would you""".split()
)
# With one of these, a question is about whether, where or since when its subject is used.
_OF_USE = stems(
    """use used using import depend dependency library require still now anymore since instead
    replace replacement rename remove drop gone move migrate migration switch change happen happened
    exist available or vs version went"""
)
# The words by which people ask for a fact whose text or role has another.
_ASKED_AS = {
    stem(word): stems(text)
    for word, text in {
        "manager": "install add dependencies lock lockfile command run",
        "formatter": "format formatting style run",
        "linter": "lint run",
        "checker": "check typecheck run",
        "runner": "framework unit run running write",
        "browser": "e2e end",
        "bundler": "build bundle",
        "builder": "docs build",
        "api": "public breaking function method class argument option",
        "variable": "env var set",
        "folder": "directory live",
        "floor": "minimum lowest oldest support target runtime",
        "correction": "comment outdated doc",
    }.items()
}
_OF_LIBRARIES = ("migration", "gone", "use", "dependency")
# The other facts' words are paths and names, which say nothing of what the code does.
_TOLD_IN_WORDS = ("tool", "tool use", "floor", "correction", "folder")
_NAME = re.compile(r"[\w@][\w@./:-]*\w|\w")


def typed_names(text: str) -> list[str]:
    """The words of a question that carry meaning, with paths and dotted names kept whole."""
    return [name for name in _NAME.findall(text) if name.lower() not in _IDLE]


class Query(NamedTuple):
    """`names` has the stems of each word as typed, less those that only ask about a use."""

    names: dict[str, set[str]]
    asks_of_use: bool

    @classmethod
    def of(cls, text: str, without: Collection[str] = ()) -> "Query":
        typed = [name for name in typed_names(text) if name not in without]
        parts = {n.lower(): " ".join(e for e in words(n) if e not in _IDLE) or n for n in typed}
        names = {name: stems(parts[name]) for name in parts if stem(name) not in _OF_USE}
        return cls(names, len(names) < len(parts))

    def may_match(self, row: Row) -> bool:
        """Rules most rows out without unpacking them."""
        terms = {term for parts in self.names.values() for term in parts} | {*map(stem, self.names)}
        terms.update(word for word, others in _ASKED_AS.items() if terms & others)
        return any(f" {each}" in row[0] for each in terms) or row[0][:16] in self.names

    def named(self, entry: FactEntry) -> set[str]:
        """The words that are one of the entry's subjects in full."""
        known = {entry.fact.id, *map(str.lower, entry.subjects)}
        folders = tuple(f"{e.lower()}/" for e in entry.subjects[::2] if entry.role == "folder")
        ends = tuple(f".{each}" for each in known if entry.role == "api")
        return {n for n in self.names if n in known or n.startswith(folders) or n.endswith(ends)}

    def score(self, entry: FactEntry, row: Row, subjects: set[str]) -> int:
        """Zero if it is no answer. `subjects` are the words that are some fact's subject."""
        role, named = entry.role, self.named(entry)
        known = {*row[0].split(), stem(role), *(stem(e.partition("/")[0]) for e in entry.files[:9])}
        known = known.union(*(_ASKED_AS.get(each, ()) for each in known))
        covered = named | {n for n in self.names if stem(n) in known or self.names[n] <= known}
        # A lesson is in its writer's words, so a question shares fewer of them.
        if role in ("lesson", "foreign"):
            return 2 * len(covered) * (len(covered) >= len(self.names) // 2)
        # A folder or a function may be named by any plain word.
        is_sure = role == "gone" or any(len(self.names[n]) > 1 for n in named)
        # That a thing is in use answers no question that is mostly about something else.
        if role in ("migration", "tool", "use", "dependency", "floor"):
            is_old = role in ("migration", "tool") and entry.subjects[0].lower() not in named
            is_sure = is_old or 2 * len(named if role == "use" else covered) >= len(self.names)
        # A question that spells out a name is about that.
        is_sure &= not any("." in n or "_" in n for n in self.names.keys() - covered - subjects)
        if named and self.asks_of_use and is_sure:
            return len(covered) + 1
        if covered != self.names.keys() or named:
            return (len(covered) + 1) * (covered == self.names.keys())
        loose = product(covered - subjects, entry.subjects if role in _OF_LIBRARIES else ())
        is_one_word = sum(len(self.names[n]) for n in covered) == 1
        is_told = role in _TOLD_IN_WORDS and (len(covered) > 1 or not subjects)
        is_told &= not (is_one_word and role == "correction")
        return len(covered) * (is_told or any(starmap(names_family, loose)))
