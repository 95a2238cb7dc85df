"""What one version of one file says about libraries, floors, tools and commands."""

import re
from codecs import BOM_UTF8
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from ...core.errors import UnreadableError
from ...core.text import decode
from ...extractor.declarations import declarations
from ...extractor.declarations.files import is_env_sample, reader_of
from ...extractor.declarations.frameworks import SETTINGS_BASES
from ...extractor.declarations.tools import tool_named, tool_with_file
from ...extractor.file_roles import is_sample, is_test, is_vendored
from ...extractor.language import Language, language_of
from ...extractor.libraries import Imports, imports_in
from ...extractor.manifests import is_manifest, read_manifest
from ...extractor.syntax.import_scan import in_code, scan_instances

# A relation, a name and a detail:
#   imports LIBRARY; creates NAME LIBRARY, for `app = Celery()`; named PROJECT ECOSYSTEM;
#   requires PACKAGE GROUP; floor RUNTIME CONSTRAINT; command NAME RUNNER;
#   tool NAME SIGN; service NAME; variable NAME.
FileFact = tuple[str, str, str]

# How well a file shows that a tool is in use, from the least to the most. Settings outlive the
# tool that they were for, and a package manager may be installed beside the one that locks.
CONFIGURED, INSTALLED, LOCKED = SIGNS = ("configured", "installed", "locked")

_KINS = ("python", "javascript", "go", "rust", "jvm", "ruby", "php", "csharp")
_LOCAL = ("link:", "file:", "portal:")
# In a file with one of these, a line can declare a variable and have no sign of it.
_SETTINGS = (*(base.encode() for base in SETTINGS_BASES), b'env:"', b'envconfig:"', b"envvar=")
_CAPITALS = re.compile(rb"[A-Z]{2}")
_ASSIGNED = re.compile(r"(?m)^(?:# ?|export )?([A-Z][A-Z\d_]+)=")


class Scan(NamedTuple):
    """`anchors` are the passages that an edit may change without its own lines showing it.

    They are None if any edit may change the facts.
    """

    file_facts: frozenset[FileFact] = frozenset()
    imports: Imports = Imports()
    source: bytes = b""
    anchors: tuple[bytes, ...] | None = None

    def outline(self) -> tuple[frozenset[FileFact], set[str]]:
        return self.file_facts, set(self.imports.doubtful)


@lru_cache(maxsize=100_000)
def code_language(path: str) -> Language | None:
    """The language in which the file's imports are written, if they name libraries."""
    language = language_of(path)
    return language if language and language.kin in _KINS else None


@lru_cache(maxsize=100_000)
def has_settings(path: str) -> bool:
    return is_manifest(path) or bool(reader_of(path)) or _is_env_file(path)


@lru_cache(maxsize=100_000)
def is_read(path: str) -> bool:
    """Whether facts are drawn from the file's text."""
    return not is_vendored(path) and (has_settings(path) or bool(code_language(path)))


def by_name(path: str) -> set[FileFact]:
    """What a file declares by being there."""
    name = path.rpartition("/")[2].lower()
    if name in ("requirements.txt", "requirements.in"):
        return {("tool", "pip", LOCKED)}
    tool = tool_with_file(path)
    return {("tool", tool.name, LOCKED if "lock" in name else CONFIGURED)} if tool else set()


def source_of(data: bytes) -> bytes:
    """In UTF-8 with LF line ends. Raises UnreadableError."""
    is_plain = b"\r" not in data and b"\0" not in data and not data.startswith(BOM_UTF8)
    if is_plain and (data.isascii() or data.decode(errors="replace").encode() == data):
        return data
    return decode(data).encode()


