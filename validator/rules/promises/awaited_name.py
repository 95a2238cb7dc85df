"""A comment waits for a symbol or a dependency to appear, and it has."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ....core.finding import Evidence
from ....core.text import tokens
from ....extractor.claim import Claim
from ....extractor.claims.waiting import looks_ahead
from ....extractor.file_roles import is_sample, is_test
from ....extractor.prose.lexicon import pattern
from ....extractor.prose.stance import surely_plans
from ....resolver.changes.comparison import Comparison
from ....resolver.changes.listing import changes
from ....resolver.names.presence import dependencies
from ....resolver.names.symbols import Symbol, definitions_named, is_used, kin_of
from ....resolver.view import View
from ...rule import CANNOT_TELL, HOLDS, Lead, Rule, SearchTerm, Verdict, stale
from ._verdicts import HELP

# What may stand around a name without being part of it: "once we have the new `Cart` class".
_AROUND = "determiner code project support kind adverb be have modal we arrives".split()


class NamePromise(NamedTuple):
    """Unless it `is_code` by its spelling, the name may be plain English."""

    subject: str
    is_code: bool


def read(claim: Claim) -> Iterator[NamePromise]:
    """The condition must say no more than that the name is there."""
    reading = claim.reading
    may_wait = reading.may_have("trigger") and reading.has("arrives") and surely_plans(reading)
    if not may_wait or reading.has("elsewhere"):
        return
    for clause in filter(looks_ahead, reading.clauses):
        names = [e for e in clause.after(0) if e.word == "it's" or not e.is_a(*_AROUND)]
        if len(names) == 1 and names[0].word in ("it", "it's"):
            names = [e for e in reading.words if e.is_a("name", "marked") and e.end < clause[0].end]
        if clause.has("arrives") and len(names) == 1 and not names[0].is_a("number"):
            name = names[0].text.removesuffix("()").lstrip(".#")
            yield NamePromise(name, names[0].is_a("name", "marked") and bool(tokens(name)))


def check(promise: NamePromise, claim: Claim, view: View) -> Verdict | Lead:
    # Its absence proves nothing: it may be a library's.
    return Lead("written") if _place(promise, claim, view) else CANNOT_TELL


def bind(promise: NamePromise, claim: Claim, view: View) -> NamePromise | None:
    # A name that code used already is a library's, and one defined since is only its namesake.
    was_used = promise.is_code and promise.subject.isidentifier() and is_used(view, promise.subject)
    return None if was_used or _place(promise, claim, view) else promise


def judge(promise: NamePromise, claim: Claim, view: View) -> Verdict:
    if not (place := _place(promise, claim, view)):
        return HOLDS
    message = f"this comment waits for `{promise.subject}` to appear, and it has"
    return stale(message, place, doubts={"namesake": True}, help=HELP)


def _place(promise: NamePromise, claim: Claim, view: View) -> Evidence | None:
    parts = re.findall(r"\w+", promise.subject)
    symbols = definitions_named(view, parts[-1]) if promise.is_code else ()
    found = [each for each in dependencies(view, claim.path) if each.name == promise.subject]
    found += [each.thing for each in symbols if _is_meant(each, parts, claim)]
    return view.evidence(found[0].path, found[0].line, "it is here") if found else None


def _is_meant(symbol: Symbol, parts: list[str], claim: Claim) -> bool:
    path, definition = symbol
    is_apart = path != claim.path and (is_test(path) or is_sample(path)) and not is_test(claim.path)
    if is_apart or definition.local or kin_of(claim.path) not in ("", kin_of(path)):
        return False
    if len(parts) > 1 and parts[-2] not in ("self", "this"):
        return parts[-2] in re.split(r"[/.]", f"{path}/{definition.parent}")
    # A method of some other type is a namesake.
    return not definition.parent or path == claim.path


def watch(comparison: Comparison) -> Iterator[SearchTerm]:
    waits = pattern("ahead", extra=("when",)) + r"(?:[^.;={}]|\.\w){0,100}?" + pattern("arrives")
    # Seen from the head, what is new was removed.
    for verb, new, _ in changes(comparison.undone, "symbol", "member", "dependency"):
        if verb != "changed" and len(new.name) > 3 and not is_test(new.path):
            yield SearchTerm(tuple(re.findall(r"\w+", new.name)), waits)


RULES = (
    Rule(
        names=("awaited-name",),
        kind="promise",
        cues=("arrives",),
        read=read,
        check=check,
        bind=bind,
        judge=judge,
        watch=watch,
        needs="sentence",
    ),
)
