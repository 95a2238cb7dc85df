"""What the files of `migration-done` share: the tests that a promise binds to, and the verdict."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from ....core.finding import Evidence
from ....core.migration import Migration
from ....extractor.claim import Claim
from ....extractor.claims.migration_promise import MigrationPromise
from ....resolver.view import View
from ...rule import Doubts, Verdict, stale

# Made from the snapshot in which a promise was open, it judges the promise in a later one.
Test = Callable[[Claim, View], Verdict]

HELP = "make the change that it asks for, or update the comment"


class Done(NamedTuple):
    """Words a finding. `old` is the library that was left, if that is what happened."""

    promise: MigrationPromise
    old: str = ""

    def __call__(
        self,
        claim: Claim,
        happened: str,
        doubts: Doubts,
        *evidence: Evidence,
        files: Iterable[str] = (),
    ) -> Verdict:
        paths = tuple(sorted({claim.path, *(each.path for each in evidence), *files}))
        new = next((each.text for each in self.promise.new[::-1]), "")
        return stale(
            f"this waits for {awaited(self.promise)}, and {happened}",
            *evidence,
            doubts={"hedged": not self.promise.is_sure, **doubts},
            refuted=True,
            migration=Migration(self.old, new, files=paths) if self.old else None,
            help="" if claim.in_page else HELP,
        )


def awaited(promise: MigrationPromise) -> str:
    """What it waits for, in the writer's names."""
    old, new, moved = (side[0].text if side else "" for side in promise[:3])
    if old and not (new or moved):
        return f"{old} to go"
    ends = (f" from {old}" if old else "") + (f" to {new}" if new else "")
    if promise.is_of_callers and not old:
        return f"callers to move{ends}"
    return f"{moved} to move{ends}" if moved else f"a move{ends}"
