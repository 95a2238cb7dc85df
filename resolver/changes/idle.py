"""Finds the files of a large change that only moved, or were only laid out anew."""

from posixpath import basename

from ...core.layout import is_same_code
from ...extractor.file_roles import is_test, is_vendored
from ...extractor.language import language_of
from .comparison import Comparison

# Layout can carry meaning, so a change that is quick to judge in full is judged in full.
_FEWEST_FILES = 40


def is_large(change: Comparison) -> bool:
    return len(change.paths) >= _FEWEST_FILES


def idle_paths(change: Comparison) -> set[str]:
    """Both paths of a file that moved as it is, and that of a file that was reformatted."""
    if not is_large(change):
        return set()
    moves = (each for each in change.moved_from.items() if _moved_as_it_is(change, *each))
    reformatted = (path for path in change.paths if _was_reformatted(change, path))
    return {*(path for move in moves for path in move), *reformatted}


def rests_on_its_place(change: Comparison, path: str) -> bool:
    """Whether an idle file moved, and has a relative path or answers to other manifests now."""
    from ..project.manifest_scope import projects_above

    if not (old := change.moved_from.get(path)) or not (language := language_of(path)):
        return False
    before, after = (
        {view.content_id(each.path) for project in projects_above(view, file) for each in project}
        for view, file in ((change.base, old), (change.head, path))
    )
    return language.is_page or before != after or "./" in (change.head.text(path) or "")


def _moved_as_it_is(change: Comparison, new: str, old: str) -> bool:
    before, after = ((basename(path), is_test(path), is_vendored(path)) for path in (old, new))
    return before == after and change.base.content_id(old) == change.head.content_id(new)


def _was_reformatted(change: Comparison, path: str) -> bool:
    language = language_of(path)
    if not language or not language.grammar or not change.base.content_id(path):
        return False
    before, after = change.base.text(path), change.head.text(path)
    return bool(before and after and is_same_code(before, after))
