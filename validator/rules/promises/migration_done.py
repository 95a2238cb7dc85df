"""A comment waits for a migration, and the code that it is about has made it."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from ....core.finding import Evidence
from ....core.migration import Migration
from ....core.stems import begins_with
from ....core.text import longest_token, words
from ....extractor.claim import Claim
from ....extractor.claims.migration_promise import (
    OUTLINE,
    VERBS,
    MigrationPromise,
    migration_promises,
)
from ....extractor.package_names import spoken_names
from ....extractor.syntax.outline import Span
from ....resolver.changes.comparison import Comparison
from ....resolver.changes.dependency_changes import DependencyChange, gained, lost
from ....resolver.names.reach import MAX_DEPTH, Hop, reach
from ....resolver.names.symbols import is_used
from ....resolver.names.usage import Use, importers, is_imported, use_in
from ....resolver.view import View
from ...rule import CANNOT_TELL, HOLDS, Doubts, Lead, Rule, SearchTerm, Verdict, stale

Extent = Literal["scope", "function", "file", "repository"]

_NEAR = 2
_MAX_NAMES = 200


class Binding(NamedTuple):
    """`old` is what the code used. With `files`, the promise is about those and not this code.

    `through` is the name by which this code got to the library, if it did so indirectly.
    """

    promise: MigrationPromise
    old: tuple[str, ...]
    extent: Extent
    evidence: Evidence
    is_proven: bool
    files: tuple[str, ...] = ()
    through: str = ""
    depth: int = MAX_DEPTH


def suspect(promise: MigrationPromise, claim: Claim, view: View) -> Verdict | Lead:
    if not promise.old:
        use = _use(promise.new, "function", claim, view, _NEAR)
        return (
            Lead("written") if use and (promise.is_sure or use.what == "library") else CANNOT_TELL
        )
    # A sentence that may tell of data at run time has to name something that was imported.
    lead = Lead("written", longest_token(promise.old), was_imported=not promise.is_sure)
    if claim.in_page or promise.topic:
        return lead
    return HOLDS if use_in(view, claim.path, claim.scope, promise.old, _NEAR) else lead


def bind(promise: MigrationPromise, claim: Claim, view: View) -> Binding | None:
    if not promise.old:
        return _bind_to_libraries(promise, claim, view)
    extents: tuple[Extent, ...] = ("scope", "function", "file")
    for extent in () if promise.is_everywhere or claim.in_page else extents:
        if use := _use(promise.old, extent, claim, view):
            is_about_it = _is_about(promise, claim, use)
            if not is_about_it and _files_on_topic(promise, view):
                break
            evidence = view.evidence(*use.step[:2], f"{promise.old} was used here", past=True)
            is_proven = promise.is_sure and is_about_it and use.what != "spelled"
            through = use.step.through if use.step.depth else ""
            depth = use.step.depth if use.what == "own" else MAX_DEPTH
            return Binding(promise, (promise.old,), extent, evidence, is_proven, (), through, depth)
    for path, statement in importers(view, promise.old):
        evidence = view.evidence(path, statement.line, f"{promise.old} was used here", past=True)
        files = () if promise.is_everywhere else _files_on_topic(promise, view)
        return Binding(promise, (promise.old,), "repository", evidence, promise.is_sure, files)
    return None


def judge(binding: Binding, claim: Claim, view: View) -> Verdict:
    if binding.extent == "repository":
        return _judge_repository(binding, claim, view)
    promise, span = binding.promise, _span(binding.extent, claim)
    gone = [old for old in binding.old if not use_in(view, claim.path, span, old, binding.depth)]
    depth = max(binding.depth, 1)
    new = use_in(view, claim.path, span, promise.new, depth) if gone and promise.new else None
    if not gone or not (promise.old or new):
        return HOLDS
    is_anywhere = is_imported(view, gone[0])
    is_whole = reach(view, claim.path, span, binding.depth).is_whole
    if not is_whole and (is_anywhere or is_used(view, gone[0])) and not new:
        return CANNOT_TELL
    # The code beside the comment may have been rearranged within its function.
    if promise.old and not new and _use(promise.old, "function", claim, view):
        return CANNOT_TELL
    if not (binding.is_proven or new or not is_anywhere):
        return CANNOT_TELL
    is_partial = is_anywhere and (not is_whole or (promise.new and not new))
    evidence = [binding.evidence]
    if new:
        step = (binding.through and _moved_step(binding, claim, view)) or new.step
        through = f"{step.through}, used on line {step.through_line}," if step.depth else "this"
        message = f"{through} now uses {promise.new} and no longer {gone[0]}"
        evidence.insert(0, view.evidence(step.path, step.line, message))
    reached = reach(view, claim.path, claim.scope, 1).symbols
    files = {claim.path, *(each.path for each in evidence), *(each.path for each in reached)}
    migration = Migration(gone[0], promise.new, files=tuple(sorted(files)))
    return _done(migration, {"hedged": not binding.is_proven, "partial": is_partial}, *evidence)


def search_terms(change: Comparison) -> Iterator[SearchTerm]:
    """A promise names what the change lost or, if it names only its goal, what it gained."""
    went = lost(change)
    came = gained(change) if went and went.libraries else DependencyChange(set(), set())
    if (
        went
        and came
        and len(names := {*went.libraries, *went.own, *came.libraries, *came.own}) < _MAX_NAMES
    ):
        names.update(longest_token(each) for name in went.libraries for each in spoken_names(name))
        yield from (SearchTerm((name,), OUTLINE) for name in sorted(names))
    else:
        yield from (SearchTerm((verb,), OUTLINE) for verb in VERBS)


def _moved_step(binding: Binding, claim: Claim, view: View) -> Hop | None:
    """Where the code that led to the old library uses the new one: the line that moved."""
    for symbol, step in reach(view, claim.path, _span(binding.extent, claim)).symbols.items():
        if step.through == binding.through and (
            use := use_in(view, symbol.path, symbol.definition.span, binding.promise.new)
        ):
            return step._replace(path=use.step.path, line=use.step.line, depth=step.depth + 1)
    return None


def _judge_repository(binding: Binding, claim: Claim, view: View) -> Verdict:
    old = binding.promise.old
    left = [path for path, _ in importers(view, old)]
    if left and (not binding.files or _files_on_topic(binding.promise, view)):
        return HOLDS
    if left and not all(map(view.exists, binding.files)):
        return CANNOT_TELL
    document = view.document(binding.evidence.path)
    if binding.evidence.path in view.unreadable or (document and document.outline.has_errors):
        return CANNOT_TELL
    files = tuple(sorted({claim.path, binding.evidence.path, *binding.files}))
    doubts: Doubts = {"hedged": not binding.is_proven, "nearby": claim.in_page or left}
    return _done(Migration(old, binding.promise.new, files=files), doubts, binding.evidence)


def _done(migration: Migration, doubts: Doubts, *evidence: Evidence) -> Verdict:
    message = "this waits for a migration that has happened"
    return stale(message, *evidence, doubts=doubts, migration=migration)


def _bind_to_libraries(promise: MigrationPromise, claim: Claim, view: View) -> Binding | None:
    """With only the goal named, what it replaces is among the libraries that the code used."""
    if claim.in_page or _use(promise.new, "scope", claim, view):
        return None
    libraries = reach(view, claim.path, claim.scope, _NEAR).libraries
    if not libraries or promise.is_everywhere:
        return None
    name, step = min(libraries.items(), key=lambda each: each[1].depth)
    evidence = view.evidence(step.path, step.line, f"{name} was used here", past=True)
    is_proven = promise.is_sure and _is_about(promise, claim, Use(step, "library"))
    return Binding(promise, tuple(libraries), "scope", evidence, is_proven)


def _span(extent: Extent, claim: Claim) -> Span:
    if extent == "file":
        return claim.document.whole
    return claim.enclosing.span if extent == "function" and claim.enclosing else claim.scope


def _use(name: str, extent: Extent, claim: Claim, view: View, *depth: int) -> Use | None:
    if claim.in_page or (extent == "file" and claim.enclosing):
        return None
    return use_in(view, claim.path, _span(extent, claim), name, *depth)


def _is_about(promise: MigrationPromise, claim: Claim, use: Use) -> bool:
    """Whether what the sentence says will move is this code, or lies on its way to the library."""
    here = f"{claim.path} {claim.symbol} {claim.document.code_in(claim.scope)} {use.step.path}"
    return not promise.topic or _shares_word(promise.topic, here)


def _files_on_topic(promise: MigrationPromise, view: View) -> tuple[str, ...]:
    paths = (path for path, _ in importers(view, promise.old)) if promise.topic else ()
    return tuple(path for path in paths if _shares_word(promise.topic, path))


def _shares_word(topic: tuple[str, ...], text: str) -> bool:
    pairs = ((word, other) for word in topic for other in set(words(text)))
    return any(begins_with(*sorted(pair, key=len, reverse=True)) for pair in pairs)


RULES = (
    Rule(
        name="migration-done",
        kind="promise",
        read=migration_promises,
        suspect=suspect,
        bind=bind,
        judge=judge,
        search_terms=search_terms,
        reads_pages=True,
    ),
)
