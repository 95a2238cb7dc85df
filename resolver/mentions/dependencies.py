"""Resolves the name of a package that a page says the project depends on."""

from typing import NamedTuple

from ...core.text import longest_token
from ...extractor.claim import Claim
from ...extractor.manifests import is_manifest
from ...extractor.syntax.expression import has_name
from ..names.symbols import code_candidates
from ..project.floors import dependency_floor
from ..project.version_files import thing_of
from ..resolve import Answer, Found, Missing, Open, resolve
from ..view import View


class DependencyMention(NamedTuple):
    name: str

    @property
    def subject(self) -> str:
        return self.name


@resolve.register
def _(mention: DependencyMention, claim: Claim, view: View, was: Found | None = None) -> Answer:
    floor = dependency_floor(view, claim.path, mention.name)
    if floor and floor.requirement.group != "indirect":
        return Found(thing_of(floor.path, floor.requirement), view)
    for path in code_candidates(view, longest_token(mention.name)) if was else ():
        text = (view.text(path) or "").lower() if is_manifest(path) else ""
        modules = " ".join(view.imported(path)).lower()
        if has_name(f"{text} {modules}", mention.name.lower()):
            return Open("another manifest or an import still has it")
    return Missing()
