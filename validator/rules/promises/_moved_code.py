"""Tests of whether the code under a promise has left the old thing, or taken up the new."""

from itertools import pairwise

from ....core.change import Thing
from ....core.finding import Evidence
from ....core.stems import stem
from ....core.text import longest_token, words
from ....extractor.claim import Claim
from ....extractor.claims.migration_promise import MigrationPromise
from ....extractor.prose.phrases import Name
from ....extractor.syntax.outline import Span
from ....resolver.changes.uses import use_at
from ....resolver.names.presence import declaring
from ....resolver.names.reach import MAX_DEPTH, Hop, Reach, reach
from ....resolver.names.symbols import defined_in, is_used
from ....resolver.names.usage import Use, is_imported, loses_import, use_in
from ....resolver.view import View
from ...rule import HOLDS, Doubts, Verdict, cannot_tell
from ._verdicts import Test, met

NEAR = 2
_STEM = 5


def code_around(claim: Claim) -> Span:
    """The function or class that a comment is in, or else the code that it is on."""
    return claim.enclosing.span if claim.enclosing else claim.scope


def _spans(claim: Claim) -> tuple[Span, Span]:
    """The code that a comment is on, and the function or else the file around that."""
    return claim.scope, claim.enclosing.span if claim.enclosing else claim.document.whole


def leaves(promise: MigrationPromise, name: Name, earlier: Claim, then: View) -> Test | None:
    """None if this code does not use the old thing, or the sentence is about other code."""
    # A tool's global, such as `jest`, is spelled as its package is.
    is_declared = bool(declaring(then, earlier.path, name.text))
    # Following calls in an old snapshot is slow, so anything but a library must be in this code.
    top = name.text.partition(".")[0]
    may_be_one = not name.is_plain or loses_import(then, top)
    is_library = is_declared or (may_be_one and is_imported(then, top, family=True))
    token, document = longest_token(name.text).lower(), earlier.document
    is_imported_here = any(token in f"{e.module} {e.name}".lower() for e in document.imports)
    uses = (
        (width, old, use)
        for width, span in enumerate(_spans(earlier))
        if is_library
        or (is_imported_here and not name.is_plain)
        or token in document.code_in(span).lower()
        for old in dict.fromkeys((name.text, name.text.lower() if is_declared else name.text))
        if (use := use_in(then, earlier.path, span, old))
    )
    if not (found := next(uses, None)) or not _is_about(promise, earlier, found[2].step.path):
        return None
    width, old, (step, what) = found
    depth = step.depth if what == "own" else MAX_DEPTH
    was = then.evidence(*step[:2], f"{name.text} was used here", past=True)
    unknown = reach(then, earlier.path, _spans(earlier)[width], depth).unknown
    is_resolved = (what != "spelled" or is_declared) and (name.is_whole or not name.is_plain)

    def test(claim: Claim, view: View) -> Verdict:
        span = _spans(claim)[width]
        if use_in(view, claim.path, span, old, depth):
            return HOLDS
        goal, new = use_of(promise.new, claim, span, view, max(depth, 1))
        is_anywhere = is_imported(view, old, family=True)
        reached = reach(view, claim.path, span, depth)
        # The call may only have gone behind an object, or elsewhere in its function.
        is_hidden = not reached.is_whole or not reached.unknown <= unknown
        if not new and (
            (is_hidden and (is_anywhere or is_used(view, old)))
            or (is_anywhere and not (is_resolved and promise.is_sure))
            or use_in(view, claim.path, code_around(claim), old)
        ):
            return cannot_tell(f"this code may still get to {old} in another way")
        doubts: Doubts = {
            # Our own code may only have a new name, and a phrase may mean a part of a library.
            "rival": not new and (what == "own" or not name.is_whole),
            "nearby": not is_resolved or (is_anywhere and not new),
            "partial": is_anywhere and not reached.is_whole,
        }
        happened = f"this code now uses {goal}" if new else f"this code no longer uses {name.text}"
        evidence = [_now_uses(goal, new, name.text, step, view), was] if new else [was]
        ended = _dropped(step, then, reached)
        return met(promise, claim, happened, doubts, *evidence, old=name.text, ended=ended)

    return test


