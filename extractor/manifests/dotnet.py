"""MSBuild projects, and the Directory.*.props files that they inherit from."""

import re

from .manifest import Group, Manifest, Requirement, floor, oldest, release, requirement
from .markup import Element, elements

_GROUPS: dict[str, Group] = {"packagereference": "runtime", "packageversion": "shared"}
_MODERN_TARGET = re.compile(r"net(?:coreapp)?(\d+\.\d+)(?:-\S*)?")


def read(path: str, text: str) -> Manifest:
    everything = elements(text)
    versions = [e for e in everything if e.path.endswith(("group/version", "group/versionprefix"))]
    targets = [
        (target.strip().lower(), entry.line)
        for entry in everything
        if entry.tag in ("targetframework", "targetframeworks")
        for target in entry.text.split(";")
        if target.strip()
    ]
    floors: list[Requirement] = []
    for target, line in targets:
        if modern := _MODERN_TARGET.fullmatch(target):
            floors += floor("dotnet", modern[1], line)
    references = [e for e in everything if e.tag in _GROUPS and e.get("include")]
    ids = (e.text for e in everything if e.tag == "packageid" and "$" not in e.text)
    is_project = not path.lower().endswith(".props")
    return Manifest(
        name=next(ids, path.rpartition("/")[2].rpartition(".")[0]) if is_project else "",
        release=release(versions[0].text, versions[0].line) if versions else None,
        # A .NET Framework or Standard target lies below every numbered release.
        floors=oldest(floors) if len(floors) == len(targets) else (),
        dependencies=tuple(map(_dependency, references)),
        is_project=is_project,
        inherits=() if targets else ("dotnet",),
    )


def _dependency(entry: Element) -> Requirement:
    found = requirement(entry.get("include"), entry.get("version"), entry.line, _GROUPS[entry.tag])
    return found._replace(inherited=not entry.get("version"))
