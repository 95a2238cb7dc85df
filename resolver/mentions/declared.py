"""Resolves a command, a setting, a tool or anything else that is declared besides code."""

import re

from ...core.change import Thing
from ...core.doubts import Doubt
from ...core.text import words
from ...extractor.claim import Claim
from ...extractor.claims.mention import heads_an_entry
from ...extractor.claims.ownership import shows_definition
from ...extractor.declarations import is_code
from ...extractor.declarations.frameworks import IN_CODE, SETTINGS_BASES
from ...extractor.file_roles import is_for_contributors, is_product, is_readme, is_sample, is_test
from ...extractor.prose.stance import is_plain_statement
from ...extractor.syntax.expression import has_name
from ...extractor.uses.runners import INTERPRETERS
from ...extractor.uses.surroundings import example_of, shows_an_old_way
from ...extractor.uses.use import Use
from ..declared import scopes, spellings
from ..declared.index import is_called, things_at, things_in, things_named, tool_in_place_of
from ..names.symbols import definitions_named
from ..names.uses import is_put_together
from ..project.manifest_scope import dependencies_like
from ..project.own_version import project_names
from ..project.places import (
    is_about_this_repository,
    is_instructions,
    is_lent,
    is_sent_away,
    named_folders,
)
from ..resolve import Answer, External, Found, Missing, Open, doubting, resolve
from ..view import View, folders_above, per_view
from .owners import names_a_program, other_owner

# A reader in one folder cannot run what another declares of these.
_BY_FOLDER = ("command", "tool")
_OF_THE_SYSTEM = r"(?:LC|LD|DYLD|SSL_CERT)_\w+|(?:HTTPS?|ALL|NO)_PROXY"
_OF_A_SERVICE = tuple(
    f"{each}_" for each in "GITHUB GH AWS AZURE GOOGLE DOCKER NPM OPENAI ANTHROPIC OTEL".split()
)
SUPPLIED_TO_PROGRAMS = ("help", "version", "completion")
_ROWS_NEARBY = 6
_INCLUDED = (".mk", ".just")
_SETTINGS = ("flag", "variable", "key")
# The flags of what lies here are a helper's, and seldom those that a page means.
_HELPERS = frozenset(("script", "scripts", "tools", "hack", "ci", "evals", ".github", "xtask"))


@resolve.register
def _(use: Use, claim: Claim, view: View, was: Found | None = None) -> Answer:
    if reason := why_not_ours(use, claim, view):
        return External(reason)
    if use.place:
        is_known = scopes.folder_called(view, scopes.folders_in_reach(view, claim, ""), use.place)
        if not is_known and use.kind == "feature":
            return External(f"it is {use.place}'s")
        use = use._replace(elsewhere=False) if is_known else use._replace(place="")
    declared = next(iter(_in_reach(use, claim, view)), None)
    if thing := declared or spellings.literal_named(view, use.kind, use.name):
        if not was and (reason := _why_not_meant(use, claim, view)):
            return External(reason)
        # A literal that is only passed on to another program is no flag of ours.
        is_given = use.kind == "flag" and use.owner
        is_ours = bool(declared or (is_given and scopes.is_own_program(view, use.owner, claim)))
        is_unique = is_ours and len(words(use.name)) > 1 and _is_public(thing)
        is_unique = is_unique and not _is_shared(use, claim, view)
        return Found(thing, view, _doubts(use, thing, not declared, claim, view), is_unique)
    if was and view.later:
        return Missing()  # Of the snapshots between, dating asks only whether it was there.
    if was and scopes.may_hide(view, was.thing):
        return Open(f"{was.thing.path} has a syntax error")
    if use.kind == "tool":
        return _tool(use, claim, view, was) if was else Missing()
    if use.kind in (*_SETTINGS, "subcommand", "route", "port", "MCP tool"):
        return _in_code(use, claim, view, was)
    return _in_files(use, claim, view, was)


def has_own_prefix(variable: str, claim: Claim, view: View) -> bool:
    prefixes = ("_".join(words(each)).upper() for each in project_names(view, claim.path))
    return variable.startswith(tuple(f"{each}_" for each in prefixes))


