"""The tools, services, variables and commands of one version of a file, as file facts."""

import re
from collections.abc import Iterator
from functools import lru_cache

from ...extractor.declarations import declarations
from ...extractor.declarations.files import is_env_sample
from ...extractor.declarations.frameworks import SETTINGS_BASES
from ...extractor.declarations.tools import tool_named, tool_with_file
from ...extractor.file_roles import is_sample, is_test

# How well a file shows that a tool is in use, from the least to the most. Settings outlive the
# tool that they were for, and a package manager may be installed beside the one that locks.
CONFIGURED, INSTALLED, LOCKED = PROOFS = ("configured", "installed", "locked")

_Declared = tuple[str, str, str]
# In a file with one of these, a line can declare a variable and have no sign of it.
_SETTINGS = (*(base.encode() for base in SETTINGS_BASES), b'env:"', b'envconfig:"', b"envvar=")
_CAPITALS = re.compile(rb"[A-Z]{2}")
_ASSIGNED = re.compile(r"(?m)^(?:# ?|export )?([A-Z][A-Z\d_]+)=")


def by_name(path: str) -> set[_Declared]:
    """What a file declares by being there."""
    name = path.rpartition("/")[2].lower()
    if name in ("requirements.txt", "requirements.in"):
        return {("tool", "pip", LOCKED)}
    if tool := tool_with_file(path):
        return {("tool", tool.name, LOCKED if "lock" in name else CONFIGURED)}
    return set()


def is_env_file(path: str) -> bool:
    return path.rpartition("/")[2] == ".env" or is_env_sample(path)


def in_settings(path: str, text: str, required: list[str]) -> Iterator[_Declared]:
    """`required` are the packages that the file asks for."""
    if is_env_file(path):
        yield from (("variable", name, "") for name in _ASSIGNED.findall(text))
        return
    installed = {tool.name for tool in map(tool_named, required) if tool}
    for each in declarations(path, text, code=False):
        if each.kind == "tool":
            is_installed = each.name in installed or "pre-commit" in path
            is_own_file = each.line == 1 and tool_with_file(path)
            yield "tool", each.name, INSTALLED if is_installed and not is_own_file else CONFIGURED
        elif each.kind in ("service", "variable", "command"):
            yield each.kind, each.name, each.runner


def variable_code(path: str, source: bytes) -> bytes:
    """The part of a source file that may read variables. That is all that needs parsing."""
    if is_test(path) or is_sample(path):
        return b""
    lowered, lines, end = source.lower(), [], 0
    if any(cue in source for cue in _SETTINGS):
        return source
    while (at := lowered.find(b"env", end)) >= 0:
        start, end = source.rfind(b"\n", 0, at) + 1, _line_end(source, at)
        if source.endswith(b"(", 0, end):
            end = _line_end(source, end + 1)
        if _CAPITALS.search(source, at, end):
            lines.append(source[start:end].strip())
    return b"\n".join(lines)


@lru_cache(maxsize=2_000)
def variables_in(path: str, code: bytes) -> frozenset[_Declared]:
    found = declarations(path, code.decode(errors="replace") + "\n") if code else ()
    return frozenset(("variable", each.name, "") for each in found if each.kind == "variable")


def _line_end(source: bytes, at: int) -> int:
    return end if (end := source.find(b"\n", at)) >= 0 else len(source)
