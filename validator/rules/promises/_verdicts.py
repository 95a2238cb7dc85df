"""The tests that a promise binds to, and the wording of one that is met."""

from collections.abc import Callable
from typing import Any

from ....core.finding import Evidence
from ....core.migration import Migration
from ....extractor.claim import Claim
from ....extractor.claims.migration_promise import MigrationPromise
from ....resolver.view import View
from ...rule import Doubts, Verdict, stale

# Made from the snapshot in which a promise was open, it judges the promise in a later one.
Test = Callable[[Claim, View], Verdict]

HELP = "make the change that it asks for, or update the comment"


def first_met(tests: list[Test], claim: Claim, view: View) -> Verdict:
    verdicts = [test(claim, view) for test in tests]
    return next((each for each in verdicts if each.outcome == "contradicted"), verdicts[0])


def met(
    promise: MigrationPromise,
    claim: Claim,
    happened: str,
    doubts: Doubts,
    *evidence: Evidence,
    old: str = "",
    **more: Any,
) -> Verdict:
    """`old` is the library that was left. `more` are the other fields of a `Verdict`."""
    paths = tuple(sorted({claim.path, *(each.path for each in evidence)}))
    new = promise.new[-1].text if promise.new else ""
    said = f"speaks of {old} as if it were in use" if promise.is_stated else ""
    return stale(
        f"this {said or f'waits for {awaited(promise)}'}, and {happened}",
        *evidence,
        doubts={"hedged": not promise.is_sure or promise.needs_more, **doubts},
        migration=Migration(old, new, files=paths) if old else None,
        help="" if claim.in_page or said else HELP,
        **more,
    )


def awaited(promise: MigrationPromise) -> str:
    """What it waits for, in the writer's names."""
    old, new, moved = (side[0].text if side else "" for side in promise[:3])
    if promise.is_of_callers and not old:
        moved = "callers"
    if not (new or moved):
        return f"{old} to go" if old else "something to happen"
    ends = (f" from {old}" if old else "") + (f" to {new}" if new else "")
    return f"{moved} to move{ends}" if moved else f"a move{ends}"
