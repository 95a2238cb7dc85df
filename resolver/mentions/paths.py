"""Resolves a path in running text, a link, or an entry of a drawn tree."""

import posixpath
import re

from ...core.change import Thing
from ...core.text import tokens
from ...extractor.claim import Claim
from ...extractor.claims.mention import heads_an_entry
from ...extractor.claims.ownership import is_reader_s
from ...extractor.claims.path_mention import PathMention
from ...extractor.file_roles import (
    is_agent_instructions,
    is_for_contributors,
    is_product,
    is_readme,
    is_sample,
    is_test,
    is_vendored,
)
from ...extractor.language import language_of
from ...extractor.manifests import is_manifest
from ...extractor.prose.reading import Reading
from ...extractor.prose.stance import possessor
from ...extractor.uses.command_lines import files_run, words_for_scripts
from ...extractor.uses.surroundings import example_of, folders_of
from ..changes.files import thing_at
from ..names.referents import sees
from ..names.symbols import kin_of
from ..project import places
from ..project.manifest_scope import dependencies_like
from ..project.own_version import is_project_name
from ..project.places import anywhere, is_about_this_repository, is_rare, located, tail_of
from ..project.sites import is_asset, renderer_of
from ..resolve import Answer, External, Found, Missing, Open, doubting, resolve
from ..view import View, folders_above

_CONVENTIONAL = (
    r"(?i)\.?(?:setup|index|main|app|run|test|tests|config|settings|conf|conftest|tox|package|tsconfig"
    r"|pyproject|requirements|readme|license|manifest|cargo|pom|build|utils?|__\w+__|mod|lib|style"
    r"|docker-compose|package-lock|yarn|\w+\.config|\w+rc)\.\w+"
)
_SETTINGS = (".json", ".jsonc", ".yaml", ".yml", ".toml", ".ini", ".cfg", ".conf")
_OF_THE_SYSTEM = ("/etc/", "/usr/", "/var/", "/opt/", "/tmp/")
# A prompt, or a command and its arguments.
_RUNS = r"(?:\(\S+\) ?)?[$%>] .*|(?:\w+=\S* )*[a-z./][\w./-]* (?:[^:(]*[ =])?"


@resolve.register
def _(mention: PathMention, claim: Claim, view: View, was: Found | None = None) -> Answer:
    if mention.repository and not places.is_own_repository(view, mention.repository):
        return External(f"it is in {mention.repository}")
    if was:
        return _since(mention, claim, view, was)
    if not mention.is_link and (whose := _foreign_owner(mention, claim)):
        return External(f"the text says that it is {whose}")
    path = located(view, claim, mention)
    meanings = [path] if path else namesakes(view, claim, mention)
    if not meanings:
        scope = _scope(mention, claim, view)
        return Missing(scope, () if view.later else _nearest(mention, claim, scope, view))
    thing = thing_at(view, meanings[0])
    if not thing or len(meanings) > 1:
        return Open("several paths end so")
    if mention.form == "text":
        return _in_text(mention, claim, view, thing, is_located=bool(path))
    is_served = mention.is_route and mention.form == "link"
    # Sphinx also takes in the pages that its extensions write.
    is_built = mention.form == "include" and (mention.is_route or claim.path.endswith(".rst"))
    doubts = doubting(
        # Where a tree starts is a guess.
        nearby=mention.form == "tree" and not _is_our_source(thing.name, claim, view),
        partial=is_built,
        rival=(is_served and not renderer_of(view, claim.path).is_plain),
    )
    return Found(thing, view, doubts)


def namesakes(view: View, claim: Claim, mention: PathMention) -> tuple[str, ...]:
    """Running text may give only the end of a path, and settings say where an include starts."""
    is_loose = mention.form in ("text", "include") and not mention.path.startswith(("./", "../"))
    found = anywhere(view, tail_of(mention.path)) if is_loose else ()
    # A command needs the whole path.
    is_typed = found and claim.role == "code" and _is_given_to_a_command(mention, claim)
    return () if is_typed else found


