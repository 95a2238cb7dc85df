"""The one judgement of every kind of name that is nowhere: its company shows that it is ours."""

import re
from collections.abc import Iterable, Iterator

from ....core.text import words
from ....extractor.claim import Claim
from ....extractor.claims.mention import NameMention, mentions
from ....extractor.claims.ownership import shows_definition
from ....extractor.claims.path_mention import path_mentions
from ....extractor.file_roles import is_for_contributors
from ....extractor.prose.reading import Reading
from ....extractor.prose.stance import is_asserted, is_plain_statement
from ....extractor.prose.tokens import is_distinctive
from ....extractor.uses.command_lines import command_uses
from ....extractor.uses.names import setting_uses
from ....extractor.uses.surroundings import entry_name, example_of, fellows, is_placeholder
from ....extractor.uses.use import Use
from ....resolver.declared.company import is_nowhere, is_ours, longer_name, near_name
from ....resolver.declared.index import places_of
from ....resolver.declared.remains import is_built_in, is_declared_unreadably, may_be_inherited
from ....resolver.declared.standing import declared_at, is_own, places_for
from ....resolver.declared.traces import has_key, has_literal, is_spelled_otherwise, is_spelled_out
from ....resolver.names.referents import files_of, holders
from ....resolver.names.scopes import may_have
from ....resolver.names.symbols import Symbol, definitions_named, is_used, kin_of
from ....resolver.project.own_version import project_names
from ....resolver.project.places import is_about_this_repository, located, named_folders
from ....resolver.view import View, folders_above
from ...rule import CANNOT_TELL, Verdict, stale

_FEWEST_FELLOWS = 2
_FEWEST_FLAGS = 3
_SHARE_OF_FELLOWS = 0.7


def read(claim: Claim) -> Iterator[Use | NameMention]:
    yield from (use for use in command_uses(claim) if use.kind in ("command", "subcommand"))
    yield from _flags(claim)
    if claim.role == "prose":
        yield from (each for each in mentions(claim) if each.form != "bare")
    elif name := _entry(claim.text):
        yield NameMention(name, (), "quoted")


def judge(said: Use | NameMention, claim: Claim, view: View) -> Verdict:
    if isinstance(said, Use):
        verdict = {"command": _command, "flag": _flag}.get(said.kind, _subcommand)(
            said, claim, view
        )
    else:
        verdict = (_member if said.qualifier else _name)(said, claim, view)
    if verdict is CANNOT_TELL or is_placeholder(said.name):
        return CANNOT_TELL
    lead = example_of(claim).introduction or claim
    is_plain = is_plain_statement(claim, said.name) and is_plain_statement(lead)
    # A class's own member is ours, whoever the sentence speaks to.
    is_plain |= (
        isinstance(said, NameMention) and bool(said.qualifier) and is_asserted(claim, said.name)
    )
    # What will happen "if" or "when" something does is no plan.
    is_wish = claim.reading.has("will") and not claim.reading.has("trigger")
    is_wish |= claim.reading.has("negation", "keyword")
    is_wish |= Reading(claim.sentence.section).has("will", "keyword", "to-come")
    # An example that shows an error has the wrong word on purpose.
    is_wish |= any(each.reading.has("fault") for each in example_of(claim).lines)
    return verdict if is_plain and not is_wish else CANNOT_TELL


def _command(use: Use, claim: Claim, view: View) -> Verdict:
    if use.elsewhere or "." in use.name or "/" in use.name or places_for(view, use, claim):
        return CANNOT_TELL
    folders = named_folders(view, claim) or folders_above(claim.path)
    offered = [
        place
        for folder in folders
        for place in declared_at(view, folder)
        if place.declaration.runner == use.runner
    ]
    if not offered or any(may_be_inherited(view, each) for each in offered):
        return CANNOT_TELL
    # Without `run`, the word may be one of the runner's own or an installed program.
    is_open = use.runner in ("npm", "composer", "pdm", "pixi") and not use.text.startswith("npm ")
    if is_built_in(view, use) or (is_open and ":" not in use.name):
        return CANNOT_TELL
    names = {each.declaration.name for each in offered}
    beside = {each.name for each in _uses(example_of(claim).lines) if each.runner == use.runner}
    # Even the project's own skills are often written for any project.
    is_here = is_about_this_repository(view, claim.path) and "skills/" not in claim.path
    if not is_here and len(beside & names) < _FEWEST_FELLOWS:
        return CANNOT_TELL
    evidence = view.evidence(offered[0].path, 1, f"this file has no {use.name}")
    return stale(f"`{use.text}` does not exist", evidence, doubts={"never-held": True})


def _subcommand(use: Use, claim: Claim, view: View) -> Verdict:
    if use.parent or not is_own(view, use.runner, claim) or places_for(view, use, claim):
        return CANNOT_TELL
    other = use.name[:-1] if use.name.endswith("s") else f"{use.name}s"
    if near := places_for(view, use._replace(name=other), claim):
        if use.name in (view.text(near[0].path) or "").replace("'", '"').split('"'):
            return CANNOT_TELL  # An alias.
        if is_declared_unreadably(view, use.name):
            return CANNOT_TELL
        evidence = view.evidence(near[0].path, near[0].declaration.line, f"{other} is defined here")
        message = f"`{use.text}` does not exist; is `{other}` meant?"
        return stale(message, evidence, doubts={"never-held": True})
    # A function can be registered from afar, under its own name.
    if has_literal(view, use.name) or definitions_named(view, use.name.replace("-", "_")):
        return CANNOT_TELL
    shown = (each for each in _uses(claim.document.claims()) if each.runner == use.runner)
    used = {
        each.name for each in shown if each.kind == "subcommand" and each.parent in ("", use.name)
    }
    known = [name for name in used if places_of(view, "subcommand", name)]
    if not _is_good_company(len(known), len(used) - 1):
        return CANNOT_TELL
    return stale(f"{use.runner} has no command `{use.name}`", doubts={"never-held": True})


