"""Tests of whether the project has given up a library, a tool, or some code of its own."""

from collections.abc import Iterator

from ....core.change import Thing
from ....core.finding import Evidence
from ....core.text import words
from ....extractor.claim import Claim
from ....extractor.claims.migration_promise import MigrationPromise
from ....extractor.declarations.tools import tool_named, tool_with_file
from ....extractor.package_names import names_family, names_module
from ....extractor.prose.phrases import Name
from ....resolver.names.presence import (
    callers,
    declaring,
    dependencies,
    files_above,
    own_files,
    own_symbols,
    paths_naming,
)
from ....resolver.names.symbols import is_in_code
from ....resolver.names.usage import importers, is_imported, loses_import
from ....resolver.project.manifest_scope import projects_above
from ....resolver.view import View
from ...rule import HOLDS, Doubts, Verdict, cannot_tell
from ._moved_code import files_on_topic
from ._verdicts import Test, met, place_of, unless_it_lives_on

_MOST_NAMESAKES = 3
_SHORTEST_SHARED_WORD = 4


def library_goes(
    promise: MigrationPromise, name: Name, earlier: Claim, then: View, *, is_aside: bool = False
) -> Test | None:
    """One that `is_aside` is not what the sentence says will go, so nothing of it may be left."""
    old = name.text

    def is_meant(thing: Thing) -> bool:
        """The word "Page" is in many a module's path. A plain word must be a library's own name."""
        return not name.is_plain or thing.kind == "file" or names_module(old, thing.name)

    found = importers(then, old, family=True) if not is_aside or loses_import(then, old) else ()
    imported = next(filter(is_meant, found), None)
    if not (thing := imported or next(filter(is_meant, declaring(then, earlier.path, old)), None)):
        return None
    was = place_of(then, thing, f"{old} was used here")
    topical = () if promise.is_everywhere or is_aside else files_on_topic(promise, old, then)

    def test(claim: Claim, view: View) -> Verdict:
        declared = declaring(view, claim.path, old)
        if declared and (is_aside or not imported):
            return HOLDS
        left = is_imported(view, old, family=True)
        if left and (not topical or files_on_topic(promise, old, view)):
            return HOLDS
        if not left and any(_needs_no_import(each, claim, view) for each in declared):
            return HOLDS
        if (left and not all(map(view.exists, topical))) or _is_unreadable(thing, claim, view):
            return cannot_tell(f"the code that used {old} cannot be followed")
        is_spoken_of = not imported and is_in_code(view, old.lower())
        if is_aside and is_spoken_of:
            return cannot_tell(f"the code still speaks of {old}")
        doubts: Doubts = {
            "nearby": claim.in_page or left or is_aside,
            "indirect": thing.kind == "dependency" and not promise.new,
            "rival": not name.is_whole,
            # It may be in use with no import, as a driver, a plugin or a command is.
            "partial": declared or is_spoken_of,
        }
        happened = f"no file imports {old} any more" if declared else f"the project has left {old}"
        happened = f"that code no longer imports {old}" if left else happened
        verdict = met(promise, claim, happened, doubts, was, old=old, files=topical)
        return verdict._replace(ended=thing, explain=unless_it_lives_on)

    return test


def _needs_no_import(thing: Thing, claim: Claim, view: View) -> bool:
    is_tool = thing.kind == "file" or bool(tool_named(thing.name))
    return is_tool or thing in dependencies(view, claim.path, "dev")


def _is_unreadable(thing: Thing, claim: Claim, view: View) -> bool:
    """A broken file seems to import or to declare nothing."""
    document = view.document(thing.path) if thing.kind == "import" else None
    if thing.path in view.unreadable or (document and document.outline.has_errors):
        return True
    return any(each.problem for project in projects_above(view, claim.path) for each in project)


def gives_way(promise: MigrationPromise, name: Name, earlier: Claim, then: View) -> Test | None:
    """With only the goal named, the old thing is what had its role, or much of its name."""
    if not name.is_whole or not (had := dict(_in_its_role(then, earlier.path, name.text))):
        return None
    old, thing = next(iter(had.items()))
    was = place_of(then, thing, f"the project had {old}")

    def test(claim: Claim, view: View) -> Verdict:
        is_left = any(each in had for each, _ in _in_its_role(view, claim.path, name.text))
        if is_left or not declaring(view, claim.path, name.text):
            return HOLDS
        happened = f"{name.text} has taken the place of {old}"
        return met(promise, claim, happened, {"indirect": True}, was, old=old, ended=thing)

    return test


def _in_its_role(view: View, path: str, new: str) -> Iterator[tuple[str, Thing]]:
    tool, last = tool_named(new), "".join(words(new)[1:][-1:])
    for each in dependencies(view, path):
        other = tool_named(each.name)
        is_alike = len(last) >= _SHORTEST_SHARED_WORD and last in each.name.lower()
        is_alike = bool(other and other.role == tool.role) if tool else is_alike
        if is_alike and not names_family(new, each.name):
            yield each.name, each
    for file in files_above(view, path) if tool else ():
        if tool and (other := tool_with_file(file)) and other != tool and other.role == tool.role:
            yield other.name, Thing("file", file, file)


def symbol_goes(promise: MigrationPromise, name: Name, earlier: Claim, then: View) -> Test | None:
    if name.is_plain or not (symbols := own_symbols(then, earlier.path, name.text)):
        return None
    thing = symbols[0].thing
    was = place_of(then, thing, f"`{name.text}` was defined here")
    unused = promise.is_of_callers and callers_go(promise, name.text, thing.path, then)

    def test(claim: Claim, view: View) -> Verdict:
        if left := own_symbols(view, claim.path, name.text):
            return unused(claim, view) if unused and len(left) == 1 else HOLDS
        if is_in_code(view, name.text):
            return cannot_tell(f"`{name.text}` may have moved into a library")
        return _gone(promise, name, claim, f"`{name.text}` is gone", thing, was)

    return test


def callers_go(promise: MigrationPromise, name: str, home: str, then: View) -> Test | None:
    if not (had := callers(then, name, home)):
        return None
    was = then.past_place(had[0], f"this used `{name}`")

    def test(claim: Claim, view: View) -> Verdict:
        homes = [each.path for each in own_symbols(view, claim.path, name)]
        if not homes or callers(view, name, homes[0]):
            return HOLDS
        return met(promise, claim, f"nothing uses `{name}` any more", {"namesake": True}, was)

    return test


def files_go(promise: MigrationPromise, name: Name, earlier: Claim, then: View) -> Test | None:
    files = own_files(then, earlier.path, name.text) if name.is_whole or not name.is_plain else []
    is_file = any(file.endswith(name.text) for file in files)
    if not files or (is_file and (len(files) > _MOST_NAMESAKES or earlier.path in files)):
        return None

    def test(claim: Claim, view: View) -> Verdict:
        is_left = len(view.files_ending(name.text)) >= len(files)
        gone = next((file for file in files if not view.exists(file)), "")
        if not gone or (is_left if is_file else any(paths_naming(view, name.text))):
            return HOLDS
        was = then.past_place(gone, "this was there")
        return _gone(promise, name, claim, f"{gone} is gone", Thing("file", gone, gone), was)

    return test


def _gone(
    promise: MigrationPromise, name: Name, claim: Claim, happened: str, thing: Thing, was: Evidence
) -> Verdict:
    """A new name or place is what a sentence waits for if it says that the thing will move."""
    explain = unless_it_lives_on if name in promise.old else None
    return met(promise, claim, happened, {"namesake": True}, was, ended=thing, explain=explain)
