"""Which file or folder a path in a comment or a document means."""

import posixpath
import re
from contextlib import suppress
from functools import partial

from ...core.text import longest_token
from ...extractor.claim import Claim
from ...extractor.claims.path_mention import PathMention
from ...extractor.file_roles import is_agent_instructions, is_sample, is_test
from ...extractor.language import language_of
from ..names.symbols import files_using, kin_of
from ..view import View, folders_above, per_view

_IMPORTERS = ("CLAUDE.md", "AGENTS.md", "GEMINI.md", ".claude/CLAUDE.md")
_SHARE_OF_A_TREE = 0.6


def tail_of(path: str) -> str:
    """The path without the leading and final parts that say only where it starts and ends."""
    return "/".join(part for part in path.split("/") if part not in ("", ".", ".."))


@per_view
def anchored(view: View, folder: str, mention: PathMention) -> str | None:
    """What the path is from `folder`, from the top, or from a folder between them."""
    starts = [""] if mention.form == "url" else [folder]
    is_relative = mention.path.startswith(("./", "../"))
    if mention.form in ("text", "tree") or mention.path.startswith("/"):
        while starts[-1] and not (is_relative and len(starts) > 1):
            starts.append("" if is_relative else posixpath.dirname(starts[-1]))
    for start in starts:
        path = posixpath.normpath(posixpath.join(start, mention.path.lstrip("/")))
        if is_present(view, path):
            return path
    return None


def located(view: View, claim: Claim, mention: PathMention) -> str | None:
    """What a path means where it stands: after a `cd`, under a heading, or beside its page."""
    if mention.form == "tree":
        return next(filter(partial(is_present, view), drawn_paths(view, claim, mention)), None)
    for path in in_named_folders(view, claim, mention):
        if is_present(view, path):
            return path
    return anchored(view, posixpath.dirname(claim.path), mention)


def in_named_folders(view: View, claim: Claim, mention: PathMention) -> list[str]:
    is_relative = claim.in_page and mention.form == "text" and not mention.path.startswith("/")
    folders = named_folders(view, claim) if is_relative else []
    return [posixpath.normpath(folder + mention.path) for folder in folders]


def named_folders(view: View, claim: Claim) -> list[str]:
    """The folders that a `cd`, a heading or a parent entry puts the reader in, each as "a/b/"."""
    from ...extractor.uses.surroundings import folders_of

    starts = dict.fromkeys((folders_above(claim.path)[0], ""))
    found = (posixpath.normpath(start + name) for name in folders_of(claim) for start in starts)
    return [f"{path}/" for path in found if path[:2] != ".." and view.listing(f"{path}/")]


def drawn_paths(view: View, claim: Claim, mention: PathMention) -> list[str]:
    """The path of a tree's entry, if some folder has most of what the tree shows."""
    from ...extractor.uses.trees import tree_of

    starts = (*named_folders(view, claim), *folders_above(claim.path))
    if not (fit := _tree_fit(view, tuple(tree_of(claim).values()), starts)):
        return []
    start, top = fit
    return [start + mention.path.removeprefix(top)] if mention.path.startswith(top) else []


@per_view
def _tree_fit(
    view: View, paths: tuple[str, ...], starts: tuple[str, ...]
) -> tuple[str, str] | None:
    """Where a tree starts, and its top line if that only stands for the project's own name."""
    tops = ["", f"{paths[0]}/"] if all(each.startswith(paths[0]) for each in paths) else [""]

    def share(fit: tuple[str, str]) -> float:
        inside = [each.removeprefix(fit[1]) for each in paths if each.startswith(fit[1])]
        return sum(is_present(view, fit[0] + each) for each in inside) / max(len(inside), 1)

    best = max(((start, top) for top in tops for start in starts), key=share)
    return best if share(best) >= _SHARE_OF_A_TREE else None


def is_present(view: View, path: str) -> bool:
    return view.exists(path) or any(view.files_under(f"/{path}"))


def is_opaque(view: View, path: str) -> bool:
    """Whether it lies behind a link or in a submodule, which we do not look into."""
    return any(view.content_id(folder[:-1]) == "" for folder in folders_above(path)[:-1])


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


def is_about_this_repository(view: View, page: str) -> bool:
    """Instructions for those who work here. A skill or a template may serve any other project."""
    name = posixpath.basename(page).lower()
    is_lent = (is_sample(page) and not page.startswith("docs/")) or "skills/" in page.lower()
    is_guide = name.startswith(("contributing", "development", "developing", "hacking"))
    is_own_skill = page.startswith(".") and "skills/" in page and name == "skill.md"
    return is_own_skill or (not is_lent and (is_guide or is_instructions(view, page)))


@per_view
def anywhere(view: View, tail: str) -> tuple[str, ...]:
    """The files and folders whose path ends with these whole parts."""
    inside = (f"/{file}" for file in view.files_under(tail))
    folders = {file[1 : file.index(f"/{tail}/") + len(tail) + 1] for file in inside}
    return (*view.files_ending(tail), *sorted(folders))


def may_be_made(view: View, path: str) -> bool:
    """Whether a build, the program or the reader may create the file."""
    templates = (".in", ".example", ".sample", ".template", ".dist")
    if is_ignored(view, path) or any(view.exists(path + end) for end in templates):
        return True
    # Code that names a file of data in full may write it.
    stem = longest_token(name := posixpath.basename(path))
    is_data = "/" in path and "." in name and stem and not language_of(path)
    return bool(is_data) and any(
        f"{path}{quote}" in (view.text(file) or "")
        for file in files_using(view, stem)
        if kin_of(file) and not is_test(file)
        for quote in "\"'"
    )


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
        text = (view.text(file) or "")[:3000].lower()
        marks = (
            ("/actions/", "/workflows/", ".svg")
            if file == "README.md"
            else ("\n", '"', "'", ".git", "/")
        )
        if any(f"/{repository.lower()}{mark}" in text for mark in marks):
            return True
    return False
