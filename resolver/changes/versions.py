"""What became of the versions and the dependencies that one file gives.

`project/version_files.py` says how they are named.
"""

from collections.abc import Iterator

from ...core.change import Change, Thing
from ...core.text import longest_token
from ...extractor.language import language_of
from ...extractor.manifests import canonical, is_manifest
from ...extractor.package_names import import_names
from ..names.symbols import code_candidates
from ..project.manifest_scope import manifest_at
from ..project.version_files import versions_in
from ..view import View, folders_above
from .comparison import Comparison


def changes(comparison: Comparison, path: str) -> Iterator[Change]:
    if not (before := versions_in(comparison.base, path)):
        return
    head, now = comparison.head, comparison.path_now(path)
    manifest = manifest_at(head, now) if is_manifest(now) and head.exists(now) else None
    if manifest and manifest.problem:
        return
    after = versions_in(head, now)
    for old in before:
        alike = [each for each in after if _key(each) == _key(old)]
        if any(each.value == old.value for each in alike):
            continue
        if alike:
            yield Change("changed", old, min(alike, key=lambda each: abs(each.line - old.line)))
        elif moved := next((e for e in _arrived(comparison) if _key(e) == _key(old)), None):
            yield Change("moved" if moved.value == old.value else "changed", old, moved)
        elif old.kind == "version":
            yield Change("removed", old)
        elif not (manifest and manifest.more_dependencies and _is_spelled(head, old.name)):
            new = _replacement(comparison, old)
            yield Change("replaced" if new else "removed", old, new)


def _is_spelled(view: View, package: str) -> bool:
    """A manifest that is a program may take the name from any other file."""
    name = package.rpartition(":")[2]
    return any(name in (view.text(e) or "") for e in code_candidates(view, longest_token(name)))


def _key(thing: Thing) -> tuple[str, str, str]:
    return thing.kind, canonical(thing.name), thing.owner


def _arrived(comparison: Comparison) -> Iterator[Thing]:
    for path in comparison.paths:
        if after := versions_in(comparison.head, path):
            had = set(map(_key, versions_in(comparison.base, path)))
            yield from (each for each in after if _key(each) not in had)


def _replacement(comparison: Comparison, old: Thing) -> Thing | None:
    """The one new dependency that the files which gave up this one have come to import."""
    folder, names = folders_above(old.path)[0], import_names(old.path, old.name)
    added = [e for e in _arrived(comparison) if e.kind == "dependency" and e.path == old.path]
    gained: set[str] = set()
    for path in comparison.edited if added else ():
        if path.startswith(folder) and names & (then := _libraries(comparison.base, path)):
            now = _libraries(comparison.head, comparison.path_now(path))
            gained |= set() if names & now else now - then
    found = [each for each in added if import_names(each.path, each.name) & gained]
    return found[0] if len(found) == 1 else None


def _libraries(view: View, path: str) -> set[str]:
    language = language_of(path)
    return {canonical(language.library(each)) for each in view.imported(path) if language}
