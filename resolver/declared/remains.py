"""Whether a thing may still work, though the file that declared it no longer does."""

import re

from ...core.text import longest_token, words
from ...extractor.declarations import is_code
from ...extractor.declarations.files import is_read, is_readable
from ...extractor.declarations.frameworks import SETTINGS_BASES, has_framework
from ...extractor.file_roles import is_product
from ...extractor.manifests import is_manifest
from ...extractor.uses.use import Use
from ..names.symbols import definitions_named
from ..project.manifest_scope import manifest_at
from ..view import View, folders_above
from .heirs import Former
from .index import Place, declared_in
from .traces import has_literal, is_quoted_in, is_spelled_otherwise

# These also take tasks from places that we do not read.
_OPEN_RUNNERS = ("nox", "mise", "poe", "pdm", "pixi")
_PREFIX = r"""(?i)env(?:var)?_?prefix ?[(=] ?["'](\w*)["']"""
_MAKE_MAKEFILES = ("CMakeLists.txt", "configure.ac", "configure", "Makefile.am", "Makefile.in")


def may_live_on(view: View, use: Use, old: Former) -> bool:
    path, went = old.place
    if use.kind == "command":
        # Without `run`, `"tsc": "tsc"` goes on working once the script is gone.
        line = old.text.split("\n")[went.line - 1]
        is_direct = use.text.split()[0] != "npm" and any(
            f': "{use.name}{end}' in line for end in ' "'
        )
        return is_direct or is_built_in(view, use)
    if use.kind == "service":
        files = (e for e in view.candidates("services") if e.endswith((".yml", ".yaml")))
        unread = (view.text(each) or "" for each in files if not is_read(each))
        return any(re.search(rf"(?ms)^services:.*^ +{use.name}:$", text) for text in unread)
    if use.kind == "MCP tool":
        # A function can be registered without a decorator, and from another file.
        found = definitions_named(view, use.name)
        is_kept = any(each.path == path or not each.definition.parent for each in found)
        return is_kept or has_literal(view, use.name, beside="tool")
    # While the file goes on using its framework, that has the last word on what it declares.
    is_known = went in old.beside and any(
        each.kind == went.kind for each in declared_in(view, path)
    )
    if is_known and use.kind == "variable" and not any(e in old.text for e in SETTINGS_BASES):
        return _is_field(view, use.name.partition("_")[2]) and not _lacks_the_prefix(
            view, use, path
        )
    if is_known and use.kind != "key":
        return use.kind == "subcommand" and (
            is_quoted_in(view, path, use.name) or is_declared_unreadably(view, use.name)
        )
    return is_spelled_otherwise(view, use) and not _lacks_the_prefix(view, use, path)


def is_declared_unreadably(view: View, name: str) -> bool:
    """Whether a file quotes the subcommand, and uses a framework in a way that we do not read."""
    return any(
        is_quoted_in(view, path, name)
        and has_framework(view.text(path) or "", "subcommand")
        and not any(each[:2] == ("subcommand", name) for each in declared_in(view, path))
        for path in view.candidates_with(name)
        if is_code(path) and is_product(path) and set(words(path)).issuperset(words(name))
    )


def _is_field(view: View, tail: str) -> bool:
    """A loader of settings reads each field from the variable that has its name after a prefix."""
    parts = words(tail)
    names = ("_".join(parts), "".join(map(str.title, parts))) if len(parts) > 1 else ()
    found = (each for name in names for each in definitions_named(view, name))
    return any(each.definition.kind == "field" for each in found)


def _lacks_the_prefix(view: View, use: Use, path: str) -> bool:
    """Whether the file reads its variables under a prefix, and this one has another."""
    found = re.findall(_PREFIX, view.text(path) or "") if use.kind == "variable" else []
    return bool(found) and not use.name.startswith(tuple(map(str.upper, found)))


def is_built_in(view: View, use: Use) -> bool:
    """Whether the runner takes this name with no declaration."""
    if use.runner == "tox":
        return bool(re.fullmatch(r"(?:py){1,2}[\d.]*|3\.\d+", use.name))
    # Besides scripts, these start the programs of dependencies.
    if use.runner not in ("npm", "pdm", "pixi") or use.text.startswith("npm "):
        return False
    paths = filter(is_manifest, view.candidates(longest_token(use.name)))
    manifests = (manifest_at(view, path) for path in paths if view.exists(path))
    names = (each.name for manifest in manifests for each in manifest.dependencies)
    return any(use.name in name.lstrip("@").split("/") for name in names)


def may_be_inherited(view: View, place: Place) -> bool:
    """Whether includes or patterns may declare more than the file shows."""
    path, runner = place.path, place.declaration.runner
    if runner in _OPEN_RUNNERS:
        return True
    if not view.exists(path):
        folder = folders_above(path)[0]
        return runner == "make" and any(view.exists(folder + each) for each in _MAKE_MAKEFILES)
    if is_code(path):
        return False
    if is_manifest(path):
        return manifest_at(view, path).more_commands
    return bool(re.search(r"(?m)^-?includes?\b", view.text(path) or ""))


def is_unreadable(view: View, path: str) -> bool:
    if not view.exists(path):
        return False
    if is_code(path):
        document = view.document(path)
        return not document or document.outline.has_errors
    return is_read(path) and not is_readable(path, view.text(path))
