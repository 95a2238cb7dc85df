import re
from collections.abc import Iterator

from ..language import Language


def _imports(statement: str) -> Iterator[tuple[str, str, str]]:
    clause = re.sub(r"^use\b|(?<![\w\\])(?:function|const)\s|[;}]", " ", statement)
    prefix, _, items = clause.rpartition("{")
    for words in filter(None, map(str.split, items.split(","))):
        module = (prefix.strip() + words[0]).lstrip("\\")
        name = module.rpartition("\\")[2]
        yield module, name, words[-1] if len(words) > 1 else name


def _module_files(module: str, importer: str) -> Iterator[str]:
    """An autoloader maps the first parts of a namespace to a folder, most often `src`."""
    parts = module.split("\\")
    if len(parts) > 1:
        yield "/".join(parts) + ".php"
    for start in range(1, min(len(parts), 4)):
        tail = "/".join(parts[start:]) + ".php"
        yield from (f"{folder}/{tail}" for folder in ("src", "lib", "app", parts[start - 1]))


LANGUAGES = (
    Language(
        "php",
        (".php",),
        "tree_sitter_php:language_php",
        imports=_imports,
        import_patterns=(rb"\n(?:<\?php)?[ \t]*+(use [^;\n(={]++(?:\{[^;]{0,4000}+)?)(?![(=])",),
        module_files=_module_files,
        doc_type_opener="",
        constructors=("__construct",),
        is_dynamic=True,
        all_arguments=("func_get_arg", "func_get_args", "func_num_args"),
        shares_folder=True,
    ),
)
