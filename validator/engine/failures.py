"""A rule that raises costs one sentence, and a notice says which."""

import contextlib
import os
import sqlite3
from collections.abc import Iterator

from ...core.errors import StilltrueError, UnreadableError
from ...extractor.claim import Claim
from ..rule import AnyRule, ChangeRule

# These are the run's trouble, not one rule's.
_OF_THE_RUN = (StilltrueError, UnreadableError, OSError, sqlite3.Error)
_MOST_LISTED = 10


class Failures:
    def __init__(self) -> None:
        self.found: set[str] = set()

    def add(self, error: Exception, rule: AnyRule | ChangeRule, claim: Claim | None = None) -> None:
        """With no `claim`, the rule failed while it looked at a change as a whole."""
        if isinstance(error, _OF_THE_RUN) or os.environ.get("STILLTRUE_DEBUG"):
            raise error
        place = f"{claim.path}:{claim.line}" if claim else "this change"
        name = rule.names[0]
        self.found.add(f"the rule {name} failed on {place} and did not judge it: {error!r:.120}")

    @contextlib.contextmanager
    def guard(self, rule: AnyRule | ChangeRule, claim: Claim | None = None) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            self.add(error, rule, claim)

    def notices(self) -> list[str]:
        listed = sorted(self.found)[:_MOST_LISTED]
        more = len(self.found) - len(listed)
        return [*listed, f"rules failed in {more:,} more places"] if more else listed
