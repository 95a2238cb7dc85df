"""What renders a page, and so how its headings are spelled in links and where its links start."""

import posixpath
import re
import unicodedata
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from ...extractor.file_roles import is_agent_instructions
from ...extractor.uses.headings import Heading, targets_in
from ..view import View, folders_above, per_view


def _github(title: str) -> str:
    kept = (each for each in title if each in " -_" or unicodedata.category(each)[0] in "LMN")
    return "".join(kept).lower().replace(" ", "-")


def _python_markdown(title: str) -> str:
    plain = unicodedata.normalize("NFKD", title).encode("ascii", "ignore").decode()
    return re.sub(r"[-\s]+", "-", _github(plain).strip("-"))


def _vitepress(title: str) -> str:
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", title)).lower()
    slug = re.sub(r"[\s!-/:-@\[-`{-~\u2018\u2019\u201c\u201d]+", "-", plain).strip("-")
    return f"_{slug}" if slug[:1].isdigit() else slug


class Renderer(NamedTuple):
    # How the names of its settings begin.
    marks: tuple[str, ...] = ()
    slug: Callable[[str], str] = _github
    # What stands before the number of a repeated heading.
    repeat: str = "-"
    # Whether its pages lie in a folder such as `docs/`, and not right beside its settings.
    has_folder: bool = True
    # Whether a relative link is also followed from the folders above its page.
    looks_upward: bool = False
    # Whether each anchor and route comes from a heading or a file, spelled as this row says.
    is_plain: bool = True


GITHUB = Renderer()
_OTHER = Renderer(
    ("hugo.", "_config.yml", "astro.config", "docs.json", "mint.json", "next.config", "docfx.json"),
    has_folder=False,
    is_plain=False,
)
_SITES = (
    Renderer(("mkdocs", "zensical.toml"), _python_markdown, repeat="_"),
    Renderer(("docusaurus.config",), looks_upward=True),
    Renderer((".vitepress/", ".vuepress/"), _vitepress, has_folder=False),
    Renderer(("book.toml",)),
    # Docsify, which follows links from the top of the site.
    Renderer(("_sidebar.md",), has_folder=False, looks_upward=True, is_plain=False),
    # Sphinx with MyST, where a link may also name a label anywhere in the project.
    Renderer(("conf.py",), has_folder=False, is_plain=False),
    _OTHER,
)
# An icon, an expression or attributes in a title, which a site leaves out of the anchor.
MACRO = r":[\w+-]+:|\{.*\}"
# With such a setting, a site spells its anchors or its addresses otherwise.
_TUNED = r"slugify|separator: .?\w\b|rewrites|staticDirectories"
_PAGE_FOLDERS = ("doc", "src/", "content/", "i18n/")
_SITE_FOLDERS = frozenset(("content", "pages", "site", "website", "www", "wiki", "public"))
_SERVED_AT_TOP = ("", "static/", "public/")


class Anchors(NamedTuple):
    """`others` lead somewhere too, and with `is_open` any anchor may."""

    headings: dict[str, Heading]
    others: frozenset[str]
    is_open: bool


@per_view
def renderer_of(view: View, page: str) -> Renderer:
    if is_agent_instructions(page) or "/" not in page:
        return GITHUB
    for folder in folders_above(page):
        names = view.listing(folder)
        for row in _SITES:
            settings = next((name for name in names if name.startswith(row.marks)), "")
            if settings and (not row.has_folder or page.startswith(_PAGE_FOLDERS, len(folder))):
                files = [settings + each for each in view.listing(folder + settings)] or [settings]
                texts = (view.text(folder + each) or "" for each in files if each[-1] != "/")
                is_tuned = any(re.search(_TUNED, text) for text in texts)
                return row._replace(is_plain=False) if is_tuned else row
    is_built = page.endswith(".mdx") or (view.text(page) or "").startswith(("---", "+++"))
    return _OTHER if is_built or not _SITE_FOLDERS.isdisjoint(page.split("/")) else GITHUB


def link_starts(view: View, page: str, path: str) -> list[str]:
    above, renderer = folders_above(page), renderer_of(view, page)
    if renderer is GITHUB:
        return [""] if path.startswith("/") else above[:1]
    if path.startswith("/"):
        # The site's top comes before a folder of translations, which has the same names.
        folders = () if renderer.has_folder else above
        tops = [e for e in folders if any(n.startswith(renderer.marks) for n in view.listing(e))]
        return [folder + each for folder in (*tops[:1], *above) for each in _SERVED_AT_TOP]
    # A browser starts from the built page, which is often a folder of its own.
    built = [f"{posixpath.splitext(page)[0]}/"] * (not path.endswith((".md", ".mdx")))
    return [above[0], *built, *(above[1:] if renderer.looks_upward and path[0] != "." else ())]


def is_asset(view: View, address: str) -> bool:
    """A site's settings say where its served folder is, so that may be anywhere."""
    return any(view.files_ending(top + address) for top in _SERVED_AT_TOP[1:])


@per_view
def anchors_in(view: View, page: str) -> Anchors:
    targets, renderer = targets_in(view.text(page) or ""), renderer_of(view, page)
    headings, seen = dict[str, Heading](), Counter[str]()
    for heading in targets.headings:
        slug = heading.own_id.lower() or renderer.slug(heading.title)
        if not heading.title:
            headings.setdefault(slug, heading)
            continue
        headings[f"{slug}{renderer.repeat}{seen[slug]}" if seen[slug] else slug] = heading
        seen[slug] += 1
    # A site's pages are read on the forge too.
    titles = [*targets.nested, *(f"{each.title} {each.own_id}" for each in targets.headings)]
    titles += [re.sub(MACRO, "", title) for title in titles]
    others = {spell(title.strip()) for title in titles for spell in (renderer.slug, _github)}
    return Anchors(headings, targets.ids | others | {"top", "_top", "readme"}, targets.is_open)