def takes_up(promise: MigrationPromise, earlier: Claim, then: View) -> Test | None:
    """With only the goal known, it is met when this code comes to use that."""
    around = code_around(earlier)
    named = [each for each in promise.new if each.is_whole or not each.is_plain]

    def test(claim: Claim, view: View) -> Verdict:
        span = code_around(claim)
        # Today's code goes first, since that is parsed already.
        reached = (each for each in named if use_in(view, claim.path, span, each.text, NEAR))
        goals = tuple(e for e in reached if not use_in(then, earlier.path, around, e.text, NEAR))
        goal, new = use_of(goals, claim, span, view, NEAR)
        if not new:
            return HOLDS
        if not is_taken_up(promise, goal, new):
            return cannot_tell(f"{goal} may be only a word here")
        is_about = _is_about(promise, earlier) and use_of(goals, claim, claim.scope, view, NEAR)[1]
        had = reach(then, earlier.path, around, NEAR).libraries
        now = reach(view, claim.path, span, NEAR)
        old = next((name for name in had if name not in now.libraries), "")
        if not old and not (is_about and promise.is_sure):
            return cannot_tell(f"this code gave nothing up for {goal}")
        evidence = [_now_uses(goal, new, old, had.get(old, new.step), view)]
        evidence += [then.evidence(*had[old][:2], f"{old} was used here", past=True)] if old else []
        is_resolved = old and is_about and new.what == "library" and not promise.old
        happened, ended = f"this code now uses {goal}", old and _dropped(had[old], then, now)
        doubts: Doubts = {"nearby": not is_resolved}
        return met(promise, claim, happened, doubts, *evidence, old=old, ended=ended or None)

    return test if named else None


def is_taken_up(promise: MigrationPromise, goal: str, use: Use | None) -> bool:
    """Unless it is a library, a plain word in the code may be only a word."""
    is_named = promise.is_sure and Name(goal, True) not in promise.new
    return bool(use and (use.what == "library" or is_named))


def use_of(
    names: tuple[Name, ...], claim: Claim, span: Span, view: View, depth: int
) -> tuple[str, Use | None]:
    uses = ((each.text, use_in(view, claim.path, span, each.text, depth)) for each in names)
    return next((each for each in uses if each[1]), ("", None))


def _dropped(was: Hop, then: View, now: Reach) -> Thing | None:
    """The first use on the way to the old thing that is gone."""
    kept = {(step.name, each.path) for each, step in now.symbols.items()}
    broken = (step for step, after in pairwise(was.way) if (step.name, after.path) not in kept)
    gone = next(broken, was)
    document = then.document(gone.path)
    return use_at(document, gone.name, gone.line) if document else None


def _now_uses(goal: str, new: Use, old: str, was: Hop, view: View) -> Evidence:
    """It shows the function that moved, and not some other use of the new thing."""
    place, first = new.step, new.step.way[0]
    for call, inside in pairwise(was.way):
        for each in defined_in(view, inside.path, call.name.rpartition(".")[2]):
            if moved := use_in(view, each.path, each.definition.span, goal):
                place = moved.step
    who = f"{first.name}, used on line {first.line}," if new.step.before or was.before else "this"
    said = f"{who} now uses {goal}" + (f" and no longer {old}" if old else "")
    return view.evidence(place.path, place.line, said)


def _is_about(promise: MigrationPromise, claim: Claim, way: str = "") -> bool:
    """Whether what the sentence says will move is this code, or lies on its way to the library."""
    here = f"{claim.path} {claim.symbol} {claim.document.code_in(claim.scope)} {way}"
    stems = {stem(word)[:_STEM] for word in words(here)}
    return not promise.topic or any(stem(word)[:_STEM] in stems for word in promise.topic)
