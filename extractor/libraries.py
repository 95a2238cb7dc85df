"""The libraries and the names that one file imports, found without parsing it."""

import re
from functools import lru_cache
from typing import NamedTuple

from .language import Language
from .syntax.import_scan import ScannedImport, scan_imports

# Starts a line of `Imports.names` whose statement may stand in a string or a comment.
DOUBTFUL = "?"
# Python packages whose parts are libraries of their own.
_SUBLIBRARY = (
    r"(?:unittest\.mock|importlib\.(?:metadata|resources)|(?:backports|compression|zope|ruamel)\.\w+"
    r"|azure\.\w+|google\.(?:cloud\.)?\w+)(?!\w)"
)
_LIBRARY_NAME = r"@?\w[\w./@-]{0,100}"


class Imports(NamedTuple):
    """`libraries` has the names that each one binds in the file, and `names` has "MODULE NAME"
    for each imported name. Only the parser can tell the `doubtful` statements from text.
    """

    libraries: dict[str, set[str]]
    names: frozenset[str]
    doubtful: dict[str, list[ScannedImport]]


@lru_cache(maxsize=50_000)
def library_named(language: Language, module: str, name: str = "") -> str:
    """Empty for a module that is certainly the project's own."""
    if language.kin == "python" and (match := re.match(_SUBLIBRARY, f"{module}.{name}")):
        return match[0]
    library = language.library(module)
    return library if re.fullmatch(_LIBRARY_NAME, library) else ""


@lru_cache(maxsize=64)
def imports_in(language: Language, source: bytes) -> Imports:
    """`source` is UTF-8 with LF line ends."""
    libraries: dict[str, set[str]] = {}
    names: set[str] = set()
    doubtful: dict[str, list[ScannedImport]] = {}
    for found in scan_imports(language, source):
        mark = "" if found.is_sure else DOUBTFUL
        for module, name, alias in found.bindings:
            if name:
                names.add(f"{mark}{module} {name}")
            library = library_named(language, module, name)
            if library and found.is_sure:
                libraries.setdefault(library, set()).add(alias)
            elif library:
                doubtful.setdefault(library, []).append(found)
    doubtful = {name: found for name, found in doubtful.items() if name not in libraries}
    return Imports(libraries, frozenset(names), doubtful)
