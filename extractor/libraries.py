"""The libraries and the names that one file imports, found without parsing it."""

import re
from functools import lru_cache
from typing import NamedTuple

from .language import Language
from .syntax.import_scan import Binding, ScannedImport, scan_imports

# Starts a line of `Imports.names` whose statement may stand in a string or a comment.
DOUBTFUL = "?"
# Python packages whose parts are libraries of their own.
_SUBLIBRARY = re.compile(
    r"(?:unittest\.mock|importlib\.(?:metadata|resources)|(?:backports|compression|zope|ruamel)\.\w+"
    r"|azure\.\w+|google\.(?:cloud\.)?\w+)(?!\w)"
)
_LIBRARY_NAME = re.compile(r"@?\w[\w./@-]{0,100}")


class Imports(NamedTuple):
    """`libraries` has the names that each one binds in the file, and `names` has "MODULE NAME"
    for each imported name. Only the parser can tell the `doubtful` statements from text.
    """

    libraries: dict[str, set[str]]
    names: frozenset[str]
    doubtful: dict[str, list[ScannedImport]]


def library_named(language: Language, module: str, name: str = "") -> str:
    """Empty for a module that is certainly the project's own."""
    if language.kin == "python" and (match := _SUBLIBRARY.match(f"{module}.{name}")):
        return match[0]
    library = language.library(module)
    return library if _LIBRARY_NAME.fullmatch(library) else ""


@lru_cache(maxsize=64)
def imports_in(language: Language, source: bytes) -> Imports:
    """`source` is UTF-8 with LF line ends."""
    libraries: dict[str, set[str]] = {}
    names: set[str] = set()
    doubtful: dict[str, list[ScannedImport]] = {}
    for found in scan_imports(language, source):
        aliases, lines = _imported(language, found.bindings, found.is_sure)
        names.update(lines)
        for library, bound in aliases.items():
            if found.is_sure:
                libraries.setdefault(library, set()).update(bound)
            else:
                doubtful.setdefault(library, []).append(found)
    doubtful = {name: found for name, found in doubtful.items() if name not in libraries}
    return Imports(libraries, frozenset(names), doubtful)


@lru_cache(maxsize=50_000)
def _imported(
    language: Language, bindings: tuple[Binding, ...], is_sure: bool
) -> tuple[dict[str, set[str]], list[str]]:
    aliases: dict[str, set[str]] = {}
    for module, name, alias in bindings:
        if library := library_named(language, module, name):
            aliases.setdefault(library, set()).add(alias)
    mark = "" if is_sure else DOUBTFUL
    return aliases, [f"{mark}{module} {name}" for module, name, _ in bindings if name]
