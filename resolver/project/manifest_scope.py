"""Which manifests govern a path."""

import posixpath
from collections.abc import Iterator
from functools import lru_cache

from ...core.text import longest_token
from ...extractor.manifests import Manifest, is_manifest, read_manifest, unreadable_manifest
from ..view import View, folders_above, per_view

# Folders whose lists of requirements belong to the project beside them.
_ANNEXES = ("requirements/", "ci/", "gradle/", "continuous_integration/")
_ECOSYSTEMS = {
    ending: ecosystem
    for ecosystem, endings in {
        "python": ".py .pyi .pyx",
        "node": ".js .jsx .mjs .cjs .ts .tsx .mts .cts .vue .svelte .astro",
        "go": ".go",
        "rust": ".rs",
        "java": ".java .kt .kts .gradle",
        "ruby": ".rb .rake .gemspec",
        "php": ".php",
        "dotnet": ".cs",
        "c": ".c .h .cc .cpp .cxx .hh .hpp",
    }.items()
    for ending in endings.split()
}
_read = lru_cache(maxsize=256)(read_manifest)


def ecosystem_of(path: str) -> str:
    """Whose manifests build this file. It is "" for a page, a script or a setting."""
    return _ECOSYSTEMS.get(posixpath.splitext(path)[1].lower(), "")


def manifest_at(view: View, path: str) -> Manifest:
    text = view.text(path)
    if text is None:
        return unreadable_manifest(path, view.unreadable.get(path, "it is a link"))
    return _read(path, text)


@per_view
def manifests_in(view: View, folder: str) -> tuple[Manifest, ...]:
    """The manifests of a folder, "" or "a/b/", with the requirements that it keeps below it."""
    names = view.listing(folder)
    paths = [folder + name for name in names]
    for annex in filter(names.__contains__, _ANNEXES):
        for name in view.listing(folder + annex):
            inner = view.listing(folder + annex + name) if name.endswith("/") else [""]
            paths += [folder + annex + name + each for each in inner]
    found = (manifest_at(view, path) for path in paths if is_manifest(path))
    return tuple(
        e for e in found if folder_of(e) == folder or not (e.is_project or e.ecosystem == "tasks")
    )


def projects_above(view: View, path: str, ecosystem: str = "") -> Iterator[tuple[Manifest, ...]]:
    """The manifests of each project that the path lies in, nearest first.

    A list of requirements with no project beside it joins the next project above.
    """
    found: list[Manifest] = []
    for folder in folders_above(path):
        here = [m for m in manifests_in(view, folder) if ecosystem in ("", m.ecosystem)]
        found += [manifest for manifest in here if manifest not in found]
        if any(manifest.is_project for manifest in here):
            yield tuple(found)
            found = []
    if found:
        yield tuple(found)


def manifests_of(view: View, path: str, ecosystem: str = "") -> tuple[Manifest, ...]:
    """The manifests of the nearest project, of one ecosystem or of any."""
    return next(projects_above(view, path, ecosystem), ())


@per_view
def dependencies_like(view: View, name: str) -> set[str]:
    """The dependencies that have it as their whole name, their scope, or their name within that."""
    paths = filter(is_manifest, view.candidates(longest_token(name)))
    manifests = (manifest_at(view, path) for path in paths if view.exists(path))
    names = (each.name.lower() for manifest in manifests for each in manifest.dependencies)
    return {each for each in names if name in (each, *each.lstrip("@").split("/"))}


def folder_of(manifest: Manifest) -> str:
    return folders_above(manifest.path)[0]
