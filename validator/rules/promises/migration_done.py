"""A comment waits for a migration, and the code that it is about has made it."""

from collections.abc import Iterator

from ....core.text import longest_token
from ....extractor.claim import Claim
from ....extractor.claims.migration_promise import MigrationPromise, migration_promises
from ....extractor.prose.phrases import Name
from ....resolver.names.presence import declaring
from ....resolver.names.symbols import is_used
from ....resolver.names.usage import is_imported, use_in
from ....resolver.view import View
from ...rule import HOLDS, Lead, Rule, Verdict, cannot_tell
from ._converted import conversion_of, converted_file, converts
from ._given_up import callers_go, files_go, gives_way, library_goes, symbol_goes
from ._moved_code import NEAR, leaves, new_use, takes_up
from ._verdicts import Test, met
from ._watch import migration_terms

_NOT_SHOWN = cannot_tell("nothing that it names has been given up since it was written")


def check(promise: MigrationPromise, claim: Claim, view: View) -> Verdict | Lead:
    if not promise.old:
        otherwise = _met_from_the_start(promise, claim, view)
        is_promised = promise.is_sure or any(not e.is_plain for e in (*promise.new, *promise.moved))
        may_be_met = is_promised and _may_be_met(promise, claim, view)
        return Lead("written", otherwise=otherwise) if may_be_met else otherwise
    old = promise.old[0]
    is_here = not (claim.in_page or promise.topic or promise.others)
    if is_here and use_in(view, claim.path, claim.scope, old.text, NEAR):
        return HOLDS._replace(message=f"this code still uses {old.text}")
    # A sentence that may tell of data at run time has to name something that was imported.
    is_vague = not promise.is_sure and (old.is_plain or not promise.is_everywhere)
    otherwise = _met_from_the_start(promise, claim, view)
    return Lead("written", longest_token(old.text), was_imported=is_vague, otherwise=otherwise)


def _may_be_met(promise: MigrationPromise, claim: Claim, view: View) -> bool:
    """History is spared while the only thing named is a goal that is nowhere in sight."""
    if promise.moved or promise.others or promise.is_of_callers or conversion_of(promise):
        return True
    is_declared = any(declaring(view, claim.path, each.text) for each in promise.new[:1])
    return is_declared or bool(new_use(promise.new, "function", claim, view, NEAR)[1])


def _met_from_the_start(promise: MigrationPromise, claim: Claim, view: View) -> Verdict:
    """With no history to go by, the sentence must say that this code, or a named file, moves."""
    path, line, happened = claim.path, 0, ""
    is_elsewhere = promise.is_everywhere or promise.is_of_callers
    if promise.moved:
        path = converted_file(promise.moved[0].text, view)
        line, happened = int(bool(path)), f"{path} has taken its place"
    elif is_elsewhere or not (
        promise.is_sure and promise.new and (promise.old or promise.is_asked)
    ):
        return _NOT_SHOWN
    elif conversion := conversion_of(promise):
        # In a file of the new language, "convert to it" may be said of one value or one import.
        is_of_file = claim.reading.words.says("file") or (not claim.enclosing and not claim.owner)
        if is_of_file and promise.is_asked and conversion.side_of(view, path) == "new":
            line, happened = claim.line, f"this file is {conversion.title('new')}"
    elif (promise.old or promise.is_switch) and not claim.in_page:
        use = use_in(view, path, claim.scope, promise.new[0].text, 0)
        if use and use.what == "library" and not any(_is_there(e.text, view) for e in promise.old):
            line, happened = use.step.line, f"this code uses {promise.new[0].text}"
    if not line or claim.in_page:
        return _NOT_SHOWN
    return met(promise, claim, happened, {}, view.evidence(path, line, happened))


def _is_there(name: str, view: View) -> bool:
    token = longest_token(name)
    return any(is_used(view, e) for e in (token, token.lower())) or is_imported(
        view, name, family=True
    )


def bind(promise: MigrationPromise, claim: Claim, view: View) -> list[Test] | None:
    """What the names meant while the promise was open. It is met when any of the tests says so."""
    if conversion := conversion_of(promise):
        tests = [converts(promise, conversion, claim, view)]
    else:
        meanings = (test for name in promise.old for test in _old_goes(promise, name, claim, view))
        first = next(filter(None, meanings), None)
        tests = [first] if first else list(_new_comes(promise, claim, view))
        others = promise.others if promise.is_sure or promise.new else ()
        tests += [library_goes(promise, name, claim, view, is_aside=True) for name in others]
    return list(filter(None, tests)) or None


def judge(tests: list[Test], claim: Claim, view: View) -> Verdict:
    verdicts = [test(claim, view) for test in tests]
    return next((each for each in verdicts if each.outcome == "contradicted"), verdicts[0])


def _old_goes(
    promise: MigrationPromise, name: Name, claim: Claim, view: View
) -> Iterator[Test | None]:
    """The first meaning counts: the whole phrase before a word of it, and this code before all."""
    # A plain word in what may be no promise has only the code beside it to go by.
    is_vague = name.is_plain and not promise.is_sure
    yield leaves(promise, name, claim, view)
    if not is_vague or promise.is_everywhere:
        yield symbol_goes(promise, name, claim, view)
        yield library_goes(promise, name, claim, view)
    if not is_vague:
        yield files_go(promise, name, claim, view)


def _new_comes(promise: MigrationPromise, claim: Claim, view: View) -> Iterator[Test | None]:
    if promise.new:
        yield takes_up(promise, claim, view)
    if promise.new and promise.is_sure and not promise.moved:
        yield gives_way(promise, promise.new[0], claim, view)
    # An order to move something is not carried out by deleting it.
    for name in (each for each in promise.moved if not each.is_plain and not promise.is_asked):
        yield symbol_goes(promise, name, claim, view) or files_go(promise, name, claim, view)
    if promise.is_of_callers and not promise.old and not promise.moved and claim.owner:
        yield callers_go(promise, claim.owner.name, claim.path, view)


RULES = (
    Rule(
        names=("migration-done",),
        kind="promise",
        read=migration_promises,
        check=check,
        bind=bind,
        judge=judge,
        watch=migration_terms,
        reads=("comments", "pages"),
    ),
)
