"""A sentence gives a version of a runtime, a dependency or a release that the project has left."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from ....core.change import Thing
from ....core.text import words
from ....extractor.claim import Claim
from ....extractor.claims.stated_version import StatedVersion, stated_versions
from ....extractor.file_roles import is_for_contributors, is_readme
from ....extractor.manifests.version import parse_version
from ....extractor.prose.stance import is_meant
from ....resolver.changes.comparison import Comparison
from ....resolver.changes.listing import changes
from ....resolver.project.places import is_about_this_repository
from ....resolver.values.versions import is_own_name, versions_for
from ....resolver.view import View
from ...rule import HOLDS, Lead, Rule, SearchTerm, Verdict, cannot_tell, stale
from ._edits import restated, with_edit


def check(said: StatedVersion, claim: Claim, view: View) -> Verdict | Lead:
    if not (found := versions_for(view, claim, said)):
        return cannot_tell("no manifest or version file gives a version for it")
    if any(_fits(said, each) for each in found):
        return HOLDS
    if reason := _why_it_stays_true(said, found[0], claim, view):
        return cannot_tell(reason)
    # Without history, the version must be older than all of the project's, in a page kept current.
    parts = _parts(said.written)
    is_old = all(_parts(each.value)[: len(parts)] > parts for each in found)
    is_old &= found[0].owner != "own"
    if is_old and (is_readme(claim.path) or is_about_this_repository(view, claim.path)):
        return Lead("written", otherwise=_differs(said, found[0], view))
    return Lead("written")


def bind(said: StatedVersion, claim: Claim, view: View) -> tuple[StatedVersion, Thing] | None:
    given = next((each for each in versions_for(view, claim, said) if _fits(said, each)), None)
    return (said, given) if given and not _why_it_stays_true(said, given, claim, view) else None


def judge(binding: tuple[StatedVersion, Thing], claim: Claim, view: View) -> Verdict:
    said, old = binding
    stated = list(stated_versions(claim))
    said = restated(said, stated)
    found = versions_for(view, claim, said)
    if any(_fits(said, each) for each in found):
        return HOLDS
    alike = [each for each in found if (each.kind, each.owner) == (old.kind, old.owner)]
    if not alike:
        return cannot_tell("what gave that version gives none now")
    new = min(alike, key=lambda each: (each.path != old.path, each.name != old.name))
    # A list, or a link that has the number too, needs more than one number changed.
    others = sum(each.written == said.written and each.name != said.name for each in stated)
    times = len(re.findall(rf"(?<![\d.]){re.escape(said.written)}(?!\d)", claim.text)) - others
    is_alone = times == 1 and not said.more and sum(e.name == said.name for e in stated) == 1
    # What prose says of one version need not be so of the next.
    is_alone &= said.form != "pin" or claim.role == "code" or _installs(claim)
    is_alone &= said.form != "pinned" or not claim.reading.words.has("reason", "trigger")
    written = _respelled(said, new) if is_alone else ""
    edit = partial(with_edit, claim, said.offset, said.written, written)
    # One exact release may be asked for on purpose, as the last without some fault.
    is_exact = said.form == "pin" and old.owner == "own" and len(_parts(said.written)) > 2
    # What the developers use need not be what the reader of a guide does.
    is_theirs = old.owner in ("pin", "image") and claim.in_page
    is_theirs = is_theirs and not is_for_contributors(claim.path) and not _installs(claim)
    # A library's version goes with those beside it, and one in a guide may be the reader's.
    numbers = set(re.findall(r"\d+\.\d+", f"{claim.text} {claim.document.lines[claim.line - 1]}"))
    is_told = _installs(claim) or is_for_contributors(claim.path) or not claim.in_page
    is_told |= said.form == "floor" and claim.reading.has("prerequisite", "minimum", "support")
    is_guess = (old.kind == "dependency" and claim.in_page) or len(numbers) > 1 or not is_told
    verdict = _differs(said, new, view, may_be_meant=is_exact or is_theirs)
    return verdict._replace(ended=old, explain=edit, is_guess=is_guess)


def watch(comparison: Comparison) -> Iterator[SearchTerm]:
    """It searches for the old number, since a page may call its owner anything."""
    found = changes(comparison, "version", "dependency")
    olds = {(*_parts(old.value), 0)[:2] for _, old, new in found if new and old.value}
    numbers = [rf"{major}(?:\.{minor}\b|\.x|(?!\w|\.\d))" for major, minor in sorted(olds)]
    if numbers:
        yield SearchTerm((), rf"[A-Za-z](?:%\w\w|[\W_]){{1,8}}v?(?:{'|'.join(numbers)})")


def _differs(said: StatedVersion, given: Thing, view: View, may_be_meant: bool = False) -> Verdict:
    owner = said.name or given.name or "the project"
    return stale(
        f"{given.path} has {owner} at {given.value}, not {said.written}",
        view.evidence(given.path, given.line, f"it is {given.value} here"),
        # Bots raise versions and make releases, and they cannot edit a page.
        doubts={"bot": True, "rival": may_be_meant},
    )


def _why_it_stays_true(said: StatedVersion, given: Thing, claim: Claim, view: View) -> str:
    if not is_meant(claim, said.written):
        return "the sentence tells of the past"
    if given.owner == "own" and said.form == "floor":
        return "a later release of the project meets that floor too"
    is_example = claim.reading.words.says("like", "e.g")
    if said.form == "pin" and (is_example or (given.owner == "own" and not _installs(claim))):
        return "any release would do as an example"
    tokens = claim.reading.words
    named = (tokens.previous(at, "version-word", "operator") for at in tokens.find("version"))
    is_of_a_release = any(each.text and is_own_name(view, claim.path, each.word) for each in named)
    if is_of_a_release and (given.owner, said.form) != ("own", "pin"):
        return "it tells of one release of the project"
    return ""


def _installs(claim: Claim) -> bool:
    is_guide = not {"install", "installation", "installing"}.isdisjoint(words(claim.path))
    return is_guide or is_readme(claim.path)


def _parts(version: str) -> tuple[int, ...]:
    found = parse_version(version)
    return found.release if found else ()


def _fits(said: StatedVersion, given: Thing) -> bool:
    parts, actual = _parts(said.written), _parts(given.value)
    if said.form == "pin" and given.owner == "floor":
        return parts >= actual[: len(parts)]
    if said.form == "pin" and (given.owner == "own" or given.kind == "dependency"):
        # A pin is out of date once a release breaks with it.
        parts = parts[: 1 if parts[0] else 2]
    elif said.form != "pinned" and given.owner != "own":
        parts = parts[: len(actual)][: 3 if given.owner == "image" else 2]
    return (*actual, 0, 0)[: len(parts)] == parts


def _respelled(said: StatedVersion, given: Thing) -> str:
    """The new version, with as many parts as the old. A floor keeps all that are not zero."""
    parts, length = _parts(given.value), len(_parts(said.written))
    if said.form == "floor":
        length = max(length, *(at for at, part in enumerate((1, *parts)) if part))
    return ".".join(map(str, parts[:length]))


_IN_COMMENTS = Rule(
    names=("version-changed",),
    kind="value",
    cues=("number",),
    read=stated_versions,
    check=check,
    bind=bind,
    judge=judge,
)
RULES = (
    _IN_COMMENTS,
    replace(_IN_COMMENTS, watch=watch, reads=("pages", "code"), needs="sentence"),
)
