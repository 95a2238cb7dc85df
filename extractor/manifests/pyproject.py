"""pyproject.toml (PEP 621, dependency groups, Poetry, Flit, pixi), pixi.toml and Pipfile."""

import re
from collections.abc import Iterable, Iterator
from functools import partial

from . import tox
from .manifest import Command, Manifest, Requirement, by_name, floor, oldest, release
from .requirements import group_named, parse_extra, parse_requirements
from .table import Table, toml_table

_CLASSIFIER = re.compile(r"Programming Language :: Python :: (\d{1,2}\.\d{1,2})$")
_by_name = partial(by_name, runtime="python")
_VERSION_SOURCES = (
    ("setuptools", "dynamic", "version", "attr"),
    ("setuptools", "dynamic", "version", "file"),
    ("hatch", "version", "path"),
    ("pdm", "version", "path"),
)


def read(path: str, text: str) -> Manifest:
    root = toml_table(text)
    project, tool = root.at("project"), root.at("tool")
    poetry, flit = tool.at("poetry"), tool.at("flit", "metadata")
    version = project.at("version") if project.at("version").text else poetry.at("version")
    ranges = (
        project.at("requires-python"),
        poetry.at("dependencies", "python"),
        flit.at("requires-python"),
    )
    floors = [found for entry in ranges for found in floor("python", entry.text, entry.line)]
    name = project.at("name").text or poetry.at("name").text or flit.at("module").text
    tables = (project.at("scripts"), project.at("gui-scripts"), poetry.at("scripts"))
    scripts = [Command(key, "script", entry.line) for t in tables for key, entry in t.entries()]
    environments = tox.environments(tool.at("tox"))
    sources = (source for keys in _VERSION_SOURCES for source, _ in tool.at(*keys).strings())
    return Manifest(
        name=name,
        release=release(version.text, version.line),
        floors=tuple(floors[:1]) or classifier_floor(project.at("classifiers").strings()),
        dependencies=tuple(_dependencies(root)),
        commands=(*scripts, *environments),
        is_project=bool(name or floors),
        version_source=next(sources, ""),
        more_commands=bool(environments),
        more_dependencies=any(key == "dependencies" for key, _ in project.at("dynamic").strings()),
    )


def read_pixi(path: str, text: str) -> Manifest:
    return Manifest(dependencies=tuple(_pixi(toml_table(text))), is_project=False)


def read_pipfile(path: str, text: str) -> Manifest:
    root = toml_table(text)
    found = (*_by_name(root.at("packages"), "runtime"), *_by_name(root.at("dev-packages"), "dev"))
    python = root.at("requires", "python_version")
    floors = floor("python", python.text, python.line, hint=True)
    return Manifest(floors=floors, dependencies=found, is_project=False)


def classifier_floor(classifiers: Iterable[tuple[str, int]]) -> tuple[Requirement, ...]:
    return oldest(
        found
        for text, line in classifiers
        if (match := _CLASSIFIER.match(text))
        for found in floor("python", match[1], line, hint=True)
    )


def _dependencies(root: Table) -> Iterator[Requirement]:
    tool = root.at("tool")
    yield from parse_requirements(root.at("project", "dependencies").strings(), "runtime")
    yield from parse_requirements(tool.at("flit", "metadata", "requires").strings(), "runtime")
    for extra, entries in root.at("project", "optional-dependencies").entries():
        yield from parse_extra(extra, entries.strings())
    for groups in (root.at("dependency-groups"), tool.at("pdm", "dev-dependencies")):
        for name, entries in groups.entries():
            yield from parse_requirements(entries.strings(), group_named(name, "dev"))
    for entries in (tool.at("uv", "dev-dependencies"), root.at("build-system", "requires")):
        yield from parse_requirements(entries.strings(), "dev")
    yield from _by_name(tool.at("poetry", "dependencies"), "runtime")
    yield from _by_name(tool.at("poetry", "dev-dependencies"), "dev")
    for _, entries in tool.at("poetry", "group").entries():
        yield from _by_name(entries.at("dependencies"), "dev")
    yield from _pixi(tool.at("pixi"))


def _pixi(root: Table) -> Iterator[Requirement]:
    for name, feature in (("", root), *root.at("feature").entries()):
        for key in ("dependencies", "pypi-dependencies"):
            yield from _by_name(feature.at(key), group_named(name, "dev"))
