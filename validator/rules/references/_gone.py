"""The one judgement of every kind of declaration: it was declared, and it is not."""

from collections.abc import Iterator
from typing import NamedTuple

from ....core.finding import Evidence
from ....core.text import longest_token, offsets_of
from ....extractor.claim import Claim
from ....extractor.declarations import Kind
from ....extractor.declarations.frameworks import SETTINGS_BASES
from ....extractor.file_roles import is_for_contributors, is_product, is_readme
from ....extractor.prose.stance import is_asserted, is_meant, is_plain_statement, possessor
from ....extractor.uses.command_lines import command_uses
from ....extractor.uses.names import (
    address_uses,
    mcp_uses,
    setting_uses,
    skill_uses,
    tools_in_prose,
)
from ....extractor.uses.surroundings import (
    entry_name,
    example_of,
    fellows,
    folders_of,
    is_placeholder,
)
from ....extractor.uses.use import Use
from ....resolver.declared.heirs import Former, former, new_name, new_tool
from ....resolver.declared.index import Place, places_of
from ....resolver.declared.remains import is_unreadable, may_be_inherited, may_live_on
from ....resolver.declared.standing import is_far, may_be_ours, near_places, own_places, places_for
from ....resolver.declared.traces import (
    LOOKUP,
    has_literal,
    is_spelled_out,
    is_still_run,
    literal_places,
)
from ....resolver.names.symbols import is_in_code, is_used
from ....resolver.project.places import is_instructions
from ....resolver.view import View
from ...fixes.edits import edits_at
from ...rule import CANNOT_TELL, HOLDS, Doubts, Lead, Verdict, stale

_SETTINGS = ("flag", "variable", "key")
# A reader who follows one of these fails at once, so instructions that have one are proven wrong.
_ORDERS = ("command", "tool", "service")
_MESSAGES: dict[Kind, str] = {
    **dict.fromkeys(("command", "subcommand"), "`{text}` no longer exists"),
    **dict.fromkeys(("flag", "variable", "key"), "the code no longer reads `{name}`"),
    "tool": "the project no longer uses {name}",
}


class Binding(NamedTuple):
    """`others` are the files that declared a namesake at the time."""

    use: Use
    old: Former
    evidence: Evidence
    others: frozenset[str]
    is_near: bool
    was_installed: bool


def commands(claim: Claim) -> Iterator[Use]:
    kinds = ("command", "subcommand") if claim.in_page else ("command",)
    return (use for use in command_uses(claim) if use.kind in kinds)


def tools(claim: Claim) -> Iterator[Use]:
    yield from (use for use in command_uses(claim) if use.kind == "tool")
    yield from tools_in_prose(claim)


def settings(claim: Claim) -> Iterator[Use]:
    return setting_uses(claim)


def others(claim: Claim) -> Iterator[Use]:
    yield from (use for use in command_uses(claim) if use.kind in ("service", "extra", "feature"))
    yield from address_uses(claim)
    yield from skill_uses(claim)
    yield from mcp_uses(claim)


def check(use: Use, claim: Claim, view: View) -> Verdict | Lead:
    if not may_be_ours(view, use, claim) or is_spelled_out(view, use):
        return CANNOT_TELL
    if use.kind in ("variable", "key") and not _may_have_prefix(use, claim, view):
        return Lead("removal", longest_token(use.name), line="" if claim.in_page else LOOKUP)
    if places := places_for(view, use, claim):
        if use.kind == "subcommand" and not own_places(use, places):
            return Lead("deletion", use.name.replace("-", "_"))
        if not is_far(view, use, claim):
            return HOLDS
    if use.kind == "MCP tool" and not _is_among_tools(use, claim, view):
        if is_in_code(view, use.name) or has_literal(view, use.name):
            return CANNOT_TELL
        # A message that tells of the old name keeps its token in the file.
        if not is_used(view, use.name):
            return Lead("removal", use.name)
    return Lead("written")


def _is_meant(use: Use, claim: Claim, view: View) -> bool:
    # Pages for users show the tools and skills of the reader's own project.
    is_ours = is_for_contributors(claim.path) or is_instructions(view, claim.path)
    if use.kind in ("tool", "skill") and not is_ours:
        return False
    words = claim.reading.words
    # That a release added a setting stays true.
    if any(words.previous(at).is_a("past-tense") for at in words.find("begun")):
        return False
    introduction = example_of(claim).introduction
    if introduction and not is_meant(introduction):
        return False
    # A file that the page has its reader write may be what reads the variable.
    if use.kind == "variable" and any(f"${{{use.name}" in line for line in claim.document.lines):
        return False
    # To forbid the old tool is to say that it was left.
    if use.kind == "tool" and words.has("negation"):
        return False
    if use.kind == "tool" and not use.text:
        return is_instructions(view, claim.path) and is_plain_statement(claim)
    return is_meant(claim, use.name) and not possessor(claim, use.name)[:1].isupper()


def bind(use: Use, claim: Claim, view: View) -> Binding | None:
    if not _is_meant(use, claim, view):
        return None
    places = places_for(view, use, claim)
    # A name that something else already declared from afar was not this one's.
    if places and is_far(view, use, claim) and (not claim.in_page or len(places) > 1):
        return None
    place = next(iter(own_places(use, places) or places or literal_places(view, use)), None)
    if not place:
        return None
    said = "it was read here" if use.kind in _SETTINGS else f"{use.name} was defined here"
    evidence = view.evidence(place.path, place.declaration.line, said, past=True)
    namesakes = frozenset(each.path for each in places) - {place.path}
    is_near = place in near_places(view, use, claim) or use.kind != "command"
    use = use._replace(elsewhere=use.elsewhere or is_far(view, use, claim))
    is_near &= use.kind == "command" or is_product(place.path)
    return Binding(use, former(view, place), evidence, namesakes, is_near, _is_installed(use, view))


