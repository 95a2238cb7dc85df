"""Resolves a dotted path, such as `shop.carts`, to one of the project's Python modules."""

from typing import NamedTuple

from ...extractor.claim import Claim
from ...extractor.file_roles import is_sample
from ..changes.files import thing_at
from ..names.lookup import Module, member, module_named
from ..names.scopes import may_have
from ..names.symbols import code_of, files_using
from ..resolve import Answer, External, Found, Missing, Open, doubting, resolve
from ..view import View, per_view


class DottedName(NamedTuple):
    """Once it is bound, `meant` is the module's file or the package's folder."""

    name: str
    offset: int
    is_link: bool
    meant: str = ""

    @property
    def subject(self) -> str:
        return self.name


class Gap(NamedTuple):
    """The first part of a dotted name that its package surely lacks."""

    package: Module
    dotted: str


@resolve.register
def _(dotted: DottedName, claim: Claim, view: View, was: Found | None = None) -> Answer:
    if gap := gap_in(view, dotted.name):
        if was and thing_at(view, was.thing.name):
            return Open("its file is still there")
        return Missing(gap.package.thing)
    parts = dotted.name.split(".")
    for count in range(len(parts), 1, -1) if module_named(view, parts[0]) else ():
        if not (module := module_named(view, ".".join(parts[:count]))):
            continue
        path = module.path
        if claim.in_page and is_sample(path):
            return External("a sample's modules have the names that any reader's may")
        # Only an earlier snapshot may vouch for the module alone.
        is_partial = count + 1 < len(parts) and not (view.later or was)
        if is_partial or (count < len(parts) and not member(view, module, parts[count])):
            return Open("the module is there, and the rest is not known")
        is_marked = dotted.is_link or f"`{dotted.name}" in claim.text
        is_plain = claim.in_page and not is_marked
        if thing := thing_at(view, path.removesuffix("/__init__.py")):
            return Found(thing, view, doubting(namesake=is_sample(path), rival=is_plain))
    return Open("it names no module of this project")


@per_view
def gap_in(view: View, dotted: str) -> Gap | None:
    """None too for a name that the code spells out, as it does a logger's or a task's."""
    first, *rest = dotted.split(".")
    package = module_named(view, first)
    for count, part in enumerate(rest, 2):
        if not package or not package.path.endswith("/__init__.py"):
            return None
        so_far = ".".join(dotted.split(".")[:count])
        inner = module_named(view, so_far) or member(view, package, part)
        if not inner:
            is_folder = any(view.files_under(so_far.replace(".", "/")))
            is_there = is_folder or may_have(view, package, part) or _is_spelled(view, so_far, part)
            return None if is_there else Gap(package, so_far)
        package = inner if isinstance(inner, Module) else None
    return None


def _is_spelled(view: View, dotted: str, last: str) -> bool:
    paths = (path for path in files_using(view, last) if dotted in (view.text(path) or ""))
    codes = (f"{code_of(view, path)}\n" for path in paths)
    return any(dotted + end in code for code in codes for end in ".'\": \n")
