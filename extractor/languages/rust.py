import posixpath
import re
from collections.abc import Iterator

from ...core.text import lines_with
from ..language import Language

_ROOT_FILES = ("mod.rs", "lib.rs", "main.rs")
_IMPORT = (
    rb"\n[ \t]*+((?:pub(?:\(\w+\))? )?(?:use|extern crate|mod(?= \w+;)) "
    rb"[^;\n(={]++(?:\{[^;]{0,4000}+)?)(?![(=])"
)

# NUL stands for the name: of an item, of a field, or of a variant.
_DECLARATION = (
    r"(?!\s*//)(?:.*\b(?:fn|struct|union|trait|type|mod|const|static|mut|for|macro_rules!) +\0"
    r"|.*\b(?:impl|enum)\b.*\0|.*\0 *:(?!:)|(?:.*[,\]>])?\s*\0 *(?:[,({</]|= |$))"
)


def _may_define(text: str, name: str) -> bool:
    return any(re.match(_DECLARATION, line) for line in lines_with(text, name))


def _open_macros(source: bytes) -> bytes:
    """Items wrapped in a macro are mere tokens to the grammar, but not so in an `extern` block."""
    wrapper = rb"(?<!\S)(?:cfg_(?!if!)\w++|if_\w\w++|pin_project|thread_local)!(?= \{\n)"
    if b"! {\n" not in source:
        return source
    return re.sub(wrapper, lambda match: b"extern".ljust(len(match[0])), source)


def _imports(statement: str) -> Iterator[tuple[str, str, str]]:
    statement = re.sub(r"//.*", "", statement)
    if not (keyword := re.search(r"\b(use|mod|extern crate)\s", statement)):
        return
    tree = statement[keyword.end() :].rstrip("; \n")
    for path, alias in _leaves(f"self::{tree}" if keyword[1] == "mod" else tree):
        if path[-1] == "*":
            yield "::".join(path[:-1]), "", "*"
        elif len(path) == 1 or keyword[1] == "mod":
            yield "::".join(path), "", alias or path[-1]
        elif path[-1] == "self":
            yield "::".join(path[:-1]), "", alias or path[-2]
        else:
            yield "::".join(path[:-1]), path[-1], alias or path[-1]


def _leaves(tree: str) -> Iterator[tuple[list[str], str]]:
    """`a::{b, c as d}` has the leaves a::b and a::c, the second with an alias."""
    prefixes: list[list[str]] = [[]]
    names: list[str] = []
    for token in (*re.findall(r"\w+|[{},*]", tree.replace("r#", "")), ","):
        if token == "{":
            prefixes.append(prefixes[-1] + names)
            names = []
        elif token in ",}":
            if len(names) > 2 and names[-2] == "as":
                yield prefixes[-1] + names[:-2], names[-1]
            elif names:
                yield prefixes[-1] + names, ""
            names = []
            if token == "}" and len(prefixes) > 1:
                prefixes.pop()
        else:
            names.append(token)


def _module_files(module: str, importer: str) -> Iterator[str]:
    first, *rest = parts = module.split("::")
    folder, file = posixpath.split(f"/{importer}")
    own = folder if file in _ROOT_FILES else posixpath.join(folder, file.removesuffix(".rs"))
    if first == "crate":
        above, src, _ = f"/{importer}".rpartition("/src/")
        stems = [posixpath.join(above + src or folder, *rest)]
    elif first in ("self", "super"):
        steps = [{"self": ".", "super": ".."}.get(part, part) for part in parts]
        stems = [posixpath.normpath(posixpath.join(own, *steps))]
    else:
        crates = dict.fromkeys((first, first.replace("_", "-")))
        stems = [posixpath.join(own, *parts), *(posixpath.join(c, "src", *rest) for c in crates)]
    for stem in (stem.rstrip("/") for stem in stems):
        yield from (f"{stem}.rs", *(f"{stem}/{name}" for name in _ROOT_FILES))


def _library(module: str) -> str:
    crate = module.partition("::")[0]
    # A capital marks an enum whose variants are brought in.
    return "" if crate in ("crate", "self", "super") or crate[:1].isupper() else crate


LANGUAGES = (
    Language(
        "rust",
        (".rs",),
        "tree_sitter_rust:language",
        prepare=_open_macros,
        imports=_imports,
        import_patterns=(_IMPORT,),
        module_files=_module_files,
        top_module="crate",
        test_mark="cfg(test)",
        declares_every_result=True,
        library=_library,
        may_define=_may_define,
        given_members=frozenset(
            "to_string to_owned clone_from clone_into try_from try_into partial_cmp type_id"
            " borrow_mut into_iter".split()
        ),
        lending_traits=frozenset(
            "iterator stream future read write deref parser builder service ord".split()
        ),
    ),
)
