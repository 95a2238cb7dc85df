"""Judges the versions that pages state."""

from typing import NamedTuple

from ....core.text import offsets_of, words
from ....extractor.claim import Claim
from ....extractor.file_roles import is_readme
from ....extractor.prose.stance import is_meant, is_plain_statement
from ....extractor.uses.versions import StatedVersion, stated_versions
from ....resolver.declared.versions import GivenVersion, versions_for
from ....resolver.project.places import is_about_this_repository
from ....resolver.view import View
from ...fixes.edits import edits_at
from ...rule import CANNOT_TELL, HOLDS, Doubts, Lead, Verdict, stale

read = stated_versions


class Binding(NamedTuple):
    said: StatedVersion
    old: GivenVersion


def check(said: StatedVersion, claim: Claim, view: View) -> Verdict | Lead:
    found = versions_for(view, claim.path, said)
    return Lead("written") if found and not any(_fits(said, e) for e in found) else CANNOT_TELL


def bind(said: StatedVersion, claim: Claim, view: View) -> Binding | None:
    old = next((each for each in versions_for(view, claim.path, said) if _fits(said, each)), None)
    is_shown = said.form == "pin" and claim.reading.words.says("like", "e.g")
    # Away from where a reader learns to install it, any release would do as an example.
    is_shown |= said.form == "pin" and bool(old and old.source == "own") and not _installs(claim)
    # "Needs version 2 or later" of the project itself stays true.
    is_shown |= said.form == "floor" and bool(old and old.source == "own")
    return Binding(said, old) if old and is_meant(claim) and not is_shown else None


def judge(binding: Binding, claim: Claim, view: View) -> Verdict:
    found = versions_for(view, claim.path, binding.said)
    if any(_fits(binding.said, each) for each in found):
        return HOLDS
    new = next((each for each in found if each.source == binding.old.source), None)
    # Bots raise versions and release, and cannot mend a page.
    return _differs(binding.said, claim, view, new, {"bot": True}) if new else CANNOT_TELL


def judge_alone(said: StatedVersion, claim: Claim, view: View) -> Verdict:
    """With no history, only a version that is older than every one which the project gives."""
    is_floor = said.form == "floor" and is_readme(claim.path)
    if not is_floor and not is_about_this_repository(view, claim.path):
        return CANNOT_TELL
    found = versions_for(view, claim.path, said)
    parts = _parts(said)
    if not found or any(each.version.cut(len(parts)) <= parts for each in found):
        return CANNOT_TELL
    if (found[0].source, said.form) in (("own", "pin"), ("own", "floor"), ("dependency", "pin")):
        return CANNOT_TELL
    # Those who work on a project may use a newer version than it needs.
    if found[0].source == "pin" and said.form == "floor":
        return CANNOT_TELL
    # A bare "Version: 1.0" is as often the page's own.
    if not said.name and not claim.reading.has("current") and "/badge/" not in claim.text:
        return CANNOT_TELL
    if not is_plain_statement(claim) and "/badge/" not in claim.text:
        return CANNOT_TELL
    return _differs(said, claim, view, found[0], {"never-held": True})


def _installs(claim: Claim) -> bool:
    is_guide = not {"install", "installation", "installing"}.isdisjoint(words(claim.path))
    return is_guide or is_readme(claim.path)


def _parts(said: StatedVersion) -> tuple[int, ...]:
    return tuple(map(int, said.written.split(".")))


def _fits(said: StatedVersion, given: GivenVersion) -> bool:
    parts = _parts(said)
    if said.form == "pin" and given.source in ("own", "dependency"):
        # A pin is out of date once a release breaks with it.
        parts = parts[: 1 if parts[0] else 2]
    elif given.source != "own":
        parts = parts[: max(len(given.version.release), 1)][: 3 if given.source == "image" else 2]
    return given.version.cut(len(parts)) == parts


def _differs(
    said: StatedVersion, claim: Claim, view: View, given: GivenVersion, doubts: Doubts
) -> Verdict:
    new = ".".join(map(str, given.version.release[: len(_parts(said))]))
    is_clear = "never-held" not in doubts and len(list(offsets_of(claim.text, said.written))) == 1
    # What prose says of one version need not be so of the next.
    is_clear &= said.form != "pin" or claim.role == "code" or _installs(claim)
    owner = said.name or "the project"
    return stale(
        f"{given.path} has {owner} at {given.version}, not {said.written}",
        view.evidence(given.path, given.line, f"it is {given.version} here"),
        doubts=doubts,
        refuted=True,
        help=f"write {new}",
        edits=edits_at(claim, offsets_of(claim.text, said.written), said.written, new)
        if is_clear
        else (),
    )