def _since(mention: PathMention, claim: Claim, view: View, was: Found) -> Answer:
    old, path = was.thing.name, located(view, claim, mention)
    meanings = {path, *namesakes(view, claim, mention)} - {None}
    # In a page, what stood beside it then is not it.
    is_exact = "/" in tail_of(mention.path) or folders_above(old) == folders_above(claim.path)
    is_exact &= claim.in_page and mention.form == "text"
    others = set(namesakes(was.view, claim, mention)) - {old} if is_exact else set()
    for each in sorted(map(str, meanings - others), key=lambda each: each != old):
        if thing := thing_at(view, each):
            return Found(thing, view)
    # Its folder may have moved too.
    scope = _scope(mention, claim, view)
    today = posixpath.join(scope.name, posixpath.basename(old)) if scope else old
    if any(places.may_be_there(view, each) for each in {old, today}):
        return Open("a build or the reader may make it, or it lies where we do not look")
    now, then = (set(each.files_ending(posixpath.basename(old))) for each in (view, was.view))
    if now <= then and is_handled(mention, claim):
        return Open("the file's own code still names it")
    stem, ending = posixpath.splitext(old)
    if not ending and was.thing.kind == "file" and was.view.text(old) is None:
        return Open("it was a built program, which the reader can build again")
    if mention.form == "tree":
        is_held = "/" in mention.path and not thing_at(view, posixpath.dirname(old) or old)
        if is_held or anywhere(view, old):
            return Open("the whole tree has moved, or the folder above it has gone too")
    route = tail_of(mention.path).removesuffix(".html")
    if mention.is_route and mention.form == "link" and places.is_served(view, route, old):
        return Open("the site may still serve that address")
    # On a forge, such a link would have led to the top of the repository.
    if mention.form == "link" and mention.path[0] == "/" and old != route and is_asset(view, route):
        return Open("a site serves the folder that it is in")
    is_listed = claim.path.endswith(".rst") or mention.is_route or not ending
    is_listed &= mention.form in ("text", "include")
    if is_listed and any(view.exists(stem + each) for each in (".md", ".mdx", ".rst", ".ipynb")):
        return Open("a site takes a page under any of its endings")
    # If code or a manifest still names it, either that is broken too, or the file is built.
    named = old if "/" in mention.path else mention.path
    naming = places.files_naming(view, named) if ending and not (meanings or view.later) else ()
    is_awaited = any(is_product(e) and (kin_of(e) or is_manifest(e)) for e in naming)
    is_retuned = mention.form == "link" and (mention.is_route or mention.path[0] == "/")
    is_retuned = is_retuned and renderer_of(view, claim.path) != renderer_of(was.view, claim.path)
    return Missing(doubts=doubting(rival=meanings or is_awaited or is_retuned))


def is_handled(mention: PathMention, claim: Claim) -> bool:
    """The comment's code has the file's name, and so makes it or looks for it when it runs."""
    document, name = claim.document, posixpath.basename(mention.path)
    if not kin_of(claim.path) or "." not in name:
        return False
    return bool(re.search(rf"""[/"'`]{re.escape(name)}["'`]""", document.code_in(document.whole)))


def _foreign_owner(mention: PathMention, claim: Claim) -> str:
    if (claim.in_page or "your" in claim.text) and is_reader_s(claim, mention.path):
        return "the reader's"
    if mention.path.startswith(_OF_THE_SYSTEM):
        return "the system's"
    if claim.reading.has("repository"):
        words = claim.reading.words
        # "The sibling repository" is another one, and "the repository" is this.
        for at in words.find("repository"):
            is_named = not words[at - 1].is_a("determiner", "this", "we", "preposition", "mark")
            is_named |= words[at - 1].word in ("its", "their")
            if is_named and words.before(at, 4).says("in", "from", "of", "to"):
                return "another repository's"
    return ""


def is_conventional(name: str) -> bool:
    """Every project has such files, so one may be the reader's or a dependency's."""
    return bool(re.fullmatch(_CONVENTIONAL, name))


