"""A sentence names a command, a setting, a tool or another declaration that is not there."""

import re
from collections.abc import Iterator
from functools import partial

from ....core.change import Kind, Thing
from ....core.finding import TextEdit
from ....core.text import longest_token
from ....extractor.claim import Claim
from ....extractor.declarations.declaration import search_token
from ....extractor.declarations.frameworks import SETTINGS_BASES
from ....extractor.declarations.literals import LOOKUP
from ....extractor.file_roles import is_test
from ....extractor.uses import names
from ....extractor.uses.command_lines import command_uses
from ....extractor.uses.use import Use, merged
from ....resolver.changes.comparison import Comparison
from ....resolver.changes.listing import changes
from ....resolver.declared.spellings import is_spelled_out
from ....resolver.mentions.declared import why_not_ours
from ....resolver.resolve import Missing
from ....resolver.view import View
from ...fixes.edits import edits_at
from ...rule import AnyRule, Lead, SearchTerm
from ._mention_rule import Sort
from ._never_declared import Reader, never_declared

# What stands before a mention, for the kinds whose names are often plain words.
_BEFORE = {"command": "[ ,=`]", "service": " ", "subcommand": r"\w "}
_ALIKE_IN_NODE = r"(?:npm|yarn|pnpm) (?:install|test|start|run)"


def read(kinds: tuple[Kind, ...], readers: tuple[Reader, ...], claim: Claim) -> list[Use]:
    return merged(use for reader in readers for use in reader(claim) if use.kind in kinds)


def is_spelled(use: Use, claim: Claim, view: View) -> bool:
    """What the code spells out cannot be missing, whatever declares it."""
    if use.kind not in ("key", "variable", "flag", "route", "MCP tool"):
        return False
    is_ours = not why_not_ours(use, claim, view)
    return is_ours and is_spelled_out(view, use.kind, use.name, is_test(claim.path))


def lead(use: Use, missing: Missing, claim: Claim, view: View) -> Lead:
    found = Lead("written")
    if use.kind == "MCP tool":
        found = Lead("definition", use.name, line=r"""["']\0["']""")
    elif use.kind in ("variable", "key") and _leaves_a_trace(use, claim, view):
        token = longest_token(use.name)
        whole = re.escape(use.name).replace(token, "\0", 1)
        found = Lead("removal", token, line=whole if claim.in_page else LOOKUP)
    never = never_declared(use, missing, claim, view)
    return found._replace(otherwise=never) if never else found


def _leaves_a_trace(use: Use, claim: Claim, view: View) -> bool:
    """A class of settings has its variables' names nowhere, and `a-b` is made of common words."""
    if use.kind == "key":
        return use.name.isidentifier() or (claim.role == "code" and "." not in use.name)
    is_shown = claim.in_page or claim.role == "code"
    return not (is_shown and any(map(view.candidates, SETTINGS_BASES)))


def respell(use: Use, claim: Claim, view: View, new: Thing) -> tuple[TextEdit, ...]:
    """Most tools take other arguments than the next, and a route may be used under a prefix."""
    name = new.name
    if use.kind == "tool":
        is_alike = re.fullmatch(_ALIKE_IN_NODE, use.text.replace(use.name, name, 1))
        if not is_alike or len(use.offsets) != 1:
            return ()
    if use.kind == "route" and use.name.count("/") != name.count("/"):
        return ()
    prefix = use.name.partition(":")[0]
    if use.owner == "task" and ":" in use.name and prefix in new.path:
        name = f"{prefix}:{name}"
    if use.kind == "command" and use.text == f"npm {use.name}":
        name = f"run {name}"
    # A program in Go takes a long flag with one dash too.
    skipped = use.kind == "flag" and not claim.text.startswith("--", use.offsets[0])
    old, name = use.name[skipped:], name[skipped:]
    return edits_at(claim, use.offsets, old, name) if new.name != use.name else ()


def watch(kinds: tuple[Kind, ...], comparison: Comparison) -> Iterator[SearchTerm]:
    for verb, old, _ in changes(comparison, *kinds):
        if verb == "changed":
            continue
        if old.kind in ("tool", "route", "extra", "package"):
            # A page may spell these in another case, with dashes, or under a prefix.
            spellings = (old.name, old.name.replace("_", "-"))
            yield from (SearchTerm((t,)) for e in spellings if (t := search_token(old.kind, e)))
        elif token := longest_token(old.name):
            before = "" if old.owner == "task" else _BEFORE.get(old.kind, "")
            yield SearchTerm((token,), before + re.escape(old.name.removeprefix("-")))


def _rule(ids: str, kinds: tuple[Kind, ...], *readers: Reader, comments: str = "") -> AnyRule:
    """`comments` is the cue by which it is known in those, if it reads them."""
    sort = Sort(read=partial(read, kinds, readers), lead=lead, respell=respell)
    return sort.rule(
        *ids.split(),
        cues=(comments,) if comments else (),
        is_plain=is_spelled,
        watch=partial(watch, kinds),
        reads=("pages", "headings", "code", *["comments"] * bool(comments)),
    )


RULES = (
    _rule(
        "missing-command never-declared",
        ("command", "subcommand", "program"),
        command_uses,
        names.script_uses,
        comments="quote",
    ),
    _rule(
        "missing-setting never-declared",
        ("flag", "variable", "key"),
        names.setting_uses,
        comments="code",
    ),
    _rule(
        "missing-declaration",
        ("feature",),
        partial(names.labelled_uses, "feature"),
        comments="feature",
    ),
    _rule("missing-tool", ("tool",), command_uses, names.tools_in_prose),
    _rule(
        "missing-declaration never-declared",
        ("service", "extra", "feature", "package", "route", "port", "skill", "MCP tool"),
        *(command_uses, names.address_uses, names.crate_uses, names.skill_uses, names.mcp_uses),
        names.listed_features,
    ),
)
