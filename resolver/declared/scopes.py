"""Where a command or another name from a manifest is sought, and when that is all there is."""

import posixpath
import re

from ...core.change import Thing
from ...core.text import words
from ...extractor.claim import Claim
from ...extractor.declarations import is_code
from ...extractor.declarations.files import is_read, is_readable
from ...extractor.file_roles import is_product, may_be_code
from ...extractor.manifests import is_manifest
from ...extractor.uses.runners import FALLING_BACK, OPEN, SUPPLIED
from ...extractor.uses.use import Use
from ..project.manifest_scope import dependencies_like, manifest_at
from ..project.own_version import project_names
from ..project.places import named_folders
from ..resolve import Found
from ..view import View, folders_above, per_view
from .index import things_at, things_in, things_named

_MAKE_MAKEFILES = ("CMakeLists.txt", "configure.ac", "configure", "Makefile.am", "Makefile.in")


def folders_in_reach(view: View, claim: Claim, place: str) -> list[str]:
    """Those that the reader may stand in, nearest first, or the one that an option names."""
    starts = [*named_folders(view, claim), *folders_above(claim.path)]
    return folder_called(view, starts, place) or starts


def folder_called(view: View, starts: list[str], place: str) -> list[str]:
    """The one folder with this path, or of the package with this name, if there is one."""
    if not place:
        return []
    paths = (f"{posixpath.normpath(start + place)}/" for start in starts)
    found = [each for each in paths if not each.startswith("..") and view.listing(each)][:1]
    found = found or [folders_above(each.path)[0] for each in things_named(view, "package", place)]
    return found if len(found) == 1 else []


def is_own_program(view: View, program: str, claim: Claim) -> bool:
    """Whether the project installs, builds or is a program of this name."""
    name = program.rpartition("/")[2]
    return name.replace("_", "-") in project_names(view, claim.path) or _builds(view, name)


@per_view
def _builds(view: View, name: str) -> bool:
    if not name.replace("-", "_").isidentifier():
        return False
    mains = (f"cmd/{name}/main.go", f"{name}/__main__.py", f"{name}/src/main.rs")
    files = [file for main in mains for file in view.files_ending(main)]
    files += [each.path for each in things_named(view, "program", name) if not each.owner]
    return any(map(is_product, files))


def why_it_may_run(use: Use, claim: Claim, view: View, was: Found | None) -> str:
    """How the name may work with no declaration that we read, or ""."""
    name = use.name
    for pattern, files in SUPPLIED.get(use.owner, {}).items() if use.kind == "command" else ():
        folders = folders_in_reach(view, claim, use.place)
        folders += folders_above(was.thing.path) if was else []
        paths = (folder + file for folder in folders for file in files.format(name).split())
        if re.fullmatch(pattern, name) and (not files or any(map(view.exists, paths))):
            return f"{use.owner} supplies it"
    if not was:
        return ""
    old = was.thing
    makers = (folders_above(old.path)[0] + each for each in _MAKE_MAKEFILES)
    if old.owner == "make" and not view.exists(old.path) and any(map(view.exists, makers)):
        return "the build now writes its own Makefile"
    falls_back = use.kind == "command" and use.text.partition(" ")[0] in FALLING_BACK
    # A workspace's members ask for one another, so only one that has left can come from outside.
    has_left = use.kind == "package" and not view.exists(old.path)
    if has_left and use.elsewhere:
        return "a package that left the repository may still be published"
    may_be_brought = falls_back or has_left or use.kind in ("feature", "program")
    if may_be_brought and dependencies_like(view, name):
        return "a dependency has that name"
    line = was.view.evidence(old.path, old.line, "").excerpt
    is_alias = re.search(rf'{re.escape(name)}": *"(?:\S*/)?{re.escape(name)}[ "]', line)
    if falls_back and is_alias and not dependencies_like(was.view, name):
        return "the script only started a program of that name"
    is_filter = use.kind == "package" and use.text.startswith("pnpm")
    if is_filter and any(each.name.endswith(f"/{name}") for each in things_in(view, old.path)):
        return "pnpm finds a package without its scope"
    if use.kind == "program" and things_named(view, "package", name):
        return "a package builds a program of its own name"
    if is_open_scope(view, old) and not is_open_scope(was.view, old):
        return f"{old.path} has gained a pattern or an include, which may supply it"
    is_open = use.kind in ("service", "extra") or is_open_scope(view, old)
    path = _unread_mention(view, use) if is_open else ""
    return f"{path} may declare it" if path else ""


def is_open_scope(view: View, thing: Thing) -> bool:
    """Whether includes, patterns or other files may declare more than the thing's file shows."""
    path = thing.path
    if thing.owner in OPEN or thing.kind not in ("command", "service"):
        return thing.owner in OPEN
    beside = things_at(view, folders_above(path)[0])
    # A file that is included may have been the one to include others.
    paths = {path, *(each.path for each in beside if each.owner == thing.owner)}
    return any(
        manifest_at(view, each).more_commands
        if is_manifest(each)
        else re.search(r"(?m)^-?includes?\b", view.text(each) or "")
        for each in paths
        if view.exists(each)
    )


def may_hide(view: View, thing: Thing) -> bool:
    """Whether a syntax error in its file may be all that has become of it."""
    path = thing.path
    if not view.exists(path):
        return False
    if is_code(path):
        document = view.document(path)
        name = rf"(?i){'[-_]?'.join(words(thing.name)[-2:])}(?![\w-])"
        return not document or (
            document.outline.has_errors and bool(re.search(name, document.text))
        )
    return is_read(path) and not is_readable(path, view.text(path))


def _unread_mention(view: View, use: Use) -> str:
    """A file that we do not read, and that has the name as its own or as a key."""
    last = use.name.rpartition(":")[2]
    named = (last, f"{last}.sh", f"{last}/build.gradle", f"{last}/build.gradle.kts")
    files = (path for name in named if use.owner in OPEN for path in view.files_ending(name))
    key = rf"""(?m)(?:^[ \[]*|\.|["']){re.escape(use.name)}["']?(?:\]$| *[:=])"""
    unread = (
        path
        for path in view.candidates_with(use.name)
        if may_be_code(path) and not path.startswith(".github/")
        if path.endswith("setup.py") or not (is_code(path) or is_read(path))
    )
    return next(files, "") or next((p for p in unread if re.search(key, view.text(p) or "")), "")
