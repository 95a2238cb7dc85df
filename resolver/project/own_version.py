"""The version of the project that a path belongs to: by manifest, version file, or else tags."""

import posixpath
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ...extractor.file_roles import is_sample, is_test, is_vendored
from ...extractor.manifests import Manifest, Version, canonical
from ...extractor.manifests.version import parse_version
from ...extractor.manifests.version_file import is_version_file, read_release
from ..view import View, per_view
from .manifest_scope import ecosystem_of, folder_of, projects_above

_SOURCE_FOLDERS = ("", "src/", "lib/", "include/")
_TAG = re.compile(r"(?:(.+?)[-@/_])?v?(\d{1,4}(?:\.\d+)+(?:[-.]?[a-z]+[.-]?\d*)?)", re.I)


class OwnVersion(NamedTuple):
    """`path` is "" if the version comes from a tag."""

    version: Version
    path: str
    line: int = 0


@per_view
def own_version(view: View, path: str, name: str = "") -> OwnVersion | None:
    """With `name`, that of the project around the path which is so called, if it states one."""
    ecosystem = ecosystem_of(path)
    projects = list(projects_above(view, path, ecosystem)) or list(projects_above(view, path))
    named = [each for each in projects if any(_short_name(m) == name for m in each if m.name)]
    for project in (*named, *projects):
        if any(manifest.problem for manifest in project):
            return None
        for manifest in project:
            if manifest.release:
                return OwnVersion(manifest.release.version, manifest.path, manifest.release.line)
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

    def names(manifest: Manifest) -> list[str]:
        parts = re.split(r"[-_.@/]", manifest.name.lower()) if in_part else []
        return [_short_name(manifest), *parts]

    projects = projects_above(view, path)
    return any(canonical(name) in names(m) for project in projects for m in project if m.name)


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


def _in_files(view: View, paths: Iterable[str]) -> OwnVersion | None:
    for path in paths:
        if (text := view.text(path)) and (found := read_release(text)):
            return OwnVersion(found.version, path, found.line)
    return None


def _of_go_modules(view: View) -> OwnVersion | None:
    """A go.mod has no version. By custom one package named `version` serves the repository."""
    found = [
        version
        for path in view.files_ending("version/version.go")
        if not (is_vendored(path) or is_test(path) or is_sample(path))
        and (version := _in_files(view, [path]))
    ]
    return found[0] if len(found) == 1 else None


@per_view
def _from_tags(view: View, names: tuple[str, ...]) -> OwnVersion | None:
    tagged = [
        (canonical(match[1] or ""), OwnVersion(version, ""))
        for tag in view.tags()
        if (match := _TAG.fullmatch(tag)) and (version := parse_version(match[2]))
    ]
    for prefixes in (names[:1], ("", "release", "rel", "version", *names)):
        if ours := [found for prefix, found in tagged if prefix in prefixes]:
            return max(ours, key=lambda found: found.version.order)
    return None