def _in_text(
    mention: PathMention, claim: Claim, view: View, thing: Thing, *, is_located: bool
) -> Answer:
    """A file has the path. The sentence may mean the reader's all the same, or any such file."""
    written, path, page = mention.path, thing.name, claim.path
    name, is_bare = posixpath.basename(path), "/" not in written.rstrip("/")
    is_common = is_conventional(name)
    is_ours = claim.in_page and is_about_this_repository(view, page)
    is_run = claim.in_page and is_located and _is_given_to_a_command(mention, claim)
    is_run = is_run and not _follows_a_download(claim)
    if is_run and not is_common and path[0] != "." and not places.is_lent(page):
        is_ours = is_ours or is_for_contributors(page)
    is_each_one_s = name.endswith(_SETTINGS) or (claim.in_page and "your" in claim.text)
    is_each_one_s &= is_bare or written == f"./{name}"
    # A folder's own README or list and our instructions name our files, if the names are rare.
    is_its_page = claim.in_page and folders_above(page)[0] + written == path
    is_its_page = is_its_page and (is_readme(page) or heads_an_entry(claim, mention.offsets[0]))
    is_listed = (is_ours or (is_its_page and "/" in page)) and "your" not in claim.text
    is_each_one_s &= not (is_listed and is_rare(name))
    is_anyone_s = is_each_one_s or (is_bare and (is_common or "." not in name))
    # In a comment it is this project's, unless the code handles such files.
    is_here = is_ours or (is_anyone_s and not claim.in_page and _is_unhandled(view, name))
    if is_anyone_s and not (is_located and is_here):
        # A README's commands are run beside it, and the reader has only the files that came.
        if is_its_page and "." in name and _is_given_to_a_command(mention, claim):
            return Found(thing, view, doubting(namesake=True, rival=True))
        if not (claim.in_page or is_common or name[0] == ".") and name.endswith(_SETTINGS):
            return Found(thing, view, doubting(namesake=True, rival=True, hedged=True))
        return Open("any project may have a file of that name")
    if is_bare and (is_project_name(view, page, written) or _is_a_library(claim, view, path)):
        return Open("it is also the name of the project, or of a library")
    if written[0] == "." and is_project_name(view, page, written[1:].partition("/")[0]):
        return Open("the program looks for that folder wherever it is run")
    is_placed = is_located and (is_ours or is_its_page or not is_bare)
    if claim.role == "code" and not (is_placed and _is_run(mention, claim, path)):
        return Open("the example does not run it")
    if is_located:
        # A site's own folders look like those that its pages tell the reader to make.
        start = path.removesuffix(tail_of(written))
        if claim.in_page and is_sample(path) and start not in ("", folders_above(page)[0], path):
            return Open("only a sample has such a file")
    elif not _is_meant_from_afar(mention, claim, thing):
        return Open("a path ends so, but nothing shows that it is meant")
    is_exact = not is_bare and "." in name
    # Where its readers stand, a bare name is the whole path. Data may be each user's own.
    is_whole = not is_bare or (
        is_located and is_ours and (written[-1] == "/" or is_run or kin_of(path))
    )
    if claim.in_page:
        is_marked = f"`{written}" in claim.text and is_exact and not is_common
        # A tool's dot folder is in the reader's project too.
        is_marked = is_marked and path[0] != "."
        is_specific = is_for_contributors(page) or written.count("/") > 1
        is_specific = is_specific or (is_marked and places.cites_our_files(view, page))
        is_beside = places.is_instructions(view, page) and path.startswith(folders_above(page)[0])
        is_ours = is_ours or is_beside or (is_marked and is_specific and not places.is_lent(page))
    # With no ending it may be an import or a built program, and a dot folder is in any project.
    is_vague = path[0] == "." if written[-1] == "/" else "." not in name
    if is_vague and not is_ours:
        return Open("nothing shows that this project's file or folder is meant")
    # In code, the end of a path may be where a built copy is served.
    is_sure = is_whole and (claim.in_page or (is_located and is_exact))
    is_sure = is_sure or _is_our_source(path, claim, view)
    is_source = is_bare and not claim.in_page and kin_of(path) and kin_of(path) == kin_of(page)
    doubts = doubting(
        namesake=not (is_sure or (is_source and is_rare(name) and not is_sample(path))),
        rival=is_another_s(mention, claim) or (claim.in_page and not is_ours),
        hedged=claim.in_page and _may_illustrate(mention, claim),
    )
    return Found(thing, view, doubts)


def _is_our_source(path: str, claim: Claim, view: View) -> bool:
    """Those who work here mean our source file by its unusual name, wherever it lies."""
    is_source = kin_of(path) or path.startswith(".github/workflows/")
    is_source = is_source and is_rare(posixpath.basename(path))
    return bool(is_source) and claim.in_page and is_about_this_repository(view, claim.path)


def _is_a_library(claim: Claim, view: View, path: str) -> bool:
    """Some libraries are named as a file is, and so is the file that adapts one."""
    name = posixpath.basename(path).lower()
    imported = {each.module for each in claim.document.imports} if path == claim.path else ()
    return name.partition(".")[0] in imported or bool(view.later and dependencies_like(view, name))


def _is_unhandled(view: View, name: str) -> bool:
    return "." in name and not any(map(kin_of, places.files_naming(view, name)))


