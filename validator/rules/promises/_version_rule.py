"""A comment waits for a runtime's floor, a dependency's floor or a release, and it has come.

The three rules differ only in what they measure against. Their work is loaded on first need.
"""

from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING, Literal

from ....extractor.claim import Claim
from ....extractor.claims.promise import promises_of
from ....extractor.manifest_names import may_declare_versions
from ....resolver.changes.comparison import Comparison
from ....resolver.view import View
from ...rule import AnyRule, Lead, Rule, SearchTerm, Verdict

if TYPE_CHECKING:
    from ....extractor.claims.awaited import VersionPromise

Scale = Literal["runtime", "dependency", "project"]


def read(claim: Claim) -> "tuple[VersionPromise, ...]":
    return promises_of(claim).versions


def check(scale: Scale, promise: "VersionPromise", claim: Claim, view: View) -> Verdict | Lead:
    from . import _versions

    return _versions.check(scale, promise, claim, view)


def bind(promise: "VersionPromise", claim: Claim, view: View) -> "VersionPromise | None":
    from . import _versions

    return _versions.bind(promise, claim, view)


def judge(scale: Scale, promise: "VersionPromise", claim: Claim, view: View) -> Verdict:
    from . import _versions

    return _versions.judge(scale, promise, claim, view)


def watch(scale: Scale, change: Comparison) -> Iterable[SearchTerm]:
    if not any(map(may_declare_versions, change.edited)):
        return ()
    from ._bumps import watch

    return watch(scale, change)


def version_rule(name: str, scale: Scale) -> AnyRule:
    return Rule(
        names=(name,),
        kind="promise",
        read=read,
        check=partial(check, scale),
        bind=bind,
        judge=partial(judge, scale),
        watch=partial(watch, scale),
        needs="sentence",
    )