def read(path: str, source: bytes) -> Scan:
    """Raises UnreadableError for a manifest that does not parse."""
    facts, imports, anchors = by_name(path), Imports(), None
    if language := code_language(path):
        imports, code = imports_in(language, source), variable_code(path, source)
        libraries, statements = imports.libraries, imports.statements
        facts.update((("imports", each, "") for each in libraries), _variables_in(path, code))
        for name, maker in scan_instances(source) if libraries else ():
            facts.update(("creates", name, each) for each in libraries if maker in libraries[each])
        if code is not source:
            anchors = (*(each for each in statements if b"\n" in each), *statements[-1:])
    if has_settings(path):
        declared, anchors = _declared(path, source.decode())
        facts |= declared
    return Scan(frozenset(facts), imports, source, anchors)


def settled(path: str, scan: Scan) -> frozenset[FileFact]:
    """The file facts, with those of the doubtful imports that are real. This may parse the file."""
    if not (doubtful := scan.imports.doubtful) or not (language := code_language(path)):
        return scan.file_facts
    try:
        found = [each for statements in doubtful.values() for each in statements]
        real = set(in_code(language, scan.source, found))
    except UnreadableError:
        return scan.file_facts
    return scan.file_facts | {("imports", n, "") for n in doubtful if real & {*doubtful[n]}}


def variable_code(path: str, source: bytes) -> bytes:
    """The part of a source file that may read variables. That is all that needs parsing."""
    if is_test(path) or is_sample(path):
        return b""
    if any(cue in source for cue in _SETTINGS):
        return source
    lowered, lines, end = source.lower() + b"\n\n", [], 0
    while (at := lowered.find(b"env", end)) >= 0:
        start, end = source.rfind(b"\n", 0, at) + 1, lowered.find(b"\n", at)
        if source.endswith(b"(", 0, end):
            end = lowered.find(b"\n", end + 1)
        if _CAPITALS.search(source, at, end):
            lines.append(source[start:end].strip())
    return b"\n".join(lines)


@lru_cache(maxsize=2_000)
def _variables_in(path: str, code: bytes) -> frozenset[FileFact]:
    found = declarations(path, code.decode(errors="replace") + "\n") if code else ()
    return frozenset(("variable", each.name, "") for each in found if each.kind == "variable")


def _is_env_file(path: str) -> bool:
    return path.rpartition("/")[2] == ".env" or is_env_sample(path)


def _declared(path: str, text: str) -> tuple[set[FileFact], tuple[bytes, ...]]:
    """The facts of a manifest or a file of settings, and the lines that hold its floors."""
    if _is_env_file(path):
        return {("variable", name, "") for name in _ASSIGNED.findall(text)}, ()
    if not is_manifest(path):
        return set(_in_settings(path, text, [])), ()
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
        *_in_settings(path, text, [each.name for each in direct]),
    }, (*floors, *(line for f in manifest.floors for line in lines[f.line - 1 : f.line]))


def _in_settings(path: str, text: str, required: list[str]) -> Iterator[FileFact]:
    installed = {tool.name for tool in map(tool_named, required) if tool}
    for each in declarations(path, text, code=False):
        if each.kind == "tool":
            is_installed = each.name in installed or "pre-commit" in path
            is_own_file = each.line == 1 and tool_with_file(path)
            yield "tool", each.name, INSTALLED if is_installed and not is_own_file else CONFIGURED
        elif each.kind in ("service", "variable", "command"):
            yield each.kind, each.name, each.runner


def first_user(path: str, data: bytes, library: str) -> str:
    """The first definition in the file whose code names something from the library, if any."""
    from ...extractor.document import Document
    from ...extractor.extract import extract

    language, text = code_language(path), decode(data)
    if not language or not (names := imports_in(language, text.encode()).libraries.get(library)):
        return ""
    document = Document(path, text, language, extract(language, text))
    imports = {statement.line for statement in document.imports}
    lines = {n for parts, n in document.uses(document.whole) if parts[0] in names} - imports
    outer = (each for each in document.definitions if not each.local and each.line not in imports)
    users = [each for each in outer if any(map(each.span.holds, lines))]
    return min(users, key=lambda each: each.kind != "function").qualified if users else ""
