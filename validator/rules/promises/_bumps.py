"""Finds the comments that a change to a manifest or a version file may have made due."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from ....core.text import tokens
from ....extractor.manifests import Manifest, Version, is_manifest
from ....extractor.manifests.version_file import is_version_file, read_release
from ....extractor.package_names import spellings_of
from ....extractor.prose import lexicon
from ....resolver.changes.comparison import Comparison
from ....resolver.project.manifest_scope import folder_of, manifest_at
from ....resolver.view import View
from ...rule import SearchTerm

# The lowest version by scale, name and group.
_Declared = dict[tuple[str, str, str], Version | None]
_OWN = ("project", "", "")
_MOST_LISTED = 40
_OR_NEXT_RELEASE = (
    rf"|{lexicon.pattern('next')}\W+{lexicon.pattern('major', 'version-word', extra=('minor',))}"
    r"|(?i:semver)"
)
# In a comment a version follows a word or a comparison. Most numbers in code follow neither.
_BEFORE_VERSION = (
    rf"(?:[A-Za-z<>][ =@-]{{0,3}}|{lexicon.pattern('keyword')}\W{{1,3}}|[#/*\n] {{0,9}}|≥ ?)"
)


class Bump(NamedTuple):
    """`name` is "" for the project's own version. `old` is None if there was none."""

    folder: str
    scale: str
    name: str
    old: Version | None
    new: Version


def watch(scale: str, change: Comparison) -> Iterator[SearchTerm]:
    bumps = [bump for bump in _bumps(change) if bump.scale == scale]
    if scale == "dependency":
        return _by_name(bumps)
    return _by_number(bumps, _OR_NEXT_RELEASE if scale == "project" else "")


def alters_declarations(change: Comparison) -> bool:
    """Whether any version or dependency came, went or moved."""
    return any(before != after for _, before, after in _declarations(change))


def come_and_gone(change: Comparison) -> list[str]:
    """What people call the dependencies that a manifest gained or lost."""
    moved = (key for _, before, after in _declarations(change) for key in before.keys() ^ after)
    return sorted({each for scale, name, _ in moved if name for each in spellings_of(name)})


def _by_name(bumps: list[Bump]) -> Iterator[SearchTerm]:
    gap = r"[^()\[\]{}]{0,100}?"
    for bump in bumps:
        number = _numbers(bump)
        for spelling in sorted(spellings_of(bump.name)):
            name = re.escape(spelling).replace(r"\-", "[-_.]")
            pattern = rf"(?i)\b(?:{name}\b{gap}(?<![\d.])(?:{number})|v?(?:{number}){gap}{name})"
            # The index takes a name with underscores for one token.
            for written in (spelling, spelling.replace("-", "_")):
                yield SearchTerm(tuple(sorted(tokens(written))), pattern, under=bump.folder)


def _by_number(bumps: list[Bump], or_else: str) -> Iterator[SearchTerm]:
    for folder in {bump.folder for bump in bumps}:
        number = "|".join(sorted({_numbers(bump) for bump in bumps if bump.folder == folder}))
        yield SearchTerm(pattern=rf"{_BEFORE_VERSION}(?:{number}){or_else}", under=folder)


def _numbers(bump: Bump) -> str:
    """A pattern for the start of any version from the old one to the new."""
    (first, first_minor), (last, last_minor) = (
        bump.old.cut(2) if bump.old else (0, 0),
        bump.new.cut(2),
    )
    if first == last and last_minor - first_minor < _MOST_LISTED:
        minors = "|".join(map(str, range(first_minor, last_minor + 1)))
        # A pre-release that becomes 3.0 meets "v3", and Python 3.8 is also py38.
        bare = "" if first_minor else rf"|{first}(?!\.?\d)"
        return rf"{first}\.?0?(?:{minors})(?!\d){bare}"
    if last - first >= _MOST_LISTED:
        return r"\d"
    # Java 8 is also 1.8.
    return rf"(?:1\.)?(?:{'|'.join(map(str, range(first, last + 1)))})"


def _bumps(change: Comparison) -> Iterator[Bump]:
    for folder, before, after in _declarations(change):
        for key, new in after.items():
            old = before.get(key)
            if new and (not old or old.order < new.order):
                yield Bump(folder, *key[:2], old, new)


@lru_cache(maxsize=2)
def _declarations(change: Comparison) -> list[tuple[str, _Declared, _Declared]]:
    """For each changed file that declares versions, the folder it governs and its two sides."""
    views = change.base, change.head
    found = []
    for path in change.edited:
        if is_manifest(path):
            before, after = (manifest_at(view, path) for view in views)
            folder = folder_of(after) if after.is_project else ""
            found.append((folder, _in_manifest(before), _in_manifest(after)))
        elif is_version_file(path, None):
            found.append(("", _in_file(change.base, path), _in_file(change.head, path)))
    return found


def _in_manifest(manifest: Manifest) -> _Declared:
    found: _Declared = {_OWN: manifest.release.version} if manifest.release else {}
    for scale, declared in (("runtime", manifest.floors), ("dependency", manifest.dependencies)):
        for each in sorted(declared, key=lambda each: each.minimum.order if each.minimum else ()):
            found.setdefault((scale, each.name, each.group), each.minimum)
    return found


def _in_file(view: View, path: str) -> _Declared:
    found = read_release(view.text(path) or "")
    return {_OWN: found.version} if found else {}
