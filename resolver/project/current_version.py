"""What an awaited version is a version of, and where the repository stands on it."""

from typing import Literal, NamedTuple

from ...core.finding import Evidence
from ...extractor.claims.version_mention import RUNTIMES
from ...extractor.manifests import Version, canonical
from ..view import View
from .floors import Floor, dependency_floor, runtime_floor
from .manifest_scope import ecosystem_of
from .own_version import is_project_name, own_version

Scale = Literal["runtime", "dependency", "project"]

# The versions by which people name a runtime without saying which.
_SERIES = {
    "python": ((2, 6), (3, 30)),
    "node": ((4,), (60,)),
    "go": ((1, 5), (1, 60)),
    "rust": ((1, 10), (1, 200)),
    "java": ((6,), (60,)),
    "ruby": ((1, 8), (5, 0)),
    "php": ((5, 3), (10, 0)),
}


class CurrentVersion(NamedTuple):
    """A runtime's floor, a dependency's floor or the project's own version, as it stands.

    It is `firm` if the path's own project declares it. `path` is "" if it comes from a tag.
    """

    scale: Scale
    name: str
    version: Version | None
    path: str
    line: int
    firm: bool

    @property
    def title(self) -> str:
        return RUNTIMES.get(self.name, self.name) or "version"

    @property
    def reading(self) -> str:
        if self.scale != "project":
            return f"the oldest supported {self.title} is {self.version}"
        return f"the {'project is at' if self.path else 'newest tag is for'} {self.version}"

    def evidence(self, view: View) -> tuple[Evidence, ...]:
        return (view.evidence(self.path, self.line, self.reading),) if self.path else ()


def version_named(view: View, path: str, name: str) -> CurrentVersion | None:
    """An empty name means the project. None if the repository knows nothing of that name."""
    if name in RUNTIMES:
        return _of_floor("runtime", runtime_floor(view, path, name))
    if name and not is_project_name(view, path, name):
        found = dependency_version(view, path, name)
        found = found or _of_floor("runtime", runtime_floor(view, path, name))
        is_ours = is_project_name(view, path, name, in_part=True)
        if not is_ours or (found and not _is_in_workspace(view, path, name)):
            return found
    own = own_version(view, path, canonical(name))
    return own and CurrentVersion("project", "", own.version, own.path, own.line, bool(own.path))


def dependency_version(view: View, path: str, name: str) -> CurrentVersion | None:
    return _of_floor("dependency", dependency_floor(view, path, name))


def runtime_fitting(path: str, version: Version) -> str:
    """The runtime of the file's language, if a bare number could be one of its versions."""
    runtime = ecosystem_of(path)
    if runtime not in _SERIES:
        return ""
    first, last = _SERIES[runtime]
    return (
        runtime if first <= version.release <= last and len(version.release) >= len(first) else ""
    )


def is_near(awaited: Version, current: Version) -> bool:
    """Whether a project at `current` would plan for `awaited`: a few minors on, or a new major."""
    major, minor = awaited.cut(2)
    now_major, now_minor = current.cut(2)
    if major == now_major:
        return minor - now_minor <= 12
    return 0 < major - now_major <= 2 and (minor <= 1 or major > 1000)


def _is_in_workspace(view: View, path: str, name: str) -> bool:
    floor = dependency_floor(view, path, name)
    return floor is not None and floor.requirement.constraint.startswith("workspace:")


def _of_floor(scale: Scale, floor: Floor | None) -> CurrentVersion | None:
    if not floor:
        return None
    declared = floor.requirement
    return CurrentVersion(
        scale, declared.name, declared.minimum, floor.path, declared.line, floor.firm
    )
