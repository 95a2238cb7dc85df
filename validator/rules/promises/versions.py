"""A comment waits for a runtime's floor, a dependency's floor or a release, and it has come."""

import re
from collections.abc import Iterator
from functools import partial

from ....extractor.claim import Claim
from ....extractor.claims.promise import promises_of
from ....extractor.claims.version_mention import RUNTIMES
from ....extractor.claims.version_promise import Awaited, VersionPromise
from ....extractor.file_roles import is_sample
from ....extractor.prose.lexicon import words_of
from ....resolver.project.current_version import is_near, runtime_fitting, version_named
from ....resolver.project.floors import dependency_floor
from ....resolver.project.manifest_scope import ecosystem_of
from ....resolver.project.own_version import is_project_name
from ....resolver.project.version_files import DeclaredVersion, Scale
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
    outcomes = [judge(scale, each, claim, view).outcome for each in _meanings(promise, claim, view)]
    if "contradicted" in outcomes:
        return Lead("authored")
    return HOLDS if "holds" in outcomes and not promise.loose else CANNOT_TELL


def bind(promise: VersionPromise, claim: Claim, view: View) -> VersionPromise | None:
    """The meaning under which the version is still ahead, if there is only one."""
    ahead = []
    for meaning in _meanings(promise, claim, view):
        awaited = meaning.awaited[-1]
        current = _current(meaning, awaited, claim, view)
        if not current or not current.version or awaited.is_met_by(current.version):
            continue
        if current.scale == "runtime" or is_near(awaited.version, current.version):
            ahead.append(meaning)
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
    floor = is_of_support and dependency_floor(view, known[0].path, known[0].requirement.name)
    is_own_pin = floor and floor.requirement.group == "dev"
    doubts: Doubts = {
        "hedged": not promise.firm,
        "indirect": not all(each.firm for each in known) or is_own_pin,
        "bot": any(each.scale != "runtime" for each in known),
        "rival": is_sample(claim.path),
    }
    return reached(promise.awaited[0], known, view, doubts)


def reached(awaited: Awaited, known: list[DeclaredVersion], view: View, doubts: Doubts) -> Verdict:
    """The finding for a version that has come, whether a sentence or a marker waited for it."""
    evidence = [view.evidence(e.path, e.requirement.line, _today(e)) for e in known if e.path]
    return stale(_describe(awaited, known[0]), *evidence, doubts=doubts, refuted=True, help=HELP)


def state(promise: VersionPromise, claim: Claim, view: View) -> str:
    """What an open promise waits for and where that stands, or "" if nothing measures it."""
    for meaning in _meanings(promise, claim, view):
        current = _current(meaning, meaning.awaited[0], claim, view)
        if current and current.version and not meaning.awaited[0].is_met_by(current.version):
            return _describe(meaning.awaited[0], current)
    return ""


def _describe(awaited: Awaited, current: DeclaredVersion) -> str:
    what = f"{_title(current)} {awaited.version}"
    if current.scale == "project":
        event = what if awaited.test == "reach" else f"a version after {awaited.version}"
    else:
        event = f"{what} to be {'required' if awaited.test == 'reach' else 'dropped'}"
    return f"this comment waits for {event}, and {_today(current)}"


def _today(current: DeclaredVersion) -> str:
    if current.scale != "project":
        return f"the oldest supported {_title(current)} is {current.version}"
    return f"the {'project is at' if current.path else 'newest tag is for'} {current.version}"


def _title(current: DeclaredVersion) -> str:
    return RUNTIMES.get(current.requirement.name, current.requirement.name) or "version"


def _current(
    promise: VersionPromise, awaited: Awaited, claim: Claim, view: View
) -> DeclaredVersion | None:
    path, name = claim.path, awaited.subject
    if promise.actor and not is_project_name(view, path, promise.actor, in_part=True):
        return None
    # Outside its own code, "node 8" is as likely a vertex and "go 1" a verb.
    if not name or (name in words_of("plain-runtime") and ecosystem_of(path) not in ("", name)):
        return None
    current = version_named(view, path, "" if name == _OWN else name)
    if current and current.scale == "project" and promise.frame == "floor":
        # A project may support its own older releases, as its plugins and file formats do.
        return dependency_floor(view, path, name)
    if current and current.scale != "project" and promise.frame == "release":
        return None  # It tells of somebody else's plans.
    return current


def _with_subject(subject: str, promise: VersionPromise) -> VersionPromise:
    named = tuple(each._replace(subject=each.subject or subject) for each in promise.awaited)
    return promise._replace(awaited=named, firm=False)


def _meanings(promise: VersionPromise, claim: Claim, view: View) -> Iterator[VersionPromise]:
    """The promise with each subject that its bare number could have."""
    awaited = promise.awaited[0]
    if all(each.subject for each in promise.awaited):
        yield promise
        return
    if promise.frame != "release":
        if runtime := runtime_fitting(claim.path, awaited.version):
            yield _with_subject(runtime, promise)
        if len(awaited.version.release) > 1:
            yield from (_with_subject(name, promise) for name in _dependencies_named(claim, view))
    if promise.frame != "floor":
        yield _with_subject(_OWN, promise)


def _dependencies_named(claim: Claim, view: View) -> list[str]:
    words = set(_WORD.findall(claim.sentence.paragraph.lower())) - RUNTIMES.keys()
    declared = (word for word in sorted(words) if dependency_floor(view, claim.path, word))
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
