"""JavaScript and TypeScript, which share their imports."""

import re
from collections.abc import Iterator

from ..language import Language, path_beside

_ENDINGS = (".ts", ".tsx", ".js", ".jsx", ".mjs", ".cjs", ".mts", ".d.ts")
_IMPORT = (
    rb"\n[ \t]*+((?:import\b|export +(?:type +)?(?=[{*]))"
    rb"(?:[^;'\"()=/`]{1,4000}+|//.*+|/\*.{0,200}?\*/){0,200}+['\"][^'\"\n]++['\"])"
)
_LOAD = rb"((?:require(?:\.resolve)?|import)\(\s*+['\"][^'\"\n]++['\"])"


def _with_declaration(found: bytes, before: bytes) -> Iterator[bytes]:
    """A call that loads a module binds the names that are declared before it."""
    if not found.startswith((b"require", b"import(")):
        yield found
        return
    declared = re.search(rb"(?:const|let|var) ([^=]++)= *(?:await )?$", before)
    yield b"%b= require(%b" % (declared[1] if declared else b"", found.partition(b"(")[2])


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
        stem = path_beside(importer, module)
    elif module.startswith(("@/", "~/")):
        stem = f"src/{module[2:]}"
    else:
        return
    yield stem
    stem = re.sub(r"\.[cm]?jsx?$", "", stem).rstrip("/")
    yield from (stem + ending for ending in _ENDINGS)
    yield from (f"{stem}/index{ending}" for ending in _ENDINGS)


def _library(module: str) -> str:
    if module.startswith((".", "/", "#", "@/", "~", "$")):
        return ""
    parts = module.removeprefix("node:").split("/")
    return "/".join(parts[: 2 if module.startswith("@") else 1])


_JAVASCRIPT = Language(
    "javascript",
    (".js", ".jsx", ".mjs", ".cjs"),
    "tree_sitter_javascript:language",
    family="javascript",
    imports=_imports,
    import_patterns=(_IMPORT, _LOAD),
    import_statements=_with_declaration,
    long_openers=(b"`", b"/*"),
    module_files=_module_files,
    constructors=("constructor",),
    constructs_with_functions=True,
    is_dynamic=True,
    all_arguments=("arguments",),
    library=_library,
    has_one_doc_for_overloads=True,
)
TYPESCRIPT = _JAVASCRIPT._replace(
    name="typescript",
    files=(".ts", ".mts", ".cts"),
    grammar="tree_sitter_typescript:language_typescript",
    query="typescript",
    constructs_with_functions=False,
    all_arguments=(),
)
LANGUAGES = (
    _JAVASCRIPT,
    TYPESCRIPT,
    TYPESCRIPT._replace(name="tsx", files=(".tsx",), grammar="tree_sitter_typescript:language_tsx"),
)
