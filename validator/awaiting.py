"""Judges a promise that waits for a version. Three rules share this, one for each scale."""

import re
from collections.abc import Iterator

from ..extractor.claim import Claim
from ..extractor.claims.version_mention import RUNTIMES
from ..extractor.claims.version_promise import Awaited, VersionPromise
from ..extractor.file_roles import is_sample
from ..resolver.gauges import (
    Gauge,
    Scale,
    dependency_gauge,
    gauge_named,
    is_near,
    runtime_fitting,
)
from ..resolver.view import View
from .rule import CANNOT_TELL, HOLDS, Lead, Verdict, contradicted

HELP = "make the change that it asks for, or update the comment"
# The subject of a bare number once history has shown it to be the project's own.
_OWN = "(project)"
_WORD = re.compile(r"[a-z][\w-]{2,}")


def suspect(scale: Scale, promise: VersionPromise, claim: Claim, view: View) -> Verdict | Lead:
    """A bare number counts only if it lay just ahead of something when it was written."""
    if all(awaited.subject for awaited in promise.awaited):
        return judge(scale, promise, claim, view)
    outcomes = [judge(scale, each, claim, view).outcome for each in _readings(promise, claim, view)]
    if "contradicted" in outcomes:
        return Lead("written")
    return HOLDS if outcomes == ["holds"] else CANNOT_TELL


def bind(promise: VersionPromise, claim: Claim, view: View) -> VersionPromise | None:
    """The reading of a bare number under which it is still ahead, if there is but one."""
    ahead = []
    for reading in _readings(promise, claim, view):
        awaited = reading.awaited[-1]
        gauge = _gauge(reading, awaited, claim, view)
        if not gauge or not gauge.version or awaited.is_met_by(gauge.version):
            continue
        if gauge.scale == "runtime" or is_near(awaited.version, gauge.version):
            ahead.append(reading)
    return ahead[0] if len(ahead) == 1 else None


def judge(scale: Scale, promise: VersionPromise, claim: Claim, view: View) -> Verdict:
    gauges = [_gauge(promise, awaited, claim, view) for awaited in promise.awaited]
    known = [gauge for gauge in gauges if gauge and gauge.version]
    if len(known) < len(gauges) or known[0].scale != scale:
        return CANNOT_TELL
    pairs = zip(promise.awaited, known, strict=True)
    if not all(gauge.version and awaited.is_met_by(gauge.version) for awaited, gauge in pairs):
        return HOLDS
    is_proven = promise.firm and all(each.firm and each.scale == "runtime" for each in known)
    return contradicted(
        "error" if is_proven and not is_sample(claim.path) else "warning",
        describe(promise.awaited[0], known[0]),
        *(evidence for gauge in known for evidence in gauge.evidence(view)),
        help=HELP,
    )


def describe(awaited: Awaited, gauge: Gauge) -> str:
    what = f"{gauge.title} {awaited.version}"
    if gauge.scale == "project":
        event = what if awaited.test == "reach" else f"a version after {awaited.version}"
    else:
        event = f"{what} to be {'required' if awaited.test == 'reach' else 'dropped'}"
    return f"this comment waits for {event}, and {gauge.reading}"


def _gauge(promise: VersionPromise, awaited: Awaited, claim: Claim, view: View) -> Gauge | None:
    if not awaited.subject:
        return None
    gauge = gauge_named(view, claim.path, "" if awaited.subject == _OWN else awaited.subject)
    if gauge and gauge.scale == "project" and promise.frame == "floor":
        # A project may support its own older releases, as its plugins and file formats do.
        return dependency_gauge(view, claim.path, awaited.subject)
    if gauge and gauge.scale != "project" and promise.frame == "release":
        return None  # It tells of somebody else's plans.
    return gauge


def _readings(promise: VersionPromise, claim: Claim, view: View) -> Iterator[VersionPromise]:
    """The promise with each subject that its bare number could have."""
    if len(promise.awaited) > 1:
        return
    [awaited] = promise.awaited

    def of(subject: str) -> VersionPromise:
        return promise._replace(awaited=(awaited._replace(subject=subject),), firm=False)

    words = set(_WORD.findall(claim.sentence.paragraph.lower()))
    if promise.frame != "release":
        if runtime := runtime_fitting(claim.path, awaited.version):
            yield of(runtime)
        for word in sorted(words - RUNTIMES.keys()):
            gauge = dependency_gauge(view, claim.path, word)
            if gauge and gauge.version and len(awaited.version.release) > 1:
                yield of(word)
    if promise.frame != "floor":
        yield of(_OWN)
