"""A page gives a numbered name, such as a model's, that the code has replaced with another."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ....core.finding import Evidence
from ....extractor.claim import Claim
from ....extractor.file_roles import is_product
from ....extractor.prose.stance import is_asserted
from ....resolver.changes.comparison import Comparison
from ....resolver.names.symbols import code_candidates
from ....resolver.view import View, per_view
from ...rule import CANNOT_TELL, HOLDS, Lead, Rule, SearchTerm, Verdict, stale

# As in `gpt-4o` or `sha-256`.
_NUMBERED = r"(?<![\w./@-])([A-Za-z]{3,})(?:-[A-Za-z]+)*-\d\w*(?:[.-]\w+)*"
_MOST_FILES = 60


class NumberedName(NamedTuple):
    subject: str
    family: str


class Binding(NamedTuple):
    name: NumberedName
    evidence: Evidence
    others: frozenset[str]


def read(claim: Claim) -> Iterator[NumberedName]:
    """Such a name outlives our use of it, so only the one that is given as ours can go stale."""
    found = list(re.finditer(_NUMBERED, claim.text)) if "-" in claim.text else []
    if len(found) == 1 and claim.reading.words.says("default", "defaults", "uses"):
        yield NumberedName(found[0][0], found[0][1].lower())


def check(name: NumberedName, claim: Claim, view: View) -> Verdict | Lead:
    family = _family(view, name.family)
    return Lead("written") if family and not _places(name, view) else CANNOT_TELL


def bind(name: NumberedName, claim: Claim, view: View) -> Binding | None:
    places = _places(name, view)
    if not places or not is_asserted(claim, name.subject):
        return None
    evidence = view.evidence(*places[0], "it was set here", past=True)
    return Binding(name, evidence, frozenset(_family(view, name.family)))


def judge(binding: Binding, claim: Claim, view: View) -> Verdict:
    name = binding.name
    if _places(name, view):
        return HOLDS
    family = _family(view, name.family).items()
    heirs = [new for new, _ in family if new not in binding.others]
    if not heirs:
        return CANNOT_TELL
    message = f"the code no longer has `{name.subject}`, and has `{heirs[0]}` now"
    return stale(message, binding.evidence, doubts={"namesake": True})


def watch(change: Comparison) -> Iterator[SearchTerm]:
    for _, line in change.removed_lines:
        for match in re.finditer(_NUMBERED, line) if "-" in line else ():
            yield SearchTerm((match[1],), rf"(?i){match[1]}(?:-[a-z]+)*-\d")


def _places(name: NumberedName, view: View) -> list[tuple[str, int]]:
    """Prose leaves off a name's last parts."""
    wanted = name.subject.lower()
    family = _family(view, name.family).items()
    return [place for each, place in family if f"{each}-".startswith(f"{wanted}-")]


@per_view
def _family(view: View, word: str) -> dict[str, tuple[str, int]]:
    """The names that open with the word and are values in the project's own code."""
    found: dict[str, tuple[str, int]] = {}
    paths = list(filter(is_product, code_candidates(view, word)))
    for path in paths if len(paths) <= _MOST_FILES else ():
        text = (view.text(path) or "").lower()
        for number, line in enumerate(text.split("\n"), 1) if f"{word}-" in text else ():
            is_value = f"{word}-" in line and not line.lstrip().startswith(("#", "//", "*"))
            for match in re.finditer(_NUMBERED, line) if is_value else ():
                before = line[: match.start()].rstrip()
                if match[1] == word and before.endswith(('"', "'", "=", ":")):
                    found.setdefault(match[0], (path, number))
    return found


RULES = (
    Rule(
        names=("version-changed",),
        kind="value",
        read=read,
        check=check,
        bind=bind,
        judge=judge,
        watch=watch,
        reads=("pages",),
        needs="sentence",
    ),
)
