"""Tests of whether the project has given up a library, a tool, or some code of its own."""

from collections.abc import Iterator
from itertools import islice
from posixpath import basename

from ....core.finding import Evidence
from ....core.text import words
from ....extractor.claim import Claim
from ....extractor.claims.migration_promise import MigrationPromise
from ....extractor.declarations.tools import tool_named, tool_with_file
from ....extractor.package_names import names_family, names_module
from ....extractor.prose.phrases import Name
from ....resolver.names.lookup import library_of
from ....resolver.names.presence import (
    Trace,
    callers,
    declaring,
    dependencies,
    files_above,
    is_unreadable,
    own_files,
    own_symbols,
    paths_naming,
)
from ....resolver.names.symbols import is_in_code
from ....resolver.names.usage import importers, is_imported, loses_import
from ....resolver.view import View
from ...rule import CANNOT_TELL, HOLDS, Doubts, Verdict
from ._migration import Done, Test
from ._moved_code import files_on_topic

_SAMPLE = 20
_MOST_NAMESAKES = 3
_SHORTEST_SHARED_WORD = 4


def library_goes(
    promise: MigrationPromise, name: Name, earlier: Claim, then: View, *, is_aside: bool = False
) -> Test | None:
    """One that `is_aside` is not what the sentence says will go, so no trace of it may be left."""
    old = name.text
    found = importers(then, old, family=True) if not is_aside or loses_import(then, old) else ()
    if name.is_plain:
        # "Page" is in many a module's path. A plain word must be a library's own name.
        found = (e for e in found if names_module(old, library_of(then, e[1].module, e[0])))
    imports = [Trace(path, each.line, old) for path, each in islice(found, 1)]
    listed = () if imports else declaring(then, earlier.path, old)
    traces = imports or [e for e in listed if not name.is_plain or names_module(old, e.name)]
    if not traces:
        return None
    was = _stood(then, traces[0], f"{old} was used here")
    is_only_listed = traces[0] in dependencies(then, earlier.path)
    topical = () if promise.is_everywhere or is_aside else files_on_topic(promise, old, then)

    def test(claim: Claim, view: View) -> Verdict:
        declared = declaring(view, claim.path, old)
        if declared and (is_aside or not imports):
            return HOLDS
        left = is_imported(view, old, family=True)
        if left and (not topical or files_on_topic(promise, old, view)):
            return HOLDS
        if not left and any(each.is_run for each in declared):
            return HOLDS
        if left and not all(map(view.exists, topical)):
            return CANNOT_TELL
        document = view.document(was.path) if imports else None
        is_broken = was.path in view.unreadable or (document and document.outline.has_errors)
        if is_broken or is_unreadable(view, claim.path):
            return CANNOT_TELL
        is_spoken_of = not imports and is_in_code(view, old.lower())
        if is_aside and is_spoken_of:
            return CANNOT_TELL
        doubts: Doubts = {
            "nearby": claim.in_page or left or is_aside,
            "indirect": is_only_listed and not promise.new,
            "rival": not name.is_whole,
            # It may be in use with no import, as a driver, a plugin or a command is.
            "partial": declared or is_spoken_of,
        }
        happened = f"no file imports {old} any more" if declared else f"the project has left {old}"
        happened = f"that code no longer imports {old}" if left else happened
        return Done(promise, old)(claim, happened, doubts, was, files=topical)

    return test


def rival_goes(promise: MigrationPromise, name: Name, earlier: Claim, then: View) -> Test | None:
    """With only the goal named, the old thing is what had its role, or much of its name."""
    rivals = list(_rivals(then, earlier.path, name.text))
    if not rivals or not name.is_whole:
        return None
    was = _stood(then, rivals[0], f"the project had {rivals[0].name}")

    def test(claim: Claim, view: View) -> Verdict:
        arrived = declaring(view, claim.path, name.text)
        left = {each.name for each in _rivals(view, claim.path, name.text)}
        if not arrived or not left.isdisjoint(each.name for each in rivals):
            return HOLDS
        happened = f"{name.text} has taken the place of {rivals[0].name}"
        return Done(promise, rivals[0].name)(claim, happened, {"indirect": True}, was)

    return test


def _rivals(view: View, path: str, new: str) -> Iterator[Trace]:
    tool, last = tool_named(new), "".join(words(new)[-1:])
    for each in dependencies(view, path):
        other = tool_named(each.name)
        if tool:
            is_rival = bool(other and other.role == tool.role)
        else:
            is_rival = len(last) >= _SHORTEST_SHARED_WORD and last in each.name.lower()
            is_rival = is_rival and len(words(new)) > 1
        if is_rival and not names_family(new, each.name):
            yield each
    for file in files_above(view, path) if tool else ():
        if tool and (other := tool_with_file(file)) and other != tool and other.role == tool.role:
            yield Trace(file, 1, other.name)


def symbol_goes(promise: MigrationPromise, name: Name, earlier: Claim, then: View) -> Test | None:
    symbols = [] if name.is_plain else own_symbols(then, earlier.path, name.text)
    if not symbols:
        return None
    was = symbols[0].evidence(then, f"`{name.text}` was defined here", past=True)
    unused = promise.is_of_callers and callers_go(promise, name.text, was.path, then)

    def test(claim: Claim, view: View) -> Verdict:
        if left := own_symbols(view, claim.path, name.text):
            return unused(claim, view) if unused and len(left) == 1 else HOLDS
        # It may have moved into a library, or into a file that cannot be parsed.
        if is_in_code(view, name.text):
            return CANNOT_TELL
        return Done(promise)(claim, f"`{name.text}` is gone", {"namesake": True}, was)

    return test


def callers_go(promise: MigrationPromise, name: str, home: str, then: View) -> Test | None:
    if not (had := callers(then, name, home)):
        return None
    was = then.past_place(had[0], f"this used `{name}`")

    def test(claim: Claim, view: View) -> Verdict:
        homes = [each.path for each in own_symbols(view, claim.path, name)]
        if not homes or callers(view, name, homes[0]):
            return HOLDS
        return Done(promise)(claim, f"nothing uses `{name}` any more", {"namesake": True}, was)

    return test


def files_go(promise: MigrationPromise, name: Name, earlier: Claim, then: View) -> Test | None:
    files = own_files(then, earlier.path, name.text) if name.is_whole or not name.is_plain else []
    is_file = any(file.endswith(name.text) for file in files)
    if (
        not files
        or (is_file and len(files) > _MOST_NAMESAKES)
        or (is_file and earlier.path in files)
    ):
        return None
    # A file that only moved to another folder leaves as many of its name as there were.
    counts = {base: len(then.files_ending(base)) for base in map(basename, files[:_SAMPLE])}
    places = {file: then.past_place(file, "this was there") for file in files[:_SAMPLE]}

    def test(claim: Claim, view: View) -> Verdict:
        gone = [base for base, count in counts.items() if len(view.files_ending(base)) < count]
        was = next((place for file, place in places.items() if not view.exists(file)), None)
        if not was or len(gone) * 2 <= len(counts):
            return HOLDS
        if not is_file and any(paths_naming(view, name.text)):
            return HOLDS
        return Done(promise)(claim, f"{was.path} is gone", {"namesake": True}, was)

    return test


def _stood(then: View, trace: Trace, message: str) -> Evidence:
    if trace.path.endswith("/"):
        return then.past_place(next(then.files_under(f"/{trace.path}"), trace.path), message)
    return then.evidence(trace.path, trace.line, message, past=True)
