"""The versions that a project gives for what a sentence names."""

from collections.abc import Iterator

from ...core.change import Thing
from ...core.text import longest_token
from ...extractor.claim import Claim
from ...extractor.claims.stated_version import StatedVersion
from ...extractor.claims.version_mention import RUNTIMES
from ...extractor.manifests import canonical, is_manifest
from ..project.floors import dependency_floor, runtime_floor
from ..project.own_version import own_version, project_names
from ..project.version_files import has_pins, thing_of, usual_name, versions_in
from ..view import View, folders_above, per_view

# A floor is not refuted by what developers use, nor an image's tag by what users may.
_NOT_FOR = {"floor": ("pin", "image"), "pin": ("floor",)}
# Where a repository has no manifest at its top by custom, the words that find those below.
_BELOW = {"dotnet": ("TargetFramework", "TargetFrameworks")}


def versions_for(view: View, claim: Claim, said: StatedVersion) -> list[Thing]:
    if said.form == "pinned":
        beside = (each for each in versions_in(view, claim.path) if claim.scope.holds(each.line))
        text, is_trailing = claim.comment.text.lower(), claim.comment.style == "trailing"
        return [
            e for e in beside if e.value and (is_trailing or longest_token(e.name).lower() in text)
        ]
    found = _named(view, claim.path, usual_name(said.name), said.form == "floor")
    return [each for each in found if each.owner not in _NOT_FOR.get(said.form, ())]


def is_own_name(view: View, page: str, name: str) -> bool:
    return not name or canonical(name) in project_names(view, page)


@per_view
def _named(view: View, page: str, name: str, is_floor: bool) -> list[Thing]:
    if is_own_name(view, page, name):
        own = own_version(view, page, canonical(name))
        if not own or not own.path or own.version.early:
            return []
        return [Thing("version", "", own.path, own.line, "own", str(own.version))]
    found = list(_floors(view, page, name))
    floor = None if name in RUNTIMES else dependency_floor(view, page, name)
    if floor and floor.minimum and floor.requirement.group not in ("indirect", "dev" * is_floor):
        found.append(thing_of(floor.path, floor.requirement))
    return found + [
        e for folder in folders_above(page) for e in _pins(view, folder) if e.name == name
    ]


def _floors(view: View, page: str, runtime: str) -> Iterator[Thing]:
    if floor := runtime_floor(view, page, runtime):
        if floor.minimum:
            yield thing_of(floor.path, floor.requirement, is_runtime=True)
        return
    paths = {path for token in _BELOW.get(runtime, ()) for path in view.candidates(token)}
    for path in sorted(paths):
        if path.startswith(folders_above(page)[0]) and is_manifest(path):
            yield from (each for each in versions_in(view, path) if each.name == runtime)


@per_view
def _pins(view: View, folder: str) -> list[Thing]:
    files = (folder + name for name in view.listing(folder) if has_pins(name))
    return [e for path in files for e in versions_in(view, path) if e.owner in ("pin", "image")]
