"""Which declaration a use means, from where its sentence stands."""

import re

from ...extractor.claim import Claim
from ...extractor.declarations import is_code, may_declare
from ...extractor.file_roles import is_product
from ...extractor.uses.runners import INTERPRETERS
from ...extractor.uses.use import Use
from ..project.own_version import project_names
from ..project.places import named_folders
from ..view import View, folders_above, per_view
from .index import Place, declared_in, places_of

# What one folder declares of these kinds is of no use to a reader who stands in another.
_BY_FOLDER = ("command", "tool")


def places_for(view: View, use: Use, claim: Claim) -> list[Place]:
    """Nearest first. Tests and samples declare things only for the pages that lie among them."""
    above = folders_above(claim.path)
    others = (
        place
        for place in places_of(view, use.kind, use.name)
        if use.kind != "command" or place.declaration.runner == use.runner
        if is_product(place.path)
        or folders_above(place.path)[0] in above
        or use.elsewhere
        or use.kind in ("service", "skill")
    )
    return list(dict.fromkeys((*near_places(view, use, claim), *others)))


def near_places(view: View, use: Use, claim: Claim) -> list[Place]:
    """Those in the folders that the reader may stand in."""
    folders = [*named_folders(view, claim), *folders_above(claim.path)]
    return [
        place
        for folder in (folders if use.kind in _BY_FOLDER else ())
        for place in declared_at(view, folder)
        if place.declaration[:2] == (use.kind, use.name)
        if use.kind == "tool" or place.declaration.runner == use.runner
    ]


def own_places(use: Use, places: list[Place]) -> list[Place]:
    """Of a subcommand's namesakes, those in a file that is named for it or for its parent."""
    wanted = (use.parent or use.name).replace("-", "_")
    return [each for each in places if wanted in re.split(r"[/.]", each.path)[-3:]]


def is_far(view: View, use: Use, claim: Claim) -> bool:
    """Whether the reader stands where nothing declares it, and is not sent anywhere else."""
    if use.kind not in _BY_FOLDER or use.elsewhere or named_folders(view, claim):
        return False
    return not near_places(view, use, claim)


@per_view
def declared_at(view: View, folder: str) -> tuple[Place, ...]:
    """What the manifests and files of settings in one folder declare."""
    paths = (folder + name for name in view.listing(folder) if not name.endswith("/"))
    files = (path for path in paths if may_declare(path, code=False))
    return tuple(Place(path, each) for path in files for each in declared_in(view, path))


def may_be_ours(view: View, use: Use, claim: Claim) -> bool:
    """False for another program's flag or subcommand, and for another package's extra."""
    program = use.runner
    if use.kind == "flag":
        is_script = "/" in program or "." in program
        return not program or is_script or program in INTERPRETERS or is_own(view, program, claim)
    if use.kind == "MCP tool":
        return any(map(is_code, view.candidates("mcp")))
    if use.kind == "extra":
        return program in ("", ".") or is_own(view, program, claim)
    return use.kind != "subcommand" or is_own(view, program, claim)


def is_own(view: View, program: str, claim: Claim) -> bool:
    """Whether the project installs, builds or is a program of this name."""
    name = program.rpartition("/")[2]
    return name.replace("_", "-") in project_names(view, claim.path) or _is_program(view, name)


@per_view
def _is_program(view: View, name: str) -> bool:
    if not name.replace("-", "_").isidentifier():
        return False
    mains = (f"cmd/{name}/main.go", f"src/bin/{name}.rs", f"{name}/__main__.py")
    files = [file for main in mains for file in view.files_ending(main)]
    return any(map(is_product, files + [each.path for each in places_of(view, "program", name)]))
