"""Asks the list of changes about one commit, and only about files that lost a telling token."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from ...core.change import Change, Kind, Thing
from ...extractor.declarations.files import is_read
from ...extractor.file_roles import is_product
from ...extractor.libraries import imports_in
from ...repository.history.removed_tokens import IMPORTED
from ...repository.repo import Repository
from ...resolver.changes.comparison import Comparison
from ...resolver.changes.listing import changes, changes_in
from ...resolver.view import View
from ...validator.engine.session import Session
from .things import code_language, is_settings, library_behind

# For each file that a commit edited, the tokens that left it between spaces, and whether it went.
Losses = dict[str, tuple[str, bool]]

_OF_SETTINGS: tuple[Kind, ...] = ("tool", "dependency", "variable")
# With a release's checksum. A digit that follows a letter is part of a name, as in psycopg2.
# In `v2` it is not.
_VERSION = re.compile(r"[\da-f]{32,}|(?<![A-Za-uw-z_\d])\d[\d.]*")
# Only a built file loses so many characters of tokens at once.
_LOST_BY_A_BUNDLE = 12_000
# If more of its files went elsewhere, no one folder has taken a folder's place.
_SHARE_OF_A_SPLIT = 1 / 10
_VARIABLE = re.compile(r" [A-Z][A-Z\d]+_[A-Z\d_]+ ")


def may_matter(losses: Losses) -> bool:
    return any(lost[1] or _kinds(path, *lost) for path, lost in losses.items())


def changes_of(comparison: Comparison, losses: Losses) -> list[Any]:
    """As plain tuples, for the cache. A folder's value is the number of its files."""
    found = []
    for change in changes(comparison, "file", "folder") if comparison.deleted else ():
        old = change.old
        if old.kind == "folder":
            files = [comparison.path_now(each) for each in comparison.emptied[f"{old.name}/"]]
            homes = tuple(f"{each.name}/" for each in (old, change.new) if each)
            if sum(not each.startswith(homes) for each in files) > len(files) * _SHARE_OF_A_SPLIT:
                continue
            old = old._replace(value=str(len(files)))
        found += [change._replace(old=old)] if change.new or is_settings(old.name) else []
    for path, lost in losses.items():
        if (kinds := _kinds(path, *lost)) and not _only_raises_versions(comparison, path):
            found += _in_file(comparison, path, kinds)
    return [(verb, tuple(old), new and tuple(new)) for verb, old, new in found]


def reader(tip: str | None, repo: Repository) -> Callable[[Sequence[Any]], list[Any]]:
    session = Session(repo, repo.at(tip), policy_from=repo.at(None))

    def read(commit: str, losses: Losses) -> tuple[str, list[Any], bool]:
        comparison = session.comparison_at(commit)
        found = changes_of(comparison, losses)
        return commit, found, not (comparison.base.unreadable or comparison.head.unreadable)

    return lambda commits: [read(*each) for each in commits]


def _kinds(path: str, left: str, is_gone: bool) -> tuple[Kind, ...]:
    if is_settings(path):
        return _OF_SETTINGS if is_gone or (left.strip() and is_read(path)) else ()
    if not code_language(path) or len(left) > _LOST_BY_A_BUNDLE:
        return ()
    kinds: tuple[Kind, ...] = ("import",) if f" {IMPORTED}" in left else ()
    is_of_variables = is_product(path) and not is_gone and _VARIABLE.search(left)
    return (*kinds, "variable") if is_of_variables else kinds


def _only_raises_versions(comparison: Comparison, path: str) -> bool:
    if not is_read(path):
        return False
    old, new = ((view.text(path) or "").split("\n") for view in (comparison.base, comparison.head))
    return len(old) == len(new) and all(
        was == now or _VERSION.sub("", was) == _VERSION.sub("", now)
        for was, now in zip(old, new, strict=True)
    )


def _in_file(comparison: Comparison, path: str, kinds: tuple[Kind, ...]) -> Iterator[Change]:
    # Among all of a large commit's files, each question would cost as much as all.
    paths = sorted({path, comparison.path_now(path)})
    comparison = Comparison(comparison.base, comparison.head, paths)
    for kind in kinds:
        for change in changes_in(comparison, path, kind):
            if kind == "import":
                yield from _of_libraries(comparison, change)
            elif change.verb not in ("changed", "moved"):
                yield change


def _of_libraries(comparison: Comparison, change: Change) -> Iterator[Change]:
    """An imported object stands for the library that it was made with."""
    verb, old, new = change
    if old.owner and verb != "replaced":
        return
    was, now = _library(comparison.base, old), new and _library(comparison.head, new)
    if was and not (now and now.name == was.name):
        yield Change("replaced" if now else "removed", was, now)


def _library(view: View, thing: Thing) -> Thing | None:
    """An object's module and name stay as the owner, so that its import can be dated."""
    if thing.owner:
        use = library_behind(view, thing)
        return use and Thing("import", use.owner, thing.path, owner=f"{thing.owner} {thing.name}")
    language, text = code_language(thing.path), view.text(thing.path) or ""
    names = imports_in(language, text.encode()).libraries.get(thing.name, ()) if language else ()
    return thing._replace(value=" ".join(sorted(names)))
