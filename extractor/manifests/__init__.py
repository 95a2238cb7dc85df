"""Readers of manifests, one ecosystem a file. Each is imported when its first file is met."""

import re
from functools import lru_cache
from importlib import import_module
from typing import NamedTuple

from ..manifest_names import canonical, may_be_manifest
from .manifest import Command, Ecosystem, Manifest, Release, Requirement
from .version import Version

__all__ = [
    "Command",
    "Manifest",
    "Release",
    "Requirement",
    "Version",
    "canonical",
    "is_manifest",
    "read_manifest",
    "unreadable_manifest",
]


class _Format(NamedTuple):
    """`pattern` matches the end of a path in lower case, from the start of a name."""

    pattern: str
    ecosystem: Ecosystem
    module: str
    function: str = "read"


_FORMATS = (
    _Format(r"pyproject\.toml", "python", "pyproject"),
    _Format(r"pixi\.toml", "python", "pyproject", "read_pixi"),
    _Format(r"pipfile", "python", "pyproject", "read_pipfile"),
    _Format(r"setup\.py", "python", "setuptools", "read_py"),
    _Format(r"setup\.cfg", "python", "setuptools", "read_cfg"),
    _Format(
        r"(?:[^/]*requirements[^/]*|requirements/(?:[^/]+/)?[^/]+|min[^/]*constraints)\.(?:txt|in)",
        "python",
        "requirements",
    ),
    _Format(
        r"(?:environment[^/]*|(?:requirements|deps|envs)/[^/]*(?:min|oldest)[^/]*)\.ya?ml",
        "python",
        "requirements",
        "read_conda",
    ),
    _Format(r"package\.json", "node", "node"),
    _Format(r"pnpm-workspace\.yaml", "node", "node", "read_workspace"),
    _Format(r"go\.mod", "go", "go"),
    _Format(r"cargo\.toml", "rust", "rust"),
    _Format(r"pom\.xml", "java", "maven"),
    _Format(r"(?:build|settings)\.gradle(?:\.kts)?|gradle\.properties", "java", "gradle"),
    _Format(
        r"(?:buildsrc|build-logic)/(?:[^/]+/)*src/.+\.gradle(?:\.kts)?",
        "java",
        "gradle",
        "read_convention",
    ),
    _Format(r"libs\.versions\.toml", "java", "gradle", "read_catalog"),
    _Format(r"[^/]*\.gemspec|gemfile", "ruby", "ruby"),
    _Format(r"composer\.json", "php", "php"),
    _Format(r"[^/]*\.(?:cs|fs|vb)proj|directory\.(?:build|packages)\.props", "dotnet", "dotnet"),
    _Format(r"cmakelists\.txt|configure\.ac|meson\.build", "c", "native"),
    _Format(r"(?:gnu)?makefile(?:\.am|\.in)?|[^/]*\.mk", "tasks", "make"),
    _Format(r"\.?justfile", "tasks", "just"),
    _Format(r"tox\.(?:ini|toml)", "tasks", "tox"),
)
_PATH = "/(?:" + "|".join(f"({entry.pattern})" for entry in _FORMATS) + ")$"


def _format_of(path: str) -> _Format | None:
    match = re.search(_PATH, "/" + path.lower()) if may_be_manifest(path) else None
    return _FORMATS[match.lastindex - 1] if match and match.lastindex else None


def is_manifest(path: str) -> bool:
    """Lock files are not manifests: they say what is installed, never what is supported."""
    return _format_of(path) is not None


@lru_cache(maxsize=4)
def read_manifest(path: str, text: str) -> Manifest:
    """Never raises: a file that cannot be read gives a manifest with only its `problem`."""
    entry = _format_of(path)
    if not entry:
        return Manifest(path, "tasks", is_project=False, problem="it is not a known manifest")
    read = getattr(import_module(f".{entry.module}", __name__), entry.function)
    try:
        manifest: Manifest = read(path, text.removeprefix("\ufeff").replace("\r\n", "\n"))
    except (ValueError, SyntaxError, RecursionError, MemoryError) as error:
        return unreadable_manifest(path, " ".join(str(error).split()) or "it is nested too deeply")
    return manifest


def unreadable_manifest(path: str, problem: str) -> Manifest:
    entry = _format_of(path)
    ecosystem = entry.ecosystem if entry else "tasks"
    return Manifest(path, ecosystem, more_commands=True, more_dependencies=True, problem=problem)
