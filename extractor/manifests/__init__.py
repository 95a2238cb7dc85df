"""Readers of manifests, one ecosystem a file. Each is imported when its first file is met."""

import re
from functools import lru_cache
from importlib import import_module
from typing import NamedTuple

from ..manifest_names import canonical, may_be_manifest
from .manifest import Ecosystem, Manifest, Requirement
from .version import Version

__all__ = ["Manifest", "Requirement", "Version", "canonical"]


class _Format(NamedTuple):
    """`pattern` matches the end of a path in lower case, from the start of a name."""

    pattern: str
    ecosystem: Ecosystem
    module: str
    function: str = "read"


_PIP_LISTS = r"[^/]*requirements[^/]*|requirements/(?:[^/]+/)?[^/]+|min[^/]*constraints"
_CONDA_LISTS = r"environment[^/]*|(?:requirements|deps|envs)/[^/]*(?:min|oldest)[^/]*"
_GRADLE_PLUGINS = r"(?:buildsrc|build-logic)/(?:[^/]+/)*src/.+"
_FORMATS = (
    _Format(r"pyproject\.toml", "python", "pyproject"),
    _Format(r"pixi\.toml", "python", "pyproject", "read_pixi"),
    _Format(r"pipfile", "python", "pyproject", "read_pipfile"),
    _Format(r"setup\.py", "python", "setuptools", "read_py"),
    _Format(r"setup\.cfg", "python", "setuptools", "read_cfg"),
    _Format(rf"(?:{_PIP_LISTS})\.(?:txt|in)", "python", "requirements"),
    _Format(rf"(?:{_CONDA_LISTS})\.ya?ml", "python", "requirements", "read_conda"),
    _Format(r"package\.json", "node", "node"),
    _Format(r"pnpm-workspace\.yaml", "node", "node", "read_workspace"),
    _Format(r"go\.mod", "go", "go"),
    _Format(r"cargo\.toml", "rust", "rust"),
    _Format(r"pom\.xml", "java", "maven"),
    _Format(r"(?:build|settings)\.gradle(?:\.kts)?|gradle\.properties", "java", "gradle"),
    _Format(rf"{_GRADLE_PLUGINS}\.gradle(?:\.kts)?", "java", "gradle", "read_convention"),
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
    """`path` is a manifest's. If its text cannot be read, the result has only a `problem`."""
    entry = _format_of(path)
    assert entry, path
    read = getattr(import_module(f".{entry.module}", __name__), entry.function)
    try:
        manifest: Manifest = read(path, text.removeprefix("\ufeff").replace("\r\n", "\n"))
    except (ValueError, SyntaxError, RecursionError, MemoryError) as error:
        return unreadable_manifest(path, " ".join(str(error).split()) or "it is nested too deeply")
    return manifest._replace(path=path, ecosystem=entry.ecosystem)


def unreadable_manifest(path: str, problem: str) -> Manifest:
    entry = _format_of(path)
    assert entry, path
    unknown = Manifest(more_commands=True, more_dependencies=True, problem=problem)
    return unknown._replace(path=path, ecosystem=entry.ecosystem)
