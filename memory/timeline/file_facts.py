"""What one version of one file says about libraries, floors, tools and commands."""

import re
from codecs import BOM_UTF8
from functools import lru_cache
from typing import NamedTuple

from ...core.errors import UnreadableError
from ...core.text import decode
from ...extractor.declarations.files import reader_of
from ...extractor.file_roles import is_vendored
from ...extractor.language import Language, language_of
from ...extractor.manifests import is_manifest, read_manifest
from ...extractor.syntax.import_scan import (
    Binding,
    ScannedImport,
    in_code,
    scan_imports,
    scan_instances,
)
from .declared import by_name, in_settings, is_env_file, variable_code, variables_in

# A relation, a name and a detail:
#   imports LIBRARY; offers NAME LIBRARY, for `app = Celery()`; named PROJECT ECOSYSTEM;
#   requires PACKAGE GROUP; floor RUNTIME CONSTRAINT; command NAME RUNNER;
#   tool NAME PROOF; service NAME; variable NAME.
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
    that only the parser can tell from text. `anchors` are the passages that an edit may change
    without its own lines showing it, or None if any edit may change the facts.
    """

    file_facts: frozenset[FileFact]
    borrowed: frozenset[str]
    bound: dict[str, set[str]]
    doubtful: dict[str, list[ScannedImport]]
    source: bytes
    anchors: tuple[bytes, ...] | None = None

    def outline(self) -> tuple[frozenset[FileFact], set[str]]:
        return self.file_facts, set(self.doubtful)


NOTHING = Reading(frozenset(), frozenset(), {}, {}, b"")


@lru_cache(maxsize=100_000)
def code_language(path: str) -> Language | None:
    """The language in which the file's imports are written, if they name libraries."""
    language = language_of(path)
    return language if language and language.kin in _KINS else None


@lru_cache(maxsize=100_000)
def has_settings(path: str) -> bool:
    return is_manifest(path) or bool(reader_of(path)) or is_env_file(path)


@lru_cache(maxsize=100_000)
def is_read(path: str) -> bool:
    """Whether facts are drawn from the file's text."""
    return not is_vendored(path) and (has_settings(path) or bool(code_language(path)))


def source_of(data: bytes) -> bytes:
    """In UTF-8 with LF line ends. Raises UnreadableError."""
    is_plain = b"\r" not in data and b"\0" not in data and not data.startswith(BOM_UTF8)
    if is_plain and (data.isascii() or data.decode(errors="replace").encode() == data):
        return data
    return decode(data).encode()


def read(path: str, source: bytes) -> Reading:
    """Raises UnreadableError for a manifest that does not parse."""
    language = code_language(path)
    reading = _read_code(path, language, source) if language else NOTHING._replace(source=source)
    file_facts = reading.file_facts | by_name(path)
    if not has_settings(path):
        return reading._replace(file_facts=file_facts)
    declared, anchors = _declared(path, source.decode())
    return reading._replace(file_facts=file_facts | declared, anchors=anchors)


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


def _read_code(path: str, language: Language, source: bytes) -> Reading:
    bound: dict[str, set[str]] = {}
    borrowed: set[str] = set()
    doubtful: dict[str, list[ScannedImport]] = {}
    statements: list[bytes] = []
    for found in scan_imports(language, source):
        statements += [found.text] if [found.text] != statements[-1:] else []
        aliases, lines = _imported(language, found.bindings, found.is_sure)
        borrowed.update(lines)
        for library, names in aliases.items():
            if found.is_sure:
                bound.setdefault(library, set()).update(names)
            else:
                doubtful.setdefault(library, []).append(found)
    bound.pop("", None)
    file_facts = {("imports", library, "") for library in bound}
    for name, maker in scan_instances(source) if bound else ():
        file_facts.update(("offers", name, lib) for lib, names in bound.items() if maker in names)
    doubtful = {name: found for name, found in doubtful.items() if name and name not in bound}
    code = variable_code(path, source)
    anchors = (*(each for each in statements if b"\n" in each), *statements[-1:])
    return Reading(
        frozenset(file_facts | variables_in(path, code)),
        frozenset(borrowed),
        bound,
        doubtful,
        source,
        None if code is source else anchors,
    )


@lru_cache(maxsize=50_000)
def _imported(
    language: Language, bindings: tuple[Binding, ...], is_sure: bool
) -> tuple[dict[str, set[str]], list[str]]:
    """One statement's part in `Reading.bound` and in `Reading.borrowed`."""
    aliases: dict[str, set[str]] = {}
    for module, name, alias in bindings:
        aliases.setdefault(library_named(language, module, name), set()).add(alias)
    mark = "" if is_sure else DOUBTFUL
    return aliases, [f"{mark}{module} {name}" for module, name, _ in bindings if name]


def _declared(path: str, text: str) -> tuple[set[FileFact], tuple[bytes, ...]]:
    """The facts of a manifest or a file of settings, and the lines that hold its floors."""
    if not is_manifest(path):
        return set(in_settings(path, text, [])), ()
    manifest = read_manifest(path, text)
    if manifest.problem:
        raise UnreadableError(manifest.problem)
    direct = [each for each in manifest.dependencies if each.group != "indirect"]
    lines = text.encode().splitlines(keepends=True)
    floors = (line for f in manifest.floors for line in lines if f.constraint.encode() in line)
    return {
        *([("named", manifest.name, manifest.ecosystem)] if manifest.name else []),
        *(("requires", each.name, each.group) for each in direct),
        *(("named", d.name, "") for d in manifest.dependencies if d.constraint.startswith(_LOCAL)),
        *(("floor", f.name, f.constraint) for f in manifest.floors if f.group != "dev"),
        *(("command", command.name, command.runner) for command in manifest.commands),
        *in_settings(path, text, [each.name for each in direct]),
    }, (*floors, *(line for f in manifest.floors for line in lines[f.line - 1 : f.line]))


def first_user(path: str, data: bytes, library: str) -> str:
    """The first definition in the file whose code names something from the library, if any."""
    from ...extractor.document import Document
    from ...extractor.extract import extract

    names = read(path, source_of(data)).bound.get(library, set())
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
