"""The versions and the dependencies that one file gives, each as a `Thing`.

A `version` is named for its runtime, tool or image, and the project's own has no name. Its owner is
"floor", "pin", "image" or "own". The value of a `dependency` is its lowest version, if it has one.
"""

import re
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from ...core.change import Kind, Thing
from ...extractor.manifest_names import may_declare_versions
from ...extractor.manifests import Manifest, Requirement, Version, is_manifest
from ...extractor.manifests.version_file import is_version_file, read_release
from ..view import View, per_view
from .manifest_scope import manifest_at

Scale = Literal["runtime", "dependency", "project"]
OWNERS: dict[Scale, str] = {"runtime": "floor", "dependency": "", "project": "own"}

_NUMBER = r"(?P<version>\d+(?:\.\d+){0,3})"
_IMAGE = rf"(?:\S+/)?(?P<name>[\w.-]+):v?{_NUMBER}"
# The name of a file, the line that gives a version there, and whether that is a pin or an image.
# The file's name says what has the version, where the line does not.
_ROWS = (
    (r"\.(?P<name>nvm)rc|\.(?P<runtime>\w+)-version", rf"^(?:v|ruby-)?{_NUMBER}", "pin"),
    (r"\.tool-versions", rf"^(?P<name>[\w-]+) +v?{_NUMBER}", "pin"),
    (r"(?P<name>rust)-toolchain(?:\.toml)?", rf"""^(?:channel *= *["'])?{_NUMBER}""", "pin"),
    (r"package\.json", rf'"packageManager": *"(?P<name>\w+)@{_NUMBER}', "pin"),
    (r".*(?:Docker|Container)file.*", rf"(?i)^FROM +(?:--\S+ +)*{_IMAGE}", "image"),
    (r"(?:docker-)?compose.*\.ya?ml", rf"""^ +image: *["']?{_IMAGE}""", "image"),
)
_SPELLED = {"nvm": "node", "nodejs": "node", "golang": "go", "postgresql": "postgres"}
_SPELLED |= {"mongodb": "mongo", "openjdk": "java", "dotnet-core": "dotnet"}


class DeclaredVersion(NamedTuple):
    """A runtime's floor, a dependency's floor or the project's own version, which has no name.

    It is not `firm` if it is only a hint, belongs to a project around the path's own, or comes
    from a tag. For a tag, `path` is "".
    """

    scale: Scale
    path: str
    requirement: Requirement
    firm: bool = True

    @property
    def version(self) -> Version | None:
        return self.requirement.minimum

    @property
    def thing(self) -> Thing:
        return thing_of(self.path, self.requirement, self.scale)


def release_in(path: str, version: Version, line: int) -> DeclaredVersion:
    return DeclaredVersion("project", path, Requirement("", version, line), firm=bool(path))


def usual_name(name: str) -> str:
    """One spelling for what files and people spell in several ways."""
    return _SPELLED.get(name.lower(), name.lower())


@per_view
def versions_in(view: View, path: str) -> tuple[Thing, ...]:
    found = list(pins_in(view, path))
    if may_declare_versions(path) and view.content_id(path):
        if is_manifest(path):
            found += _declared(manifest_at(view, path))
        elif is_version_file(path, None) and (own := read_release(view.text(path) or "")):
            found.append(release_in(path, *own).thing)
    return tuple(found)


def thing_of(path: str, required: Requirement, scale: Scale = "dependency") -> Thing:
    kind: Kind = "dependency" if scale == "dependency" else "version"
    value = str(required.minimum or "")
    return Thing(kind, required.name, path, required.line, OWNERS[scale], value)


def pins_in(view: View, path: str) -> Iterator[Thing]:
    for file_name, line, owner in _ROWS:
        if file := re.fullmatch(file_name, path.rpartition("/")[2]):
            for number, text in enumerate((view.text(path) or "").split("\n"), 1):
                if found := re.search(line, text.removeprefix("\ufeff")):
                    name = found.groupdict().get("name") or file[file.lastindex or 0]
                    yield Thing("version", usual_name(name), path, number, owner, found["version"])


def _declared(manifest: Manifest) -> Iterator[Thing]:
    """Gives one for each name. What users are promised beats hints and what developers need."""

    def rank(each: Requirement) -> tuple[bool, bool, tuple[int, ...]]:
        return each.group == "dev", not each.minimum, each.minimum.release if each.minimum else ()

    def best(listed: tuple[Requirement, ...]) -> Iterable[Requirement]:
        direct = sorted((each for each in listed if each.group != "indirect"), key=rank)
        return {each.name: each for each in reversed(direct)}.values()

    if manifest.release:
        yield release_in(manifest.path, *manifest.release).thing
    yield from (thing_of(manifest.path, each, "runtime") for each in best(manifest.floors))
    yield from (thing_of(manifest.path, each) for each in best(manifest.dependencies))