def judge(binding: Binding, claim: Claim, view: View) -> Verdict:
    use, old = binding.use, binding.old
    places = places_for(view, use, claim)
    if (places and not _are_namesakes(binding, places, claim, view)) or is_spelled_out(view, use):
        return HOLDS
    if is_unreadable(view, old.place.path) or may_live_on(view, use, old):
        return CANNOT_TELL
    if binding.was_installed and not _is_installed(use, view):
        return CANNOT_TELL  # The whole program went, perhaps into a package of its own.
    is_order = is_instructions(view, claim.path) or (
        use.kind == "command" and is_readme(claim.path)
    )
    doubts: Doubts = {
        # After `cd my-app`, the reader is in a project of their own.
        "rival": use.kind not in _ORDERS
        or not is_order
        or any(map(is_placeholder, folders_of(claim))),
        "nearby": not binding.is_near,
        "namesake": places,
        "hedged": not is_asserted(claim, use.name),
    }
    if use.kind == "tool":
        return _replaced(binding, claim, view, doubts)
    if new := new_name(view, old):
        return _renamed(binding, claim, new, doubts)
    # A port that is no longer set may be the framework's own default.
    if use.kind == "port" and old.place.declaration not in old.beside:
        return CANNOT_TELL
    doubts["partial"] = may_be_inherited(view, old.place)
    message = _MESSAGES.get(use.kind, "the {kind} `{name}` no longer exists")
    return stale(message.format(**use._asdict()), binding.evidence, doubts=doubts, refuted=True)


def _is_installed(use: Use, view: View) -> bool:
    is_part = use.kind in ("subcommand", "flag") and bool(use.runner)
    return is_part and bool(places_of(view, "program", use.runner))


def _may_have_prefix(use: Use, claim: Claim, view: View) -> bool:
    """A class of settings declares a variable whose name stands nowhere in the code."""
    is_variable = use.kind == "variable" and (claim.in_page or claim.role == "code")
    return is_variable and any(map(view.candidates, SETTINGS_BASES))


def _is_among_tools(use: Use, claim: Claim, view: View) -> bool:
    """In a list of tools, a name means the tool and not a function that shares it."""
    own, *others = (entry_name(each).partition("(")[0] for each in (claim.text, *fellows(claim)))
    names = filter(str.isidentifier, others if own == use.name else ())
    return any(places_of(view, use.kind, name) for name in names)


def _are_namesakes(binding: Binding, places: list[Place], claim: Claim, view: View) -> bool:
    """Whether all that is left was there before, beside the one that the sentence meant."""
    use = binding.use
    if not binding.others.issuperset(each.path for each in places):
        return False
    if use.kind == "subcommand":
        return bool(own_places(use, [binding.old.place])) and not own_places(use, places)
    return is_far(view, use, claim)


def _renamed(binding: Binding, claim: Claim, new: str, doubts: Doubts) -> Verdict:
    use, old = binding.use, binding.old.place.declaration.name
    # A route or a task may be declared without the prefix that it is used under.
    if not use.name.endswith(old):
        return stale(
            f"`{old}` was renamed to `{new}`", binding.evidence, doubts=doubts, refuted=True
        )
    new = use.name.removesuffix(old) + new
    written = use.text if use.text.endswith(use.name) and use.text in claim.text else use.name
    # A plain word that stands twice in the sentence may be English once.
    is_clear = written != use.name or not written.isalpha()
    is_clear = is_clear or len(list(offsets_of(claim.text, written))) == 1
    return stale(
        f"port {old} was changed to {new}"
        if use.kind == "port"
        else f"`{use.name}` was renamed to `{new}`",
        binding.evidence,
        doubts=doubts,
        refuted=True,
        help=f"write {new}",
        edits=edits_at(
            claim, offsets_of(claim.text, written), written, written.removesuffix(use.name) + new
        )
        if is_clear
        else (),
    )


def _replaced(binding: Binding, claim: Claim, view: View, doubts: Doubts) -> Verdict:
    use, heir = binding.use, new_tool(view, binding.old)
    installs = binding.old.place.declaration.value.endswith("package manager")
    if not heir:
        # It needs no declaration to be installed and run.
        if installs or not use.text or is_still_run(view, use.name):
            return CANNOT_TELL
        message = _MESSAGES["tool"].format(name=use.name)
        return stale(message, binding.evidence, doubts=doubts | {"rival": True})
    new = heir.declaration.name
    shown = " ".join(each.sentence.paragraph for each in example_of(claim).lines)
    if any(offsets_of(f" {shown.lower()}", new)):
        return CANNOT_TELL  # The reader is offered a choice.
    # The old tool may live on beside the new one.
    if not installs or not use.text or is_still_run(view, use.text):
        doubts["rival"] = True
    return stale(
        f"the project has moved from {use.name} to {new}",
        binding.evidence,
        view.evidence(heir.path, heir.declaration.line, f"{new} is declared here"),
        doubts=doubts,
        refuted=True,
        help=f"give the command for {new}",
    )
