"""A page's link, path or anchor is plainly meant as this repository's, and leads nowhere."""

import re
from collections.abc import Iterator

from ....core.text import longest_token
from ....resolver.changes.comparison import Comparison
from ...rule import Rule, SearchTerm
from . import _links


def watch(change: Comparison) -> Iterator[SearchTerm]:
    """Links to deleted files are for `missing-file`."""
    for path in change.paths:
        if path.endswith((".md", ".mdx")) and (before := change.base.text(path)):
            from ....extractor.uses.anchors import anchors_of

            after = anchors_of(change.head.text(path) or "")
            for slug, _ in anchors_of(before).headings:
                if not after.has(slug) and (token := longest_token(slug)):
                    yield SearchTerm((token,), f"(?i)#{re.escape(slug.strip('-'))}")


RULES = (
    Rule(
        names=("broken-link",),
        kind="reference",
        read=_links.read,
        check=_links.judge,
        watch=watch,
        reads=("pages", "headings", "code"),
        needs="sentence",
    ),
)
