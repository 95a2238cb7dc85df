"""Which file or folder a path in a comment or a document means."""

import posixpath
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from ...core.text import longest_token, words
from ...extractor.claim import Claim
from ...extractor.claims.path_mention import INCLUDE, PathMention
from ...extractor.file_roles import (
    editions_beside,
    is_agent_instructions,
    is_manual,
    is_readme,
    is_sample,
    is_test,
    is_vendored,
)
from ...extractor.prose.tokens import is_distinctive
from ...extractor.uses.surroundings import example_of, folders_of, is_placeholder
from ...extractor.uses.trees import tree_of
from ..changes.files import thing_at
from ..names.symbols import code_candidates, code_of, kin_of
from ..view import View, folders_above, per_view
from .own_version import project_names
from .sites import link_starts

_IMPORTERS = ("CLAUDE.md", "AGENTS.md", "GEMINI.md", ".claude/CLAUDE.md")
_LANGUAGE = r"[a-z]{2}(?:-[A-Za-z]{2,4})?"
PAGE_ENDINGS = (".md", ".mdx", ".rst", "/index.md", "/index.mdx", "/README.md", "/_index.md")
_BUILT = (".js", ".mjs", ".css", ".html")
_SHARE_OF_OURS = 0.6
_THE_READERS = r"(?i)\b(?:in|inside|from) your (?:own )?(?:app|project|site)"
_OPENING = 3000
_OWN_ADDRESS = r"""\n\W*(?:repository|source|homepage|url)(?: code)?["']? ?[=:].*"""
_FETCHES = r"\b(?:git clone|tar|unzip) "


def tail_of(path: str) -> str:
    """The path without the leading and final parts that say only where it starts and ends."""
    return "/".join(part for part in path.split("/") if part not in ("", ".", ".."))


def located(view: View, claim: Claim, mention: PathMention) -> str | None:
    """What a path means where it stands: after a `cd`, under a heading, or beside its page."""
    if mention.form == "tree":
        path = drawn_path(view, claim, mention)
        return path if path and thing_at(view, path) else None
    paths = (path for _, path in readings(view, claim, mention))
    return next(filter(partial(thing_at, view), paths), None)


def readings(view: View, claim: Claim, mention: PathMention) -> Iterator[tuple[str, str]]:
    """Each folder that a path may start from, the likeliest first, with what it is from there."""
    for start in _starts(view, claim, mention):
        whole = posixpath.normpath(start + mention.path.lstrip("/"))
        yield start, whole
        # A site leaves out the ending of a page, or gives it another.
        if mention.is_route:
            yield from ((start, whole.removesuffix(".html") + each) for each in PAGE_ENDINGS)


def _starts(view: View, claim: Claim, mention: PathMention) -> Iterator[str]:
    path, above = mention.path, folders_above(claim.path)
    if mention.form == "url":
        yield ""
    elif mention.form == "link":
        yield from link_starts(view, claim.path, path) + [""] * is_instructions(view, claim.path)
        # A README is also read where it stands.
        if claim.path.endswith(".md") and not is_readme(claim.path):
            yield from (folders_above(each)[0] for each in _pages_including(view, claim.path))
    else:
        is_typed = claim.in_page and path[0] != "/" and mention.form == "text"
        yield from named_folders(view, claim) if is_typed else []
        yield from [".github/workflows/"] * (f"gh workflow run {path}" in claim.text)
        yield from [above[0], ""] if path.startswith(("./", "../")) else above


@per_view
def _pages_including(view: View, page: str) -> tuple[str, ...]:
    name = posixpath.basename(page)

    def includes(text: str) -> bool:
        taken = re.findall(f"(?m){INCLUDE}", text) if name in text else ()
        return any(f"/{page}".endswith(f"/{tail_of(each)}") for each in taken)

    pages = (each for each in view.candidates_with(name) if each.endswith((".md", ".mdx")))
    return tuple(each for each in pages if includes(view.text(each) or ""))


def named_folders(view: View, claim: Claim) -> list[str]:
    """The folders that a `cd`, a heading or a parent entry puts the reader in, each as "a/b/"."""
    starts = dict.fromkeys((folders_above(claim.path)[0], ""))
    found = (posixpath.normpath(start + name) for name in folders_of(claim) for start in starts)
    return [f"{path}/" for path in found if path[:2] != ".." and view.listing(f"{path}/")]


