"""A sentence waits for a migration, and the code that it is about has made it."""

from collections.abc import Iterator

from ....core.text import longest_token
from ....extractor.claim import Claim
from ....extractor.claims.migration_promise import MigrationPromise, migration_promises, uses_stated
from ....extractor.package_names import names_family, spellings
from ....extractor.prose.phrases import Name
from ....resolver.names.presence import declaring
from ....resolver.names.symbols import is_used
from ....resolver.view import View
from ...rule import HOLDS, Lead, Rule, Verdict, cannot_tell
from ._converted import conversion_of, converted_file, converts
from ._given_up import callers_go, code_goes, gives_way, library_goes
from ._moved_code import NEAR, is_taken_up, leaves, takes_up, use_of
from ._verdicts import Test, first_met, met
from ._watch import migration_terms

_NOT_SHOWN = cannot_tell("nothing that it names has been given up since it was written")


def check(promise: MigrationPromise, claim: Claim, view: View) -> Verdict | Lead:
    """History is asked only about a sentence that plainly waits, or about a lost import."""
    token = longest_token(promise.subject)
    if promise.is_stated:
        is_there = _is_spelled(promise.subject, view)
        return cannot_tell("the code has that word") if is_there else Lead("removal", token.lower())
    is_here = not (claim.in_page or promise.topic or promise.is_everywhere)
    olds = tuple(e for e in promise.old[:1] if promise.is_sure or _may_be_a_library(e, claim, view))
    if is_here and use_of(olds, claim, claim.scope, view, NEAR)[1]:
        return HOLDS._replace(message=f"this code still uses {promise.subject}")
    otherwise = _met_without_history(promise, claim, view)
    is_named = any(not each.is_plain for each in (*promise.old, *promise.moved, *promise.others))
    if promise.is_awaited if promise.is_sure else (is_named and promise.is_everywhere):
        return Lead("written", otherwise=otherwise)
    if promise.old:
        is_vague = not (promise.is_sure and is_named)
        return Lead("written", token, was_imported=is_vague, otherwise=otherwise)
    goals = tuple(
        each
        for each in promise.new
        if (promise.is_sure and not each.is_plain) or _may_be_a_library(each, claim, view)
    )
    is_in_sight = (promise.is_sure or any(not each.is_plain for each in promise.new)) and (
        conversion_of(promise)
        or any(declaring(view, claim.path, each.text) for each in promise.new[:1])
        or is_taken_up(promise, *use_of(goals, claim, claim.scope, view, NEAR))
    )
    return Lead("written", otherwise=otherwise) if is_in_sight else otherwise


def _may_be_a_library(name: Name, claim: Claim, view: View) -> bool:
    """Following calls is slow, and a plain word or a vague sentence counts only for a library."""
    top = name.text.partition(".")[0]
    is_imported = any(names_family(top, each.module) for each in claim.document.imports)
    return is_imported or bool(declaring(view, claim.path, top))


def _met_without_history(promise: MigrationPromise, claim: Claim, view: View) -> Verdict:
    """With no history to go by, the sentence must say that this code, or a named file, moves."""
    if claim.in_page or not promise.is_sure:
        return _NOT_SHOWN
    if promise.moved and (path := converted_file(promise.moved[0].text, view)):
        return met(promise, claim, f"{path} has taken its place", {}, view.evidence(path, 1, ""))
    is_elsewhere = promise.moved or promise.is_everywhere or promise.is_of_callers
    if not is_elsewhere and promise.new and (conversion := conversion_of(promise)):
        # Above an import, "this" is another file, and in a function it may be one value.
        is_of_file = claim.reading.words.says("file") or (claim.owner and claim.reading.has("this"))
        if is_of_file and conversion.side_of(view, claim.path) == "new":
            return met(promise, claim, f"this file is {conversion.new[0]}", {})
    if is_elsewhere or not (promise.old or promise.is_switch):
        return _NOT_SHOWN
    goal, use = use_of(promise.new[:1], claim, claim.scope, view, 0)
    if not use or use.what != "library" or any(_is_spelled(e.text, view) for e in promise.old):
        return _NOT_SHOWN
    happened = f"this code uses {goal}"
    return met(promise, claim, happened, {}, view.evidence(claim.path, use.step.line, happened))


def _is_spelled(name: str, view: View) -> bool:
    spelled = {longest_token(each) for each in (name, name.lower(), *spellings(name))}
    return any(is_used(view, each) for each in sorted(spelled))


def bind(promise: MigrationPromise, claim: Claim, view: View) -> list[Test] | None:
    """What the names meant while the promise was open. It is met when any of the tests says so."""
    if _met_without_history(promise, claim, view).outcome == "contradicted":
        return None
    if promise.is_stated:
        tests = [library_goes(promise, promise.old[0], claim, view)]
    elif conversion := conversion_of(promise):
        tests = [converts(promise, conversion, claim, view)]
    else:
        first = next(filter(None, _old_goes(promise, claim, view)), None)
        tests = [first] if first else list(_new_comes(promise, claim, view))
        others = promise.others if promise.is_sure or promise.new else ()
        # "The Angular migration" may name either end.
        ends = (*promise.moved, *promise.new) if promise.is_awaited else ()
        asides = (*others, *(each for each in ends if not each.is_plain))
        tests += [library_goes(promise, name, claim, view, is_aside=True) for name in asides]
        plain = (each for each in others if each.is_plain or each.text.istitle())
        tests += [code_goes(promise, name, claim, view) for name in plain if promise.is_awaited]
    return list(filter(None, tests)) or None


def _old_goes(promise: MigrationPromise, claim: Claim, view: View) -> Iterator[Test | None]:
    """The first meaning counts: the whole phrase before a word of it, and this code before all."""
    for name in promise.old:
        if not (promise.is_everywhere or claim.in_page):
            yield leaves(promise, name, claim, view)
        # A plain word in what may be no promise has only the code beside it to go by.
        if promise.is_sure or not name.is_plain:
            yield library_goes(promise, name, claim, view) or code_goes(promise, name, claim, view)
        elif promise.is_awaited and promise.is_everywhere:
            yield library_goes(promise, name, claim, view, is_aside=True)


def _new_comes(promise: MigrationPromise, claim: Claim, view: View) -> Iterator[Test | None]:
    if promise.new and not (promise.is_everywhere or claim.in_page):
        yield takes_up(promise, claim, view)
    if promise.new and promise.is_sure:
        yield gives_way(promise, promise.new[0], claim, view)
    # An order to move something is not carried out by deleting it.
    for name in promise.moved if promise.is_awaited else ():
        yield None if name.is_plain else code_goes(promise, name, claim, view)
    if promise.is_of_callers and not promise.old and not promise.moved and claim.owner:
        yield callers_go(promise, claim.owner.name, claim.path, view)


RULES = (
    Rule(
        names=("migration-done",),
        kind="promise",
        read=lambda claim: migration_promises(claim) or uses_stated(claim),
        check=check,
        bind=bind,
        judge=first_met,
        watch=migration_terms,
        reads=("comments", "pages"),
    ),
)
