"""Tests of whether the code under a promise has left the old thing, or taken up the new."""

from itertools import pairwise
from typing import Literal

from ....core.change import Thing
from ....core.finding import Evidence
from ....core.stems import stem
from ....core.text import offsets_of, words
from ....extractor.claim import Claim
from ....extractor.claims.migration_promise import MigrationPromise
from ....extractor.prose.phrases import Name
from ....extractor.syntax.outline import Span
from ....resolver.changes.uses import use_at
from ....resolver.names.presence import declaring, importing, own_symbols
from ....resolver.names.reach import MAX_DEPTH, Hop, Reach, reach
from ....resolver.names.symbols import Symbol, is_used
from ....resolver.names.usage import Use, is_imported, use_in
from ....resolver.view import View
from ...rule import HOLDS, Doubts, Verdict, cannot_tell
from ._verdicts import Test, met

Extent = Literal["scope", "function", "file"]
_Reached = tuple[Symbol, Hop]
NEAR = 2
_STEM = 5


def leaves(promise: MigrationPromise, name: Name, claim: Claim, view: View) -> Test | None:
    """None if this code does not use the old thing, or the sentence is about other code."""
    extents: tuple[Extent, ...] = ("scope", "function", "file")
    for extent in () if promise.is_everywhere else extents:
        if name.is_plain and not _may_use(name.text, extent, claim, view):
            continue
        # A tool's global, such as `jest`, is spelled as its package is.
        for old in dict.fromkeys((name.text, name.text.lower())):
            use = _use(old, extent, claim, view)
            is_declared = use and use.what == "spelled" and declaring(view, claim.path, old)
            if not use or not (old == name.text or is_declared):
                continue
            if not _is_about(promise, claim, use.step) and files_on_topic(promise, old, view):
                return None
            use = use._replace(what="library") if is_declared else use
            return _leaving(promise, name, old, use, extent, claim, view)
    return None


def _may_use(word: str, extent: Extent, claim: Claim, view: View) -> bool:
    """A plain word that is no library's counts only where the code itself spells it."""
    code = claim.document.code_in(span_of(extent, claim), strings=False)
    modules = " ".join(each.module for each in claim.document.imports)
    is_spelled = any(offsets_of(f" {code} {modules}".lower(), word.lower()))
    return is_spelled or is_imported(view, word, family=True)


def _leaving(
    promise: MigrationPromise,
    name: Name,
    old: str,
    use: Use,
    extent: Extent,
    earlier: Claim,
    then: View,
) -> Test:
    depth = use.step.depth if use.what == "own" else MAX_DEPTH
    was = then.evidence(*use.step[:2], f"{name.text} was used here", past=True)
    unknown = reach(then, earlier.path, span_of(extent, earlier), depth).unknown
    is_resolved = _is_about(promise, earlier, use.step) and use.what != "spelled"
    is_resolved = is_resolved and (name.is_whole or not name.is_plain)

    def test(claim: Claim, view: View) -> Verdict:
        span = span_of(extent, claim)
        if use_in(view, claim.path, span, old, depth):
            return HOLDS
        goal, new = new_use(promise.new, extent, claim, view, max(depth, 1))
        is_anywhere = is_imported(view, old, family=True)
        reached = reach(view, claim.path, span, depth)
        # The call may only have gone behind an object, or elsewhere in its function.
        is_hidden = not reached.is_whole or not reached.unknown <= unknown
        if not new and (
            (is_hidden and (is_anywhere or is_used(view, old)))
            or (is_anywhere and not (is_resolved and promise.is_sure))
            or _use(old, "function", claim, view)
        ):
            return cannot_tell(f"this code may still get to {old} in another way")
        ended, kept = _dropped(use.step, then, reached)
        evidence = [_now_uses(goal, new, kept, name.text, view), was] if new else [was]
        doubts: Doubts = {
            # Our own code may only have a new name, and a phrase may mean a part of a library.
            "rival": not new and (use.what == "own" or not name.is_whole),
            "nearby": not is_resolved or (is_anywhere and promise.is_of_us and not new),
            "partial": is_anywhere and (not reached.is_whole or (promise.new and not new)),
        }
        happened = f"this code now uses {goal}" if new else f"this code no longer uses {name.text}"
        files = (each.path for each in reach(view, claim.path, claim.scope, 1).symbols)
        verdict = met(promise, claim, happened, doubts, *evidence, old=name.text, files=files)
        return verdict._replace(ended=ended)

    return test


def _dropped(was: Hop, then: View, now: Reach) -> tuple[Thing | None, _Reached | None]:
    """The first use on the way to the old thing that is gone, and the code that had it."""
    reached = {(step.name, each.path): (each, step) for each, step in now.symbols.items()}
    gone, kept = was.way[0], None
    for step, following in pairwise(was.way):
        if (step.name, following.path) not in reached:
            break
        gone, kept = following, reached[step.name, following.path]
    document = then.document(gone.path)
    return use_at(document, gone.name, gone.line) if document else None, kept


