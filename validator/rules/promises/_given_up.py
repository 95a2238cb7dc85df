"""Tests of whether the project has given up a library, a tool, or some code of its own."""

from collections.abc import Iterator
from posixpath import commonpath

from ....core.change import Change, Thing
from ....core.text import longest_token, words
from ....extractor.claim import Claim
from ....extractor.claims.migration_promise import MigrationPromise
from ....extractor.declarations.tools import tool_named, tool_with_file
from ....extractor.file_roles import is_agent_instructions
from ....extractor.package_names import alternatives, names_family, names_module
from ....extractor.prose.phrases import Name
from ....resolver.names import presence
from ....resolver.names.presence import callers, declaring, dependencies, own_symbols
from ....resolver.names.symbols import files_using, is_in_code, is_used
from ....resolver.names.usage import importers, is_imported, loses_import
from ....resolver.project.manifest_scope import projects_above
from ....resolver.view import View
from ...rule import HOLDS, Doubts, Verdict, cannot_tell
from ._verdicts import Test, met

_MOST_NAMESAKES = 3
_SHORTEST_SHARED_WORD = 4


def library_goes(
    promise: MigrationPromise, name: Name, earlier: Claim, then: View, *, is_aside: bool = False
) -> Test | None:
    """One that `is_aside` is not what the sentence says will go, so nothing of it may be left."""
    old, is_whole_project = name.text, is_aside or promise.is_stated

    def is_meant(thing: Thing) -> bool:
        """The word "Page" is in many a module's path. A plain word must be a library's own name."""
        is_exact = name.is_plain or promise.is_stated
        return not is_exact or thing.kind == "file" or names_module(old, thing.value or thing.name)

    declared = () if promise.is_stated else declaring(then, earlier.path, old)
    # To seek the imports of a common word reads many files.
    is_likely = not is_aside and (declared or not name.is_plain)
    found = importers(then, old, family=True) if is_likely or loses_import(then, old) else ()
    imported = next(filter(is_meant, found), None)
    if not (thing := imported or next(filter(is_meant, declared), None)):
        return None
    # "Builder" may be a module inside some library, but is sooner our own class.
    is_a_part = thing.kind == "import" and not names_family(old, thing.name)
    if is_a_part and own_symbols(then, earlier.path, old):
        return None
    was = then.evidence(thing.path, thing.line, f"{old} was used here", past=True)

    def test(claim: Claim, view: View) -> Verdict:
        left = declaring(view, claim.path, old)
        tools = dependencies(view, claim.path, "dev")
        needs_no_import = any(e.kind == "file" or tool_named(e.name) or e in tools for e in left)
        is_left = needs_no_import or (left and (is_whole_project or not imported))
        if is_left or is_imported(view, old, family=True):
            return HOLDS
        # A broken file seems to import or to declare nothing.
        document = view.document(thing.path) if imported else None
        is_broken = any(e.problem for project in projects_above(view, claim.path) for e in project)
        if is_broken or thing.path in view.unreadable or (document and document.outline.has_errors):
            return cannot_tell(f"the code that used {old} cannot be read")
        is_spoken_of = (is_aside or not imported) and is_in_code(view, old.lower())
        if is_aside and is_spoken_of:
            return cannot_tell(f"the code still speaks of {old}")
        # A page may tell of its reader's setup, but instructions for agents state our own.
        is_ours = is_agent_instructions(claim.path) if promise.is_stated else not claim.in_page
        doubts: Doubts = {
            "nearby": is_aside or not is_ours,
            "indirect": thing.kind == "dependency" and not promise.new,
            "rival": is_a_part or not name.is_whole,
            # It may be in use with no import, as a driver, a plugin or a command is.
            "partial": left or is_spoken_of,
        }
        happened = f"no file imports {old} any more" if left else f"the project has left {old}"
        return met(promise, claim, happened, doubts, was, old=old, ended=thing, explain=_lives_on)

    return test


