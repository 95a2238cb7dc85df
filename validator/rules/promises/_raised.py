"""Finds the comments that wait for a version which a change has reached."""

import re
from collections.abc import Iterator

from ....core.text import tokens
from ....extractor.manifests import Version, is_manifest
from ....extractor.manifests.version import parse_version
from ....extractor.package_names import spellings_of
from ....extractor.prose import lexicon
from ....resolver.changes.comparison import Comparison
from ....resolver.changes.listing import changes
from ....resolver.project.manifest_scope import folder_of, manifest_at
from ....resolver.project.version_files import OWNERS, Scale
from ...rule import SearchTerm

_MOST_LISTED = 40
# In a comment a version follows a word or a comparison. Most numbers in code follow neither.
_BEFORE_VERSION = (
    rf"(?:[A-Za-z<>][ =@-]{{0,3}}|{lexicon.pattern('keyword')}\W{{1,3}}|[#/*\n] {{0,9}}|≥ ?)"
)
_GAP = r"[^()\[\]{}]{0,100}?"


def raised_terms(scale: Scale, comparison: Comparison) -> Iterator[SearchTerm]:
    # Seen from the head, a version that is new was removed.
    for _, now, before in changes(comparison.undone, "version", "dependency"):
        new = parse_version(now.value) if now.owner == OWNERS[scale] else None
        old = parse_version(before.value) if before and before.name == now.name else None
        if not new or (old and old.order >= new.order):
            continue
        manifest = manifest_at(comparison.head, now.path) if is_manifest(now.path) else None
        folder = folder_of(manifest) if manifest and manifest.is_project else ""
        number = _numbers(old, new)
        if scale != "dependency":
            yield SearchTerm(pattern=rf"{_BEFORE_VERSION}(?:{number})", under=folder)
            continue
        for spelling in sorted(spellings_of(now.name)):
            name = re.escape(spelling).replace(r"\-", "[-_.]")
            pattern = rf"(?i)\b(?:{name}\b{_GAP}(?<![\d.])(?:{number})|v?(?:{number}){_GAP}{name})"
            # The index takes a name with underscores for one token.
            for written in (spelling, spelling.replace("-", "_")):
                yield SearchTerm(tuple(sorted(tokens(written))), pattern, under=folder)


def _numbers(old: Version | None, new: Version) -> str:
    """A pattern for the start of any version from the old one to the new."""
    (first, first_minor), (last, last_minor) = old.cut(2) if old else (0, 0), new.cut(2)
    if first == last and last_minor - first_minor < _MOST_LISTED:
        minors = "|".join(map(str, range(first_minor, last_minor + 1)))
        # A pre-release that becomes 3.0 meets "v3", and Python 3.8 is also py38.
        bare = "" if first_minor else rf"|{first}(?!\.?\d)"
        return rf"{first}\.?0?(?:{minors})(?!\d){bare}"
    if last - first >= _MOST_LISTED:
        return r"\d"
    # Java 8 is also 1.8.
    return rf"(?:1\.)?(?:{'|'.join(map(str, range(first, last + 1)))})"
