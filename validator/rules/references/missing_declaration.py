"""A page names a service, port, route, extra, feature, skill or MCP tool that is gone."""

import re
from collections.abc import Iterator

from ....resolver.changes.comparison import Comparison
from ...rule import SearchTerm
from ._declared import declared_terms, gone_rule

_TOOL = r"""["']([a-z]+_[a-z_]+)["']"""


def watch(change: Comparison) -> Iterator[SearchTerm]:
    yield from declared_terms(
        change, "service", "port", "route", "extra", "feature", "skill", "MCP tool"
    )
    for _, line in change.removed_lines:
        for tool in re.findall(_TOOL, line) if "tool" in line.lower() else ():
            yield SearchTerm((tool,))
        for port in re.findall(r"\b\d{4,5}\b", line):
            yield SearchTerm((port,), rf"(?i)(?:host:|\.[01]:|port\W+(?:is\W+)?){port}")


RULES = (gone_rule("missing-declaration", "others", watch, in_comments=False),)
