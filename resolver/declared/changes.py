"""The declarations that a change ends or alters. Most changes load no reader."""

from functools import lru_cache

from ...extractor.declarations import Declaration, is_code, may_declare
from ...extractor.declarations.frameworks import may_concern
from ...extractor.file_roles import is_in_vendored_folder
from ..changes.comparison import Comparison


@lru_cache(maxsize=2)
def changed_declarations(change: Comparison) -> list[Declaration]:
    """Those that a change takes out of some file, or gives another value there."""
    removed: dict[str, set[str]] = {}
    for path, line in change.removed_lines:
        removed.setdefault(path, set()).add(line)
    found = []
    for path in change.edited:
        if is_code(path):
            is_gone = change.head.content_id(path) is None and may_declare(path, code=False)
            text = change.base.text(path) if path in removed else None
            is_concerned = is_gone or bool(text and may_concern(text, removed[path]))
        else:
            is_concerned = may_declare(path)
        if is_concerned and not is_in_vendored_folder(path):
            found += _ended(change, path)
    return found


def _ended(change: Comparison, path: str) -> list[Declaration]:
    from .index import declared_in

    before = declared_in(change.base, path)
    after = {each._replace(line=0) for each in declared_in(change.head, path)} if before else set()
    return [each for each in before if each._replace(line=0) not in after]
