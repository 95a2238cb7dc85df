"""What the code has of a name that no known framework declares."""

import re
from collections.abc import Callable, Iterator

from ...core.change import Kind, Thing
from ...core.text import is_minified, line_at, longest_token, offsets_of, words
from ...extractor.declarations import is_code
from ...extractor.declarations.declaration import search_token
from ...extractor.declarations.files import is_env_sample
from ...extractor.declarations.literals import LITERALS, literals_in
from ...extractor.file_roles import is_product, is_test, is_vendored
from ..names.symbols import (
    code_among,
    code_candidates,
    code_of,
    definitions_named,
    files_using,
    stands_in,
)
from ..view import View, per_view


@per_view
def literal_named(view: View, kind: Kind, name: str) -> Thing | None:
    """A line of the project's own code that looks as if it declared the name."""
    bare = name.removeprefix("--")

    def line_in(text: str) -> int:
        lines = ((at, line_at(text, at, "").replace("\0", "")) for at in offsets_of(text, bare))
        places = (at for at, line in lines if name in literals_in(line, kind))
        return next((text.count("\n", 0, at) + 1 for at in places), 0)

    wanted = is_product if kind == "port" else _is_source
    for path in _files_with(view, bare, wanted) if kind in LITERALS else ():
        # The plain text goes first, since that needs no parsing.
        if line_in(view.text(path) or "") and (line := line_in(code_of(view, path))):
            return Thing(kind, name, path, line)
    return None


@per_view
def is_spelled_out(view: View, kind: Kind, name: str, in_tests: bool) -> bool:
    """Whether some code has the very name, so that it may be an alias or another framework's."""
    if kind in ("variable", "key") and name.isidentifier():
        found = (e for e in code_candidates(view, name) if in_tests or not is_test(e))
        digests = (view.digest_for(e, name) for e in found if not is_env_sample(e))
        return any(each and each.uses(name) for each in digests)
    if kind == "MCP tool":
        # A method or a variable of that name is no tool.
        files = filter(is_product, files_using(view, name))
        if any(not is_code(e) or not stands_in(view, e, name) for e in files):
            return True
        is_defined = any(not e.definition.parent for e in definitions_named(view, name))
        return is_defined or any(files_quoting(view, name))
    if kind == "flag":
        name = name[2:].removeprefix("no-")
        # One word in quotes is as often a key or a value.
        quote = """|["']""" * (not name.isalpha())
        pattern = rf"(?:--(?:no-|\[no-\])?{quote}){name}(?![\w-])"
    elif kind == "route":
        name = search_token(kind, name)
        pattern = rf"""["'`/]{name}["'`/?]"""
    else:
        pattern = rf"(?<![\w-]){re.escape(name)}(?![\w-])"
    paths = _files_with(view, name, lambda path: in_tests or not is_test(path))
    paths = (e for e in paths if re.search(pattern, view.text(e) or ""))
    return any(re.search(pattern, code_of(view, path)) for path in paths)


@per_view
def is_spelled_otherwise(view: View, kind: Kind, name: str) -> bool:
    """Whether code has a name that a program may turn into this one as it runs."""
    if kind != "variable":
        parts = words(name.removeprefix("--no-"))
        spellings = _spellings(parts) if len(parts) > 1 else ()
        return any(files_using(view, e) or any(files_quoting(view, e)) for e in spellings)
    # A loader adds a prefix to the name of a field or a key, and joins nested keys by `__`.
    whole = name.lower().split("_")
    tails = [whole[at:] for at in range(min(len(whole) - 1, 3))]
    tails += [name.lower().rpartition("__")[2].split("_")] if "__" in name else []
    return any(
        any(files_quoting(view, each))
        or any(found.definition.kind == "field" for found in definitions_named(view, each))
        for tail in tails
        for each in _spellings(tail)
    )


def may_declare_a_word(view: View, then: View, old: Thing) -> bool:
    """Whether a string without its dashes has come since, or stays where it was declared so."""
    word = old.name.lstrip("-").removeprefix("no-")

    def count(snapshot: View, path: str) -> int:
        return len(re.findall(rf"""["']{word}(?![\w-])""", code_of(snapshot, path)))

    def may_declare(path: str) -> bool:
        if path != old.path:
            return count(view, path) > count(then, path)
        # Among flags that are declared with their dashes, it is an argument's name.
        return bool(count(view, path)) and not re.search("""["']--\\w""", code_of(view, path))

    return word.isalpha() and any(map(may_declare, _files_with(view, word, _is_source)))


def is_tabled(view: View, flag: str) -> bool:
    """Whether code quotes it with underscores, or its rest in a folder named for its first word."""
    first, *rest = words(flag) or [""]
    inside = files_quoting(view, "_".join(rest)) if rest and any(view.files_under(first)) else ()
    is_whole = bool(rest) and any(files_quoting(view, "_".join((first, *rest))))
    return is_whole or any(f"/{first}/" in f"/{path}" for path in inside)


def files_quoting(view: View, name: str) -> Iterator[str]:
    """Those of the project's own code that have the name as a whole string."""
    quoted = (f'"{name}"', f"'{name}'", f'"${{{name}}}', f'"${{{name}:')
    return (
        path
        for path in _files_with(view, name, _is_source)
        if any(e in (view.text(path) or "") and e in code_of(view, path) for e in quoted)
    )


def is_still_run(view: View, command: str) -> bool:
    """Whether a script, a workflow or a build file has the command."""
    return any(
        re.search(rf"(?<![\w-]){re.escape(command)}(?![\w-])", code_of(view, path))
        for path in _files_with(view, command, is_product)
        if not is_code(path) or path.endswith(".sh")
    )


def _spellings(parts: list[str]) -> set[str]:
    snake, title = "_".join(parts), "".join(map(str.title, parts))
    camel = title[:1].lower() + title[1:]
    return {snake, snake.upper(), title, camel, "-".join(parts), ".".join(parts)}


def _is_source(path: str) -> bool:
    return is_code(path) and is_product(path)


def _files_with(view: View, name: str, wanted: Callable[[str], bool]) -> Iterator[str]:
    token = longest_token(name)
    for path in filter(wanted, code_among(view.candidates_with(name))):
        is_ours = not is_vendored(path) and not is_env_sample(path) and view.may_use(path, token)
        if is_ours and name in (text := view.text(path) or "") and not is_minified(text):
            yield path
