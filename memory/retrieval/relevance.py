"""How well entries answer a query, by SQLite's full-text search with identifiers split."""

import math
import re
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from typing import NamedTuple

from ...core.stems import stem
from ...core.text import words
from ..facts.entry import FactEntry

_STOP_WORDS = frozenset(
    """a about an and any are as at be by can code did do does file files for from has have how i
    in into is it its library libraries me my now of on or our repo repository should so still
    that the their them there these this to use used uses using was we were what when where which
    who why will with you""".split()
)
# What people call the facts whose own text has no such word.
_ALSO_KNOWN_AS = {
    "migration": "migration migrate moved replaced",
    "transition": "migration migrate moved replaced",
    "tool": "migration migrate moved replaced switched",
    **dict.fromkeys(("variable", "service", "command"), "renamed replaced removed"),
    "gone": "removed dropped gone",
    "floor": "floor minimum oldest supported version runtime",
    "commands": "command run task script",
    "correction": "stale comment outdated",
    "dependency": "dependency",
}
_NAME = re.compile(r"[\w@][\w@./:-]*\w|\w")
_MIN_COVERAGE = 0.5
_MAX_TERMS = 30


def typed_names(text: str) -> list[str]:
    """The words of a question that carry meaning, with paths and dotted names kept whole."""
    return [name for name in _NAME.findall(text) if name.lower() not in _STOP_WORDS]


class Query(NamedTuple):
    """`names` are the query's words as typed, and `terms` their parts."""

    names: frozenset[str]
    terms: tuple[str, ...]

    @classmethod
    def of(cls, text: str, without: Sequence[str] = ()) -> "Query":
        names = [name for name in typed_names(text) if name not in without]
        terms = (term for name in names for term in _split(name) if term not in _STOP_WORDS)
        return cls(frozenset(map(str.lower, names)), tuple(dict.fromkeys(terms))[:_MAX_TERMS])

    def sieve(self) -> re.Pattern[str]:
        """Matches the text of every row that could match, whatever the ending of the word."""
        starts = {term[: max(3, len(term) // 2)] for term in self.terms} | self.names
        starts |= {role for role, text in _ALSO_KNOWN_AS.items() if any(s in text for s in starts)}
        return re.compile("|".join(map(re.escape, sorted(starts))))

    def is_about(self, entry: FactEntry) -> bool:
        """Whether it names one of the entry's libraries or symbols in full."""
        return not self.names.isdisjoint(map(str.lower, (entry.fact.id, *entry.subjects)))


class Match(NamedTuple):
    score: float
    terms: tuple[str, ...]
    is_relevant: bool


def matches(query: Query, entries: Sequence[FactEntry], total: int) -> list[Match]:
    """One for each entry. A term that few of all `total` facts have counts for more."""
    found: list[list[str]] = [[] for _ in entries]
    rarity = {}
    with closing(sqlite3.connect(":memory:")) as database:
        database.execute(
            "CREATE VIRTUAL TABLE facts USING fts5(words, tokenize=porter, detail=none)"
        )
        rows = ((number, _words_of(entry)) for number, entry in enumerate(entries))
        database.executemany("INSERT INTO facts(rowid, words) VALUES (?, ?)", rows)
        for term in query.terms:
            asked = "SELECT rowid FROM facts WHERE facts MATCH ?"
            numbers = [number for (number,) in database.execute(asked, (f'"{term}"',))]
            rarity[term] = math.log(1 + (total + 1) / (len(numbers) + 1))
            for number in numbers:
                found[number].append(term)
    results = []
    for entry, terms in zip(entries, found, strict=True):
        is_about = query.is_about(entry)
        # A lesson is in its writer's words, so a question shares fewer of them.
        needed = 1 if entry.role in ("lesson", "foreign") else _MIN_COVERAGE * len(query.terms)
        # "Which linter" names a role as surely as "eslint" names a tool.
        is_role = len(terms) == len(query.terms) and _names_role(terms, entry)
        score = sum(rarity[term] for term in terms) + (is_about or is_role) * math.log(2 + total)
        results.append(Match(score, tuple(terms), is_about or len(terms) >= max(needed, 1)))
    return results


def _names_role(terms: list[str], entry: FactEntry) -> bool:
    is_tool = entry.role in ("tool", "tool use") and entry.fact.status == "verified"
    return is_tool and {*map(stem, entry.topic.split())}.issuperset(map(stem, terms))


def _words_of(entry: FactEntry) -> str:
    text = " ".join(
        (entry.fact.text, *entry.subjects, entry.topic, _ALSO_KNOWN_AS.get(entry.role, ""))
    )
    if entry.role == "lesson":
        text += " " + " ".join(entry.files)
    whole = re.findall(r"[^\W_]+", text.lower())
    return " ".join({*words(text), *whole})


def _split(name: str) -> list[str]:
    return words(name) if name.isascii() else re.findall(r"[^\W_]+", name.lower())
