"""What an awaited version is a version of, and where the repository stands on it."""

from ...extractor.claims.version_mention import RUNTIMES
from ...extractor.manifests import Version, canonical
from ..view import View
from .floors import dependency_floor, runtime_floor
from .manifest_scope import ecosystem_of
from .own_version import is_project_name, own_version
from .version_files import DeclaredVersion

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


def version_named(view: View, path: str, name: str) -> DeclaredVersion | None:
    """An empty name means the project. None if the repository knows nothing of that name."""
    if name in RUNTIMES:
        return runtime_floor(view, path, name)
    if name and not is_project_name(view, path, name):
        found = dependency_floor(view, path, name) or runtime_floor(view, path, name)
        is_from_outside = found and not found.requirement.constraint.startswith("workspace:")
        if is_from_outside or not is_project_name(view, path, name, in_part=True):
            return found
    return own_version(view, path, canonical(name))


def runtime_fitting(path: str, version: Version) -> str:
    """The runtime of the file's language, if a bare number could be one of its versions."""
    runtime = ecosystem_of(path)
    if runtime not in _SERIES:
        return ""
    first, last = _SERIES[runtime]
    fits = first <= version.release <= last and len(version.release) >= len(first)
    return runtime if fits else ""


def is_near(awaited: Version, current: Version) -> bool:
    """Whether a project at `current` would plan for `awaited`: a few minors on, or a new major."""
    major, minor = awaited.cut(2)
    now_major, now_minor = current.cut(2)
    if major == now_major:
        return minor - now_minor <= 12
    return 0 < major - now_major <= 2 and (minor <= 1 or major > 1000)