def is_sent_away(view: View, claim: Claim) -> bool:
    """Whether the reader stands in their own project, or in another that the example fetched."""
    if any(map(is_placeholder, folders_of(claim))) or re.search(_THE_READERS, claim.text):
        return True
    above = "\n".join(each.text for each in example_of(claim).lines if each.line <= claim.line)
    entered = re.findall(r"\bcd ([\w.-]+)", above)
    if not entered or not re.search(_FETCHES, above) or named_folders(view, claim):
        return False
    title = (view.text("README.md") or "").lstrip().partition("\n")[0]
    names = (title, posixpath.basename(view.remote), *project_names(view, claim.path))
    return set(words(" ".join(names))).isdisjoint(words(entered[-1]))


def drawn_path(view: View, claim: Claim, mention: PathMention) -> str:
    """The path of a tree's entry, if some folder has most of what the tree shows."""
    starts = (*named_folders(view, claim), *folders_above(claim.path))
    fit = _tree_fit(view, tuple(tree_of(claim).values()), starts)
    is_inside = fit and mention.path.startswith(fit[1])
    return fit[0] + mention.path.removeprefix(fit[1]) if fit and is_inside else ""


@per_view
def _tree_fit(
    view: View, paths: tuple[str, ...], starts: tuple[str, ...]
) -> tuple[str, str] | None:
    """Where a tree starts, and its top line if that only stands for the project's own name."""
    tops = ["", f"{paths[0]}/"] if all(each.startswith(paths[0]) for each in paths) else [""]

    def share(fit: tuple[str, str]) -> float:
        inside = [each.removeprefix(fit[1]) for each in paths if each.startswith(fit[1])]
        return sum(1 for each in inside if thing_at(view, fit[0] + each)) / max(len(inside), 1)

    best = max(((start, top) for top in tops for start in starts), key=share)
    return best if share(best) >= _SHARE_OF_OURS else None


@per_view
def is_instructions(view: View, path: str) -> bool:
    """Whether agents are given the page: by its name, or since such a page imports it."""
    if is_agent_instructions(path):
        return True
    pages = [folder + name for folder in folders_above(path) for name in _IMPORTERS]
    for page in pages if path.endswith(".md") else ():
        for name in re.findall(r"(?:^|\s)@([\w./-]+\.md)\b", view.text(page) or ""):
            if (imported := posixpath.normpath(folders_above(page)[0] + name)) not in pages:
                pages.append(imported)
    return path in pages


def is_kept_true(view: View, page: str) -> bool:
    """A page outside the manual and the instructions may be the record of some work.

    A folder such as `v1/` with no other edition beside it may be kept for an old release.
    """
    is_lone_edition = editions_beside(page, view.listing) == [0]
    return (is_manual(page) and not is_lone_edition) or is_instructions(view, page)


def is_about_this_repository(view: View, page: str) -> bool:
    """Instructions for those who work here. A skill or a template may serve any other project."""
    name = posixpath.basename(page).lower()
    is_guide = name.startswith(("contributing", "develop", "hacking", "releasing"))
    is_guide |= page.lower() == ".github/pull_request_template.md"
    is_guide |= any(f"/{each}/" in page for each in ("contributing", "development", "dev"))
    is_own_skill = page.startswith(".") and "skills/" in page and name == "skill.md"
    return is_own_skill or (not is_lent(page) and (is_guide or is_instructions(view, page)))


@per_view
def cites_our_files(view: View, page: str) -> bool:
    """Whether most of the other paths that it sets as code are here."""
    cited = set(re.findall(r"`((?:[\w.-]+/)+[\w.-]+\.\w+)[`:#]", view.text(page) or ""))
    here = [e for e in cited if any(view.exists(start + e) for start in folders_above(page))]
    is_telling = any(each[0] != "." and is_rare(posixpath.basename(each)) for each in here)
    return is_telling and len(here) >= _SHARE_OF_OURS * (len(cited) - 1)


def is_rare(name: str) -> bool:
    return is_distinctive(name.replace("-", "_").rpartition(".")[0])


def is_lent(page: str) -> bool:
    """Whether it is written to be copied into other projects."""
    above_the_manual = re.split(r"(?<![^/])(?:docs?|website)/", page)[0]
    return is_sample(above_the_manual) or "skills/" in page.lower()


@per_view
def anywhere(view: View, tail: str) -> tuple[str, ...]:
    """The files and folders whose path ends with these whole parts."""
    inside = (f"/{file}" for file in view.files_under(tail))
    folders = {file[1 : file.index(f"/{tail}/") + len(tail) + 1] for file in inside}
    return (*view.files_ending(tail), *sorted(folders))


