"""Makes the rule "it was declared and is not" for some kinds of declaration."""

import re
from collections.abc import Callable, Iterator

from ....extractor.declarations import Kind
from ....extractor.declarations.declaration import search_token
from ....resolver.changes.comparison import Comparison
from ....resolver.declared.changes import changed_declarations
from ...lazy import lazily
from ...rule import AnyRule, Rule, SearchTerm

# What stands before a mention, for the kinds whose names are often plain words.
_BEFORE = {"command": "[ ,=]", "service": " ", "subcommand": r"\w ", "extra": r"[ ,=\[]"}


def declared_terms(change: Comparison, *kinds: Kind) -> Iterator[SearchTerm]:
    for kind, name, *_ in changed_declarations(change):
        if kind in kinds and (token := search_token(kind, name)):
            spelled = token if kind in ("route", "extra") else name
            pattern = _BEFORE.get(kind, "") + re.escape(spelled)
            yield SearchTerm((token,), "" if kind == "tool" else pattern)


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
