"""A page gives the default that a flag, variable, parameter or constant had, and it has another."""

import re
from collections.abc import Iterator

from ....core.text import longest_token
from ....resolver.changes.comparison import Comparison
from ....resolver.declared.changes import changed_declarations
from ...lazy import lazily
from ...rule import Rule, SearchTerm

_GIVEN = r"""([A-Za-z_][\w-]{2,})["']?(?:: [^=,]{1,60})? ?[=:] ?(?:["'\d]|[Tt]rue|[Ff]alse)"""


def search_terms(change: Comparison) -> Iterator[SearchTerm]:
    names = {each.name for each in changed_declarations(change) if each.value}
    names.update(name for _, line in change.removed_lines for name in re.findall(_GIVEN, line))
    for name in sorted(names):
        if token := longest_token(name):
            yield SearchTerm((token,), rf"(?:[`|#] ?[\w.$]*|-\w, |\n +){re.escape(name)}\b")


RULES = (
    Rule(
        name="default-changed",
        kind="value",
        search_terms=search_terms,
        needs_search_term=True,
        roles=("prose", "code"),
        reads_comments=False,
        reads_pages=True,
        needs_own_code=False,
        **lazily(
            __package__,
            "_page_defaults",
            read="read",
            suspect="suspect",
            bind="bind",
            judge="judge",
        ),
    ),
)
