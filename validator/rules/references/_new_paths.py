"""Judges a path or a link that no commit shows to have led anywhere."""

import posixpath
import re

from ....extractor.claim import Claim
from ....extractor.claims.path_mention import PathMention
from ....extractor.file_roles import (
    is_agent_instructions,
    is_fixture,
    is_for_contributors,
    is_readme,
    is_sample,
    is_test,
)
from ....extractor.language import language_of
from ....extractor.prose.reading import Clause, Words
from ....extractor.prose.stance import is_asserted, is_meant, is_plain_statement
from ....extractor.uses.command_lines import files_run
from ....extractor.uses.surroundings import example_of, is_placeholder
from ....resolver.mentions.paths import is_another_s, is_conventional, is_handled
from ....resolver.names.symbols import kin_of
from ....resolver.project import places
from ....resolver.project.sites import GITHUB, renderer_of
from ....resolver.resolve import Missing
from ....resolver.view import View, folders_above
from ...rule import Verdict, cannot_tell, stale
from ._granted import NEAR, NOT_OURS, why_not_granted

# A forge has pages of these names beside the files.
_FORGE_PAGES = frozenset(
    "issues pulls pull wiki releases discussions actions security blob tree commit commits compare"
    " labels graphs milestones projects tags fork".split()
)
_ANY_PROJECT_S = frozenset(
    "src lib app apps test tests spec config scripts docs pages components utils cmd".split()
)
_WORKFLOWS = ".github/workflows"
_ILLUSTRATION = "the example may be only an illustration"


def never_there(mention: PathMention, missing: Missing, claim: Claim, view: View) -> Verdict:
    if not (mention.is_link or missing.scope or missing.nearest) or mention.form == "include":
        return NOT_OURS
    is_pattern = any(mention.path + mark in claim.text for mark in ("<", "{", "[", "*.", "**/"))
    is_pattern |= ".local." in mention.path or "[" in mention.path
    if is_pattern or is_placeholder(mention.path) or (claim.in_page and is_fixture(claim.path)):
        return cannot_tell("the path stands for any, or the page is a test's input")
    name = posixpath.basename(mention.path.rstrip("/"))
    if missing.scope:
        target = posixpath.join(missing.scope.name, name)
    elif mention.is_link:
        target = next(places.readings(view, claim, mention))[1]
    else:
        target = places.tail_of(mention.path)
    is_ours = _is_our_link if mention.is_link else _is_our_path
    if not is_ours(mention, missing, claim, view, target):
        return NOT_OURS
    if not mention.is_link and (reason := _why_not_said(mention, claim, view)):
        return cannot_tell(reason)
    is_built = not mention.is_link and places.may_be_built(view, target)
    if is_built or places.may_be_there(view, target):
        return cannot_tell("a build or the reader may make it, or it lies where we do not look")
    if mention.is_link:
        return stale(f"this links to `{target}`, which does not exist")
    # A page, a folder or data is as often an example, another project's, or made by a run.
    is_sure = kin_of(name) or target.startswith(_WORKFLOWS) or mention.form == "tree"
    signs = posixpath.splitext(name)[1], missing.nearest, is_agent_instructions(claim.path)
    is_sure = is_sure or sum(map(bool, signs)) > 1
    return stale(f"`{target}` does not exist", doubts={"rival": not is_sure})


def _is_our_link(
    link: PathMention, missing: Missing, claim: Claim, view: View, target: str
) -> bool:
    path, page = link.path, claim.path
    is_outside = target.startswith("..") or places.tail_of(path).split("/")[0] in _FORGE_PAGES
    if is_outside or "@" in path or path.startswith(("www.", "~")) or "templat" in page.lower():
        return False
    if not is_meant(claim) or (is_agent_instructions(page) and claim.reading.has("illustration")):
        return False
    if link.form == "url" or page.endswith(".rst"):
        return link.form == "url"
    # Beside `a.src.md` or `a.md.in`, a link to `a.md` is meant for what is made of them.
    stem = posixpath.splitext(name := posixpath.basename(target))[0]
    beside = view.listing(folders_above(target)[0])
    if any(each.startswith(f"{stem}.") and each.count(".") > 1 for each in beside):
        return False
    if places.is_lent(page) and "/" in places.tail_of(path) and view.exists(path):
        return False  # It is a copy of a page at the top.
    renderer = renderer_of(view, page)
    if renderer is GITHUB and not link.is_route:
        return path[0] != "/" or bool(missing.scope)
    # A site also serves what it generates, and a page that is included elsewhere links from there.
    if any(view.files_ending(stem + end) for end in (name[len(stem) :], ".md", ".mdx", ".rst")):
        return False
    if not link.is_route:
        return name.endswith((".md", ".mdx")) or (renderer.is_plain and bool(missing.scope))
    is_closed = bool(missing.scope) or (renderer is not GITHUB and "/" not in path)
    route = name.removesuffix(".html")
    return renderer.is_plain and is_closed and not places.is_served(view, route, target)


