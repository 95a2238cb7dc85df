"""Follows a dotted name from the top of one of the repository's own packages."""

from typing import NamedTuple

from ...extractor.file_roles import is_product
from ..view import View, per_view
from .lookup import Module, find_module, go_folder, member
from .scopes import may_have
from .symbols import code_candidates, code_of, files_using

_IMPORTER = "module.py"


class Gap(NamedTuple):
    """The first part of a dotted name that its package surely lacks."""

    package: Module
    dotted: str


def module_named(view: View, dotted: str) -> Module | None:
    return find_module(view, dotted, _IMPORTER)


@per_view
def gap_in(view: View, dotted: str) -> Gap | None:
    """None too for a name that the code spells out, as it does a logger's or a task's."""
    first, *rest = dotted.split(".")
    package = module_named(view, first)
    for count, part in enumerate(rest, 2):
        if not package or not package.files[0].endswith("/__init__.py"):
            return None
        so_far = ".".join(dotted.split(".")[:count])
        inner = module_named(view, so_far) or member(view, package, part)
        if not inner:
            is_folder = any(view.files_under(so_far.replace(".", "/")))
            is_there = is_folder or may_have(view, package, part) or _is_spelled(view, so_far, part)
            return None if is_there else Gap(package, so_far)
        package = inner if isinstance(inner, Module) else None
    return None


def is_go_package(view: View, name: str) -> bool:
    """Whether we have one of this name, and the code imports no other that is so called."""
    files = (e for e in view.files_under(name) if e.endswith(".go") and is_product(e))
    if not any(f"/{each}".rpartition("/")[0].endswith(f"/{name}") for each in files):
        return False
    paths = (each for each in code_candidates(view, name) if each.endswith(".go"))
    modules = (each for path in paths for each in view.imported(path))
    return not any(f"/{e}".endswith(f"/{name}") and go_folder(view, e) is None for e in modules)


def _is_spelled(view: View, dotted: str, last: str) -> bool:
    paths = (path for path in files_using(view, last) if dotted in (view.text(path) or ""))
    codes = (f"{code_of(view, path)}\n" for path in paths)
    return any(dotted + end in code for code in codes for end in ".'\": \n")
