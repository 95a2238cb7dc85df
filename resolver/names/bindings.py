"""Where code has a name that no definition in sight declares: a parameter, a key, an attribute."""

import re

from ...core.change import Thing
from ...core.text import line_at, offsets_of
from ...extractor.claim import Claim
from ...extractor.file_roles import is_test
from ...extractor.prose.stance import is_plain_statement
from ..view import View
from .lookup import Library, lookup
from .referents import sees
from .symbols import files_using, kin_of

# NUL stands for the name, as a parameter, a key, an attribute or a nested function.
BINDS = (
    r"(?:^|[(,{])\s*(?:pub\S* |readonly )?\0\??:[^:=]|(?:self|this)\.\0 = "
    r"|\b(?:def|fn|func|function|class) \0|const \0 = (?:async )?\("
    r"|(?:def|function) \w+\((?:.*, )?\0"
)
QUOTED = r"""(["'])\0\1"""
_MOST_FILES = 8


def bound_in_code(view: View, claim: Claim, name: str) -> Thing | None:
    """A comment's own file may have it in any way. Another file must have made it up."""
    paths = [each for each in files_using(view, name) if kin_of(each)][:_MOST_FILES]
    # An upper-case string is a variable of the environment, which has a reader of its own.
    has_strings = bool(view.later) and not name.isupper()
    for path in sorted(paths, key=lambda each: (each != claim.path, is_test(each))):
        is_own, document = (
            path == claim.path and is_plain_statement(claim, name),
            view.document(path),
        )
        is_foreign = not is_own and isinstance(lookup(view, path, name), Library)
        if not document or not sees(claim.path, path) or is_foreign:
            continue
        for strings, pattern in ((False, BINDS), (True, QUOTED))[: 1 + has_strings]:
            code = document.code_in(document.whole, strings=strings)
            for at in offsets_of(code, name):
                if is_own or re.search(pattern, line_at(code, at, name)):
                    return Thing("name", name, path, code.count("\n", 0, at) + 1)
    return None