def _flag(use: Use, claim: Claim, view: View) -> Verdict:
    """Only where the code has the other flags that the page gives the same program."""
    if not is_own(view, use.runner, claim) or _may_take(view, use):
        return CANNOT_TELL
    shown = (each for line in claim.document.claims() for each in _flags(line))
    others = {each for each in shown if each.runner == use.runner} - {use}
    known = sum(_may_take(view, each) for each in others)
    if known < _FEWEST_FLAGS or not _is_good_company(known, len(others)):
        return CANNOT_TELL
    return stale(f"{use.runner} has no flag `{use.name}`", doubts={"never-held": True})


def _may_take(view: View, flag: Use) -> bool:
    """Many frameworks make a flag of a field or a parameter, and all add a few of their own."""
    name = flag.name[2:].removeprefix("no-")
    if name in ("help", "version") or name.endswith("-completion") or is_spelled_out(view, flag):
        return True
    if "-" in name:
        return is_spelled_otherwise(view, flag) or is_used(view, name.replace("-", ""))
    return has_key(view, name) or has_key(view, name.title())


def _name(mention: NameMention, claim: Claim, view: View) -> Verdict:
    name = mention.name
    if not is_distinctive(name) or is_used(view, name) or shows_definition(claim, name):
        return CANNOT_TELL
    if is_for_contributors(claim.path) and (longer := longer_name(view, name)):
        return _misnamed(name, longer, view)
    if not is_nowhere(view, name):
        return CANNOT_TELL
    # A page for users also lists the variables, tools and functions of what they connect.
    ours = {word for each in project_names(view, claim.path) for word in words(each)}
    is_ours_to_list = name.isupper() and words(name)[0] in ours
    # Skills and commands list those of the tools that they drive.
    is_a_guide = is_for_contributors(claim.path) and not _is_a_recipe(claim.path)
    if name == _entry(claim.text) and (is_ours_to_list or is_a_guide):
        others = {each for each in map(_entry, fellows(claim)) if each} - {name}
        if _is_good_company(sum(is_ours(view, each) for each in others), len(others)):
            message = f"the code has no `{name}`, though it has the names beside it"
            return stale(message, doubts={"never-held": True})
    if not is_about_this_repository(view, claim.path):
        return CANNOT_TELL
    for file in path_mentions(claim):
        is_placed = re.search(rf"{name}(?:\(\))?` (?:in |\()`{re.escape(file.path)}", claim.text)
        if is_placed and kin_of(file.path) and (path := located(view, claim, file)):
            evidence = view.evidence(path, 1, f"this file has no {name}")
            return stale(f"`{path}` has no `{name}`", evidence, doubts={"never-held": True})
    return _misnamed(name, near_name(view, name), view)


def _is_a_recipe(path: str) -> bool:
    return not {"skills", "commands"}.isdisjoint(path.split("/"))


def _misnamed(name: str, near: Symbol | None, view: View) -> Verdict:
    if not near:
        return CANNOT_TELL
    message = f"the code has no `{name}`, though it has `{near.definition.name}`"
    return stale(message, near.evidence(view, "it is defined here"), doubts={"never-held": True})


def _member(mention: NameMention, claim: Claim, view: View) -> Verdict:
    """A member of one of our types, which only another of them has."""
    owner, name = mention.qualifier[-1], mention.name
    if not is_distinctive(owner) or not is_distinctive(name) or shows_definition(claim, owner):
        return CANNOT_TELL
    named = holders(view, claim.path, (owner,))
    if len(named) != 1 or not isinstance(named[0], Symbol) or may_have(view, named[0], name):
        return CANNOT_TELL
    if named[0].definition.kind != "class" or not definitions_named(view, name):
        return CANNOT_TELL
    evidence = view.evidence(files_of(named[0])[0], named[0].definition.line, f"this is {owner}")
    return stale(f"`{owner}` has no `{name}`", evidence, doubts={"never-held": True})


def _entry(line: str) -> str:
    """The name that opens a list's entry or a table's row, or that an example's line sets."""
    match = re.fullmatch(r"(\w+)(?:\(.*\))?", entry_name(line))
    match = match or re.match(r"(?:export )?([A-Z][A-Z0-9_]+)=\S*(?: +#.*)?$", line)
    return match[1] if match else ""


def _uses(claims: Iterable[Claim]) -> Iterator[Use]:
    return (use for claim in claims for use in command_uses(claim))


def _flags(claim: Claim) -> Iterator[Use]:
    """Those that a command line gives a program. After a bare `--` they are another's."""
    uses = setting_uses(claim) if "--" in claim.text and " -- " not in claim.text else ()
    return (use for use in uses if use.kind == "flag" and use.runner)


def _is_good_company(known: int, others: int) -> bool:
    return known >= _FEWEST_FELLOWS and known >= _SHARE_OF_FELLOWS * others