def _now_uses(goal: str, new: Use, kept: _Reached | None, old: str, view: View) -> Evidence:
    """It shows the line that moved, and not some other use of the new thing."""
    moved = kept and use_in(view, kept[0].path, kept[0].definition.span, goal)
    step = moved.step._replace(before=kept[1]) if kept and moved else new.step
    first = step.way[0]
    who = f"{first.name}, used on line {first.line}," if step.before else "this"
    said = f"{who} now uses {goal}" + (f" and no longer {old}" if old else "")
    return view.evidence(step.path, step.line, said)


def takes_up(promise: MigrationPromise, earlier: Claim, then: View) -> Test | None:
    """With only the goal known, it is met when the code that is to move comes to use it."""
    if promise.is_everywhere or earlier.in_page:
        return None
    for name in (each for each in promise.moved if not each.is_plain):
        if len(symbols := own_symbols(then, earlier.path, name.text)) == 1:
            return _symbol_takes_up(promise, symbols[0].definition.name, earlier, then)
    goals = tuple(e for e in promise.new if not _use(e.text, "function", earlier, then, NEAR))

    def test(claim: Claim, view: View) -> Verdict:
        goal, new = new_use(goals, "function", claim, view, NEAR)
        if not new:
            return HOLDS
        is_plain = any(each.is_plain for each in goals if each.text == goal)
        if new.what != "library" and (is_plain or not promise.is_sure):
            return cannot_tell(f"{goal} may be only a word here")
        is_about = (
            _is_about(promise, earlier, None) and new_use(goals, "scope", claim, view, NEAR)[1]
        )
        had = reach(then, earlier.path, span_of("function", earlier), NEAR).libraries
        now = reach(view, claim.path, span_of("function", claim), NEAR)
        old = next((name for name in had if name not in now.libraries), "")
        if not old and not (is_about and promise.is_sure):
            return cannot_tell(f"this code gave nothing up for {goal}")
        evidence = [_now_uses(goal, new, None, old, view)]
        evidence += [then.evidence(*had[old][:2], f"{old} was used here", past=True)] if old else []
        is_resolved = old and is_about and new.what == "library" and not promise.old
        happened, ended = f"this code now uses {goal}", old and _dropped(had[old], then, now)[0]
        doubts: Doubts = {"nearby": not is_resolved}
        return met(promise, claim, happened, doubts, *evidence, old=old, ended=ended or None)

    return test if goals else None


def _symbol_takes_up(
    promise: MigrationPromise, name: str, earlier: Claim, then: View
) -> Test | None:
    def use(claim: Claim, view: View) -> tuple[str, Use] | None:
        for path, definition in own_symbols(view, claim.path, name):
            for goal in promise.new:
                found = use_in(view, path, definition.span, goal.text, 0)
                if found and (found.what == "library" or not goal.is_plain):
                    return goal.text, found
        return None

    def test(claim: Claim, view: View) -> Verdict:
        if not (found := use(claim, view)):
            return HOLDS
        happened = f"`{name}` now uses {found[0]}"
        evidence = view.evidence(*found[1].step[:2], happened)
        return met(promise, claim, happened, {"namesake": True}, evidence)

    return None if use(earlier, then) else test


def new_use(
    goals: tuple[Name, ...], extent: Extent, claim: Claim, view: View, depth: int
) -> tuple[str, Use | None]:
    uses = ((each.text, _use(each.text, extent, claim, view, depth)) for each in goals)
    return next((each for each in uses if each[1]), ("", None))


def _use(name: str, extent: Extent, claim: Claim, view: View, *depth: int) -> Use | None:
    if claim.in_page or (extent == "file" and claim.enclosing):
        return None
    return use_in(view, claim.path, span_of(extent, claim), name, *depth)


def span_of(extent: Extent, claim: Claim) -> Span:
    if extent == "file":
        return claim.document.whole
    return claim.enclosing.span if extent == "function" and claim.enclosing else claim.scope


def files_on_topic(promise: MigrationPromise, old: str, view: View) -> tuple[str, ...]:
    """The importers that are named after what is to move."""
    paths = (each.path for each in importing(view, old)) if promise.topic else ()
    return tuple(path for path in paths if _shares_word(promise.topic, path))


def _is_about(promise: MigrationPromise, claim: Claim, step: Hop | None) -> bool:
    """Whether what the sentence says will move is this code, or lies on its way to the library."""
    code = claim.document.code_in(claim.scope)
    here = f"{claim.path} {claim.symbol} {code} {step.path if step else ''}"
    return not promise.topic or _shares_word(promise.topic, here)


def _shares_word(topic: tuple[str, ...], text: str) -> bool:
    stems = {stem(word)[:_STEM] for word in words(text)}
    return any(stem(word)[:_STEM] in stems for word in topic)
