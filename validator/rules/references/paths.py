"""A sentence names or links to a file or a folder that is not there."""

import posixpath
import re
from collections.abc import Iterator

from ....core.change import Thing
from ....core.finding import TextEdit
from ....core.text import longest_token
from ....extractor.claim import Claim
from ....extractor.claims.path_mention import PathMention, path_mentions
from ....extractor.file_roles import is_agent_instructions, is_readme
from ....extractor.prose.stance import is_asserted
from ....resolver.changes.comparison import Comparison
from ....resolver.changes.files import thing_at
from ....resolver.mentions.paths import namesakes
from ....resolver.project.places import PAGE_ENDINGS, located, named_folders, readings, tail_of
from ....resolver.resolve import Found, Missing
from ....resolver.view import View, folders_above
from ...fixes.edits import edits_at
from ...rule import HOLDS, Lead, SearchTerm, Verdict
from ._mention_rule import Sort
from ._new_paths import never_there


def check(mention: PathMention, claim: Claim, view: View) -> Verdict | Lead:
    """In a page, what is there may be only a namesake of a file that lay nearer."""
    found, tail = located(view, claim, mention), tail_of(mention.path)
    if mention.form == "url" or not (found or namesakes(view, claim, mention)):
        return _PATHS.check(mention, claim, view)
    if mention.form != "text" or not claim.in_page:
        return HOLDS
    if "/" not in tail and (found or not is_readme(claim.path)):
        return HOLDS
    starts = named_folders(view, claim)[:1]
    if is_readme(claim.path) or is_agent_instructions(claim.path):
        starts.append(folders_above(claim.path)[0])
    nearest = [posixpath.normpath(start + mention.path) for start in starts]
    if found and (not nearest or found in nearest):
        return HOLDS
    return Lead("deletion", nearest[0] if found else tail, otherwise=HOLDS)


def lead(mention: PathMention, missing: Missing, claim: Claim, view: View) -> Lead:
    tail = tail_of(mention.path)
    is_plain = mention.is_link or ("/" in tail and is_asserted(claim, mention.path))
    found = Lead("deletion", tail, any_time=is_plain)
    if mention.form == "tree":
        found = Lead("deletion", tail.partition("/")[2] or tail)
    elif mention.is_route:
        found = Lead("deletion", posixpath.basename(tail).removesuffix(".html"), any_time=True)
    elif mention.form == "link" and view.files_ending(tail):
        # It may be the page that has moved.
        found = Lead("written")
    return found._replace(otherwise=never_there(mention, missing, claim, view))


def judge(binding: tuple[PathMention, Found], claim: Claim, view: View) -> Verdict:
    """If the file is where it was, the change that broke the path is the sentence's own move."""
    verdict, mention = _PATHS.judge(binding, claim, view), binding[0]
    if verdict.outcome != "contradicted" or not (thing := thing_at(view, mention.meant)):
        return verdict
    if mention.form == "tree":
        return HOLDS
    return verdict._replace(
        message=f"from this file's new place, `{mention.path}` does not lead to `{thing.name}`",
        ended=Thing("file", mention.written_in, mention.written_in),
        explain=lambda verdict, change: verdict._replace(refuted=mention.is_link),
        edits=respell(mention, claim, view, thing),
    )


