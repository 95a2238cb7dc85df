"""The oldest runtime and the oldest version of a dependency that a path must work with."""

from ...extractor.manifests import Manifest, canonical, is_manifest
from ...extractor.package_names import spellings_of
from ..view import View, folders_above, per_view
from .manifest_scope import ecosystem_of, manifest_at, projects_above
from .version_files import DeclaredVersion

_RUNTIME_ECOSYSTEMS = {"cmake": "c", "npm": "node", "pnpm": "node", "yarn": "node"}
_CONVENTION_FOLDERS = ("buildSrc", "build-logic")


@per_view
def runtime_floor(view: View, path: str, runtime: str) -> DeclaredVersion | None:
    """None if no manifest above the path sets one, or a nearer one cannot be read."""
    is_own, is_published = True, False
    for project in projects_above(view, path, _RUNTIME_ECOSYSTEMS.get(runtime, runtime)):
        if any(manifest.problem for manifest in project):
            return None
        # A private root pins the tools that build its packages, and not what their users run.
        if is_published and any(manifest.is_private for manifest in project):
            return None
        is_published = any(manifest.name and not manifest.is_private for manifest in project)
        floors = [
            DeclaredVersion("runtime", manifest.path, each, is_own and each.group != "dev")
            for manifest in project
            for each in manifest.floors
            if each.name == runtime
        ]
        if floors:
            return _lowest([each for each in floors if each.requirement.group != "dev"] or floors)
        is_own = is_own and any(runtime in manifest.inherits for manifest in project)
    return _of_gradle_conventions(view, path) if runtime == "java" else None


def _of_gradle_conventions(view: View, path: str) -> DeclaredVersion | None:
    """It is never firm, since we do not follow which project applies which plugin."""
    homes = (f"/{folder}{name}" for folder in folders_above(path) for name in _CONVENTION_FOLDERS)
    files = (file for home in homes for file in view.files_under(home) if "/src/" in file)
    floors = [
        DeclaredVersion("runtime", file, each, firm=False)
        for file in filter(is_manifest, files)
        for each in manifest_at(view, file).floors
    ]
    return _lowest(floors) if floors else None


@per_view
def dependency_floor(view: View, path: str, name: str) -> DeclaredVersion | None:
    """None if it is not declared. One that is declared with no lower bound has no `version`.

    With `peer:` before the name, only a peer dependency counts.
    """
    ecosystem, is_peer = ecosystem_of(path), name.startswith("peer:")
    catalogs: set[str] = set()
    for number, project in enumerate(projects_above(view, path, ecosystem)):
        if any(manifest.problem for manifest in project):
            return None
        found = _declarations(project, name.removeprefix("peer:"))
        declared = [each for each in found if each.requirement.is_peer or not is_peer]
        if not catalogs:
            catalogs = {each.requirement.catalog for each in declared if each.requirement.inherited}
            is_firm = not number
        # What a member takes from its workspace is as much its own as what it spells out.
        shared = [each for each in found if each.requirement.group == "shared"]
        taken = [each for each in shared if each.requirement.catalog in catalogs]
        own = [each for each in declared if not each.requirement.inherited]
        if taken and (number or all(each.requirement.group == "shared" for each in own)):
            return _lowest(taken)._replace(firm=is_firm)
        if own:
            return _promised_floor(own, project)._replace(firm=not number)
    return None


def _declarations(project: tuple[Manifest, ...], name: str) -> list[DeclaredVersion]:
    wanted = canonical(name)
    found = [
        DeclaredVersion("dependency", manifest.path, each)
        for manifest in project
        for each in manifest.dependencies
        if wanted in spellings_of(each.name)
        or (each.package and wanted in spellings_of(each.package))
    ]
    exact = [each for each in found if canonical(each.requirement.name) == wanted]
    # Conda names its builds otherwise, so an environment of oldest versions always counts.
    if exact:
        return exact + [each for each in found if each.requirement.group == "minimum"]
    return found if len({canonical(each.requirement.name) for each in found}) == 1 else []


def _promised_floor(
    declared: list[DeclaredVersion], project: tuple[Manifest, ...]
) -> DeclaredVersion:
    """What users are promised comes first, then the oldest that is tested, then the rest."""

    def of(*groups: str) -> list[DeclaredVersion]:
        return [each for each in declared if each.requirement.group in groups]

    published = {manifest.path for manifest in project if manifest.is_project}
    promised = of("runtime") or of("optional")
    in_metadata = [each for each in of("runtime", "optional") if each.path in published]
    if in_metadata:
        promised = [each for each in promised if each in in_metadata] or in_metadata
    if promised and all(each.version for each in promised):
        return _lowest(promised)
    if oldest := [each for each in of("minimum") if each.version]:
        return _lowest(oldest)
    return _lowest(promised or [each for each in declared if each.version] or declared)


def _lowest(floors: list[DeclaredVersion]) -> DeclaredVersion:
    return min(floors, key=lambda each: each.version.order if each.version else ((), False))