def why_not_ours(use: Use, claim: Claim, view: View) -> str:
    program = use.owner
    if use.kind in ("tool", "skill"):
        is_ours = is_for_contributors(claim.path) and not is_lent(claim.path)
        is_ours = is_ours or (
            is_instructions(view, claim.path)
            and (use.kind == "skill" or is_about_this_repository(view, claim.path))
        )
        return "" if is_ours else "a page for users shows those of the reader's own project"
    if use.kind == "variable" and re.fullmatch(_OF_THE_SYSTEM, use.name):
        return "the system and most libraries read that variable"
    if use.kind == "flag" and use.name not in claim.text and not view.files_ending("go.mod"):
        return "only a program in Go takes a long flag with one dash"
    if use.kind == "MCP tool":
        return "" if _has_mcp(view) else "no MCP server is here"
    is_passed_on = use.kind != "subcommand" and (not program or "." in program or "/" in program)
    is_passed_on |= use.kind == "flag" and program in INTERPRETERS
    if use.kind not in ("flag", "subcommand", "extra") or is_passed_on:
        return ""
    return "" if scopes.is_own_program(view, program, claim) else f"it is {program}'s"


@per_view
def _has_mcp(view: View) -> bool:
    return any(map(is_code, view.candidates("mcp")))


def _why_not_meant(use: Use, claim: Claim, view: View) -> str:
    said = claim.reading.words
    if any(said.previous(at).is_a("past-tense") for at in said.find("begun")):
        return "that a release added it stays true"
    if shows_an_old_way(claim):
        return "the example shows an old, a wrong or another project's way"
    if whose := other_owner(claim, use.name, view):
        return f"the sentence says that it is {whose}'s"
    if is_shown_in_page(use, claim):
        return "what the page has its reader write declares it"
    is_stated = use.text or (is_instructions(view, claim.path) and is_plain_statement(claim))
    if use.kind == "tool" and (said.has("negation") or not is_stated):
        return "the sentence does not say to use it"
    return ""


def is_shown_in_page(use: Use, claim: Claim) -> bool:
    if use.kind == "MCP tool":
        return shows_definition(claim, use.name)
    if use.kind == "variable":
        return claim.in_page and f"${{{use.name}" in claim.document.text
    is_keyed = use.kind in ("command", "service") and claim.in_page
    key = rf'(?m)^\s*"?{re.escape(use.name)}"?:(?: *$| *["\[{{])'
    return is_keyed and bool(re.search(key, claim.document.text))


def _in_reach(use: Use, claim: Claim, view: View) -> list[Thing]:
    """Nearest first."""
    if use.kind not in _BY_FOLDER:
        return _anywhere(use, claim, view)
    folders = scopes.folders_in_reach(view, claim, use.place)
    near = [each for folder in folders for each in things_at(view, folder) if _fits(use, each)]
    if near or use.place:
        return near
    # A nox session is declared in code, and what is included may lie anywhere.
    is_sent = use.elsewhere or named_folders(view, claim) or use.owner in ("nox", "task", "gradle")
    return [e for e in _anywhere(use, claim, view) if is_sent or e.path.endswith(_INCLUDED)]


def _anywhere(use: Use, claim: Claim, view: View) -> list[Thing]:
    """The code of tests and samples declares things only for the pages that lie among them."""
    above = folders_above(claim.path)
    return [
        each
        for each in things_named(view, use.kind, use.name)
        if _fits(use, each)
        if use.kind not in IN_CODE
        or is_product(each.path)
        or folders_above(each.path)[0] in above
        or (is_sample(claim.path) and is_readme(claim.path) and each.path.startswith(above[0]))
        or (is_test(each.path) and is_about_this_repository(view, claim.path))
        or use.elsewhere
    ]


def _fits(use: Use, thing: Thing) -> bool:
    is_owned = use.kind in ("command", "package", "program", "feature")
    return is_called(thing, use.kind, use.name) and (not is_owned or thing.owner == use.owner)


def _is_public(thing: Thing) -> bool:
    return thing.kind != "flag" or _HELPERS.isdisjoint(thing.path.split("/"))


def _is_shared(use: Use, claim: Claim, view: View) -> bool:
    """Whether another program may well take it too: a service's, or one that the sentence names."""
    if use.kind == "variable":
        return use.name.startswith(_OF_A_SERVICE) and not has_own_prefix(use.name, claim, view)
    return use.kind == "flag" and not use.owner and names_a_program(claim, view)


