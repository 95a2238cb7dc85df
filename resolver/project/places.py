"""Which file or folder a path in a comment or a document means."""

import posixpath

from ...core.errors import UnreadableError
from ...extractor.claims.path_mention import PathMention
from ..view import View, per_view


def tail_of(path: str) -> str:
    """The path without the leading and final parts that say only where it starts and ends."""
    return "/".join(part for part in path.split("/") if part not in ("", ".", ".."))


@per_view
def anchored(view: View, folder: str, mention: PathMention) -> str | None:
    """What the path is from `folder`, from the top, or from a folder between them."""
    starts = [""] if mention.form == "url" else [folder]
    is_relative = mention.path.startswith(("./", "../"))
    if mention.form == "text" or mention.path.startswith("/"):
        while starts[-1] and not (is_relative and len(starts) > 1):
            starts.append("" if is_relative else posixpath.dirname(starts[-1]))
    for start in starts:
        path = posixpath.normpath(posixpath.join(start, mention.path.lstrip("/")))
        if view.exists(path) or any(view.files_under(f"/{path}")):
            return path
    return None


@per_view
def anywhere(view: View, tail: str) -> tuple[str, ...]:
    """The files and folders whose path ends with these whole parts."""
    inside = (f"/{file}" for file in view.files_under(tail))
    folders = {file[1 : file.index(f"/{tail}/") + len(tail) + 1] for file in inside}
    return (*view.files_ending(tail), *sorted(folders))


def is_ignored(view: View, path: str) -> bool:
    """Whether a .gitignore expects the file: then a build or the reader creates it."""
    from pathspec import GitIgnoreSpec

    parts = path.split("/")
    for depth in range(len(parts)):
        inside = "/".join(parts[depth:])
        for line in (view.text("/".join((*parts[:depth], ".gitignore"))) or "").splitlines():
            try:
                if GitIgnoreSpec.from_lines([line]).match_file(
                    inside + "/" * ("." not in parts[-1])
                ):
                    return True
            except (ValueError, UnreadableError):
                continue
    return False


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