def _is_meant_from_afar(mention: PathMention, claim: Claim, thing: Thing) -> bool:
    written, path = mention.path, thing.name
    # `shop/test` is as likely an import, or a repository.
    if written[0] == "/" or is_vendored(path) or (thing.kind == "folder" and written[-1] != "/"):
        return False
    is_bare = "/" not in written.rstrip("/")
    if claim.in_page:
        # Far from the page, a file of data is one of a sort that the program makes.
        is_plain = is_bare and not (is_rare(written) and language_of(path))
        is_plain &= not (kin_of(path) and is_agent_instructions(claim.path))
        return not (is_plain or is_sample(path) or is_test(path))
    is_any_test = is_bare and is_test(path) and not is_rare(written)
    return sees(claim.path, path) or not (is_sample(path) or is_any_test)


def _is_run(mention: PathMention, claim: Claim, target: str) -> bool:
    """Whether an example runs the file or lists it for a contributor. Others show output."""
    if not claim.in_page or is_agent_instructions(claim.path):
        return claim.in_page
    if is_test(target) and not is_for_contributors(claim.path):
        return False
    # Where an example marks its commands with a prompt, the other lines are output.
    above = [each.text for each in example_of(claim).lines if each.line < claim.line]
    prompt = next((each for each in reversed(above) if each.startswith("$ ")), "\\")
    if not claim.text.startswith("$ ") and not prompt.endswith("\\"):
        return False
    before = claim.text[: mention.offsets[0]]
    return bool(re.fullmatch(_RUNS, before) if before else mention.path.startswith("./"))


def is_another_s(mention: PathMention, claim: Claim) -> bool:
    """As in "their src/cli.py" or "Cargo's src/cli.rs", or under a folder outside this one."""
    found = claim.reading.places_of(mention.path)
    is_theirs = any(clause[at - 1].word in ("its", "their") for clause, at in found)
    starts = (posixpath.normpath(folders_above(claim.path)[0] + e) for e in folders_of(claim))
    is_outside = any(start.startswith("..") for start in starts)
    return is_theirs or is_outside or bool(possessor(claim, mention.path))


def _is_given_to_a_command(mention: PathMention, claim: Claim) -> bool:
    is_command = claim.role == "code" or f"`{mention.path}`" not in claim.text
    return is_command and mention.path in files_run(claim)


def _follows_a_download(claim: Claim) -> bool:
    """Then the reader stands among the files that came, and not in a checkout."""
    above = " ".join(each.text for each in example_of(claim).lines if each.line < claim.line)
    return not tokens(above).isdisjoint(("curl", "wget", "tar", "unzip"))


def _may_illustrate(mention: PathMention, claim: Claim) -> bool:
    """Any path would do in an example, unless it is the file that the example runs."""
    if claim.role == "code":
        is_read = mention.path in words_for_scripts(claim) and "/" in tail_of(mention.path)
        return not (is_read or _is_given_to_a_command(mention, claim))
    return claim.reading.has("illustration") or Reading(claim.sentence.section).has("illustration")


def _nearest(
    mention: PathMention, claim: Claim, scope: Thing | None, view: View
) -> tuple[Thing, ...]:
    """A file of the same name elsewhere, or of nearly that name in the same folder.

    Where even the folder is missing, the whole path must be nearly the same.
    """
    from difflib import get_close_matches

    name, tail = posixpath.basename(mention.path.rstrip("/")), tail_of(mention.path)
    if not (scope or mention.is_link):
        is_lost = "/" in tail and mention.form == "text" and not anywhere(view, tail.lstrip("@/"))
        # What starts otherwise is in another project, or has a diff's prefix.
        paths = [each for each in anywhere(view, name) if each[0] == tail[0]] if is_lost else []
        alike = get_close_matches(tail, paths, 2, 0.9)
        return tuple(Thing("file", each, each) for each in alike if len(alike) == 1)
    folder = f"{scope.name}/".lstrip("/") if scope else folders_above(claim.path)[0]
    names = [e for e in view.listing(folder) if is_test(e) == is_test(name)]
    near = view.files_ending(tail) if "/" in tail else []
    near = near or (view.files_ending(name) if is_rare(name) or mention.is_link else [])
    near += [folder + each for each in get_close_matches(name, names, 1, 0.8)]
    return tuple(Thing("file", each, each) for each in near if len(near) == 1)


def _scope(mention: PathMention, claim: Claim, view: View) -> Thing | None:
    """The folder that the path is in, if that is here. A link's may be the top."""
    if mention.form == "tree":
        folder = posixpath.dirname(path := places.drawn_path(view, claim, mention))
        return thing_at(view, folder) if folder else Thing("folder", "", "") if path else None
    folder = posixpath.dirname(mention.path.rstrip("/"))
    found = located(view, claim, mention._replace(path=f"{folder}/")) if folder else None
    return thing_at(view, found) if found and not view.exists(found) else None
