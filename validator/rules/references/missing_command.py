"""A sentence or an example runs a target, a script, a task or a subcommand that is gone."""

from collections.abc import Iterator

from ....resolver.changes.comparison import Comparison
from ...rule import SearchTerm
from ._declared import declared_terms, gone_rule


def watch(change: Comparison) -> Iterator[SearchTerm]:
    return declared_terms(change, "command", "subcommand")


RULES = (gone_rule("missing-command", "commands", watch, in_comments=True),)
