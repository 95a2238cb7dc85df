"""What one version of one file says about libraries, floors and commands."""

import re
from functools import lru_cache
from typing import NamedTuple

from ...core.errors import UnreadableError
from ...core.text import decode
from ...extractor.file_roles import is_vendored
from ...extractor.language import Language, language_of
from ...extractor.manifests import is_manifest, read_manifest
from ...extractor.syntax.import_scan import ScannedImport, in_code, scan_imports, scan_instances

# A relation, a name and a detail:
#   imports LIBRARY; offers NAME LIBRARY, for `app = Celery()`; named PROJECT ECOSYSTEM;
#   requires PACKAGE GROUP; floor RUNTIME CONSTRAINT; command NAME RUNNER.
FileFact = tuple[str, str, str]

_KINS = ("python", "javascript", "go", "rust", "jvm", "ruby", "php", "csharp")
# Starts a line of `Reading.borrowed` whose statement may stand in a string or a comment.
DOUBTFUL = "?"
_LOCAL = ("link:", "file:", "portal:")
# Python packages whose parts are libraries of their own.
_SUBLIBRARY = re.compile(
    r"(?:unittest\.mock|importlib\.(?:metadata|resources)|(?:backports|compression|zope|ruamel)\.\w+"
    r"|azure\.\w+|google\.(?:cloud\.)?\w+)(?!\w)"
)
_LIBRARY_NAME = re.compile(r"@?\w[\w./@-]{0,100}")


class Reading(NamedTuple):
    """`borrowed` holds "MODULE NAME" for each imported name, which may be another file's offer.

    `bound` tells which library each name in the file comes from. `doubtful` are the statements
    that only the parser can tell from text.
    """

    file_facts: frozenset[FileFact]
    borrowed: frozenset[str]
    bound: dict[str, set[str]]
    doubtful: dict[str, list[ScannedImport]]
    source: bytes


NOTHING = Reading(frozenset(), frozenset(), {}, {}, b"")


def code_language(path: str) -> Language | None:
    """The language in which the file's imports are written, if they name libraries."""
    language = language_of(path)
    return language if language and language.kin in _KINS else None


@lru_cache(maxsize=100_000)
def kin_of(path: str) -> str:
    """The file's family of languages, "manifest", or "" if no fact is drawn from it."""
    if is_vendored(path):
        return ""
    if is_manifest(path):
        return "manifest"
    language = code_language(path)
    return language.kin if language else ""


def read(path: str, data: bytes) -> Reading:
    """Raises UnreadableError, also for a manifest that does not parse."""
    source = data if data.isascii() and b"\r" not in data and b"\0" not in data else None
    source = decode(data).encode() if source is None else source
    language = code_language(path)
    reading = _read_code(language, source) if language else NOTHING
    if kin_of(path) != "manifest":
        return reading
    return reading._replace(file_facts=reading.file_facts | _declared(path, source.decode()))


def settled(path: str, reading: Reading) -> frozenset[FileFact]:
    """The file facts, with those of the doubtful imports that are real. This may parse the file."""
    if not reading.doubtful or not (language := code_language(path)):
        return reading.file_facts
    try:
        found = [each for statements in reading.doubtful.values() for each in statements]
        real = set(in_code(language, reading.source, found))
    except UnreadableError:
        return reading.file_facts
    names = (name for name, found in reading.doubtful.items() if real.intersection(found))
    return reading.file_facts | {("imports", name, "") for name in names}


def library_named(language: Language, module: str, name: str = "") -> str:
    """Empty for a module that is certainly the project's own."""
    if language.kin == "python" and (match := _SUBLIBRARY.match(f"{module}.{name}")):
        return match[0]
    library = language.library(module)
    return library if _LIBRARY_NAME.fullmatch(library) else ""


def _read_code(language: Language, source: bytes) -> Reading:
    bound: dict[str, set[str]] = {}
    borrowed: set[str] = set()
    doubtful: dict[str, list[ScannedImport]] = {}
    for found in scan_imports(language, source):
        for module, name, alias in found.bindings:
            library = _library(language, module, name)
            if found.is_sure:
                bound.setdefault(library, set()).add(alias)
            else:
                doubtful.setdefault(library, []).append(found)
            if name:
                borrowed.add(f"{'' if found.is_sure else DOUBTFUL}{module} {name}")
    bound.pop("", None)
    file_facts = {("imports", library, "") for library in bound}
    for name, maker in scan_instances(source) if bound else ():
        file_facts.update(("offers", name, lib) for lib, names in bound.items() if maker in names)
    doubtful = {name: found for name, found in doubtful.items() if name and name not in bound}
    return Reading(frozenset(file_facts), frozenset(borrowed), bound, doubtful, source)


_library = lru_cache(maxsize=50_000)(library_named)


def _declared(path: str, text: str) -> set[FileFact]:
    manifest = read_manifest(path, text)
    if manifest.problem:
        raise UnreadableError(manifest.problem)
    return {
        *([("named", manifest.name, manifest.ecosystem)] if manifest.name else []),
        *(("requires", d.name, d.group) for d in manifest.dependencies if d.group != "indirect"),
        *(("named", d.name, "") for d in manifest.dependencies if d.constraint.startswith(_LOCAL)),
        *(("floor", f.name, f.constraint) for f in manifest.floors if f.group != "dev"),
        *(("command", command.name, command.runner) for command in manifest.commands),
    }


def first_user(path: str, data: bytes, library: str) -> str:
    """The first definition in the file whose code names something from the library, if any."""
    from ...extractor.document import Document
    from ...extractor.extract import extract

    names = read(path, data).bound.get(library, set())
    language = language_of(path)
    if not names or not language:
        return ""
    text = decode(data)
    document = Document(path, text, language, extract(language, text))
    imports = {statement.line for statement in document.imports}
    lines = [
        n for parts, n in document.uses(document.whole) if parts[0] in names and n not in imports
    ]
    users = [
        each
        for each in document.definitions
        if not each.local and each.line not in imports and any(map(each.span.holds, lines))
    ]
    functions = [each for each in users if each.kind == "function"]
    return (functions or users)[0].qualified if users else ""
