"""A comment asks for a migration that its code has made, perhaps before the comment was written."""

from collections.abc import Iterator

from ....core.text import longest_token
from ....extractor.claim import Claim
from ....extractor.claims.migration_promise import MigrationPromise, migration_promises
from ....resolver.names.symbols import is_used
from ....resolver.names.usage import is_imported, use_in
from ....resolver.view import View
from ...rule import CANNOT_TELL, Rule, Verdict


def read(claim: Claim) -> Iterator[MigrationPromise]:
    """With no history to go by, the sentence must say that this code, or a named file, moves."""
    for promise in migration_promises(claim):
        is_here = not (promise.moved or promise.is_everywhere or promise.is_of_callers)
        is_plain = promise.is_sure and promise.new and (promise.old or promise.is_asked)
        if (is_here and is_plain) or any("." in each.text for each in promise.moved[:1]):
            yield promise


def check(promise: MigrationPromise, claim: Claim, view: View) -> Verdict:
    from ._converted import conversion_of, successor
    from ._migration import Done

    path, goal = claim.path, promise.new[0].text if promise.new else ""
    if promise.moved:
        path, line = successor(promise.moved[0].text, view), 1
        is_met, happened = bool(path), f"{path} has taken its place"
    elif conversion := conversion_of(promise):
        # In a file of the new language, "convert to it" may be said of one value or one import.
        is_of_file = claim.reading.words.says("file") or (not claim.enclosing and not claim.owner)
        is_met = is_of_file and promise.is_asked and conversion.side_of(view, claim.path) == "new"
        happened, line = f"this file is {conversion.title('new')}", claim.line
    else:
        use = use_in(view, claim.path, claim.scope, goal, 0)
        is_met = bool(use and use.what == "library" and (promise.old or promise.is_switch))
        is_met = is_met and not any(_is_there(each.text, claim, view) for each in promise.old)
        happened, line = f"this code uses {goal}", use.step.line if use else 0
    if not is_met:
        return CANNOT_TELL
    evidence = view.evidence(path, line, happened)
    return Done(promise)(claim, happened, {"never-held": True}, evidence)


def _is_there(name: str, claim: Claim, view: View) -> bool:
    token = longest_token(name)
    return (
        is_used(view, token) or is_used(view, token.lower()) or is_imported(view, name, family=True)
    )


RULES = (Rule(names=("migration-done",), kind="promise", read=read, check=check),)
