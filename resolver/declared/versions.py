"""The versions that a project gives for a runtime, a dependency or itself."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from ...extractor.manifests import Version, canonical
from ...extractor.manifests.version import parse_version
from ...extractor.uses.versions import StatedVersion
from ..project.floors import dependency_floor, runtime_floor
from ..project.own_version import own_version, project_names
from ..view import View, folders_above, per_view

# The files that pin a runtime for those who work on the project, and its name in `.tool-versions`.
_PINS = {
    "node": ("nodejs", ".nvmrc", ".node-version"),
    "python": ("python", ".python-version"),
    "ruby": ("ruby", ".ruby-version"),
    "go": ("golang", ".go-version"),
    "java": ("java", ".java-version"),
    "rust": ("rust",),
    "php": ("php",),
    "dotnet": ("dotnet",),
}


class GivenVersion(NamedTuple):
    version: Version
    source: Literal["floor", "pin", "image", "dependency", "own"]
    path: str
    line: int


@per_view
def versions_for(view: View, page: str, said: StatedVersion) -> list[GivenVersion]:
    name = said.name
    if not name or canonical(name) in project_names(view, page):
        own = own_version(view, page, canonical(name))
        return [GivenVersion(own.version, "own", own.path, own.line)] if own and own.path else []
    if name not in _PINS:
        floor = dependency_floor(view, page, name)
        if not floor or not floor.minimum or floor.requirement.group == "indirect":
            return []
        return [GivenVersion(floor.minimum, "dependency", floor.path, floor.requirement.line)]
    if said.form == "pin":
        return list(_images(view, page, name))
    found = list(_pins(view, page, name))
    if (floor := runtime_floor(view, page, name)) and floor.minimum and floor.firm:
        found.insert(0, GivenVersion(floor.minimum, "floor", floor.path, floor.requirement.line))
    return found


def _pins(view: View, page: str, runtime: str) -> Iterator[GivenVersion]:
    listed, *files = _PINS[runtime]
    for folder in folders_above(page):
        for file in (*files, ".tool-versions"):
            for number, line in enumerate((view.text(folder + file) or "").split("\n"), 1):
                if version := parse_version(line.removeprefix(f"{listed} ")):
                    yield GivenVersion(version, "pin", folder + file, number)


def _images(view: View, page: str, runtime: str) -> Iterator[GivenVersion]:
    for folder in folders_above(page):
        for path in (folder + name for name in view.listing(folder) if "Dockerfile" in name):
            for number, line in enumerate((view.text(path) or "").split("\n"), 1):
                tag = re.match(rf"FROM (?:\S+[ /])?{runtime}(?:lang)?:([\d.]+)", line)
                if tag and (version := parse_version(tag[1])):
                    yield GivenVersion(version, "image", path, number)
