"""Tests of whether a file, its callers or a whole folder has changed language or module format."""

import posixpath
from collections.abc import Callable

from ....extractor.claim import Claim
from ....extractor.claims.migration_promise import MigrationPromise
from ....extractor.file_roles import is_vendored
from ....resolver.names.presence import own_files, own_symbols
from ....resolver.names.symbols import files_using
from ....resolver.project.formats import CONVERSIONS, Conversion
from ....resolver.project.manifest_scope import folder_of, manifests_of
from ....resolver.view import View
from ...rule import HOLDS, Doubts, Verdict, cannot_tell
from ._verdicts import Test, met

_Files = Callable[[Claim, View], list[str]]


def conversion_of(promise: MigrationPromise) -> Conversion | None:
    if promise.new:
        goal = promise.new[0].text.lower()
        return next((each for each in CONVERSIONS if goal in map(str.lower, each.new)), None)
    names = promise.old[:1] or (promise.others if promise.is_of_callers else ())
    olds = {name.text.lower() for name in names}
    return next((each for each in CONVERSIONS if olds & set(map(str.lower, each.old))), None)


def converts(
    promise: MigrationPromise, conversion: Conversion, earlier: Claim, then: View
) -> Test | None:
    if not (found := subject_of(promise, conversion, earlier, then)):
        return None
    files, what = found
    old, new = conversion.old[0], conversion.new[0]
    was = then.past_place(unconverted(conversion, files(earlier, then), then)[0], f"this was {old}")

    def test(claim: Claim, view: View) -> Verdict:
        now = files(claim, view)
        if unconverted(conversion, now, view):
            return HOLDS
        if not any(conversion.side_of(view, each) for each in now):
            return cannot_tell(f"{what} is gone")
        # The sentence's own file shows what it is written in.
        is_own = what == "this file"
        doubts: Doubts = {"nearby": not is_own or claim.reading.has("we", "everything", "event")}
        return met(promise, claim, f"{what} is {new} now", doubts, was, refuted=is_own)

    return test


def subject_of(
    promise: MigrationPromise, conversion: Conversion, claim: Claim, view: View
) -> tuple[_Files, str] | None:
    """The files that are to be converted, and what to call them, while some are not."""
    choices: list[tuple[_Files, str]] = []
    if promise.is_of_callers and not promise.old and (owner := claim.owner or claim.enclosing):
        name = owner.name
        choices.append((lambda _, v: list(files_using(v, name)), f"the code that uses `{name}`"))
    else:
        named = [each for each in promise.moved if each.is_whole or not each.is_plain]
        choices += [(_named(each.text, conversion), f"`{each.text}`") for each in named]
        if all(each.is_plain for each in named):
            # Beside the source folder lie scripts and settings that nobody converts.
            top = max(map(folder_of, manifests_of(view, claim.path)), key=len, default="")
            folder = claim.path[: claim.path.find("/", len(top)) + 1]
            choices += [] if promise.is_everywhere else [(lambda c, _: [c.path], "this file")]
            choices.append((lambda _, v: [*v.files_under(f"/{folder}")] if folder else [], folder))
    return next((c for c in choices if unconverted(conversion, c[0](claim, view), view)), None)


def unconverted(conversion: Conversion, paths: list[str], view: View) -> list[str]:
    return [p for p in paths if not is_vendored(p) and conversion.side_of(view, p) == "old"]


def converted_file(file: str, view: View) -> str:
    """The file in the new language, if there is none of this name in the old one."""
    stem, ending = posixpath.splitext(file)
    endings = (e for each in CONVERSIONS if ending in each.old_endings for e in each.new_endings)
    found = (path for new in endings for path in view.files_ending(stem + new))
    return "" if view.files_ending(file) else next(found, "")


def _named(name: str, conversion: Conversion) -> _Files:
    stem = posixpath.splitext(name)[0] if name.endswith(conversion.old_endings) else name
    endings = (*conversion.old_endings, *conversion.new_endings)

    def files(claim: Claim, view: View) -> list[str]:
        found = [file for ending in endings for file in view.files_ending(stem + ending)]
        found = found or [each.path for each in own_symbols(view, claim.path, name)]
        return found or own_files(view, claim.path, stem)

    return files
