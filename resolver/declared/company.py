"""Whether a name is the project's own, nowhere at all, or a slip for one that is."""

from ...core.text import words
from ...extractor.declarations import is_code
from ...extractor.declarations.files import is_env_sample
from ...extractor.file_roles import is_product
from ...extractor.uses.use import Use
from ..names.symbols import Symbol, code_candidates, files_using
from ..view import View, per_view
from .index import places_of
from .traces import is_spelled_otherwise

_FEWEST_WORDS = 3
_MOST_FILES = 30


@per_view
def is_nowhere(view: View, name: str) -> bool:
    """Not even a comment has it, in any case, nor does code put it together."""
    if any(
        name in (view.text(path) or "")
        for path in code_candidates(view, name)
        if not is_env_sample(path)
    ):
        return False
    use = Use("variable" if name.isupper() else "key", name)
    return not is_spelled_otherwise(view, use) and not places_of(view, use.kind, name)


@per_view
def is_ours(view: View, name: str) -> bool:
    return any(is_code(path) and is_product(path) for path in files_using(view, name))


def near_name(view: View, name: str) -> Symbol | None:
    """The definition whose name differs by one word, other than the first."""
    parts = words(name)
    if len(parts) <= _FEWEST_WORDS or "_" not in name:
        return None
    paths = [
        path
        for path in code_candidates(view, max(parts[1:], key=len))
        if is_code(path)
        and is_product(path)
        and f"{name[: name.index('_') + 1]}" in (view.text(path) or "")
    ]
    found = [
        Symbol(path, each)
        for path in paths[:_MOST_FILES]
        if (document := view.document(path))
        for each in document.definitions
        if each.kind == "function" or not each.local
        if _differs_by_a_word(parts, words(each.name))
    ]
    return found[0] if found else None


def longer_name(view: View, name: str) -> Symbol | None:
    """A class whose name is this one with more in front."""
    parts = words(name)
    if len(parts) < _FEWEST_WORDS or not name.isalpha() or name[0].islower():
        return None
    paths = (p for p in code_candidates(view, max(parts, key=len)) if is_code(p) and is_product(p))
    found = (
        Symbol(path, each)
        for path in paths
        if name in (view.text(path) or "") and (document := view.document(path))
        for each in document.definitions
        if each.kind == "class" and each.name.endswith(name)
    )
    return next(found, None)


def _differs_by_a_word(one: list[str], other: list[str]) -> bool:
    is_alike = len(one) == len(other) and one[0] == other[0]
    return is_alike and sum(a != b for a, b in zip(one, other, strict=True)) == 1
