"""Resolves the part of a link that names a heading."""

import re
import unicodedata
from typing import NamedTuple

from ...core.change import Thing
from ...core.text import longest_token
from ...extractor.claim import Claim
from ...extractor.claims.path_mention import PathMention
from ...extractor.file_roles import is_for_contributors, is_readme
from ..changes.headings import PAGES, nearest_heading
from ..project.places import files_naming, is_lent, is_own_repository, located
from ..project.sites import GITHUB, anchors_in, renderer_of
from ..resolve import Answer, External, Found, Missing, Open, doubting, resolve
from ..view import View


class Anchor(NamedTuple):
    link: PathMention

    @property
    def subject(self) -> str:
        return f"{self.link.path}#{self.link.fragment}"

    @property
    def name(self) -> str:
        return self.subject


@resolve.register
def _(anchor: Anchor, claim: Claim, view: View, was: Found | None = None) -> Answer:
    link = anchor.link
    if link.form == "url" and not is_own_repository(view, link.repository):
        return External(f"it is in {link.repository}")
    page = (located(view, claim, link) if link.path else claim.path) or ""
    if not page.endswith(PAGES) or not view.text(page):
        return Open("it leads to no Markdown page")
    name = link.fragment.lower().removeprefix("user-content-")
    anchors, renderer = anchors_in(view, page), renderer_of(view, page)
    if name in anchors.headings:
        return Found(Thing("heading", name, page, anchors.headings[name].line), view)
    if name in anchors.others or re.search(r"^l\d|^fn|^__|^\d+$|[/=:]", name):
        return Open("it leads to something other than a heading")
    if anchors.is_open:
        return Open("a generator adds to that page")
    near = tuple(
        Thing("heading", each, page, heading.line)
        for each, heading in anchors.headings.items()
        if _letters(name) in (_letters(each), _letters(heading.own_id or heading.title))
    )
    # A site's plug-in may make a badge of what a heading has in brackets.
    titles = (each.title for each in anchors.headings.values() if renderer is not GITHUB)
    stems = {_letters(each.partition(" [")[0]) for each in titles if " [" in each}
    if (near and not renderer.is_plain) or _letters(name).rstrip("0123456789") in stems:
        return Open("the site may spell that heading so")
    # A folder of pages may be built into a site whose settings are elsewhere.
    is_unsure = near and not (renderer is GITHUB and is_for_contributors(page))
    near = near or tuple(filter(None, [nearest_heading(view, page, name, anchors.headings)]))
    return Missing(Thing("file", page, page), near, doubting(rival=is_unsure))


def may_be_generated(view: View, anchor: Anchor, page: str) -> bool:
    """Whether the built page may have an anchor that its file never had."""
    # With a dot it names API docs, and in Sphinx it may name a label of any page.
    if "." in anchor.link.fragment or "conf.py" in renderer_of(view, page).marks or is_lent(page):
        return True
    # A page that rustdoc includes in another links to that one's headings too.
    is_part = not anchor.link.path and not is_readme(page)
    return is_part and any(e.endswith(".rs") for e in files_naming(view, page.rpartition("/")[2]))


def is_linked_to(view: View, heading: Claim) -> bool:
    """Whether any file seems to link to a page's heading by its words."""
    if not heading.path.endswith(PAGES):
        return f"{heading.text.replace('`', '')}`_" in heading.document.text
    for name, each in anchors_in(view, heading.path).headings.items():
        if each.line == heading.line and not each.own_id:
            files = view.candidates(longest_token(name))
            return any(f"#{name}" in (view.text(file) or "").lower() for file in files)
    return False


def _letters(text: str) -> str:
    """Renderers differ in what they do with spaces and marks, and agree on letters and digits."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text.lower())))
