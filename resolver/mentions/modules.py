"""Resolves a dotted path, such as `shop.carts`, to one of the project's Python modules."""

from typing import NamedTuple

from ...core.change import Thing
from ...extractor.claim import Claim
from ...extractor.file_roles import is_sample
from ..changes.files import thing_at
from ..names.lookup import member
from ..names.packages import gap_in, module_named
from ..resolve import Answer, External, Found, Missing, Open, doubting, resolve
from ..view import View


class DottedName(NamedTuple):
    """Once it is bound, `meant` is the module's file or the package's folder."""

    name: str
    offset: int
    is_link: bool
    meant: str = ""

    @property
    def subject(self) -> str:
        return self.name


@resolve.register
def _(dotted: DottedName, claim: Claim, view: View, was: Found | None = None) -> Answer:
    if gap := gap_in(view, dotted.name):
        if was and thing_at(view, was.thing.name):
            return Open("its file is still there")
        return Missing(Thing("file", gap.package.files[0], gap.package.files[0]))
    parts = dotted.name.split(".")
    for count in range(len(parts), 1, -1) if module_named(view, parts[0]) else ():
        if not (module := module_named(view, ".".join(parts[:count]))):
            continue
        path = module.files[0]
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
