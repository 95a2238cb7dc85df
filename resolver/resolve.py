"""The one question that is asked of every mention: what does it lead to in this snapshot?"""

from functools import singledispatch
from typing import NamedTuple

from ..core.change import Thing
from ..core.doubts import Doubt
from ..extractor.claim import Claim
from .view import View


class Found(NamedTuple):
    """It leads to this thing in `view`. `doubts` say why the sentence may mean another.

    `is_unique` means that its name is an unusual one, which nothing else in the project has.
    """

    thing: Thing
    view: View
    doubts: frozenset[Doubt] = frozenset()
    is_unique: bool = False


class External(NamedTuple):
    """It belongs to something else: a dependency, another repository, the reader's project."""

    reason: str


class Open(NamedTuple):
    """Its scope has members that we cannot list, or we cannot tell which scope is meant."""

    reason: str


class Missing(NamedTuple):
    """It is not there. `scope` is the part that did resolve and is closed; a bare name has none.

    `doubts` say why the thing that the sentence once meant may live on all the same.
    """

    scope: Thing | None = None
    nearest: tuple[Thing, ...] = ()
    doubts: frozenset[Doubt] = frozenset()


Answer = Found | External | Open | Missing


@singledispatch
def resolve(mention: object, claim: Claim, view: View, was: Found | None = None) -> Answer:
    """Each file in `mentions/` registers one sort of mention.

    With `was`, the answer from an earlier snapshot, it asks for that very thing: a namesake that
    stood beside it then is not it, and the scope that held it counts, though no word names that.
    """
    raise TypeError(f"nothing resolves {mention!r}")


def doubting(**doubts: object) -> frozenset[Doubt]:
    """Those whose value is true."""
    return frozenset(doubt for doubt, applies in doubts.items() if applies)  # type: ignore[misc]
