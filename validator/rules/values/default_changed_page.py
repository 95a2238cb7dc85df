"""A page gives the default that a flag, variable, parameter or constant had, and it has another."""

import re
from collections.abc import Iterator

from ....core.text import longest_token
from ....resolver.changes.comparison import Comparison
from ....resolver.declared.changes import changed_declarations
from ...rule import Rule, SearchTerm
from . import _page_defaults as page

_GIVEN = r"""([A-Za-z_][\w-]{2,})["']?(?:: [^=,]{1,60})? ?[=:] ?(?:["'\d]|[Tt]rue|[Ff]alse)"""


def watch(change: Comparison) -> Iterator[SearchTerm]:
    names = {each.name for each in changed_declarations(change) if each.value}
    names.update(name for _, line in change.removed_lines for name in re.findall(_GIVEN, line))
    for name in sorted(names):
        if token := longest_token(name):
            yield SearchTerm((token,), rf"(?:[`|#] ?[\w.$]*|-\w, |\n +){re.escape(name)}\b")


RULES = (
    Rule(
        names=("default-changed",),
        kind="value",
        read=page.read,
        check=page.check,
        bind=page.bind,
        judge=page.judge,
        watch=watch,
        reads=("pages", "code"),
        needs="sentence",
    ),
)