def respell(mention: PathMention, claim: Claim, view: View, new: Thing) -> tuple[TextEdit, ...]:
    """The new path starts where the old one did, and leaves out what that left out."""
    old, path, folder = mention.path, new.name.rstrip("/"), folders_above(claim.path)[0]
    if mention.form == "tree":
        was, now = posixpath.split(mention.meant), posixpath.split(path)
        is_in_place = was[0] == now[0] and was[1]
        return edits_at(claim, [claim.text.find(was[1])], was[1], now[1]) if is_in_place else ()
    ways = list(readings(view, claim, mention))
    in_a_folder = (whole for _, whole in ways if view.listing(folders_above(whole)[0]))
    meant = mention.meant or next(in_a_folder, ways[0][1])
    starts = (start for start, whole in ways if whole == meant)
    is_relative = old.startswith(("./", "../")) or (mention.form == "link" and old[0] != "/")
    start = next(starts, folder if is_relative else meant.removesuffix(tail_of(old)))
    # What started beside its sentence still does, if both have moved.
    was_beside = mention.written_in and meant == folders_above(mention.written_in)[0] + old
    start = folder if was_beside and path.startswith(folder) and old[0] != "/" else start
    is_relative |= mention.form == "include" and start == folder and old[0] != "/"
    if mention.is_route and not meant.endswith(tail_of(old)):
        ending = max((each for each in ("", *PAGE_ENDINGS) if path.endswith(each)), key=len)
        path = path.removesuffix(ending) + ".html" * old.endswith(".html")
    if is_relative:
        path = posixpath.relpath(f"/{path}", f"/{start}")
        path = "./" * (old.startswith("./") and not path.startswith("../")) + path
    elif old[0] == "/" and not path.startswith(start):
        return ()
    else:
        path = "/" * (old[0] == "/") + path.removeprefix(start)
    path = path.replace(" ", "%20") if mention.is_link else path
    is_unfolded = new.kind == "folder" and posixpath.splitext(meant)[0] == new.name != meant
    path += "/" * (old.endswith("/") or is_unfolded)
    if mention.form == "url" and not claim.text.startswith(old, mention.offsets[0]):
        # The address of a workflow leaves out its folder.
        old, path = (each.removeprefix(".github/") for each in (old, path))
    spelled = old.replace(" ", "%20") if old not in claim.text else old
    edits = edits_at(claim, mention.offsets, spelled, path)
    return edits and (*edits, *_in_labels(mention, claim, path))


def _in_labels(mention: PathMention, claim: Claim, new: str) -> Iterator[TextEdit]:
    """An address's label is no mention of its own, but may repeat its path or its file's name."""
    spelled = {posixpath.basename(mention.path): posixpath.basename(new), mention.path: new}
    for link in re.finditer(r"\[`?([^\[\]`]+)`?\]\((https://[^\s)]+)", claim.text):
        is_this = any(offset in range(*link.span(2)) for offset in mention.offsets)
        if is_this and (label := spelled.get(link[1], link[1])) != link[1]:
            yield from edits_at(claim, [link.start(1)], link[1], label)


def watch(comparison: Comparison) -> Iterator[SearchTerm]:
    """A site's address leaves out a page's ending."""
    pages = (each for each in comparison.edited if each.endswith((".md", ".mdx")))
    routes = [e for p in pages for e in _routes(comparison.base, p) - _routes(comparison.head, p)]
    for path in (*comparison.deleted, *comparison.emptied, *(f"{each}.md" for each in routes)):
        name = posixpath.basename(path.rstrip("/"))
        stem = re.sub(r"\.(?:mdx?|rst)$", "", name)
        pattern = re.escape(name).replace("\\ ", "(?: |%20)")
        pattern += rf"|[/( `<]{re.escape(stem)}(?:[/)#\"`>\n]|\.html|$)" * (stem != name)
        if token := longest_token(stem.partition(" ")[0]):
            yield SearchTerm((token,), pattern)


def _routes(view: View, page: str) -> set[str]:
    """The addresses that a page gives itself."""
    head, end, _ = (view.text(page) or "").partition("\n---")
    return set(re.findall(r"(?m)^(?:slug|id|permalink): \W*([\w/-]*\w)", head if end else ""))


_PATHS = Sort(
    read=path_mentions,
    lead=lead,
    respell=respell,
    is_link=lambda mention: mention.is_link,
    pinned=lambda mention, thing, claim: mention._replace(meant=thing.name, written_in=claim.path),
)
RULES = (_PATHS.rule("missing-file", "broken-link", check=check, judge=judge, watch=watch),)
