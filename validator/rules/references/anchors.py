"""A link names a heading that its page does not have."""

import posixpath
import re
from collections.abc import Iterator

from ....core.change import Thing
from ....core.finding import TextEdit
from ....core.text import longest_token
from ....extractor.claim import Claim
from ....extractor.claims.path_mention import links
from ....extractor.file_roles import is_fixture
from ....resolver.changes.comparison import Comparison
from ....resolver.changes.listing import changes
from ....resolver.mentions.anchors import Anchor, may_be_generated
from ....resolver.project.places import located
from ....resolver.project.sites import MACRO, anchors_in, renderer_of
from ....resolver.resolve import Missing
from ....resolver.view import View
from ...fixes.edits import edits_at
from ...rule import Lead, SearchTerm, stale
from ._mention_rule import Sort


def read(claim: Claim) -> list[Anchor]:
    """A link that is there twice is one, so that one fix mends both."""
    found: dict[str, Anchor] = {}
    for link in links(claim) if "#" in claim.text else ():
        if link.fragment:
            first = found.get(subject := Anchor(link).subject)
            offsets = (first.link.offsets if first else ()) + link.offsets
            found[subject] = Anchor(link._replace(offsets=offsets))
    return list(found.values())


def lead(anchor: Anchor, missing: Missing, claim: Claim, view: View) -> Lead:
    assert missing.scope
    page = missing.scope.path
    # HTML needs some address where it only wants a tooltip or a badge.
    is_filler = f'href="{anchor.subject}"' in claim.text and not missing.nearest
    is_unsure = is_filler or missing.doubts or is_fixture(claim.path)
    if is_unsure or may_be_generated(view, anchor, page):
        return Lead("written")
    evidence = view.evidence(page, 1, "the link leads to this page")
    never = stale(f"`{page}` has no heading `#{anchor.link.fragment}`", evidence)
    return Lead("written", otherwise=never)


def respell(anchor: Anchor, claim: Claim, view: View, new: Thing) -> tuple[TextEdit, ...]:
    """Only where the spelling is certain."""
    link, heading = anchor.link, anchors_in(view, new.path).headings.get(new.name)
    is_plain = heading and renderer_of(view, new.path).is_plain
    if not heading or not (heading.own_id or (is_plain and not re.search(MACRO, heading.title))):
        return ()
    path = link.path
    if new.path != (located(view, claim, link) if path else claim.path):
        if link.form == "url" or (path and link.is_route):
            return ()
        path = posixpath.relpath(f"/{new.path}", posixpath.dirname(f"/{claim.path}"))
    return edits_at(claim, link.offsets, anchor.subject, f"{path}#{heading.own_id or new.name}")


def watch(comparison: Comparison) -> Iterator[SearchTerm]:
    for change in changes(comparison, "heading"):
        name = change.old.name
        token = longest_token(name.encode("ascii", "replace").decode())
        yield SearchTerm((token,) if token else (), f"(?i)#{re.escape(name)}")


_ANCHORS = Sort(read=read, lead=lead, respell=respell, is_link=lambda anchor: True)
RULES = (_ANCHORS.rule("broken-link", watch=watch, reads=("comments", "pages", "headings")),)
