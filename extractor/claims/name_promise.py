"""Reads sentences that wait for a symbol or a dependency to appear."""

import re
from typing import NamedTuple

from ..prose.reading import Reading
from ..prose.stance import surely_plans

# What may stand around a name without being part of it: "the new `Cart` class".
_AROUND = ("determiner", "code", "project", "support", "kind", "adverb")
_HELPERS = ("be", "have", "modal", "we", "arrives")


class NamePromise(NamedTuple):
    """Unless it `is_code` by its spelling, the name may be plain English."""

    subject: str
    is_code: bool

    @property
    def parts(self) -> list[str]:
        return re.findall(r"\w+", self.subject)


def read_name_promise(reading: Reading) -> NamePromise | None:
    """The condition must say no more than that the name is there."""
    for clause in reading.clauses:
        is_ahead = clause.opener.is_a("ahead") or clause.opener.word == "when"
        if not is_ahead or not clause.has("arrives") or clause.has("negation"):
            continue
        names = [e for e in clause.after(0) if e.word == "it's" or not e.is_a(*_AROUND, *_HELPERS)]
        if len(names) == 1 and names[0].word in ("it", "it's"):
            names = [e for e in reading.words if e.is_a("name", "marked") and e.end < clause[0].end]
        if len(names) == 1 and names[0].is_a("word", "name", "path") and surely_plans(reading):
            name = names[0].text.removesuffix("()").lstrip(".#")
            is_ours = not reading.has("elsewhere")
            return NamePromise(name, names[0].is_a("name", "marked")) if is_ours else None
    return None
