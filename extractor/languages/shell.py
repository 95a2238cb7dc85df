import posixpath
import re
from collections.abc import Iterator

from ..language import Language, path_beside


def _imports(statement: str) -> Iterator[tuple[str, str, str]]:
    """Only the literal end of a path such as `"$ROOT/lib/log.sh"` can be known."""
    if file := re.search(r"""[\s/"']([\w.][\w./-]{0,200})["']?\s*$""", statement):
        yield file[1], "", "*"


def _module_files(module: str, importer: str) -> Iterator[str]:
    yield path_beside(importer, module)
    yield posixpath.normpath(module)


LANGUAGES = (
    Language(
        "shell",
        (".sh", ".bash"),
        "tree_sitter_bash:language",
        imports=_imports,
        import_patterns=(rb"\n[ \t]*+((?:source|\.) [^\n;&|#]++)",),
        long_openers=(),
        module_files=_module_files,
        has_global_constants=True,
        is_run_by_path=True,
        library=lambda module: "",
    ),
)
