"""Whether code still uses a name as it would use a declaration."""

from ...extractor.file_roles import is_test, may_be_code
from ...extractor.syntax.expression import has_name
from ..view import View, per_view
from .lookup import find_module
from .scopes import may_have
from .symbols import code_candidates, files_defining, imports_of, kin_of, stands_in

_MOST_NAMESAKES = 5


def is_used_as_declared(view: View, name: str, kin: str, seen_from: str) -> bool:
    """Whether code of that family has the name. Another file's parameter is only a namesake."""
    is_here = may_be_code(seen_from) and stands_in(view, seen_from, name)
    return is_here or _is_used(view, name, kin)


@per_view
def _is_used(view: View, name: str, kin: str) -> bool:
    paths = (each for each in code_candidates(view, name) if not kin or kin_of(each) in (kin, ""))
    # An old file is parsed only if it looks as if it defined the name.
    if view.later and any(files_defining(view, name, where=lambda e: kin in ("", kin_of(e)))):
        return True
    # A test's recorded data may keep any old name.
    paths = (each for each in paths if kin_of(each) or not is_test(each))
    # Only the few names that get past this need any file's outline.
    files, count = [], 0
    for path in (e for e in paths if stands_in(view, e, name) and e not in view.unreadable):
        files.append(path)
        if view.defines(path, name) or (count := count + (not is_test(path))) > _MOST_NAMESAKES:
            return True
    real = (each for each in files if not (is_test(each) and _imports_in_vain(view, each, name)))
    return any(
        at >= _MOST_NAMESAKES or not _is_only_a_parameter(view, path, name)
        for at, path in enumerate(real)
    )


def is_put_together(view: View, name: str) -> bool:
    """Whether the code has a prefix such as `shop_`, and also the rest of the name."""
    cuts = (at + 1 for at, letter in enumerate(name[:-1]) if letter == "_" and at)
    return any(_has_piece(view, name[:at]) and _has_piece(view, name[at:]) for at in cuts)


def _has_piece(view: View, piece: str) -> bool:
    """Many files have a prefix as part of longer names, and those need no parsing."""
    paths = (e for e in code_candidates(view, piece) if has_name(view.text(e) or "", piece))
    return any(stands_in(view, path, piece, strings=True) for path in paths)


def _imports_in_vain(view: View, path: str, name: str) -> bool:
    statement = next((each for each in imports_of(view, path) if each.name == name), None)
    module = find_module(view, statement.module, path) if statement else None
    return bool(module and not may_have(view, module, name))


def _is_only_a_parameter(view: View, path: str, name: str) -> bool:
    if not name[0].islower() or not kin_of(path) or not (document := view.document(path)):
        return False
    takers = [each for each in document.definitions if has_name(each.parameters or "", name)]
    lines = (number for number, line in enumerate(document.bare_code, 1) if has_name(line, name))
    return bool(takers) and all(any(each.span.holds(line) for each in takers) for line in lines)
