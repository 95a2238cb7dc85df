"""Judges the links, paths and anchors of a page with no help from history."""

import posixpath
from collections.abc import Iterator

from ....extractor.claim import Claim
from ....extractor.claims.ownership import is_reader_s
from ....extractor.claims.path_mention import PathMention, links, path_mentions
from ....extractor.file_roles import is_agent_instructions, is_fixture
from ....extractor.language import language_of
from ....extractor.prose.stance import is_meant, is_plain_statement
from ....extractor.uses.anchors import anchors_of
from ....extractor.uses.command_lines import files_run
from ....extractor.uses.surroundings import example_of, is_placeholder
from ....resolver.declared.sites import is_site_page, may_be_served, page_linked, site_root
from ....resolver.declared.traces import is_named_in_code
from ....resolver.project.places import (
    anchored,
    anywhere,
    drawn_paths,
    is_about_this_repository,
    is_opaque,
    is_own_repository,
    is_present,
    located,
    may_be_made,
    tail_of,
)
from ....resolver.view import View, folders_above
from ...rule import CANNOT_TELL, Verdict, stale

# A forge has pages of these names beside the files.
_FORGE_PAGES = frozenset(
    "issues pulls pull wiki releases discussions actions security blob tree commit commits compare"
    " labels graphs milestones projects tags fork".split()
)


def read(claim: Claim) -> Iterator[PathMention]:
    if claim.path.endswith(".rst"):
        return
    yield from links(claim)
    yield from (each for each in path_mentions(claim) if each.form in ("text", "tree"))


def judge(mention: PathMention, claim: Claim, view: View) -> Verdict:
    if is_placeholder(mention.path) or "[" in mention.path or is_fixture(claim.path):
        return CANNOT_TELL
    if mention.form in ("text", "tree"):
        return _path(mention, claim, view)
    if _is_unused_definition(claim):
        return CANNOT_TELL
    if mention.form == "url" and not is_own_repository(view, mention.repository):
        return CANNOT_TELL
    if page := page_linked(view, claim.path, mention):
        return _anchor(mention, page, view)
    return _link(mention, claim, view)


def _is_unused_definition(claim: Claim) -> bool:
    """As in `[shot]: shot.png`, which shows nowhere unless the page has `[shot]` again."""
    label, is_definition, _ = claim.text.lower().partition("]: ")
    is_labelled = bool(is_definition) and label.rfind("[") == 0
    return is_labelled and claim.document.text.lower().count(f"{label}]") == 1


def _anchor(mention: PathMention, page: str, view: View) -> Verdict:
    fragment, text = mention.fragment, view.text(page)
    is_heading = (
        fragment.replace("-", "").replace("_", "").isalnum() and not fragment[1:2].isdigit()
    )
    if not is_heading or not text or not page.endswith((".md", ".mdx")):
        return CANNOT_TELL
    anchors = anchors_of(text)
    if anchors.is_open or anchors.has(fragment):
        return CANNOT_TELL
    return stale(
        f"`{page}` has no heading `#{fragment}`",
        view.evidence(page, 1, "the link leads to this page"),
        doubts={"never-held": True},
    )


def _link(mention: PathMention, claim: Claim, view: View) -> Verdict:
    path, folder = mention.path, posixpath.dirname(claim.path)
    if not path.strip("./") or anchored(view, folder, mention) or not is_meant(claim):
        return CANNOT_TELL
    if is_agent_instructions(claim.path) and claim.reading.has("illustration"):
        return CANNOT_TELL  # It shows an agent how to write one.
    start = "" if mention.form == "url" or path.startswith("/") else folder
    target = posixpath.normpath(posixpath.join(start, path.lstrip("/")))
    name = posixpath.basename(target)
    is_outside = target.startswith("..") or not _FORGE_PAGES.isdisjoint(
        tail_of(path).split("/")[:1]
    )
    if is_outside or "@" in path or path.startswith(("www.", "~")) or "templat" in claim.path:
        return CANNOT_TELL
    if is_opaque(view, target) or may_be_made(view, target):
        return CANNOT_TELL
    if mention.form == "link":
        is_address = "." not in name or name.endswith(".html") or path.startswith("/")
        if is_address or is_site_page(view, claim.path):
            if may_be_served(view, name):
                return CANNOT_TELL
            # Only the page's other links can show that its site is built from this repository.
            if is_address and site_root(view, claim, mention) is None:
                return CANNOT_TELL
        if is_present(view, tail_of(path)) and is_about_this_repository(view, claim.path):
            return CANNOT_TELL  # An agent stands at the top, and finds it from there.
    return stale(f"this links to `{target}`, which does not exist", doubts={"never-held": True})


def _path(mention: PathMention, claim: Claim, view: View) -> Verdict:
    """Only a path in a folder that is here, in a page that speaks of nothing else."""
    path, tail = mention.path, tail_of(mention.path)
    if not is_about_this_repository(view, claim.path) or located(view, claim, mention):
        return CANNOT_TELL
    if mention.form == "tree":
        target = next(iter(drawn_paths(view, claim, mention)), "")
        if not target or not view.listing(folders_above(target)[0]):
            return CANNOT_TELL
    elif anywhere(view, tail) or not (target := _in_known_folder(mention, claim, view)):
        return CANNOT_TELL
    lead = example_of(claim).introduction or claim
    if not is_plain_statement(claim, path) or not is_plain_statement(lead):
        return CANNOT_TELL
    if lead.reading.has("produce", "supposing", "negation"):
        return CANNOT_TELL
    if is_reader_s(claim, path):
        return CANNOT_TELL
    if is_opaque(view, target) or may_be_made(view, target) or is_named_in_code(view, tail):
        return CANNOT_TELL
    return stale(f"`{target}` does not exist", doubts={"never-held": True})


def _in_known_folder(mention: PathMention, claim: Claim, view: View) -> str:
    path = mention.path
    folder, _, name = path.rstrip("/").rpartition("/")
    # A file that a command is given is often only an illustration.
    is_marked = path in files_run(claim)
    if not is_marked or not folder or path.startswith("/") or not ("." in name or path[-1] == "/"):
        return ""
    language = language_of(name)
    if "." in name and not language:
        return ""  # Data is often what a run leaves behind.
    if folder == ".":
        return name if language and language.is_run_by_path else ""
    parent = located(view, claim, mention._replace(path=folder))
    return f"{parent}/{name}" if parent and (claim.role != "code" or "." in name) else ""
