"""Judges the defaults that pages state."""

from typing import NamedTuple

from ....core.text import offsets_of, tokens
from ....extractor.claim import Claim
from ....extractor.prose.stance import is_meant, is_plain_statement
from ....extractor.prose.tokens import is_distinctive
from ....extractor.uses.defaults import StatedDefault, stated_defaults
from ....resolver.declared.defaults import GivenDefault, agrees, defaults_named, is_configured
from ....resolver.view import View
from ...fixes.edits import edits_at
from ...rule import CANNOT_TELL, HOLDS, Doubts, Lead, Verdict, stale

_REACH = 15
_LONGEST_SHOWN = 120

read = stated_defaults


class Binding(NamedTuple):
    said: StatedDefault
    old: list[GivenDefault]


def check(said: StatedDefault, claim: Claim, view: View) -> Verdict | Lead:
    answers = [agrees(said.written, each) for each in defaults_named(view, said.name)]
    if False in answers:
        return Lead("written")
    return HOLDS if any(answers) else CANNOT_TELL


def bind(said: StatedDefault, claim: Claim, view: View) -> Binding | None:
    old = [each for each in defaults_named(view, said.name) if agrees(said.written, each)]
    # Of several that agree, the sentence means one whose class or function it stands near.
    near = tokens(" ".join([claim.sentence.section, *claim.document.lines[: claim.line][-_REACH:]]))
    named = [each for each in old if near.intersection(each.owner.split(".")) - {said.name}]
    return Binding(said, named or old) if old and is_meant(claim, said.name) else None


def judge(binding: Binding, claim: Claim, view: View) -> Verdict:
    said = binding.said
    found = defaults_named(view, said.name)
    places = {(each.path, each.owner) for each in binding.old}
    changed = [each for each in found if (each.path, each.owner) in places]
    if len({(each.path, each.owner) for each in changed}) < len(places):
        # Some have moved or gone, so any namesake may be the one.
        if any(agrees(said.written, each) for each in found):
            return HOLDS
        changed = [each for each in found if each.owner in {owner for _, owner in places}]
    if any(agrees(said.written, each) for each in changed):
        return HOLDS
    if not changed or any(agrees(said.written, each) is None for each in changed):
        return CANNOT_TELL
    return _differs(said, claim, view, changed, {"rival": True})


def judge_alone(said: StatedDefault, claim: Claim, view: View) -> Verdict:
    """With no history, only a name that is ours alone counts, and only if it has one default."""
    if not (is_distinctive(said.name) or said.name.startswith("--")):
        return CANNOT_TELL
    found = defaults_named(view, said.name)
    if {agrees(said.written, each) for each in found} != {False}:
        return CANNOT_TELL
    # Code often puts the real default in the place of a zero or a false.
    is_one = len({each.written for each in found}) == 1 and found[0].written not in ("0", "false")
    is_one = is_one and "${" not in found[0].written
    if not is_one or not is_plain_statement(claim, said.name) or is_configured(view, *said):
        return CANNOT_TELL
    return _differs(said, claim, view, found, {"never-held": True})


def _differs(
    said: StatedDefault, claim: Claim, view: View, found: list[GivenDefault], doubts: Doubts
) -> Verdict:
    old, new = said.written.strip("\"'"), found[0].written
    new = new.title() if old in ("True", "False") else new
    is_clear = len({each.written for each in found}) == 1 and "never-held" not in doubts
    is_clear = is_clear and found[0].is_literal and len(list(offsets_of(claim.text, old))) == 1
    is_short = len(old + new) <= _LONGEST_SHOWN
    told = f"is {new}, not {old}" if is_short else "differs from the one given here"
    return stale(
        f"the default of `{said.name}` {told}",
        view.evidence(found[0].path, found[0].line, "the default is set here"),
        doubts=doubts,
        refuted=True,
        edits=edits_at(claim, offsets_of(claim.text, old), old, new) if is_clear else (),
    )
