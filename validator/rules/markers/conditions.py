"""A machine-readable condition on a TODO is met, or nothing in the repository can answer it."""

import re
from collections.abc import Iterator
from datetime import date

from ....core.text import tokens
from ....extractor.claim import Claim
from ....extractor.claims.marker import Malformed, Marker, Presence
from ....extractor.claims.promise import promises_of
from ....extractor.claims.version_mention import RUNTIMES
from ....extractor.claims.version_promise import Awaited
from ....extractor.manifests import canonical
from ....extractor.prose import lexicon
from ....resolver.changes.comparison import Comparison
from ....resolver.changes.listing import changes
from ....resolver.project.current_version import version_named
from ....resolver.project.floors import dependency_floor
from ....resolver.project.manifest_scope import ecosystem_of, manifests_of, projects_above
from ....resolver.view import View
from ...rule import CANNOT_TELL, HOLDS, Rule, SearchTerm, Verdict, cannot_tell, stale
from ..promises._verdicts import HELP
from ..promises.versions import reached

_CONDITION = (
    r"(?:@[\w-]{1,40}| ?\([^()]{0,40}\))?[ :-]{0,4}(?:\[|\( ?on:|[<>]=?v?\d|[\w./-]+:[<>^~=v]*\d)"
)


def is_met(marker: Marker, claim: Claim, view: View) -> Verdict:
    """A verdict from the manifests, or the reason why they give none."""
    condition, path = marker.condition, claim.path
    if isinstance(condition, Malformed):
        return cannot_tell(condition.reason)
    for manifest in manifests_of(view, path, ecosystem_of(path)):
        if manifest.problem:
            return cannot_tell(f"{manifest.path} cannot be read ({manifest.problem})")
    if isinstance(condition, Presence):
        return _presence(condition, path, view)
    return _version(condition, path, view) if isinstance(condition, Awaited) else HOLDS


def is_unresolved(marker: Marker, claim: Claim, view: View) -> Verdict:
    verdict = is_met(marker, claim, view)
    # Without brackets, "name:3" is as likely a place or a ticket as a package.
    is_surely_a_marker = marker.bracketed or re.search("[/<>]", marker.subject)
    if verdict.outcome != "cannot tell" or not is_surely_a_marker:
        return CANNOT_TELL
    message = f"the marker `{marker.subject}` can never come due: {verdict.message}"
    return stale(message, help="correct the marker, or declare what it waits for")


def _version(awaited: Awaited, path: str, view: View) -> Verdict:
    name = awaited.subject
    current = dependency_floor(view, path, name) if name and name not in RUNTIMES else None
    if not current or not current.version:
        current = version_named(view, path, name) or current
    if not current:
        if not name:
            return cannot_tell("no manifest, version file or tag gives the project's version")
        wanted = f"a minimum {RUNTIMES[name]}" if name in RUNTIMES else name
        return cannot_tell(f"no manifest declares {wanted}")
    if not current.version:
        return cannot_tell(f"{current.path} gives {current.requirement.name} no minimum")
    if not awaited.is_met_by(current.version):
        return HOLDS
    return reached(awaited, [current], view, {"indirect": not current.firm})


def _presence(presence: Presence, path: str, view: View) -> Verdict:
    projects = list(projects_above(view, path, ecosystem_of(path)))
    manifests = [each for project in projects for each in project if each.ecosystem != "tasks"]
    if not manifests:
        return cannot_tell("no manifest lists this file's dependencies")
    # A workspace's root may hold what its members use, but has not added it to any of them.
    declared = [
        view.evidence(manifest.path, each.line, f"{each.name} is a dependency")
        for manifest in (projects[0] if presence.wanted else manifests)
        for each in manifest.dependencies
        if canonical(presence.name) in (canonical(each.name), canonical(each.name.split(":")[-1]))
        and each.group not in ("indirect", "shared")
    ]
    waits = f"this comment waits for {presence.name} to"
    if presence.wanted:
        message = f"{waits} be a dependency, and it is"
        return stale(message, declared[0], refuted=True, help=HELP) if declared else HOLDS
    if declared or dependency_floor(view, path, presence.name):
        return HOLDS
    nearest = next((each for each in manifests if each.is_project), manifests[0])
    return stale(
        f"{waits} go, and it is not a dependency",
        view.evidence(nearest.path, 1, f"{presence.name} is not listed here"),
        doubts={"partial": any(each.more_dependencies for each in manifests)},
        refuted=True,
        help=HELP,
    )


def watch(comparison: Comparison) -> Iterator[SearchTerm]:
    if any(any(changes(side, "version", "dependency")) for side in (comparison, comparison.undone)):
        own = comparison.head.config.keywords
        pattern = lexicon.pattern("keyword", extra=own) + _CONDITION
        for keyword in sorted({*lexicon.words_of("keyword"), *own}):
            yield SearchTerm(tuple(sorted(tokens(keyword))), pattern)


RULES = tuple(
    Rule(
        names=(name,),
        kind="promise",
        cues=("keyword",),
        read=lambda c: [e for e in promises_of(c).markers if not isinstance(e.condition, date)],
        check=check,
        watch=watch,
        reads=("comments", "code"),
        needs="sentence",
    )
    for name, check in (("marker-met", is_met), ("marker-unresolved", is_unresolved))
)
