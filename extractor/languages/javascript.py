"""JavaScript and TypeScript, which share their imports."""

import posixpath
import re
from collections.abc import Iterator

from ..language import Language

_ENDINGS = (".ts", ".tsx", ".js", ".jsx", ".mjs", ".cjs", ".mts", ".d.ts")


def _imports(statement: str) -> Iterator[tuple[str, str, str]]:
    statement = re.sub(r"(?m)(?:^|(?<=\s))//.*", "", statement)
    if not (source := re.search(r"""(?:\bfrom|\brequire\(|^import)\s*["']([^"']+)""", statement)):
        return
    module = source[1]
    clause = re.sub(r"^(?:import|export)\b|\btype\s|=\s*$", " ", statement[: source.start()])
    outside, _, braced = clause.partition("{")
    for item in braced.partition("}")[0].split(","):
        if names := [name for name in re.findall(r"[\w$]+", item) if name != "as"]:
            yield module, names[0], names[-1]
    for item in outside.split(","):
        if names := re.findall(r"[\w$]+|\*", item):
            yield module, "", names[-1]
    if not clause.strip():
        yield module, "", ""


def _module_files(module: str, importer: str) -> Iterator[str]:
    if module.startswith("."):
        stem = posixpath.normpath(posixpath.join("/", importer, "..", module))
    elif module.startswith(("@/", "~/")):
        stem = f"src/{module[2:]}"
    else:
        return
    yield stem
    stem = re.sub(r"\.[cm]?jsx?$", "", stem).rstrip("/")
    yield from (stem + ending for ending in _ENDINGS)
    yield from (f"{stem}/index{ending}" for ending in _ENDINGS)


def _library(module: str) -> str:
    if module.startswith((".", "/", "#", "@/", "~")):
        return ""
    parts = module.removeprefix("node:").split("/")
    return "/".join(parts[: 2 if module.startswith("@") else 1])


_JAVASCRIPT = Language(
    "javascript",
    (".js", ".jsx", ".mjs", ".cjs"),
    "tree_sitter_javascript:language",
    family="javascript",
    imports=_imports,
    module_files=_module_files,
    library=_library,
    has_one_doc_for_overloads=True,
)
LANGUAGES = (
    _JAVASCRIPT,
    _JAVASCRIPT._replace(
        name="typescript",
        files=(".ts", ".mts", ".cts"),
        grammar="tree_sitter_typescript:language_typescript",
    ),
    _JAVASCRIPT._replace(
        name="tsx",
        files=(".tsx",),
        grammar="tree_sitter_typescript:language_tsx",
        query="typescript",
    ),
)
