"""Judges a path or a link that no commit shows to have led anywhere."""

import posixpath

from ....extractor.claim import Claim
from ....extractor.claims.path_mention import PathMention
from ....extractor.file_roles import is_agent_instructions, is_fixture, is_for_contributors
from ....extractor.language import language_of
from ....extractor.prose.stance import is_meant, is_plain_statement, may_plan
from ....resolver.mentions.paths import is_another_s
from ....resolver.project import places
from ....resolver.resolve import Missing
from ....resolver.view import View, folders_above
from ...rule import Verdict, stale

# A forge has pages of these names beside the files.
_FORGE_PAGES = frozenset(
    "issues pulls pull wiki releases discussions actions security blob tree commit commits compare"
    " labels graphs milestones projects tags fork".split()
)
_BUILT = (".js", ".mjs", ".css", ".html")


def never_there(mention: PathMention, missing: Missing, claim: Claim, view: View) -> Verdict | None:
    if not (mention.is_link or missing.scope) or "[" in mention.path:
        return None
    from ....extractor.uses.surroundings import is_placeholder

    if is_placeholder(mention.path) or (claim.in_page and is_fixture(claim.path)):
        return None
    name = posixpath.basename(mention.path.rstrip("/"))
    if missing.scope:
        target = posixpath.join(missing.scope.name, name)
    else:
        target = next(places.readings(view, claim, mention))[1]
    is_ours = _is_our_link if mention.is_link else _is_our_path
    if not is_ours(mention, missing, claim, view, target) or places.may_be_there(view, target):
        return None
    from difflib import get_close_matches

    folder = folders_above(target)[0]
    beside = [folder + each for each in get_close_matches(name, view.listing(folder), 1, 0.8)]
    near = [*view.files_ending(name), *beside]
    hint = f"; is `{near[0]}` meant?" if len(near) == 1 else ""
    if mention.is_link:
        return stale(f"this links to `{target}`, which does not exist{hint}")
    return stale(f"`{target}` does not exist{hint}")


def _is_our_link(
    link: PathMention, missing: Missing, claim: Claim, view: View, target: str
) -> bool:
    from ....resolver.project.sites import GITHUB, renderer_of

    path, page = link.path, claim.path
    is_outside = target.startswith("..") or places.tail_of(path).split("/")[0] in _FORGE_PAGES
    if is_outside or "@" in path or path.startswith(("www.", "~")) or "templat" in page:
        return False
    if not is_meant(claim) or (is_agent_instructions(page) and claim.reading.has("illustration")):
        return False
    if link.form == "url":
        return True
    renderer = renderer_of(view, page)
    if page.endswith(".rst") or (renderer is GITHUB and not places.is_route(path)):
        return not page.endswith(".rst") and (path[0] != "/" or bool(missing.scope))
    # A site also serves what it generates, and a page that is included elsewhere links from there.
    stem = posixpath.splitext(name := posixpath.basename(target))[0]
    if any(view.files_ending(stem + end) for end in (name[len(stem) :], ".md", ".mdx", ".rst")):
        return False
    if not places.is_route(path):
        return name.endswith((".md", ".mdx")) or (renderer.is_plain and bool(missing.scope))
    is_closed = renderer.is_plain and (
        missing.scope or (renderer is not GITHUB and "/" not in path)
    )
    return bool(is_closed) and not places.is_served(view, name.removesuffix(".html"), target)


def _is_our_path(
    mention: PathMention, missing: Missing, claim: Claim, view: View, target: str
) -> bool:
    """Its folder is here. That proves little where the reader's project has such a folder too."""
    from ....extractor.uses.command_lines import files_run
    from ....extractor.uses.surroundings import example_of

    path, (folder, name) = mention.path, posixpath.split(target)
    is_for_us = claim.in_page and places.is_about_this_repository(view, claim.path)
    if mention.form == "text":
        # Data is often what a run leaves behind, and a command's argument only an illustration.
        is_source = language_of(name) if "." in name else is_for_us and path.endswith("/")
        if not is_source or path[0] == "/" or is_another_s(mention, claim):
            return False
        if claim.role == "code" and not (is_for_us and path in files_run(claim)):
            return False
    if not is_for_us:
        ending = posixpath.splitext(name)[1]
        has_its_like = any(each.endswith(ending) for each in view.listing(f"{folder}/"))
        is_specific = not claim.in_page or is_for_contributors(claim.path) or path.count("/") > 1
        if (
            mention.form == "tree"
            or places.is_lent(claim.path)
            or not (has_its_like and is_specific)
        ):
            return False
    lead = example_of(claim).introduction or claim
    if (
        not is_plain_statement(claim, path)
        or not is_plain_statement(lead)
        or may_plan(lead.reading)
    ):
        return False
    if lead.reading.has("produce", "supposing", "negation", "illustration"):
        return False
    stem = posixpath.splitext(name)[0]
    is_built = name.endswith(_BUILT) and any(
        each.startswith(f"{stem}.") for each in view.listing(f"{folder}/")
    )
    return not is_built and not any(places.files_naming(view, name if "." in name else target))