def _doubts(use: Use, thing: Thing, is_literal: bool, claim: Claim, view: View) -> frozenset[Doubt]:
    """Why the sentence may mean something else. A rename settles `namesake` and `partial`."""
    if use.kind in _SETTINGS:
        if use.kind == "variable":
            is_ours = has_own_prefix(use.name, claim, view)
            is_literal &= not (is_ours and claim.in_page)
        elif use.owner:
            is_ours = thing.path.endswith(use.owner.lstrip("./"))
            is_ours |= scopes.is_own_program(view, use.owner, claim)
        else:
            is_prose = claim.in_page and claim.role != "code"
            is_ours = use.kind == "flag" and "-" in use.name[2:] and is_prose and _is_public(thing)
        is_ours = (is_ours and not _is_shared(use, claim, view)) or thing.path == claim.path
        is_listed = use.kind != "key" and not is_literal and _is_public(thing)
        is_ours |= is_listed and heads_an_entry(claim, use.offsets[0])
        # A guide for users also shows their own programs, and those of other projects.
        is_in_a_guide = claim.in_page and not is_for_contributors(claim.path)
        # A key may now be a plug-in's, and a short flag any program's.
        is_anyone_s = use.kind == "key" or (use.kind == "flag" and len(words(use.name)) < 3)
        is_in_reach = is_product(thing.path) or thing.path == claim.path
        is_in_reach = is_in_reach or is_about_this_repository(view, claim.path)
        return doubting(
            namesake=(is_literal and thing.path != claim.path) or not is_ours,
            rival=is_in_a_guide and not is_ours and is_anyone_s,
            nearby=not is_in_reach,
        )
    if use.kind in ("subcommand", "MCP tool"):
        # A plug-in may add one, and a later word of a command may be an argument.
        parents = use.text.split()[1:-1]
        text = thing.path + (view.text(thing.path) or "") if parents else ""
        is_stray = any(each not in text for each in parents)
        return doubting(
            partial=use.kind == "subcommand" or is_literal, rival=is_literal or is_stray
        )
    # The reader of a page for users is in a project of their own.
    is_here = is_readme(claim.path) or is_about_this_repository(view, claim.path)
    is_here = (is_here or not claim.in_page) and not is_sent_away(view, claim)
    is_far = folders_above(thing.path)[0] not in scopes.folders_in_reach(view, claim, use.place)
    is_published = use.kind == "package" and use.elsewhere
    return doubting(
        rival=not is_here or is_published or use.kind in ("route", "port", "skill"),
        namesake=not claim.in_page,
        nearby=is_far and use.kind == "command",
    )


def _in_files(use: Use, claim: Claim, view: View, was: Found | None) -> Answer:
    if reason := scopes.why_it_may_run(use, claim, view, was):
        return Open(reason)
    far = {each.path for each in _anywhere(use, claim, view) if not use.place}
    if was:
        if not far <= {each.path for each in _anywhere(use, claim, was.view)}:
            return Open(f"{min(far)} declares it now")
        return Missing(doubts=doubting(rival=far, partial=scopes.is_open_scope(view, was.thing)))
    folders = () if far or use.elsewhere else scopes.folders_in_reach(view, claim, use.place)
    offered = [
        each
        for folder in folders
        for each in things_at(view, folder)
        if use.kind == each.kind == "command" and each.owner == use.owner
    ]
    files = {each.path: each for each in offered}.values()
    is_closed = offered and not any(scopes.is_open_scope(view, each) for each in files)
    return Missing(Thing("file", offered[0].path, offered[0].path) if is_closed else None)


