"""Makes the rule "it was declared and is not" for some kinds of declaration."""

import re
from collections.abc import Callable, Iterator

from ....core.text import longest_token
from ....extractor.declarations import Kind
from ....extractor.declarations.tools import tool_named
from ....resolver.changes.comparison import Comparison
from ....resolver.declared.index import changed_declarations, search_token
from ...lazy import lazily
from ...rule import AnyRule, Rule, SearchTerm

# What stands before a mention, for the kinds whose names are often plain words.
_BEFORE = {"command": "[ ,=]", "service": " ", "subcommand": r"\w ", "extra": r"[ ,=\[]"}


def declared_terms(change: Comparison, *kinds: Kind) -> Iterator[SearchTerm]:
    for kind, name, *_ in changed_declarations(change):
        if kind == "tool" and kind in kinds and (tool := tool_named(name)):
            yield SearchTerm((longest_token(tool.name),))
        elif kind in kinds and (token := search_token(kind, name)):
            spelled = token if kind in ("route", "extra") else name
            yield SearchTerm((token,), _BEFORE.get(kind, "") + re.escape(spelled))


def gone_rule(
    name: str,
    reader: str,
    search_terms: Callable[[Comparison], Iterator[SearchTerm]],
    *,
    in_comments: bool,
) -> AnyRule:
    """`reader` names a function of `_gone.py`."""
    parts = lazily(
        __package__,
        "_gone",
        read=reader,
        suspect="suspect",
        is_worth_binding="is_worth_binding",
        bind="bind",
        judge="judge",
    )
    return Rule(
        name=name,
        kind="reference",
        needs_search_term=True,
        roles=("prose", "heading", "code"),
        reads_comments=in_comments,
        reads_pages=True,
        needs_own_code=False,
        search_terms=search_terms,
        **parts,
    )
