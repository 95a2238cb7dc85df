"""A comment waits for a symbol, a value or a dependency to appear or to go, and it has."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from ....core.finding import Evidence
from ....extractor.claim import Claim
from ....extractor.claims.promise import promises_of
from ....extractor.file_roles import is_sample, is_test, is_vendored
from ....extractor.manifest_names import may_be_manifest
from ....resolver.changes.comparison import Comparison
from ....resolver.names.symbols import (
    Symbol,
    code_candidates,
    definitions_named,
    is_used,
    kin_of,
    stands_in,
)
from ....resolver.view import View
from ...rule import CANNOT_TELL, HOLDS, Lead, Rule, SearchTerm, Verdict, stale

if TYPE_CHECKING:
    from ....extractor.claims.name_promise import NamePromise

_HELP = "make the change that it asks for, or update the comment"
_TRIGGER = r"(?:nce|hen|fter|ntil|soon as)\s"
_MOST_TERMS = 25


class Binding(NamedTuple):
    """`stood` is where something that is to go still stood."""

    promise: "NamePromise"
    stood: Evidence | None = None


def read(claim: Claim) -> "tuple[NamePromise, ...]":
    return promises_of(claim).names


def check(promise: "NamePromise", claim: Claim, view: View) -> Verdict | Lead:
    is_there = bool(_place(promise, claim, view))
    if promise.awaits == "arrival":
        # Its absence proves nothing: it may be a library's.
        return Lead("written") if is_there else CANNOT_TELL
    if is_there:
        return CANNOT_TELL if promise.form == "word" else HOLDS
    return Lead("written")


def bind(promise: "NamePromise", claim: Claim, view: View) -> Binding | None:
    place = _place(promise, claim, view, past=True)
    if promise.awaits == "removal":
        return Binding(promise, place) if place else None
    # A name that code used already is a library's, and one defined since is only its namesake.
    was_used = promise.form == "code" and len(promise.parts) == 1 and is_used(view, promise.last)
    return None if place or was_used else Binding(promise)


def judge(binding: Binding, claim: Claim, view: View) -> Verdict:
    promise = binding.promise
    place = _place(promise, claim, view)
    waits = f"this comment waits for `{promise.name}` to"
    if place and promise.awaits == "arrival":
        return stale(f"{waits} appear, and it has", place, doubts={"namesake": True}, help=_HELP)
    if binding.stood and not place:
        return stale(
            f"{waits} go, and it has", binding.stood, doubts={"namesake": True}, help=_HELP
        )
    return HOLDS


def _place(
    promise: "NamePromise", claim: Claim, view: View, *, past: bool = False
) -> Evidence | None:
    """Where the awaited thing stands in this snapshot."""

    def at(path: str, line: int) -> Evidence:
        return view.evidence(
            path, line, f"`{promise.name}` {'was' if past else 'is'} here", past=past
        )

    if promise.form == "literal":
        line = _line_with(view, claim.path, rf"""["']{re.escape(promise.name)}["']""")
        return at(claim.path, line) if line else None
    from ....resolver.project.floors import dependency_floor

    if floor := dependency_floor(view, claim.path, promise.name):
        return at(floor.path, floor.requirement.line)
    is_symbol = promise.form == "code" and "-" not in promise.name
    for symbol in definitions_named(view, promise.last) if is_symbol else ():
        if _is_meant(symbol, promise, claim):
            return at(symbol.path, symbol.definition.line)
    if promise.awaits == "arrival":
        return None
    spelled = re.escape(promise.last if is_symbol else promise.name.lstrip("-"))
    for path in code_candidates(view, promise.last):
        is_there = stands_in(view, path, promise.last, strings=True)
        if is_there and (line := _line_with(view, path, rf"\b{spelled}\b")):
            return at(path, line)
    return None


def _is_meant(symbol: Symbol, promise: "NamePromise", claim: Claim) -> bool:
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


def watch(change: Comparison) -> Iterator[SearchTerm]:
    arrived = (each.definition for each in change.added_symbols if not is_test(each.path))
    names = {each.name for each in arrived if not each.local and len(each.name) > 3}
    names.update(
        each.definition.name for each in change.removed_symbols if not each.definition.local
    )
    if any(map(may_be_manifest, change.edited)):
        from ._bumps import come_and_gone

        if packages := "|".join(map(re.escape, come_and_gone(change))):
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
        read=read,
        check=check,
        bind=bind,
        judge=judge,
        watch=watch,
        needs="sentence",
    ),
)