def gives_way(promise: MigrationPromise, name: Name, earlier: Claim, then: View) -> Test | None:
    """With only the goal named, the old thing is what had its role, or much of its name."""
    if not name.is_whole or not (had := dict(_in_its_role(then, earlier.path, name.text))):
        return None
    old, thing = next(iter(had.items()))
    was = then.evidence(thing.path, thing.line, f"the project had {old}", past=True)

    def test(claim: Claim, view: View) -> Verdict:
        is_left = any(each in had for each, _ in _in_its_role(view, claim.path, name.text))
        if is_left or not declaring(view, claim.path, name.text):
            return HOLDS
        happened = f"{name.text} has taken the place of {old}"
        return met(promise, claim, happened, {"indirect": True}, was, old=old, ended=thing)

    return test


def _in_its_role(view: View, path: str, new: str) -> Iterator[tuple[str, Thing]]:
    tool, last = tool_named(new), "".join(words(new)[1:][-1:])
    others = alternatives(new)
    for each in dependencies(view, path):
        other = tool_named(each.name)
        is_alike = len(last) >= _SHORTEST_SHARED_WORD and last in each.name.lower()
        is_alike |= any(names_module(e, each.name) and is_imported(view, e) for e in others)
        is_alike = bool(other and other.role == tool.role) if tool else is_alike
        if is_alike and not names_family(new, each.name):
            yield each.name, each
    for file in presence.files_above(view, path) if tool else ():
        if tool and (other := tool_with_file(file)) and other != tool and other.role == tool.role:
            yield other.name, Thing("file", file, file)


def code_goes(promise: MigrationPromise, name: Name, earlier: Claim, then: View) -> Test | None:
    """The name means a class or function, or else a file or folder, or else any word of code."""
    text, token = name.text, longest_token(name.text)
    symbols = [] if name.is_plain else own_symbols(then, earlier.path, text)
    may_be_path = not symbols and (name.is_whole or not name.is_plain)
    files = presence.own_files(then, earlier.path, text) if may_be_path else []
    is_file = any(file.endswith(text) for file in files)
    if is_file and (len(files) > _MOST_NAMESAKES or earlier.path in files):
        return None
    if is_file:  # Of several, it means the nearest.
        files = [max(files, key=lambda file: len(commonpath((file, earlier.path))))]
    may_be_name = not (symbols or files or name.is_plain) and token == text.lstrip("-")
    if not (symbols or files or (may_be_name and name in promise.old and is_used(then, token))):
        return None
    unused = symbols and promise.is_of_callers and callers_go(promise, text, symbols[0].path, then)

    def test(claim: Claim, view: View) -> Verdict:
        if files:
            gone = next((file for file in files if not view.exists(file)), "")
            if not gone or (not is_file and any(presence.paths_naming(view, text))):
                return HOLDS
            thing, was = Thing("file", gone, gone), then.past_place(gone, "this was there")
        elif is_in_code(view, token) if symbols else is_used(view, token):
            return unused(claim, view) if unused else HOLDS
        elif symbols:
            thing, was = symbols[0].thing, symbols[0].evidence(then, "it was here", past=True)
        else:
            user = files_using(then, token)[0]
            thing, was = Thing("name", token, user), then.past_place(user, "this had it")
        # A new name or place is what a sentence waits for if it says that the thing will move.
        explain = None if name in promise.moved else _lives_on
        happened = f"`{thing.name}` is gone"
        doubts: Doubts = {"namesake": True, "nearby": name in promise.others}
        return met(promise, claim, happened, doubts, was, ended=thing, explain=explain)

    return test


def callers_go(promise: MigrationPromise, name: str, home: str, then: View) -> Test | None:
    if not (had := callers(then, name, home)):
        return None
    was = then.past_place(had[0], f"this used `{name}`")

    def test(claim: Claim, view: View) -> Verdict:
        homes = [each.path for each in own_symbols(view, claim.path, name)]
        if len(homes) != 1 or callers(view, name, homes[0]):
            return HOLDS
        return met(promise, claim, f"nothing uses `{name}` any more", {"namesake": True}, was)

    return test


def _lives_on(verdict: Verdict, change: Change) -> Verdict:
    """What only has a new name or place was not given up."""
    if change.new and change.verb in ("moved", "renamed"):
        return cannot_tell(f"{change.old.name} was only {change.verb}")
    return verdict
