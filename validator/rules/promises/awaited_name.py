"""A comment waits for a symbol, a value or a dependency to appear or to go, and it has."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ....core.change import Thing
from ....core.finding import Evidence
from ....extractor.claim import Claim
from ....extractor.claims.name_promise import NamePromise
from ....extractor.claims.promise import promises_of
from ....extractor.file_roles import is_sample, is_test, is_vendored
from ....resolver.changes.comparison import Comparison
from ....resolver.changes.listing import changes
from ....resolver.names.symbols import (
    Symbol,
    code_candidates,
    definitions_named,
    is_used,
    kin_of,
    stands_in,
)
from ....resolver.project.floors import dependency_floor
from ....resolver.project.version_files import thing_of
from ....resolver.view import View
from ...rule import CANNOT_TELL, HOLDS, Lead, Rule, SearchTerm, Verdict, stale
from ._verdicts import HELP, place_of, unless_it_lives_on
from ._watch import gone_or_new_packages

_TRIGGER = r"(?:nce|hen|fter|ntil|soon as)\s"
_MOST_TERMS = 25


class Binding(NamedTuple):
    """For something that is to go, what it was and where."""

    promise: NamePromise
    thing: Thing | None = None
    evidence: tuple[Evidence, ...] = ()


def check(promise: NamePromise, claim: Claim, view: View) -> Verdict | Lead:
    is_there = bool(_thing(promise, claim, view))
    if promise.awaits == "arrival":
        # Its absence proves nothing: it may be a library's.
        return Lead("written") if is_there else CANNOT_TELL
    if is_there:
        return CANNOT_TELL if promise.form == "word" else HOLDS
    return Lead("written")


def bind(promise: NamePromise, claim: Claim, view: View) -> Binding | None:
    thing = _thing(promise, claim, view)
    if promise.awaits == "removal":
        said = f"`{promise.name}` was here"
        return thing and Binding(promise, thing, (place_of(view, thing, said),))
    # A name that code used already is a library's, and one defined since is only its namesake.
    was_used = promise.form == "code" and len(promise.parts) == 1 and is_used(view, promise.last)
    return None if thing or was_used else Binding(promise)


def judge(binding: Binding, claim: Claim, view: View) -> Verdict:
    promise, was, evidence = binding
    if bool(now := _thing(promise, claim, view)) == bool(was):
        return HOLDS
    return stale(
        f"this comment waits for `{promise.name}` {'to go' if was else 'to appear'}, and it has",
        *((view.evidence(now.path, now.line, f"`{promise.name}` is here"),) if now else evidence),
        doubts={"namesake": True},
        ended=was,
        explain=unless_it_lives_on,
        help=HELP,
    )


def _thing(promise: NamePromise, claim: Claim, view: View) -> Thing | None:
    """The awaited thing, if this snapshot has it."""
    if promise.form == "literal":
        line = _line_with(view, claim.path, rf"""["']{re.escape(promise.name)}["']""")
        return Thing("name", promise.name, claim.path, line) if line else None
    if floor := dependency_floor(view, claim.path, promise.name):
        return thing_of(floor.path, floor.requirement)
    is_symbol = promise.form == "code" and "-" not in promise.name
    for symbol in definitions_named(view, promise.last) if is_symbol else ():
        if _is_meant(symbol, promise, claim):
            return symbol.thing
    spelled = promise.last if is_symbol else promise.name.lstrip("-")
    for path in code_candidates(view, promise.last) if promise.awaits == "removal" else ():
        is_there = stands_in(view, path, promise.last, strings=True)
        if is_there and (line := _line_with(view, path, rf"\b{re.escape(spelled)}\b")):
            return Thing("name", spelled, path, line)
    return None


def _is_meant(symbol: Symbol, promise: NamePromise, claim: Claim) -> bool:
    path, definition = symbol
    if definition.local or is_vendored(path) or kin_of(claim.path) not in ("", kin_of(path)):
        return False
    if path != claim.path and (is_test(path) or is_sample(path)) and not is_test(claim.path):
        return False
    holders = re.split(r"[/.]", f"{path}/{definition.parent}")
    if len(promise.parts) > 1 and promise.parts[-2] not in ("self", "this"):
        return promise.parts[-2] in holders
    # A method of some other type is a namesake.
    return promise.awaits == "removal" or not definition.parent or path == claim.path


def _line_with(view: View, path: str, pattern: str) -> int:
    document = view.document(path)
    lines = document.code if document else (view.text(path) or "").split("\n")
    return next((n for n, line in enumerate(lines, 1) if re.search(pattern, line)), 0)


def watch(comparison: Comparison) -> Iterator[SearchTerm]:
    went, came = (
        [each.old for each in changes(side, "symbol", "member") if each.verb != "changed"]
        for side in (comparison, comparison.undone)
    )
    names = {e.name for e in came if len(e.name) > 3 and not is_test(e.path)} | {
        e.name for e in went
    }
    if packages := "|".join(map(re.escape, sorted(gone_or_new_packages(comparison)))):
        yield SearchTerm(pattern=rf"{_TRIGGER}[^.;(){{}}]{{0,80}}?\b(?i:{packages})\b")
    if len(names) > _MOST_TERMS:
        yield SearchTerm(pattern=_waits_for("|".join(map(re.escape, sorted(names)))))
        return
    for name in sorted(names):
        yield SearchTerm((name,), _waits_for(re.escape(name)))


def _waits_for(name: str) -> str:
    gap = r"(?:[^.;(){}]|\.(?=\w)){0,80}?"
    return (
        rf"{_TRIGGER}(?:{gap}\b(?:{name})\b|\W*(?:it|that)\W+(?:exists|lands|is|s|has|becomes)\b)"
    )


RULES = (
    Rule(
        names=("awaited-name",),
        kind="promise",
        read=lambda claim: promises_of(claim).names,
        check=check,
        bind=bind,
        judge=judge,
        watch=watch,
        needs="sentence",
    ),
)
