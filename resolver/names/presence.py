"""What a project has under a name that a sentence gives: a library, a tool, or its own code."""

import posixpath
from collections.abc import Iterator

from ...core.change import Thing
from ...core.text import folded, longest_token, words
from ...extractor.declarations.tools import tool_named, tool_with_file
from ...extractor.file_roles import is_vendored, may_be_code
from ...extractor.language import language_of
from ...extractor.package_names import names_family
from ..project.manifest_scope import projects_above
from ..project.version_files import thing_of
from ..view import View, folders_above, per_view
from .symbols import Symbol, definitions_named, files_using, kin_of
from .usage import importers

# What a tool adds to its name to name a file: Vagrantfile, .babelrc.
_CONFIG_ENDINGS = ("", "file", "rc", "config")


@per_view
def importing(view: View, name: str) -> tuple[Thing, ...]:
    return tuple(importers(view, name, family=True))


@per_view
def dependencies(view: View, path: str, group: str = "") -> tuple[Thing, ...]:
    """Those that the projects around a file ask for themselves, in one group or in any."""
    return tuple(
        thing_of(manifest.path, each)
        for project in projects_above(view, path)
        for manifest in project
        for each in manifest.dependencies
        if each.group != "indirect" and group in ("", each.group)
    )


def declaring(view: View, path: str, name: str) -> list[Thing]:
    """The dependencies and the tools' files that have the name, from a file's folder upward."""
    found = [each for each in dependencies(view, path) if names_family(name, each.name)]
    tool, spelled = tool_named(name), {folded(name) + ending for ending in _CONFIG_ENDINGS}
    for file in files_above(view, path):
        base = posixpath.basename(file.rstrip("/"))
        first = base.lower().lstrip(".").partition(".")[0]
        # A source file or a plain folder of that name is the project's own module.
        is_own = first == folded(name) and base[0] != "." and (file[-1] == "/" or kin_of(file))
        is_named = first in spelled and may_be_code(file) and not is_own
        if is_named or (tool and tool_with_file(file) == tool):
            file = next(view.files_under(f"/{file}"), file) if file[-1] == "/" else file
            found.append(Thing("file", file, file))
    return found


def files_above(view: View, path: str) -> Iterator[str]:
    return (folder + name for folder in folders_above(path) for name in view.listing(folder))


def own_files(view: View, path: str, name: str) -> list[str]:
    """The file, module or folder of this name, however its words are joined."""
    if language_of(name) and "." in name:
        return view.files_ending(name)
    parts = words(name)
    stems = {name, *(joint.join(parts) for joint in ("", "_", "-", "/")), "/".join(parts[::-1])}
    stems.add("".join(map(str.capitalize, parts)))
    language = language_of(path)
    endings = {posixpath.splitext(path)[1], *(language.files if language and kin_of(path) else ())}
    found = {file for stem in stems if stem for file in view.files_under(stem)}
    found.update(file for s in stems for end in endings for file in view.files_ending(s + end))
    return sorted(filter(_is_our_code, found))


def paths_naming(view: View, name: str) -> Iterator[str]:
    """Any source file with the name in its path: what a module leaves if it only moved."""
    whole, parts = folded(name), set(words(name))
    for path in view.paths:
        lowered = path.lower()
        is_near = all(part in lowered for part in parts) and _is_our_code(path)
        if is_near and (whole in folded(path) or parts.issubset(lowered.split("/"))):
            yield path


def own_symbols(view: View, path: str, name: str) -> list[Symbol]:
    """The classes and functions of this name that the file's language can use."""
    return [
        symbol
        for symbol in (definitions_named(view, name) if name.isidentifier() else ())
        if not symbol.definition.local and not is_vendored(symbol.path)
        if symbol.definition.kind != "field" and kin_of(path) in ("", kin_of(symbol.path))
    ]


def callers(view: View, name: str, home: str) -> list[str]:
    """The files whose code has a name that `home` defines. That has it once in any case."""
    document = view.document(home)
    uses = sum(name in parts for parts, _ in document.uses(document.whole)) if document else 0
    found = files_using(view, longest_token(name))
    return [path for path in found if kin_of(path) and (path != home or uses > 1)]


def _is_our_code(path: str) -> bool:
    return bool(kin_of(path)) and not is_vendored(path)
