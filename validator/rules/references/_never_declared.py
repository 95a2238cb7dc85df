"""A page gives a command, a setting or an MCP tool that no commit had, where all are known."""

import re
from collections.abc import Callable, Iterable

from ....core.change import Thing
from ....core.text import words
from ....extractor.claim import Claim, claims_in
from ....extractor.file_roles import is_readme
from ....extractor.prose.stance import is_asserted, is_plain_statement, may_plan
from ....extractor.uses.command_lines import command_uses
from ....extractor.uses.names import mcp_uses, setting_uses
from ....extractor.uses.runners import FALLING_BACK
from ....extractor.uses.surroundings import entry_name, example_of, is_placeholder
from ....extractor.uses.use import Use
from ....resolver.declared.index import things_in, things_named
from ....resolver.declared.scopes import is_own_program
from ....resolver.declared.spellings import files_quoting, is_spelled_otherwise, is_tabled
from ....resolver.mentions.declared import SUPPLIED_TO_PROGRAMS, has_own_prefix, is_shown_in_page
from ....resolver.names.symbols import code_candidates, is_used
from ....resolver.project.places import is_about_this_repository, is_lent
from ....resolver.resolve import Found, Missing, resolve
from ....resolver.view import View
from ...rule import Verdict, stale

Reader = Callable[[Claim], Iterable[Use]]

_SHARE_DECLARED = 0.7
_ONLY_SCRIPTS = ("pnpm run ", "composer run")
# These make a variable of each key of the settings.
_LOADERS = ("SetEnvPrefix", "AutomaticEnv", "auto_envvar_prefix", "with_prefix", "envconfig")
_FEWEST_BESIDE, _MOST_ASKED = 2, 20


def never_declared(use: Use, missing: Missing, claim: Claim, view: View) -> Verdict | None:
    judge = _JUDGES.get(use.kind)
    # In a comment, a command in quotes is as often what the code handles.
    is_typed = claim.in_page or (use.text and f"`{use.text}" in claim.text)
    verdict = judge(use, missing, claim, view) if judge and is_typed else None
    if not verdict or is_placeholder(use.name) or is_shown_in_page(use, claim):
        return None
    example = example_of(claim)
    # "If you change a type, run `make mocks`" is as good an order as any.
    is_order = use.kind == "command" and claim.in_page and not claim.reading.has("illustration")
    is_said = is_asserted if is_order else is_plain_statement
    is_plain = is_said(claim, use.name) and not may_plan(claim.reading)
    is_plain = is_plain and is_said(example.introduction or claim)
    is_wish = claim.reading.has("will") and not claim.reading.has("trigger")
    # A denial, or an example that shows an error, has the wrong word on purpose.
    is_fault = claim.reading.has("negation") or any(e.reading.has("fault") for e in example.lines)
    return verdict if is_plain and not (is_wish or is_fault) else None


def _command(use: Use, missing: Missing, claim: Claim, view: View) -> Verdict | None:
    """Even a project's own skills are often written for any project."""
    is_a_file = "." in use.name or "/" in use.name
    if not (missing.scope and use.text) or is_a_file or "skills/" in claim.path:
        return None
    may_be_a_program = use.text.partition(" ")[0] in (*FALLING_BACK, "composer")
    if may_be_a_program and ":" not in use.name and not use.text.startswith(_ONLY_SCRIPTS):
        return None
    if claim.in_page and not is_about_this_repository(view, claim.path):
        return None
    # In a block of plain text, "make sure that" has no known target at all.
    longer = (e for e in command_uses(claim) if e.kind == "command" and e != use)
    beside = (e for e in longer if e.text.startswith(use.text) or use.text.startswith(e.text))
    if any(isinstance(resolve(each, claim, view), Missing) for each in beside):
        return None
    evidence = view.evidence(missing.scope.path, 1, f"this file has no {use.name}")
    return stale(f"`{use.text}` does not exist", evidence)


def _flag(use: Use, missing: Missing, claim: Claim, view: View) -> Verdict | None:
    """After a bare `--`, flags are another program's."""
    is_given = use.owner and " -- " not in claim.text and is_own_program(view, use.owner, claim)
    is_entry = not use.owner and _opens_entry(use, claim)
    if not (is_given or is_entry) or use.name not in claim.text or _may_be_made(use, view):
        return None
    shown = [(e, at) for e, at in _shown_with(use, claim) if " -- " not in at.text]
    shown = [(e, at) for e, at in shown if is_given or _opens_entry(e, at)]
    # A guide may also show what a plug-in adds, or another release.
    share = _SHARE_DECLARED if is_about_this_repository(view, claim.path) else 1
    shown += [(e, claim) for e in command_uses(claim) if is_given and e.kind == "subcommand"][:1]
    declared = _declared_among(shown, 1 if is_given else _FEWEST_BESIDE, view, share)
    return _beside(declared, f"{use.owner or 'the code'} has no flag `{use.name}`", view)


def _extra(use: Use, missing: Missing, claim: Claim, view: View) -> Verdict | None:
    homes = (each.path for each in things_named(view, "package", use.owner))
    other = next((e for path in homes for e in things_in(view, path) if e.kind == "extra"), None)
    return _beside(other, f"{use.owner} has no extra `{use.name}`", view)