def may_be_there(view: View, path: str) -> bool:
    """Whether it lies behind a link or in a submodule, or a build or the reader may create it."""
    is_opaque = any(view.content_id(folder[:-1]) == "" for folder in folders_above(path)[:-1])
    if is_opaque or _has_template(view, path) or is_ignored(view, path):
        return True
    # Code that names a file of data or settings in full may write it.
    is_data = "/" in path and "." in posixpath.basename(path) and not kin_of(path)
    naming = (e for e in files_naming(view, path) if not is_test(e))
    naming = (e for e in naming if kin_of(e) or e.lower().endswith(("makefile", ".mk")))
    # Other code cites a page, and a script copies one into place.
    return is_data and any(e.endswith(".sh") or not path.endswith(".md") for e in naming)


def _has_template(view: View, path: str) -> bool:
    """As `a.json` has in `a.json.in` or `a_sample.json`."""
    stem, ending = posixpath.splitext(path)
    marks = ("in", "ac", "example", "sample", "template", "dist")
    names = ((f"{path}.{e}", f"{stem}.{e}{ending}", f"{stem}_{e}{ending}") for e in marks)
    # Beside source code, `a_sample.py` is another program.
    return any(view.exists(each) for row in names for each in row[: 2 if kin_of(path) else 3])


def may_be_built(view: View, path: str) -> bool:
    """Whether it is named as a build's output is, has a source beside it, or code may write it."""
    stem, ending = posixpath.splitext(name := posixpath.basename(path))
    beside = view.listing(folders_above(path)[0]) if ending in _BUILT else []
    has_source = any(each.startswith(f"{stem}.") for each in beside)
    is_written_by_hand = kin_of(name) or name.endswith(".md") or not ending
    is_output = is_vendored(f"{path}/")
    return is_output or has_source or any(files_naming(view, path if is_written_by_hand else name))


def is_served(view: View, route: str, file: str) -> bool:
    """By a redirect, by a page that gives itself the address, or by one with a number before it.

    A site shows the page of its main language where a translation is missing.
    """
    name, (language, _, rest) = posixpath.basename(route), route.partition("/")
    others = {_unnumbered(each) for each in view.paths if name in each and each != file}
    is_translated = rest and re.fullmatch(_LANGUAGE, language)
    main = file.replace(f"/{language}/", "/", 1) if is_translated else file
    if others & {_unnumbered(file), _unnumbered(main)}:
        return True
    texts = (view.text(path) or "" for path in view.candidates_with(name))
    heads = (text.partition("\n---")[0] for text in texts if text.startswith("---"))
    is_own = any(re.search(rf"(?m)[ /\"']{re.escape(name)}/?[\"']?$", head) for head in heads)
    return is_own or any(files_naming(view, route))


def _unnumbered(page: str) -> str:
    return re.sub(r"(?<=/)\d+[-_.]|\.\w+$", "", page)


def files_naming(view: View, path: str) -> Iterator[str]:
    """The files that have the path in their code or their strings."""
    token = longest_token(posixpath.splitext(posixpath.basename(path))[0])
    whole = rf"(?<![\w-]){re.escape(path)}(?![\w*-])"
    for file in code_candidates(view, token) if token else ():
        is_named = view.may_use(file, token) and path in (view.text(file) or "")
        if is_named and re.search(whole, code_of(view, file)):
            yield file


def is_ignored(view: View, path: str) -> bool:
    """Whether a .gitignore expects the file: then a build or the reader creates it."""
    from pathspec import GitIgnoreSpec

    # The last line that matches decides, and a deeper file comes later.
    parts, is_expected = path.split("/"), False
    for depth in range(len(parts)):
        inside = "/".join(parts[depth:]) + "/" * ("." not in parts[-1])
        for line in (view.text("/".join((*parts[:depth], ".gitignore"))) or "").splitlines():
            with suppress(ValueError):
                found = GitIgnoreSpec.from_lines([line]).check_file(inside).include
                is_expected = is_expected if found is None else found
    return is_expected


@per_view
def is_own_repository(view: View, repository: str) -> bool:
    """Whether `owner/name` on a forge is this project, as its remote or its top files tell."""
    if f"{repository.lower()}." in f"{view.remote.lower().rstrip('/')}.":
        return True
    for file in ("go.mod", "pyproject.toml", "setup.py", "package.json", "Cargo.toml", "README.md"):
        # A dependency may be given by its address too, and a comment may cite any.
        text = (view.text(file) or "").lower()
        text = text[:_OPENING] + "".join(re.findall(_OWN_ADDRESS, text))
        text = re.sub(r"git\+.*|git = .*|(?<!\S)# .*", "", text)
        marks = (
            ("/actions/", "/workflows/", ".svg")
            if file == "README.md"
            else ("\n", '"', "'", ".git", "/")
        )
        if any(f"/{repository.lower()}{mark}" in text for mark in marks):
            return True
    return False
