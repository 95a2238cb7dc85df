"""Judges a name that no code has, and that no commit shows to have been there."""

import re
from posixpath import splitext

from ....core.change import Thing
from ....core.text import words
from ....extractor.claim import Claim
from ....extractor.claims.mention import NameMention, class_around
from ....extractor.claims.ownership import is_given, shows_definition
from ....extractor.file_roles import is_agent_instructions, is_test
from ....extractor.prose.reading import Reading
from ....extractor.prose.stance import is_asserted, is_plain_statement, possessor, surely_plans
from ....extractor.prose.tokens import is_distinctive
from ....extractor.uses.surroundings import is_placeholder
from ....resolver.names.lookup import Module, is_go_package, lookup
from ....resolver.names.referents import WORDS_OF_A_TEST, holders
from ....resolver.names.scopes import may_have
from ....resolver.names.symbols import is_used, kin_of
from ....resolver.project.manifest_scope import dependencies_like
from ....resolver.project.places import is_about_this_repository, is_lent
from ....resolver.resolve import Missing
from ....resolver.view import View, folders_above
from ...rule import Verdict, cannot_tell, stale
from ._granted import NOT_OURS, why_not_granted

_LONGEST_VARIABLE = 3


def never_there(mention: NameMention, missing: Missing, claim: Claim, view: View) -> Verdict:
    """It is ours if its scope or its neighbours are. Any other call or link is only a note."""
    name, scope = mention.name, _scope(mention, missing, claim, view)
    is_link = mention.form == "link" or (not claim.in_page and f"[{mention.subject}]" in claim.text)
    is_marked = is_link or mention.form != "bare"
    # A slip shows in an example too, and so does a test that a command selects.
    is_slip = any(each.kind == "name" for each in missing.nearest)
    is_selected = scope and mention.form == "link" and f"::{name}" in claim.text
    is_title = claim.role == "heading" and scope and mention.form == "call"
    if claim.role != "prose" and not (is_selected or is_slip or is_title):
        return NOT_OURS
    if name.endswith("_") or not (is_distinctive(name) or (scope and is_marked)):
        return NOT_OURS
    is_ours = scope or missing.nearest or _is_cited_as_ours(mention, claim, view)
    if not is_ours and (mention.form not in ("call", "link") or mention.qualifier):
        return NOT_OURS
    if is_used(view, name) or view.files_ending(name + splitext(claim.path)[1]):
        return cannot_tell("the code has that name elsewhere")
    if _is_given_a_meaning(mention, claim, is_slip) or is_placeholder(mention.subject):
        return cannot_tell("the name is the text's own, or stands for any")
    if reason := _why_not_said(mention, claim, bool(scope), is_link or is_slip):
        return cannot_tell(reason)
    if not scope:
        return stale(f"the code has no `{name}`", doubts={"namesake": not is_ours})
    evidence = view.evidence(scope.path, scope.line, f"nothing here or elsewhere defines {name}")
    return stale(f"`{scope.name}` has no `{name}`", evidence)


def _is_given_a_meaning(mention: NameMention, claim: Claim, is_slip: bool) -> bool:
    name, text = mention.name, claim.document.text
    if is_slip and is_given(name, claim):
        return True
    # An example's own type may have the member, in a way that we do not read.
    owners = mention.qualifier[-1:] if text.count(name) > len(mention.offsets) else ()
    return any(shows_definition(claim, each) for each in (name, *owners))


def _why_not_said(mention: NameMention, claim: Claim, has_scope: bool, is_exact: bool) -> str:
    """A link or a slip is wrong whatever its sentence says, and our own type's in an aside too."""
    name, reading = mention.name, claim.reading
    if possessor(claim, (*mention.qualifier, name)[0]) and mention.form != "link":
        return "it is said to be another's"
    is_current = claim.sentence.block not in ("history", "disabled") and not surely_plans(reading)
    if is_exact and is_current:
        return ""
    is_said = is_asserted if has_scope else is_plain_statement
    return why_not_granted(claim, name) or "the sentence is hedged" * (not is_said(claim, name))


