import posixpath
import re
from collections.abc import Iterator

from ..language import Language


def _imports(statement: str) -> Iterator[tuple[str, str, str]]:
    parts = re.sub(r"#.*|[()\\]", " ", statement).replace(",", " , ").split()
    at = parts.index("import") if "import" in parts else len(parts)
    module = "".join(parts[1:at])
    for item in " ".join(parts[at + 1 :]).split(","):
        name, _, alias = item.strip().partition(" as ")
        if not name:
            continue
        if module:
            yield module, name, alias or name
        elif alias:
            yield name, "", alias
        else:
            top = name.split(".")[0]
            yield top, "", top


def _module_files(module: str, importer: str) -> Iterator[str]:
    stem = module.lstrip(".").replace(".", "/")
    if dots := len(module) - len(module.lstrip(".")):
        stem = posixpath.normpath(posixpath.join("/", importer, *[".."] * dots, stem)).rstrip("/")
    yield from (f"{stem}.py", f"{stem}/__init__.py", f"{stem}.pyi")


LANGUAGES = (
    Language(
        "python",
        (".py", ".pyi"),
        "tree_sitter_python:language",
        imports=_imports,
        module_files=_module_files,
        has_one_doc_for_overloads=True,
    ),
)