def _variable(use: Use, missing: Missing, claim: Claim, view: View) -> Verdict | None:
    """It has the project's own prefix, or that of a folder whose code reads those beside it."""
    prefix = use.name.partition("_")[0] + "_"
    # Even a comment may show that code puts the name together.
    if any(code_candidates(view, use.name)) or is_used(view, prefix):
        return None
    is_own, declared = has_own_prefix(use.name, claim, view), None
    if claim.document.text.count(prefix) > _FEWEST_BESIDE:
        others = [(e, at) for e, at in _shown_with(use, claim) if e.name.startswith(prefix)]
        declared = _declared_among(others, _FEWEST_BESIDE, view)
    is_ours = is_own or (declared and declared.path.startswith(f"{words(prefix)[0]}/"))
    if not is_ours or _may_be_made(use, view):
        return None
    message = f"the code does not read `{use.name}`"
    if declared:
        return _beside(declared, f"{message}, though it reads those beside it", view)
    # A loader may be given the prefix alone, and code may add the last word to a longer one.
    is_loaded = any(files_quoting(view, prefix[:-1])) or any(map(view.candidates, _LOADERS))
    is_loaded = is_loaded or is_used(view, use.name[: use.name.rfind("_") + 1])
    return None if is_loaded or is_lent(claim.path) else stale(message)


def _mcp_tool(use: Use, missing: Missing, claim: Claim, view: View) -> Verdict | None:
    """It opens an entry of a list, and the other entries are the server's tools."""
    if not _opens_entry(use, claim) or is_used(view, use.name):
        return None
    others = [(each, at) for each, at in _shown_with(use, claim) if _opens_entry(each, at)]
    declared = _declared_among(others, _FEWEST_BESIDE, view)
    return _beside(declared, f"there is no MCP tool `{use.name}`", view)


def _subcommand(use: Use, missing: Missing, claim: Claim, view: View) -> Verdict | None:
    """A guide for users also shows their aliases, and what a plug-in or another edition adds."""
    if len(use.text.split()) != 2 or not is_about_this_repository(view, claim.path):
        return None
    if "skills/" in claim.path or _may_be_made(use, view) or any(files_quoting(view, use.name)):
        return None
    others = [(each, at) for each, at in _shown_with(use, claim) if len(each.text.split()) == 2]
    declared = _declared_among(others, 1, view)
    return _beside(declared, f"{use.owner} has no subcommand `{use.name}`", view)


def _feature(use: Use, missing: Missing, claim: Claim, view: View) -> Verdict | None:
    """Cargo also makes one of each optional dependency, so no manifest may have the word."""
    is_here = is_readme(claim.path) or is_about_this_repository(view, claim.path)
    is_built = re.match(r"cargo (?:build|check|test|run|clippy|bench) ", use.text)
    manifests = view.files_ending("Cargo.toml") if is_here and is_built else []
    if not manifests or "/" in use.name or any(use.name in (view.text(e) or "") for e in manifests):
        return None
    return stale(f"no crate here has a feature `{use.name}`")


def _opens_entry(use: Use, claim: Claim) -> bool:
    return re.split(r"[( =]", entry_name(claim.text))[0] == use.name


def _may_be_made(use: Use, view: View) -> bool:
    """Frameworks make a flag of a field or a parameter, and add a few of their own."""
    joined = use.name.removeprefix("--no-").replace("-", "")
    if joined.endswith(SUPPLIED_TO_PROGRAMS):
        return True
    is_named = is_used(view, joined) or is_used(view, joined.title())
    return is_named or is_spelled_otherwise(view, use.kind, use.name) or is_tabled(view, use.name)


def _shown_with(use: Use, claim: Claim) -> list[tuple[Use, Claim]]:
    """The others of its kind and owner: in its page, or else under its heading."""
    readers: dict[str, Reader] = {"MCP tool": mcp_uses, "subcommand": command_uses}
    section, read = claim.sentence.section, readers.get(use.kind, setting_uses)
    is_page_wide = use.owner or use.kind == "variable"
    lines = (e for e in claims_in(claim.document) if is_page_wide or e.sentence.section == section)
    found = ((each, line) for line in lines for each in read(line) if each.name != use.name)
    return [(e, line) for e, line in found if (e.kind, e.owner) == (use.kind, use.owner)]


def _declared_among(
    others: list[tuple[Use, Claim]], fewest: int, view: View, share: float = _SHARE_DECLARED
) -> Thing | None:
    """One of them, if enough are declared in a way that we read for the list to be whole."""
    answers = {use: resolve(use, claim, view) for use, claim in others[:_MOST_ASKED]}
    found = {use.name: each.thing for use, each in answers.items() if isinstance(each, Found)}
    unknown = {use.name for use in answers if use.name not in found and not _may_be_made(use, view)}
    is_whole = len(found) >= max(fewest, share * (len(found) + len(unknown)))
    return next(iter(found.values())) if is_whole else None


def _beside(other: Thing | None, message: str, view: View) -> Verdict | None:
    """The finding, if there is another of its kind to show where they are declared."""
    place = other and view.evidence(other.path, other.line, f"{other.name} is declared here")
    return stale(message, place) if place else None


_JUDGES = {
    "command": _command,
    "subcommand": _subcommand,
    "flag": _flag,
    "variable": _variable,
    "extra": _extra,
    "feature": _feature,
    "MCP tool": _mcp_tool,
}
