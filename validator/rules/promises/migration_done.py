"""A comment waits for a migration, and the code that it is about has made it."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from ....core.text import longest_token
from ....extractor.claim import Claim
from ....extractor.claims.migration_promise import MigrationPromise, migration_promises
from ....extractor.prose.phrases import Name
from ....resolver.changes.comparison import Comparison
from ....resolver.names.usage import use_in
from ....resolver.view import View
from ...rule import CANNOT_TELL, HOLDS, Lead, Rule, SearchTerm, Verdict

if TYPE_CHECKING:
    from ._migration import Test

_NEAR = 2


def check(promise: MigrationPromise, claim: Claim, view: View) -> Verdict | Lead:
    if not promise.old:
        is_named = any(not each.is_plain for each in (*promise.new, *promise.moved))
        is_promised = promise.is_sure or is_named
        return Lead("written") if is_promised and _may_be_met(promise, claim, view) else CANNOT_TELL
    old = promise.old[0].text
    is_here = not (claim.in_page or promise.topic or promise.others)
    if is_here and use_in(view, claim.path, claim.scope, old, _NEAR):
        return HOLDS
    # A sentence that may tell of data at run time has to name something that was imported.
    is_vague = not promise.is_sure and (promise.old[0].is_plain or not promise.is_everywhere)
    return Lead("written", longest_token(old), was_imported=is_vague)


def _may_be_met(promise: MigrationPromise, claim: Claim, view: View) -> bool:
    """History is spared while the only thing named is a goal that is nowhere in sight."""
    from ....resolver.names.presence import declaring
    from ._converted import conversion_of
    from ._moved_code import new_use

    if promise.moved or promise.others or promise.is_of_callers or conversion_of(promise):
        return True
    is_declared = any(declaring(view, claim.path, each.text) for each in promise.new[:1])
    return is_declared or bool(new_use(promise, "function", claim, view, _NEAR)[1])


def bind(promise: MigrationPromise, claim: Claim, view: View) -> "Sequence[Test] | None":
    """What the names meant while the promise was open. It is met when any of the tests says so."""
    from ._converted import conversion_of, converts
    from ._given_up import library_goes

    if conversion := conversion_of(promise):
        tests = [converts(promise, conversion, claim, view)]
    else:
        tests = [_old_goes(promise, claim, view)]
        tests = tests if any(tests) else list(_new_comes(promise, claim, view))
        others = promise.others if promise.is_sure or promise.new else ()
        tests += [library_goes(promise, name, claim, view, is_aside=True) for name in others]
    return list(filter(None, tests)) or None


def judge(tests: "Sequence[Test]", claim: Claim, view: View) -> Verdict:
    verdicts = [test(claim, view) for test in tests]
    return next((each for each in verdicts if each.outcome == "contradicted"), verdicts[0])


def _old_goes(promise: MigrationPromise, claim: Claim, view: View) -> "Test | None":
    """The first meaning counts: the whole phrase before a word of it, and this code before all."""
    from ._given_up import files_go, library_goes, symbol_goes
    from ._moved_code import leaves

    def meanings(name: Name) -> "Iterator[Test | None]":
        # A plain word in what may be no promise has only the code beside it to go by.
        is_vague = name.is_plain and not promise.is_sure
        yield leaves(promise, name, claim, view)
        if not is_vague or promise.is_everywhere:
            yield symbol_goes(promise, name, claim, view)
            yield library_goes(promise, name, claim, view)
        if not is_vague:
            yield files_go(promise, name, claim, view)

    return next((test for name in promise.old for test in meanings(name) if test), None)


def _new_comes(promise: MigrationPromise, claim: Claim, view: View) -> "Iterator[Test | None]":
    from ._given_up import callers_go, files_go, rival_goes, symbol_goes
    from ._moved_code import takes_up

    if promise.new:
        yield takes_up(promise, claim, view)
    if promise.new and promise.is_sure and not promise.moved:
        yield rival_goes(promise, promise.new[0], claim, view)
    # An order to move something is not carried out by deleting it.
    for name in (each for each in promise.moved if not each.is_plain and not promise.is_asked):
        yield symbol_goes(promise, name, claim, view) or files_go(promise, name, claim, view)
    if promise.is_of_callers and not promise.old and not promise.moved and claim.owner:
        yield callers_go(promise, claim.owner.name, claim.path, view)


def watch(change: Comparison) -> Iterator[SearchTerm]:
    from ._migration_terms import promise_terms

    return promise_terms(change)


RULES = (
    Rule(
        names=("migration-done",),
        kind="promise",
        read=migration_promises,
        check=check,
        bind=bind,
        judge=judge,
        watch=watch,
        reads=("comments", "pages"),
    ),
)
