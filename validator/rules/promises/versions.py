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
    promise = _with_runtime(promise, claim, view)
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
    promise = _with_runtime(promise, claim, view)
    currents = [_current(promise, awaited, claim, view) for awaited in promise.awaited]
    known = [current for current in currents if current and current.version]
    if len(known) < len(currents) or known[0].scale != scale:
        return CANNOT_TELL
    pairs = zip(promise.awaited, known, strict=True)
    if not all(
        current.version and awaited.is_met_by(current.version) for awaited, current in pairs
    ):
        return HOLDS
    doubts: Doubts = {
        "hedged": not promise.firm,
        "indirect": not all(each.firm for each in known) or _is_own_pin(promise, known[0], view),
        "bot": any(each.scale != "runtime" for each in known),
        "rival": is_sample(claim.path),
    }
    return stale(
        describe(promise.awaited[0], known[0]),
        *(evidence for current in known for evidence in current.evidence(view)),
        doubts=doubts,
        refuted=True,
        help=HELP,
    )


def _is_own_pin(promise: VersionPromise, current: CurrentVersion, view: View) -> bool:
    """The version that a library is developed with says nothing of the oldest that it supports."""
    is_of_support = current.scale == "dependency" and promise.awaited[0].test == "leave"
    floor = dependency_floor(view, current.path, current.name) if is_of_support else None
    return bool(floor and floor.requirement.group == "dev")


def state(promise: VersionPromise, claim: Claim, view: View) -> str:
    """What an open promise waits for and where that stands, or "" if nothing measures it."""
    for reading in _readings(_with_runtime(promise, claim, view), claim, view):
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


def _with_runtime(promise: VersionPromise, claim: Claim, view: View) -> VersionPromise:
    """In Python code, "once we drop 3.9" means Python unless something else is at 3.x too."""
    if promise.frame != "floor" or promise.loose or any(each.subject for each in promise.awaited):
        return promise
    version = promise.awaited[0].version
    runtime = runtime_fitting(claim.path, version)
    if not runtime or len(version.release) < 2 or not version.release[1]:
        return promise
    others = (version_named(view, claim.path, n) for n in ("", *_dependencies_named(claim, view)))
    if any(each and each.version and each.version.cut(1) == version.cut(1) for each in others):
        return promise
    return _of(runtime, promise)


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
        read=lambda claim: promises_of(claim).versions,
        check=partial(check, scale),
        bind=bind,
        judge=partial(judge, scale),
        watch=partial(raised_terms, scale),
        needs="sentence",
    )
    for scale, name in _IDS.items()
)