def _in_code(use: Use, claim: Claim, view: View, was: Found | None) -> Answer:
    kind, name = use.kind, use.name
    if kind in ("flag", "subcommand") and name.lstrip("-") in SUPPLIED_TO_PROGRAMS:
        return Open("most frameworks for command lines supply it")
    # A test may keep the name of what the product has lost, only to show that it is gone.
    in_tests = is_test(claim.path) or bool(was and not is_product(was.thing.path))
    if kind != "subcommand" and spellings.is_spelled_out(view, kind, name, in_tests):
        return Open("the code has that name, though in no declaration that we read")
    if not was:
        return Missing()
    if kind == "MCP tool" and is_put_together(view, name):
        return Open("the code may put that name together")
    old, program = was.thing, use.owner.rpartition("/")[2]
    if kind == "flag" and spellings.may_declare_a_word(view, was.view, old):
        return Open("the code has that word in a string, though in no declaration that we read")
    then, now = (things_named(each, "program", program) for each in (was.view, view))
    if then and not now:
        return External(f"{program} is no longer installed from here")
    is_declared = old in things_in(was.view, old.path)
    # While the file goes on using its framework, that has the last word on what it declares.
    left = {each.name for each in things_in(view, old.path) if each.kind == kind}
    is_closed = is_declared and bool(left) and "*" not in left
    if kind == "port" and not is_declared:
        has, had = (re.findall(r"\b\d{4,5}\b", e.text(old.path) or "") for e in (view, was.view))
        if set(has) <= set(had):
            return Open("a port that is no longer set may be the framework's own default")
    # The framework that has taken over may make it of a field.
    if kind in ("flag", "subcommand") and not is_closed and _has_field(view, name):
        return Open("a field has that name")
    if kind == "subcommand" and (path := _registrar(use, old, is_closed, view)):
        return Open(f"{path} may register it in another way")
    if kind not in _SETTINGS:
        return Missing()
    # Where the whole file has gone, a dependency may have taken its work over.
    is_taken_over = kind != "key" and not view.exists(old.path)
    if kind == "variable":
        is_rival = is_taken_over and not has_own_prefix(name, claim, view)
        may_be_read = _may_be_read(name, claim, view, was)
        return Missing(doubts=doubting(partial=may_be_read, rival=is_rival))
    is_kept = spellings.is_spelled_otherwise(view, kind, name)
    is_kept = is_kept or (kind == "flag" and any(spellings.files_quoting(view, name[2:])))
    # A string that came as the declaration went is a row of a table that flags are made from.
    is_tabled = spellings.is_tabled(view, name) and not spellings.is_tabled(was.view, name)
    may_be_made = is_tabled or (is_kept and not is_closed)
    return Missing(doubts=doubting(namesake=is_kept, partial=may_be_made, rival=is_taken_over))


def _has_field(view: View, name: str) -> bool:
    found = definitions_named(view, "".join(map(str.title, words(name))))
    return any(each.definition.kind == "field" and is_product(each.path) for each in found)


def _registrar(use: Use, old: Thing, is_closed: bool, view: View) -> str:
    """A file that still quotes the name, or has a function of that name, where that may count."""
    for path in spellings.files_quoting(view, use.name):
        text = view.text(path) or ""
        is_named_for_it = any(set(words(path)) >= set(words(e)) for e in use.text.split()[1:])
        is_near = path == old.path or (
            is_named_for_it and any(cue in text for cue in IN_CODE[use.kind])
        )
        if is_near or not is_closed:
            return path
    found = definitions_named(view, use.name.replace("-", "_"))
    kept = (each.path for each in found if each.path == old.path or not each.definition.parent)
    return next(kept, "") if not is_closed and "-" in use.name else ""


def _may_be_read(name: str, claim: Claim, view: View, was: Found) -> bool:
    """By a loader under another spelling, by its prefix alone, or by the library that it names."""
    if spellings.is_spelled_otherwise(view, "variable", name):
        return True
    if any(base in (was.view.text(was.thing.path) or "") for base in SETTINGS_BASES):
        return False
    prefixes = [name[: at + 1] for at, letter in enumerate(name) if letter == "_" and at]
    prefixes += [each[:-1].lower().replace("_", ".") for each in prefixes[1:]]
    libraries = () if has_own_prefix(name, claim, view) else words(name)[:2]
    return any(any(spellings.files_quoting(view, each)) for each in prefixes) or any(
        each in dependencies_like(view, each) for each in libraries
    )


def _tool(use: Use, claim: Claim, view: View, was: Found) -> Answer:
    """Only a package manager that another has replaced is sure to fail."""
    new = tool_in_place_of(was.thing, was.view, view)
    installs = was.thing.value.endswith("package manager")
    if not new and (installs or not use.text or spellings.is_still_run(view, use.name)):
        return Open("it needs no declaration to be installed and run")
    shown = " ".join(each.sentence.paragraph for each in example_of(claim).lines)
    if claim.text.startswith("|"):
        near = claim.document.lines[max(claim.line - _ROWS_NEARBY, 0) : claim.line + _ROWS_NEARBY]
        shown += "".join(f" {row}" for row in near if row.startswith("|"))
    if new and has_name(shown.lower(), new.name):
        return Open(f"the reader is offered {new.name} too")
    is_order = installs and use.text and is_instructions(view, claim.path)
    if installs and not is_order and use.text.endswith((" run", " test", " start")):
        return Open("any package manager runs a script")
    return Missing(doubts=doubting(rival=not is_order or spellings.is_still_run(view, use.text)))
