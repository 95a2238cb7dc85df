"""The versions that a project gives for what a sentence names."""

from ...core.change import Thing
from ...core.text import longest_token
from ...extractor.claim import Claim
from ...extractor.claims.stated_version import StatedVersion
from ...extractor.claims.version_mention import RUNTIMES
from ...extractor.manifests import canonical, is_manifest
from ..project.floors import dependency_floor, runtime_floor
from ..project.own_version import own_version, project_names
from ..project.version_files import pins_in, usual_name, versions_in
from ..view import View, folders_above, per_view

# A floor is not refuted by what developers use, nor an image's tag by what users may.
_NOT_FOR = {"floor": ("pin", "image"), "pin": ("floor",)}
# Some ecosystems keep no manifest at the top of a repository. These words find the ones below.
_BELOW = {"dotnet": ("TargetFramework", "TargetFrameworks")}


def versions_for(view: View, claim: Claim, said: StatedVersion) -> list[Thing]:
    if said.form == "pinned":
        beside = (each for each in versions_in(view, claim.path) if claim.scope.holds(each.line))
        text, is_trailing = claim.comment.text.lower(), claim.comment.style == "trailing"
        # "Pinned to 1.2" needs no name right above its pin.
        line = claim.comment.last + (not is_trailing) if is_trailing or "pin" in text[:3] else 0
        return [
            e
            for e in beside
            if e.value and (e.line == line or longest_token(e.name).lower() in text)
        ]
    found = _named(view, claim.path, usual_name(said.name), said.form == "floor")
    alike = [each for each in found if each.owner not in _NOT_FOR.get(said.form, ())]
    # A runtime that the reader is told to set up must at least be supported.
    return alike or (found if said.form == "pin" else [])


def is_own_name(view: View, page: str, name: str) -> bool:
    return not name or canonical(name) in project_names(view, page)


@per_view
def _named(view: View, page: str, name: str, is_floor: bool) -> list[Thing]:
    if is_own_name(view, page, name):
        own = own_version(view, page, canonical(name))
        return [own.thing] if own and own.path and own.version and not own.version.early else []
    found = _floors(view, page, name)
    floor = None if name in RUNTIMES else dependency_floor(view, page, name)
    ignored_groups = ("indirect", "dev") if is_floor else ("indirect",)
    if floor and floor.version and floor.requirement.group not in ignored_groups:
        found.append(floor.thing)
    for folder in folders_above(page):
        found += [each for each in _pins(view, folder) if each.name == name]
    return found


def _floors(view: View, page: str, runtime: str) -> list[Thing]:
    if floor := runtime_floor(view, page, runtime):
        return [floor.thing] if floor.version else []
    paths = {path for token in _BELOW.get(runtime, ()) for path in view.candidates(token)}
    paths.update(view.files_ending("go.mod") if runtime == "go" else ())
    below = (p for p in sorted(paths) if p.startswith(folders_above(page)[0]) and is_manifest(p))
    return [each for path in below for each in versions_in(view, path) if each.name == runtime]


@per_view
def _pins(view: View, folder: str) -> list[Thing]:
    return [each for name in view.listing(folder) for each in pins_in(view, folder + name)]
