"""Makes the rule "it was declared and is not" for some kinds of declaration."""

import re
from collections.abc import Callable, Iterator

from ....extractor.declarations import Kind
from ....extractor.declarations.declaration import search_token
from ....resolver.changes.comparison import Comparison
from ....resolver.declared.changes import changed_declarations
from ...rule import AnyRule, Rule, SearchTerm
from . import _gone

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
    watch: Callable[[Comparison], Iterator[SearchTerm]],
    *,
    in_comments: bool,
) -> AnyRule:
    """`reader` names a function of `_gone.py`."""
    return Rule(
        names=(name,),
        kind="reference",
        read=getattr(_gone, reader),
        check=_gone.check,
        bind=_gone.bind,
        judge=_gone.judge,
        watch=watch,
        reads=("comments", "pages", "headings", "code")
        if in_comments
        else ("pages", "headings", "code"),
        needs="sentence",
    )
