"""What one version of one file imports or declares, as the things that a `Change` is about.

A library is an `import` with no owner, whose value lists the names that it binds. An object such
as `app = Celery()` is a `use` that its library owns. Where another file imports the object, that
is an `import` which the module owns.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache

from ...core.change import Thing
from ...core.errors import UnreadableError
from ...extractor.declarations import may_declare
from ...extractor.declarations.files import is_readable
from ...extractor.declarations.tools import Tool, tool_named, tool_with_file
from ...extractor.file_roles import is_in_vendored_folder, is_vendored
from ...extractor.language import Language, language_of
from ...extractor.libraries import imports_in
from ...extractor.manifests import is_manifest
from ...extractor.syntax.import_scan import in_code, scan_instances
from ...resolver.declared.index import things_in
from ...resolver.project.manifest_scope import manifest_at
from ...resolver.view import View

_KINS = ("python", "javascript", "go", "rust", "jvm", "ruby", "php", "csharp")
# No sentence is stale for naming these, so the rules have no row for them.
_MORE_TOOLS = {
    "requirements.txt": Tool("pip", "Python package manager"),
    "Makefile": Tool("make", "task runner"),
    "justfile": Tool("just", "task runner"),
    "Taskfile.yml": Tool("task", "task runner"),
    "react-scripts": Tool("react-scripts", "JavaScript bundler"),
    "@vue/cli-service": Tool("@vue/cli-service", "JavaScript bundler"),
}


def code_language(path: str) -> Language | None:
    """The language in which the file's imports are written, if they name libraries."""
    language = language_of(path)
    return language if language and language.kin in _KINS and not is_vendored(path) else None


@lru_cache(maxsize=100_000)
def is_settings(path: str) -> bool:
    is_known = may_declare(path, code=False) or path.rpartition("/")[2] in _MORE_TOOLS
    return is_known and not is_in_vendored_folder(path)


def tool_of(thing: Thing) -> Tool | None:
    """The tool that a declaration, a file or a dependency is a sign of."""
    name = thing.name.rpartition("/")[2] if thing.kind == "file" else thing.name
    if thing.kind == "tool":
        return tool_named(name) or next(e for e in _MORE_TOOLS.values() if e.name == name)
    if thing.kind == "command":
        return None  # A target may be named for a file that it makes.
    # Settings outlive a package manager, so it ends with its lock file.
    is_lock = thing.kind == "file" and "lock" in name
    return tool_with_file(name) if is_lock else _MORE_TOOLS.get(name)


def things_of(view: View, path: str) -> list[Thing] | None:
    """None if the file is there and cannot be read."""
    found: list[Thing] = []
    if is_settings(path) and view.exists(path):
        if not tool_with_file(path) and not is_readable(path, view.text(path)):
            return None
        found += _declared(view, path)
        tools = filter(None, map(tool_of, [Thing("file", path, path), *found]))
        found = [each for each in found if each.kind != "tool"]
        found += (Thing("tool", tool.name, path) for tool in dict.fromkeys(tools))
    if (language := code_language(path)) and view.content_id(path):
        if (text := view.text(path)) is None:
            return None
        found += _imported(language, text.encode(), path)
    return found


def library_behind(view: View, thing: Thing) -> Thing | None:
    """For an imported object, the `use` in the file that makes it with a library."""
    language = code_language(thing.path)
    places = language.module_files(thing.owner, thing.path) if language and thing.owner else ()
    paths = [path for place in places for path in view.files_ending(place)]
    made = things_of(view, paths[0]) if len(paths) == 1 else None
    return next((e for e in made or () if (e.kind, e.name) == ("use", thing.name)), None)


def _declared(view: View, path: str) -> Iterator[Thing]:
    """Versions are cut short, so that a small step changes nothing."""
    yield from (each._replace(value="") for each in things_in(view, path))
    if is_manifest(path):
        manifest = manifest_at(view, path)
        for floor in (each for each in manifest.floors if each.group != "dev"):
            value = ".".join(str(floor.minimum).split(".")[:2]).removesuffix(".0")
            yield Thing("version", floor.name, path, floor.line, value=value)
        for each in (each for each in manifest.dependencies if each.group != "indirect"):
            major = each.minimum.release[0] if each.minimum else 0
            yield Thing("dependency", each.name, path, each.line, value=str(major or ""))


def _imported(language: Language, source: bytes, path: str) -> Iterator[Thing]:
    imports = imports_in(language, source)
    for library, names in imports.libraries.items():
        yield Thing("import", library, path, value=" ".join(sorted(names)))
    with suppress(UnreadableError):
        doubtful = [each for statements in imports.doubtful.values() for each in statements]
        real = set(in_code(language, source, doubtful) if doubtful else ())
        yield from (Thing("import", n, path) for n, e in imports.doubtful.items() if real & {*e})
    for name, maker in scan_instances(source):
        libraries = (each for each, names in imports.libraries.items() if maker in names)
        yield from (Thing("use", name, path, owner=each) for each in libraries)
    for module, _, name in (line.partition(" ") for line in sorted(imports.names)):
        yield from [Thing("import", name, path, owner=module)] if name.islower() else ()