def _scope(mention: NameMention, missing: Missing, claim: Claim, view: View) -> Thing | None:
    """The closed scope that qualifies it, or the file that it is said to be in."""
    # A module that adapts a library goes by that library's name.
    if not (scope := missing.scope) or dependencies_like(view, scope.name.lower()):
        return None
    if mention.form in ("call", "link") or mention.place:
        return scope
    if mention.is_own and mention.form == "bare" and " = " in claim.text:
        return None  # In an example, `self` is the caller.
    if scope.kind == "file":
        # A key in a tool's settings may start with a module's name.
        is_imported = isinstance(lookup(view, claim.path, "".join(mention.qualifier)), Module)
        is_imported |= len(mention.qualifier) > 1
        is_marked = mention.form != "bare" or f"{mention.subject}]" in claim.text
        # Where paths start at `crate`, a dot never follows a module.
        is_marked &= f"::{mention.name}" in claim.text or not claim.document.language.top_module
        return scope if is_imported and is_marked and is_distinctive(mention.name) else None
    # A value in a page may start with a type's name.
    is_unusual = is_distinctive(mention.name) or mention.name[0].isupper()
    is_code = not claim.in_page or (mention.form == "quoted" and is_unusual)
    return scope if is_code or is_agent_instructions(claim.path) else None


def _is_cited_as_ours(mention: NameMention, claim: Claim, view: View) -> bool:
    """For a name with no scope: where it stands, or the words beside it, show that."""
    if mention.qualifier:
        is_exported = len(mention.qualifier) == 1 and mention.name[0].isupper()
        # A short name of a package is as often a variable's.
        is_exported &= len(mention.qualifier[0]) > _LONGEST_VARIABLE
        is_unknown = is_exported and not is_used(view, mention.name)
        return is_unknown and is_go_package(view, *mention.qualifier)
    if claim.sentence.section.lower() == "see also" and claim.text.startswith(mention.name):
        return True
    # The language has types that need no import, but hardly a function that no code here calls.
    is_label = re.search(rf"{re.escape(mention.name)}(?:\(\))?`\][(\[]", claim.text)
    if mention.form == "link" and not (claim.in_page or is_label) and mention.name[0].islower():
        around = holders(view, claim.path, class_around(claim))
        return not any(may_have(view, each, mention.name) for each in around)
    # Those who work here are told of what the code has or uses.
    is_for_us = claim.in_page and is_about_this_repository(view, claim.path)
    is_for_us = is_for_us and not is_lent(claim.path)
    # An agent's client names the tools of a server so.
    if is_for_us and f"`{mention.name}()`" in claim.text and not mention.name.startswith("mcp__"):
        return True
    is_cited = (is_for_us or kin_of(claim.path)) and _is_a_test(mention, claim, view)
    return bool(is_cited) or (mention.form != "bare" and _is_a_neighbour(mention, claim))


def _is_a_neighbour(mention: NameMention, claim: Claim) -> bool:
    """A name that is said to be above or below, or a call that starts as the file's own do."""
    *start, _ = words(mention.name) or [""]
    places = claim.reading.places_of(mention.name)
    if any(clause.after(at, 4).says("above", "below") for clause, at in places):
        # The line that it points to may be commented out.
        return not claim.in_page and claim.document.text.count(mention.name) == len(mention.offsets)
    own = (words(each.name) for each in claim.document.definitions if each.kind == "function")
    is_call = mention.form == "call"
    return is_call and len(start) > 1 and sum(each[:-1] == start for each in own) > 1


def _is_a_test(mention: NameMention, claim: Claim, view: View) -> bool:
    """It cites a test by its whole name, unless that is cut short or runs over its line."""
    name, at = mention.name, mention.offsets[0]
    if len(words(name)) < WORDS_OF_A_TEST:
        return False
    # Where functions start with a small letter, `TestRows` is a class, and may be a library's.
    is_capital = claim.document.language.doc_opens_with_name or "_" in name or claim.in_page
    opening = ("test_", "Test", "Benchmark") if is_capital else "test_"
    is_one = name.startswith(opening) or claim.text[:at].endswith(" test `")
    if not is_one or (not claim.in_page and Reading(claim.comment.text).may_have("keyword")):
        return False
    if claim.in_page:
        # A runner selects tests by the start of their names.
        start = name.lower()
        return not any(e != start and e.startswith(start) for e in view.tokens_like(name))
    is_cut = at + len(name) + 1 in claim.sentence.breaks
    folder = folders_above(claim.path)[0]
    beside = (folder + each for each in view.listing(folder) if is_test(each))
    having = (each for each in (claim.path, *beside) if name in (view.text(each) or ""))
    codes = (each.code_in(each.whole) for each in map(view.document, having) if each)
    return not is_cut and not any(name in code for code in codes)
