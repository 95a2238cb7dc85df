"""The version of the project that a path belongs to: by manifest, version file, or else tags."""

import posixpath
import re
from collections.abc import Iterable, Iterator

from ...extractor.file_roles import is_sample, is_test, is_vendored
from ...extractor.manifests import Manifest, canonical
from ...extractor.manifests.version import parse_version
from ...extractor.manifests.version_file import is_version_file, read_release
from ..view import View, per_view
from .manifest_scope import ecosystem_of, folder_of, projects_above
from .version_files import DeclaredVersion, release_in

_SOURCE_FOLDERS = ("", "src/", "lib/", "include/")
_TAG = re.compile(r"(?:(.+?)[-@/_])?v?(\d{1,4}(?:\.\d+)+(?:[-.]?[a-z]+[.-]?\d*)?)", re.I)


@per_view
def own_version(view: View, path: str, name: str = "") -> DeclaredVersion | None:
    """Of the projects around the path, one that is called `name` is asked first."""
    ecosystem = ecosystem_of(path)
    projects = list(projects_above(view, path, ecosystem)) or list(projects_above(view, path))
    named = [each for each in projects if any(_short_name(m) == name for m in each if m.name)]
    for project in (*named, *projects):
        if any(manifest.problem for manifest in project):
            return None
        for manifest in project:
            if manifest.release:
                return release_in(manifest.path, *manifest.release)
        for manifest in project:
            if manifest.is_project and (found := _in_files(view, _version_files(view, manifest))):
                return found
    names = project_names(view, path)
    files = (file for each in ("", *names) for file in _version_files_in(view, "", each))
    found = _in_files(view, files) or (_of_go_modules(view) if ecosystem == "go" else None)
    return found or _from_tags(view, names)


@per_view
def project_names(view: View, path: str) -> tuple[str, ...]:
    """What the projects around the path are called, nearest first and without owner or scope."""
    projects = projects_above(view, path)
    return tuple(dict.fromkeys(_short_name(m) for project in projects for m in project if m.name))


def is_project_name(view: View, path: str, name: str, *, in_part: bool = False) -> bool:
    """Whether a project around the path is so called. In part, `matrix-synapse` is Synapse."""
    manifests = (m for project in projects_above(view, path) for m in project if m.name)
    parts = (part for each in manifests for part in re.split(r"[-_.@/]", each.name.lower()))
    return canonical(name) in project_names(view, path) or (in_part and canonical(name) in parts)


def _short_name(manifest: Manifest) -> str:
    return canonical(re.sub(r"/v\d+$", "", manifest.name).rpartition("/")[2])


def _version_files(view: View, manifest: Manifest) -> Iterator[str]:
    folder, source = folder_of(manifest), manifest.version_source
    if source:
        yield posixpath.normpath(folder + source)
        module = source.rpartition(".")[0].replace(".", "/")
        for root in _SOURCE_FOLDERS:
            yield from (f"{folder}{root}{module}{end}" for end in (".py", "/__init__.py"))
    yield from _version_files_in(view, folder, _short_name(manifest))


def _version_files_in(view: View, folder: str, name: str) -> Iterator[str]:
    """Those at the top of a project, of its sources, or of the package that bears its name."""
    bare = name.replace("-", "")
    for root in (folder + each for each in _SOURCE_FOLDERS):
        entries = view.listing(root)
        for package in entries:
            if package.endswith("/") and canonical(package[:-1]).replace("-", "") == bare:
                inside = view.listing(root + package)
                yield from (root + package + each for each in inside if is_version_file(each))
        yield from (root + each for each in entries if is_version_file(each, name))


def _in_files(view: View, paths: Iterable[str]) -> DeclaredVersion | None:
    for path in paths:
        if (text := view.text(path)) and (found := read_release(text)):
            return release_in(path, *found)
    return None


def _of_go_modules(view: View) -> DeclaredVersion | None:
    """A go.mod has no version. By custom one package named `version` serves the repository."""
    found = [
        version
        for path in view.files_ending("version/version.go")
        if not (is_vendored(path) or is_test(path) or is_sample(path))
        and (version := _in_files(view, [path]))
    ]
    return found[0] if len(found) == 1 else None


@per_view
def _from_tags(view: View, names: tuple[str, ...]) -> DeclaredVersion | None:
    tagged = [
        (canonical(match[1] or ""), version)
        for tag in view.tags()
        if (match := _TAG.fullmatch(tag)) and (version := parse_version(match[2]))
    ]
    for prefixes in (names[:1], ("", "release", "rel", "version", *names)):
        if ours := [version for prefix, version in tagged if prefix in prefixes]:
            return release_in("", max(ours, key=lambda version: version.order), 0)
    return None
