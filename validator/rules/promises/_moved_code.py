"""Tests of whether the code under a promise has left the old thing, or taken up the new."""

from functools import cache
from itertools import starmap
from typing import Literal

from ....core.stems import stem
from ....core.text import offsets_of, words
from ....extractor.claim import Claim
from ....extractor.claims.migration_promise import MigrationPromise
from ....extractor.prose.phrases import Name
from ....extractor.syntax.outline import Span
from ....resolver.names.presence import declaring, importing, own_symbols
from ....resolver.names.reach import MAX_DEPTH, Hop, reach
from ....resolver.names.symbols import is_used
from ....resolver.names.usage import Use, is_imported, use_in
from ....resolver.view import View
from ...rule import CANNOT_TELL, HOLDS, Doubts, Verdict
from ._migration import Done, Test

Extent = Literal["scope", "function", "file"]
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
            use = use_at(old, extent, claim, view)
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
        goal, new = new_use(promise, extent, claim, view, max(depth, 1))
        is_anywhere = is_imported(view, old, family=True)
        reached = reach(view, claim.path, span, depth)
        if not new:
            # The call may only have gone behind an object, or elsewhere in its function.
            is_hidden = not reached.is_whole or not reached.unknown <= unknown
            if is_hidden and (is_anywhere or is_used(view, old)):
                return CANNOT_TELL
            if is_anywhere and not (is_resolved and promise.is_sure):
                return CANNOT_TELL
            if use_at(old, "function", claim, view):
                return CANNOT_TELL
        evidence = [was]
        if new:
            step = _moved_step(use.step, goal, span, claim, view) or new.step
            evidence.insert(0, view.evidence(*step[:2], _now_uses(step, goal, name.text)))
        doubts: Doubts = {
            # Our own code may only have a new name, and a phrase may mean a part of a library.
            "rival": not new and (use.what == "own" or not name.is_whole),
            "nearby": not is_resolved or (is_anywhere and promise.is_of_us and not new),
            "partial": is_anywhere and (not reached.is_whole or (promise.new and not new)),
        }
        happened = f"this code now uses {goal}" if new else f"this code no longer uses {name.text}"
        files = (each.path for each in reach(view, claim.path, claim.scope, 1).symbols)
        return Done(promise, name.text)(claim, happened, doubts, *evidence, files=files)

    return test


def takes_up(promise: MigrationPromise, earlier: Claim, then: View) -> Test | None:
    """With only the goal known, it is met when the code that is to move comes to use it."""
    if promise.is_everywhere or earlier.in_page:
        return None
    for name in (each for each in promise.moved if not each.is_plain):
        if len(symbols := own_symbols(then, earlier.path, name.text)) == 1:
            return _symbol_takes_up(promise, symbols[0].definition.name, earlier, then)

    # Following the earlier code means parsing old files, so it waits until the goal is in use.
    @cache
    def goals() -> tuple[Name, ...]:
        return tuple(e for e in promise.new if not use_at(e.text, "function", earlier, then, NEAR))

    def is_telling(goal: str, use: Use | None) -> bool:
        is_plain = any(each.is_plain for each in promise.new if each.text == goal)
        return bool(use and (use.what == "library" or (promise.is_sure and not is_plain)))

    def test(claim: Claim, view: View) -> Verdict:
        uses = {e.text: use_at(e.text, "function", claim, view, NEAR) for e in promise.new}
        if not any(starmap(is_telling, uses.items())):
            return CANNOT_TELL if any(uses.values()) else HOLDS
        goal, new = new_use(promise._replace(new=goals()), "function", claim, view, NEAR)
        if not new or not is_telling(goal, new):
            return CANNOT_TELL if new else HOLDS
        is_near = new_use(promise._replace(new=goals()), "scope", claim, view, NEAR)[1]
        is_about = _is_about(promise, earlier, None)
        libraries = reach(then, earlier.path, span_of("function", earlier), NEAR).libraries
        now = reach(view, claim.path, span_of("function", claim), NEAR).libraries
        gone = next((name for name in libraries if name not in now), "")
        if not gone and not (is_near and is_about and promise.is_sure):
            return CANNOT_TELL
        evidence = [view.evidence(*new.step[:2], _now_uses(new.step, goal, gone))]
        is_resolved = gone and is_near and is_about and new.what == "library" and not promise.old
        happened = f"this code now uses {goal}"
        if gone:
            evidence.append(then.evidence(*libraries[gone][:2], f"{gone} was used here", past=True))
        return Done(promise, gone)(claim, happened, {"nearby": not is_resolved}, *evidence)

    return test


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
        return Done(promise)(claim, happened, {"namesake": True}, evidence)

    return None if use(earlier, then) else test


def new_use(
    promise: MigrationPromise, extent: Extent, claim: Claim, view: View, depth: int
) -> tuple[str, Use | None]:
    uses = ((each.text, use_at(each.text, extent, claim, view, depth)) for each in promise.new)
    return next((each for each in uses if each[1]), ("", None))


def use_at(name: str, extent: Extent, claim: Claim, view: View, *depth: int) -> Use | None:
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


def _now_uses(step: Hop, new: str, old: str) -> str:
    through = f"{step.through}, used on line {step.through_line}," if step.depth else "this"
    return f"{through} now uses {new}" + (f" and no longer {old}" if old else "")


def _moved_step(was: Hop, new: str, span: Span, claim: Claim, view: View) -> Hop | None:
    """Where the code that led to the old library uses the new one: the line that moved."""
    for symbol, step in reach(view, claim.path, span).symbols.items() if was.depth else ():
        if step.through == was.through and (
            use := use_in(view, symbol.path, symbol.definition.span, new)
        ):
            return step._replace(path=use.step.path, line=use.step.line, depth=step.depth + 1)
    return None


def _is_about(promise: MigrationPromise, claim: Claim, step: Hop | None) -> bool:
    """Whether what the sentence says will move is this code, or lies on its way to the library."""
    code = claim.document.code_in(claim.scope)
    here = f"{claim.path} {claim.symbol} {code} {step.path if step else ''}"
    return not promise.topic or _shares_word(promise.topic, here)


def _shares_word(topic: tuple[str, ...], text: str) -> bool:
    stems = {stem(word)[:_STEM] for word in words(text)}
    return any(stem(word)[:_STEM] in stems for word in topic)
