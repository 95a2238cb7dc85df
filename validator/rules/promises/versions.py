"""A comment waits for a runtime's floor, a dependency's floor or a release, and it has come."""

import re
from collections.abc import Iterator
from functools import partial

from ....extractor.claim import Claim
from ....extractor.claims.awaited import Awaited, VersionPromise
from ....extractor.claims.promise import promises_of
from ....extractor.claims.version_mention import RUNTIMES
from ....extractor.file_roles import is_sample
from ....extractor.prose.lexicon import words_of
from ....resolver.project.current_version import (
    CurrentVersion,
    Scale,
    dependency_version,
    is_near,
    runtime_fitting,
    version_named,
)
from ....resolver.project.floors import dependency_floor
from ....resolver.project.manifest_scope import ecosystem_of
from ....resolver.project.own_version import is_project_name
from ....resolver.view import View
from ...rule import CANNOT_TELL, HOLDS, Doubts, Lead, Rule, Verdict, stale
from ._raised import raised_terms
from ._verdicts import HELP

# The subject of a bare number once history has shown it to be the project's own.
_OWN = "(project)"
_WORD = re.compile(r"[a-z][\w-]{2,}")


def check(scale: Scale, promise: VersionPromise, claim: Claim, view: View) -> Verdict | Lead:
    """A bare number or loose words count only if the version lay ahead when they were written."""
    if not promise.loose and all(awaited.subject for awaited in promise.awaited):
        return judge(scale, promise, claim, view)
    outcomes = [judge(scale, each, claim, view).outcome for each in _readings(promise, claim, view)]
    if "contradicted" in outcomes:
        return Lead("authored")
    return HOLDS if "holds" in outcomes and not promise.loose else CANNOT_TELL


def bind(promise: VersionPromise, claim: Claim, view: View) -> VersionPromise | None:
    """The reading under which the version is still ahead, if there is but one."""
    ahead = []
    for reading in _readings(promise, claim, view):
        awaited = reading.awaited[-1]
        current = _current(reading, awaited, claim, view)
        if not current or not current.version or awaited.is_met_by(current.version):
            continue
        if current.scale == "runtime" or is_near(awaited.version, current.version):
            ahead.append(reading)
    return ahead[0] if len(ahead) == 1 else None


def judge(scale: Scale, promise: VersionPromise, claim: Claim, view: View) -> Verdict:
    currents = [_current(promise, awaited, claim, view) for awaited in promise.awaited]
    known = [current for current in currents if current and current.version]
    if len(known) < len(currents) or known[0].scale != scale:
        return CANNOT_TELL
    pairs = zip(promise.awaited, known, strict=True)
    if not all(now.version and awaited.is_met_by(now.version) for awaited, now in pairs):
        return HOLDS
    # The version that a library is developed with says nothing of the oldest that it supports.
    is_of_support = scale == "dependency" and promise.awaited[0].test == "leave"
    floor = dependency_floor(view, known[0].path, known[0].name) if is_of_support else None
    is_own_pin = floor and floor.requirement.group == "dev"
    doubts: Doubts = {
        "hedged": not promise.firm,
        "indirect": not all(each.firm for each in known) or is_own_pin,
        "bot": any(each.scale != "runtime" for each in known),
        "rival": is_sample(claim.path),
    }
    evidence = (each for current in known for each in current.evidence(view))
    message = describe(promise.awaited[0], known[0])
    return stale(message, *evidence, doubts=doubts, refuted=True, help=HELP)


def state(promise: VersionPromise, claim: Claim, view: View) -> str:
    """What an open promise waits for and where that stands, or "" if nothing measures it."""
    for reading in _readings(promise, claim, view):
        current = _current(reading, reading.awaited[0], claim, view)
        if current and current.version and not reading.awaited[0].is_met_by(current.version):
            return describe(reading.awaited[0], current)
    return ""


def describe(awaited: Awaited, current: CurrentVersion) -> str:
    what = f"{current.title} {awaited.version}"
    if current.scale == "project":
        event = what if awaited.test == "reach" else f"a version after {awaited.version}"
    else:
        event = f"{what} to be {'required' if awaited.test == 'reach' else 'dropped'}"
    return f"this comment waits for {event}, and {current.reading}"


def _current(
    promise: VersionPromise, awaited: Awaited, claim: Claim, view: View
) -> CurrentVersion | None:
    path, name = claim.path, awaited.subject
    if promise.actor and not is_project_name(view, path, promise.actor, in_part=True):
        return None
    # Outside its own code, "node 8" is as likely a vertex and "go 1" a verb.
    if not name or (name in words_of("plain-runtime") and ecosystem_of(path) not in ("", name)):
        return None
    current = version_named(view, path, "" if name == _OWN else name)
    if current and current.scale == "project" and promise.frame == "floor":
        # A project may support its own older releases, as its plugins and file formats do.
        return dependency_version(view, path, name)
    if current and current.scale != "project" and promise.frame == "release":
        return None  # It tells of somebody else's plans.
    return current


def _of(subject: str, promise: VersionPromise) -> VersionPromise:
    named = tuple(each._replace(subject=each.subject or subject) for each in promise.awaited)
    return promise._replace(awaited=named, firm=False)


def _readings(promise: VersionPromise, claim: Claim, view: View) -> Iterator[VersionPromise]:
    """The promise with each subject that its bare number could have."""
    awaited = promise.awaited[0]
    if all(each.subject for each in promise.awaited):
        yield promise
        return
    if promise.frame != "release":
        if runtime := runtime_fitting(claim.path, awaited.version):
            yield _of(runtime, promise)
        if len(awaited.version.release) > 1:
            yield from (_of(name, promise) for name in _dependencies_named(claim, view))
    if promise.frame != "floor":
        yield _of(_OWN, promise)


def _dependencies_named(claim: Claim, view: View) -> list[str]:
    words = set(_WORD.findall(claim.sentence.paragraph.lower())) - RUNTIMES.keys()
    declared = (word for word in sorted(words) if dependency_version(view, claim.path, word))
    return [word for word in declared if not is_project_name(view, claim.path, word, in_part=True)]


_IDS: dict[Scale, str] = {
    "runtime": "runtime-raised",
    "dependency": "dependency-raised",
    "project": "release-reached",
}
RULES = tuple(
    Rule(
        names=(name,),
        kind="promise",
        cues=("number", "raise-floor"),
        read=lambda claim: promises_of(claim).versions,
        check=partial(check, scale),
        bind=bind,
        judge=partial(judge, scale),
        watch=partial(raised_terms, scale),
        needs="sentence",
    )
    for scale, name in _IDS.items()
)
