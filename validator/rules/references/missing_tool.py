"""A page tells its reader to run a package manager, linter or test runner that the project left."""

from collections.abc import Iterator

from ....resolver.changes.comparison import Comparison
from ...rule import SearchTerm
from ._declared import declared_terms, gone_rule


def watch(change: Comparison) -> Iterator[SearchTerm]:
    return declared_terms(change, "tool")


RULES = (gone_rule("missing-tool", "tools", watch, in_comments=False),)
