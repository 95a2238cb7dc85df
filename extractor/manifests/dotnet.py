"""MSBuild projects, and the Directory.*.props files that they inherit from."""

import re

from .manifest import Manifest, floor, release, requirement
from .markup import elements

_MODERN_TARGET = re.compile(r"net(?:coreapp)?(\d+\.\d+)(?:-\S*)?")


def read(path: str, text: str) -> Manifest:
    everything = elements(text)
    versions = [e for e in everything if e.path.endswith(("group/version", "group/versionprefix"))]
    targets = [
        (_MODERN_TARGET.fullmatch(target.strip().lower()), entry.line)
        for entry in everything
        if entry.tag in ("targetframework", "targetframeworks")
        for target in entry.text.split(";")
        if target.strip()
    ]
    floors = [
        found for match, line in targets if match for found in floor("dotnet", match[1], line)
    ]
    # A .NET Framework or Standard target lies below every numbered release.
    if len(floors) < len(targets):
        floors = []
    is_project = not path.lower().endswith(".props")
    return Manifest(
        path,
        "dotnet",
        path.rpartition("/")[2].rpartition(".")[0] if is_project else "",
        release(versions[0].text, versions[0].line) if versions else None,
        tuple(sorted(floors, key=lambda found: found.minimum or ())[:1]),
        tuple(
            requirement(
                entry.get("include"),
                entry.get("version"),
                entry.line,
                "shared" if entry.tag == "packageversion" else "runtime",
            )._replace(inherited=not entry.get("version"))
            for entry in everything
            if entry.tag in ("packagereference", "packageversion") and entry.get("include")
        ),
        is_project=is_project,
        inherits=() if targets else ("dotnet",),
    )
