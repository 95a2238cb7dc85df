"""The tests that a promise binds to, and the wording of one that is met."""

from collections.abc import Callable, Iterable
from typing import Any

from ....core.change import Change, Thing
from ....core.finding import Evidence
from ....core.migration import Migration
from ....extractor.claim import Claim
from ....extractor.claims.migration_promise import MigrationPromise
from ....resolver.view import View
from ...rule import Doubts, Verdict, cannot_tell, stale

# Made from the snapshot in which a promise was open, it judges the promise in a later one.
Test = Callable[[Claim, View], Verdict]

HELP = "make the change that it asks for, or update the comment"


def met(
    promise: MigrationPromise,
    claim: Claim,
    happened: str,
    doubts: Doubts,
    *evidence: Evidence,
    old: str = "",
    files: Iterable[str] = (),
    **more: Any,
) -> Verdict:
    """`old` is the library that `files` have left. `more` are the other fields of a `Verdict`."""
    paths = tuple(sorted({claim.path, *(each.path for each in evidence), *files}))
    new = promise.new[-1].text if promise.new else ""
    return stale(
        f"this waits for {awaited(promise)}, and {happened}",
        *evidence,
        doubts={"hedged": not promise.is_sure, **doubts},
        migration=Migration(old, new, files=paths) if old else None,
        help="" if claim.in_page else HELP,
        **more,
    )


def unless_it_lives_on(verdict: Verdict, change: Change) -> Verdict:
    """What only has a new name or place was not given up."""
    if change.new and change.verb in ("moved", "renamed"):
        return cannot_tell(f"{change.old.name} was only {change.verb}")
    return verdict


def place_of(then: View, thing: Thing, message: str) -> Evidence:
    if thing.kind == "file":
        return then.past_place(thing.path, message)
    return then.evidence(thing.path, thing.line, message, past=True)


def awaited(promise: MigrationPromise) -> str:
    """What it waits for, in the writer's names."""
    old, new, moved = (side[0].text if side else "" for side in promise[:3])
    if old and not (new or moved):
        return f"{old} to go"
    ends = (f" from {old}" if old else "") + (f" to {new}" if new else "")
    if promise.is_of_callers and not old:
        return f"callers to move{ends}"
    return f"{moved} to move{ends}" if moved else f"a move{ends}"
