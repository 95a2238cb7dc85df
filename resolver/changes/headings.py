"""What became of the anchors of one page. A heading is known again by the text under it."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from ...core.change import Change, Thing
from ...core.text import tokens
from ...extractor.file_roles import records_the_past
from ..project.sites import anchors_in
from ..view import View, per_view
from .comparison import Comparison

PAGES = (".md", ".mdx", ".markdown")
_SHARE_OF_WORDS, _SHARE_OF_LETTERS = 0.6, 0.9


def changes(comparison: Comparison, path: str) -> Iterator[Change]:
    base, head = comparison.base, comparison.head
    if not path.endswith(PAGES) or not (then := base.text(path)) or not (now := head.text(path)):
        return
    # A changelog is slow to parse, and nearly always only grows.
    if records_the_past(path) and Counter(then.split("\n")) <= Counter(now.split("\n")):
        return
    before, after = anchors_in(base, path).headings, anchors_in(head, path).headings
    for anchor in (each for each in before if each not in after):
        heading = before[anchor]
        old = Thing("heading", anchor, path, heading.line)
        # With a repeated title, a heading's number changes when an earlier one goes.
        news = [(path, e) for e in after if e not in before or after[e].title == heading.title]
        news = [each for each in news if after[each[1]].title]
        news += [
            (page, anchor)
            for page in comparison.paths
            if page.endswith(PAGES) and heading.title in (head.text(page) or "")
            if anchor in anchors_in(head, page).headings.keys() - anchors_in(base, page).headings
        ]
        said = _words_under(base, path, anchor)
        alike = {new: _likeness(said, _words_under(head, *new)) for new in news}
        # Of several that say much the same, the title tells which is which.
        fits = {
            (page, name): (_likeness(tokens(heading.title), tokens(other.title)), share)
            for (page, name), share in alike.items()
            if share >= _SHARE_OF_WORDS and (other := anchors_in(head, page).headings[name])
        }
        best = [new for new in fits if fits[new] == max(fits.values())]
        if len(best) != 1 or not heading.title:
            similar = nearest_heading(head, path, anchor, after.keys() - before.keys())
            yield Change("replaced" if similar else "removed", old, similar)
            continue
        [(page, name)] = best
        new = Thing("heading", name, page, anchors_in(head, page).headings[name].line)
        yield Change("renamed" if page == path else "moved", old, new)


def nearest_heading(view: View, page: str, anchor: str, among: Iterable[str]) -> Thing | None:
    """The only one that is spelled almost so. Another number makes another section."""
    from difflib import get_close_matches

    found = get_close_matches(anchor, sorted(among), 2, _SHARE_OF_LETTERS)
    if len(found) != 1 or (re.search(r"\d", anchor) and not found[0].startswith(anchor)):
        return None
    return Thing("heading", found[0], page, anchors_in(view, page).headings[found[0]].line)


@per_view
def _words_under(view: View, page: str, anchor: str) -> set[str]:
    """Up to the next heading of its own rank."""
    headings = anchors_in(view, page).headings
    _, _, level, line = headings[anchor]
    ends = (each.line - 1 for each in headings.values() if each.line > line and each.level <= level)
    return tokens("\n".join((view.text(page) or "").split("\n")[line : next(ends, None)]))


def _likeness(one: set[str], other: set[str]) -> float:
    return 1 if one == other else 2 * len(one & other) / (len(one) + len(other))
