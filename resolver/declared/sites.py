"""Where a page's link leads, on a forge or on a site that is built from the pages."""

import posixpath

from ...core.text import longest_token
from ...extractor.claim import Claim
from ...extractor.claims.path_mention import PathMention, links
from ...extractor.document import Document
from ...extractor.file_roles import may_be_code
from ..view import View, folders_above, per_view

_ENDINGS = ("", ".md", ".mdx", "/index.md", "/index.mdx", "/README.md", "/_index.md")
_SITE_FILES = (
    *("mkdocs", "docusaurus.config", ".vitepress", ".vuepress", "book.toml", "conf.py", "hugo."),
    *("_config.yml", "astro.config", "docs.json", "mint.json", "next.config", "docfx.json"),
)
_SITE_FOLDERS = frozenset(("content", "pages", "site", "website", "www", "wiki", "public"))
_FEWEST_LINKS = 2


def page_linked(view: View, page: str, link: PathMention) -> str | None:
    """The file that a link leads to, if need be with the ending that a site leaves out."""
    if not link.path:
        return page
    is_from_top = link.form == "url" or link.path.startswith("/")
    return _file_at(view, "" if is_from_top else folders_above(page)[0], link.path)


@per_view
def is_site_page(view: View, page: str) -> bool:
    folders = folders_above(page)
    names = (name for folder in folders for name in view.listing(folder))
    is_built = len(folders) > 1 and any(name.startswith(_SITE_FILES) for name in names)
    return is_built or not _SITE_FOLDERS.isdisjoint(page.split("/"))


@per_view
def may_be_served(view: View, name: str) -> bool:
    """Whether a site may have a page of this name: a file anywhere, a redirect or a slug."""
    stem = posixpath.splitext(name)[0]
    endings = (".md", ".mdx", ".rst", ".ipynb", ".html", ".astro", ".vue", ".tsx", ".py")
    if view.files_ending(name) or any(view.files_ending(stem + ending) for ending in endings):
        return True
    if any(view.files_under(stem)) or not longest_token(stem):
        return True
    return any(_gives_address(view, path, stem) for path in view.candidates_with(stem))


def _gives_address(view: View, path: str, stem: str) -> bool:
    text = view.text(path) or ""
    if stem in path or (may_be_code(path) and stem in text):
        return True
    return text.startswith(("---", "+++")) and stem in text.partition("\n---")[0][:500]


def site_root(view: View, claim: Claim, link: PathMention) -> str | None:
    """The folder from which the page's other addresses of this sort all lead to pages."""
    is_absolute = link.path.startswith("/")
    others = [e for e in _addresses(claim.document) if e.startswith("/") == is_absolute]
    for start in folders_above(claim.path)[: None if is_absolute else 1]:
        found = sum(bool(_file_at(view, start, each)) for each in others)
        if found >= _FEWEST_LINKS and found * 2 > len(others):
            return start
    return None


def _addresses(page: Document) -> set[str]:
    found = (link for claim in page.claims() for link in links(claim) if link.form == "link")
    return {link.path for link in found if link.path and "." not in posixpath.basename(link.path)}


def _file_at(view: View, start: str, address: str) -> str | None:
    path = posixpath.normpath(start + address.lstrip("/")).removesuffix(".html")
    return next((path + ending for ending in _ENDINGS if view.exists(path + ending)), None)
