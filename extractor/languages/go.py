import re
from collections.abc import Iterator

from ..language import Language


def _imports(statement: str) -> Iterator[tuple[str, str, str]]:
    *alias, quoted = statement.split()
    module = quoted.strip('"`')
    name = re.sub(r"[/.]v\d+$", "", module).rpartition("/")[2].removeprefix("go-")
    yield module, "", alias[0].replace(".", "*") if alias else name


def _module_files(module: str, importer: str) -> Iterator[str]:
    """The module's own prefix is unknown here, so the longest tail that is a folder wins."""
    parts = [part for part in module.split("/") if not re.fullmatch(r"v\d+", part)]
    if parts and "." in parts[0]:
        yield from ("/" + "/".join(parts[start:]) + "/" for start in range(1, len(parts)))


def _library(module: str) -> str:
    parts = module.split("/")
    if "." not in parts[0]:
        return module
    is_hosted = parts[0] in ("github.com", "gitlab.com", "bitbucket.org", "golang.org")
    return "/".join(parts[: 3 if is_hosted else 2])


LANGUAGES = (
    Language(
        "go",
        (".go",),
        "tree_sitter_go:language",
        imports=_imports,
        module_files=_module_files,
        library=_library,
        shares_folder=True,
        doc_opens_with_name=True,
    ),
)
