"""Whether a thing may still work, though the file that declared it no longer does."""

import re

from ...core.text import longest_token
from ...extractor.declarations import is_code
from ...extractor.declarations.files import is_read, is_readable
from ...extractor.manifests import is_manifest
from ...extractor.uses.use import Use
from ..project.manifest_scope import manifest_at
from ..view import View
from .heirs import Former
from .index import Place, declared_in
from .traces import is_quoted_in, is_spelled_otherwise


def may_live_on(view: View, use: Use, old: Former) -> bool:
    if use.kind == "command":
        return is_built_in(view, use)
    path, went = old.place
    # While the file goes on using its framework, that has the last word on what it declares.
    is_known = went in old.beside and any(
        each.kind == went.kind for each in declared_in(view, path)
    )
    if is_known and use.kind != "key":
        return use.kind == "subcommand" and is_quoted_in(view, path, use.name)
    return is_spelled_otherwise(view, use)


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
    path = place.path
    if is_code(path) or not view.exists(path):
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
