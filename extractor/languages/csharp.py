import re
from collections.abc import Iterator

from ..language import Language


def _imports(statement: str) -> Iterator[tuple[str, str, str]]:
    names = re.findall(r"[\w.]+", statement.partition("<")[0])
    names = [name for name in names if name not in ("global", "using", "static", "unsafe")]
    if "=" in statement and len(names) > 1:
        module, _, name = names[1].rpartition(".")
        yield module or name, name if module else "", names[0]
    elif names:
        yield names[0], "", "*"


def _module_files(module: str, importer: str) -> Iterator[str]:
    """By custom a project's folder has a dotted name, and inner namespaces are folders in it."""
    parts = module.split(".")
    for length in range(len(parts), 0, -1):
        stem = "/".join((".".join(parts[:length]), *parts[length:]))
        yield from (f"{stem}/", f"{stem}.cs")


def _library(module: str) -> str:
    parts = module.split(".")
    return ".".join(parts[: 2 if parts[0] in ("System", "Microsoft") else 1])


LANGUAGES = (
    Language(
        "csharp",
        (".cs",),
        "tree_sitter_c_sharp:language",
        imports=_imports,
        import_patterns=(rb"\n[ \t]*+((?:global )?using (?:static |\w++ = )?[\w.]++)[;<]",),
        module_files=_module_files,
        library=_library,
        shares_folder=True,
    ),
)
