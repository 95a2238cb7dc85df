"""A page's link, path or anchor is plainly meant as this repository's, and leads nowhere."""

import re
from collections.abc import Iterator

from ....core.text import longest_token
from ....resolver.changes.comparison import Comparison
from ...lazy import lazily
from ...rule import Rule, SearchTerm


def search_terms(change: Comparison) -> Iterator[SearchTerm]:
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
        name="broken-link",
        kind="reference",
        search_terms=search_terms,
        roles=("prose", "heading", "code"),
        reads_comments=False,
        reads_pages=True,
        needs_own_code=False,
        **lazily(__package__, "_links", read="read", judge="judge", hindsight="hindsight"),
    ),
)
