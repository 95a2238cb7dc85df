"""What the code has of a name where no known framework declares it."""

import re
from collections.abc import Iterator

from ...core.text import lines_with, longest_token, words
from ...extractor.declarations import Declaration, is_code
from ...extractor.declarations.declaration import search_token
from ...extractor.declarations.files import is_env_sample
from ...extractor.file_roles import is_product, is_vendored, may_be_code
from ...extractor.uses.use import Use
from ..names.symbols import files_using
from ..view import View, per_view
from .index import Place

# NUL stands for the name in these. To set or delete a variable is not to read it.
LOOKUP = (
    r"""(?i)^(?![^"']*(?:\bset_?env|putenv|\bdel(?:ete)?\b|unset|set_var|remove_var))"""
    r"""(?:[^"']*(?:env|setting|conf|\bopt).*["']\0["']|.*\benv\.\0)(?!\]?\s*=[^=])"""
)
_LITERALS = {
    "variable": LOOKUP,
    "key": LOOKUP,
    "flag": r"""(?i)(?:argument|option|opt|flag\w*|fs|arg|long|on)\b[\w.]*\s*[(=][^()]*"""
    r"""["'](?:--)?\0["' =]|^\s*(?:case )?["']--\0["']""",
    "MCP tool": r"""(?i)tool\w*["']? ?[=:(] ?["']\0["']""",
    "port": r"""(?i)(?:port|listen|serve\b|expose)[^\d]{0,30}\0|["'][\w.]*:\0["']""",
}


def literal_places(view: View, use: Use) -> Iterator[Place]:
    """Lines of the project's own code that look as if they declared the name."""
    name, pattern = use.name.removeprefix("--"), _LITERALS.get(use.kind)
    for path in _files_with(view, name) if pattern else ():
        is_source = is_code(path) or (use.kind == "port" and not is_env_sample(path))
        # The plain text goes first, since that needs no parsing.
        is_worth_parsing = is_source and _line_of(name, pattern, view.text(path) or "")
        if (
            is_worth_parsing
            and is_product(path)
            and (line := _line_of(name, pattern, code_of(view, path)))
        ):
            yield Place(path, Declaration(use.kind, use.name, "", line))


@per_view
def is_spelled_out(view: View, use: Use) -> bool:
    """Whether some code has the very name, so that it may be an alias or another framework's."""
    name = use.name
    if use.kind in ("variable", "key") and name.isidentifier():
        return any(not is_env_sample(path) for path in files_using(view, name))
    if use.kind == "flag":
        name = name[2:].removeprefix("no-")
        pattern = rf"""(?:--(?:no-|\[no-\])?|["']){name}(?![\w-])"""
    elif use.kind == "route":
        name = search_token("route", name)
        pattern = rf"""["'`/]{name}["'`/?]"""
    elif use.kind in ("key", "port"):
        pattern = rf"(?<![\w-]){name}(?![\w-])"
    else:
        return False
    return any(re.search(pattern, code_of(view, path)) for path in _files_with(view, name))


@per_view
def is_spelled_otherwise(view: View, use: Use) -> bool:
    """Whether code has a name that a program may turn into this one as it runs."""
    parts = words(use.name.removeprefix("--no-"))
    if use.kind == "subcommand":
        return has_literal(view, use.name) or (len(parts) > 1 and _has_joined(view, parts))
    if use.kind == "extra":
        return has_literal(view, use.name, "setup.py")
    if use.kind == "variable":
        # A prefix is often added, and nested keys are joined by two underscores.
        whole = use.name.split("_")
        tails = [whole[at:] for at in range(min(len(whole) - 1, 3))]
        tails += [use.name.rpartition("__")[2].split("_")] if "__" in use.name else []
        return any(_has_joined(view, [each.lower() for each in tail]) for tail in tails)
    return use.kind in ("flag", "key") and len(parts) > 1 and _has_joined(view, parts)


@per_view
def has_literal(view: View, name: str, ending: str = "", beside: str = "") -> bool:
    """Whether the project's own code has the name as a whole string, in a file with `beside`."""
    paths = (path for path in view.candidates_with(name) if is_code(path) and is_product(path))
    paths = (path for path in paths if path.endswith(ending) and not is_vendored(path))
    paths = (path for path in paths if not beside or beside in (view.text(path) or "").lower())
    token = longest_token(name)
    return any(view.may_use(path, token) and is_quoted_in(view, path, name) for path in paths)


def has_key(view: View, name: str) -> bool:
    """Whether the project's own code has a field, a key or a parameter of this name."""
    key = rf"(?m)(?:[{{(,]|pub) ?{name}\??(?::| ?=)|^\s+{name}(?:\??:| +[\w*=\[])"
    paths = (path for path in _files_with(view, name) if is_code(path) and is_product(path))
    return any(re.search(key, view.text(path) or "") for path in paths)


def is_quoted_in(view: View, path: str, name: str) -> bool:
    quoted = (f'"{name}"', f"'{name}'")
    if not any(each in (view.text(path) or "") for each in quoted):
        return False
    return any(each in code_of(view, path) for each in quoted)


def is_named_in_code(view: View, path: str) -> bool:
    """Whether code or a build file has the name of a file that is not here, and so may make it."""
    name = path.rpartition("/")[2]
    wanted = name if "." in name else "/".join(path.split("/")[-2:])
    whole = rf"{re.escape(wanted)}(?![\w.*-])"
    return any(re.search(whole, code_of(view, file)) for file in _files_with(view, wanted))


def is_still_run(view: View, command: str) -> bool:
    """Whether a script, a workflow or a build file has the command."""
    paths = _files_with(view, command.partition(" ")[0])
    return any(
        any(lines_with(code_of(view, path), command))
        for path in paths
        if (not is_code(path) or path.endswith(".sh")) and is_product(path)
    )


def code_of(view: View, path: str) -> str:
    """The file's text, without its comments if we know its language."""
    document = view.document(path)
    return document.code_in(document.whole) if document else view.text(path) or ""


def _has_joined(view: View, parts: list[str]) -> bool:
    snake, title = "_".join(parts), "".join(map(str.title, parts))
    names = {snake, snake.upper(), title, title[:1].lower() + title[1:]}
    is_used = any(not is_env_sample(path) for name in names for path in files_using(view, name))
    return is_used or any(has_literal(view, mark.join(parts)) for mark in "-.")


def _files_with(view: View, name: str) -> Iterator[str]:
    token = longest_token(name)
    for path in filter(may_be_code, view.candidates_with(name)):
        if not is_vendored(path) and view.may_use(path, token) and name in (view.text(path) or ""):
            yield path


def _line_of(name: str, pattern: str | None, code: str) -> int:
    for number, line in enumerate(code.split("\n"), 1):
        if name in line and any(re.search(pattern or "", each) for each in lines_with(line, name)):
            return number
    return 0