def _is_our_path(
    mention: PathMention, missing: Missing, claim: Claim, view: View, target: str
) -> bool:
    """Its folder is here. That proves little where the reader's project has such a folder too."""
    path, (folder, name) = mention.path, posixpath.split(target)
    if mention.form == "text" and "/" not in places.tail_of(path) and is_conventional(name):
        return False  # Any example may start from such a file.
    ending = posixpath.splitext(name)[1]
    beside = view.listing(folders_above(target)[0])
    has_its_like = bool(ending) and any(each.endswith(ending) for each in beside)
    is_for_us = claim.in_page and places.is_about_this_repository(view, claim.path)
    if not missing.scope:
        is_ours: object = not is_sample(missing.nearest[0].path) or is_for_contributors(claim.path)
    elif is_for_us:
        # Data is often what a run leaves behind.
        is_ours = mention.form == "tree" or has_its_like or language_of(name) or path[-1] == "/"
    else:
        is_cited = claim.in_page and places.cites_our_files(view, claim.path)
        is_here = is_cited or not claim.in_page or is_for_contributors(claim.path)
        is_drawn = mention.form == "tree" and is_here and folder not in ("", *_ANY_PROJECT_S)
        # The reader's project seldom has several of our folders, one inside the other.
        is_deep = path.count("/") > 1 and not _ANY_PROJECT_S.issuperset(path.split("/")[:-1])
        if folder[:1] == ".":
            # A tool's dot folder is in the reader's project too.
            is_ours = is_here and ("/" in claim.path or not is_readme(claim.path))
            is_ours &= claim.in_page or claim.path.startswith(folder) or folder == _WORKFLOWS
        elif kin_of(name):
            is_here &= claim.in_page or not is_conventional(name)
            is_ours = is_here or posixpath.dirname(path) not in _ANY_PROJECT_S
        else:
            is_ours = is_deep or (is_here and f"`{path}" in claim.text)
        is_ours = is_ours and has_its_like and (claim.role != "code" or is_drawn)
        is_ours = is_ours and (is_deep or is_cited or not places.is_lent(claim.path))
    # In a comment, a relative path is as often another file's import.
    is_relative = path.startswith(("./", "../")) and not claim.in_page
    is_pointed_at = is_relative and re.search(rf"\b(?:in|[Ss]ee) `?{re.escape(path)}", claim.text)
    is_elsewhere = path[0] == "/" or (is_relative and not is_pointed_at)
    is_elsewhere = is_elsewhere or is_another_s(mention, claim) or is_handled(mention, claim)
    return bool(is_ours) and not is_elsewhere


def _why_not_said(mention: PathMention, claim: Claim, view: View) -> str:
    """In "add a test to a.py" the file is there, and in "add a.py" it is not yet."""
    path, reading = mention.path, claim.reading
    if claim.role == "code":
        lead = example_of(claim).introduction or claim
        is_run = mention.form != "text" or path in files_run(claim)
        is_made = lead.reading.has("produce", "supposing", "negation")
        return _ILLUSTRATION * (is_made or not (is_run and is_plain_statement(lead)))
    if f"{path}`](" in claim.text or f"[{path}](" in claim.text:
        # It is a link's label.
        return "" if is_meant(claim, path) else why_not_granted(claim, path)
    if claim.text.endswith(('"', "'"), 0, mention.offsets[0]):
        return _ILLUSTRATION
    is_sure = path.count("/") > 1 or is_test(posixpath.basename(path))
    is_sure = is_sure or (is_for_contributors(claim.path) and not is_readme(claim.path))
    is_sure = is_sure or (claim.in_page and places.is_about_this_repository(view, claim.path))
    before = Words([each for each in reading.words if each.start < mention.offsets[0]])
    is_unsure = before.has("supposing") or any(each.word[-2:] == "'s" for each in before)
    is_unsure = not is_sure and (is_unsure or not is_asserted(claim, path))
    if is_unsure or reading.has("ended") or (before.has("supposing") and reading.has("exist")):
        return "the sentence is hedged"
    is_made = any(_may_make(*place, path, is_sure) for place in reading.places_of(path))
    return why_not_granted(claim, path) or "the sentence may tell of making it" * is_made


def _may_make(clause: Clause, at: int, path: str, is_sure: bool) -> bool:
    near = clause.before(at, NEAR)
    is_a_place = is_sure and clause[at - 1 - (clause[at - 1].word == "the")].is_a("preposition")
    verbs = near.find("produce")
    is_target = verbs and near.after(verbs[-1]).has("preposition")
    is_made = verbs and not (is_target and (kin_of(path) or clause.has("edit")))
    after = clause.after(at, 3)
    is_passive = after.says("written") or any(e.is_a("produce") and e.is_a("ed") for e in after)
    # What the reader can or must do with it is no plan to make it.
    is_advice = is_sure and (clause.has("reader") or not clause.has("will", "we"))
    is_new = near.has("create") or (clause.has("modal", "aside") and not is_advice)
    return bool(is_made or is_passive or (is_new and not is_a_place))
