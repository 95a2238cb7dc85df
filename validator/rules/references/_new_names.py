"""Judges a name that no code has, and that no commit shows to have been there."""

import re
from posixpath import splitext

from ....core.change import Thing
from ....core.text import words
from ....extractor.claim import Claim
from ....extractor.claims.mention import NameMention
from ....extractor.claims.ownership import shows_definition
from ....extractor.file_roles import is_agent_instructions, is_test
from ....extractor.prose.reading import Reading
from ....extractor.prose.stance import (
    is_asserted,
    is_plain_statement,
    is_supposed,
    is_told,
    possessor,
    surely_plans,
)
from ....extractor.prose.tokens import is_distinctive
from ....extractor.uses.surroundings import is_placeholder
from ....resolver.names.lookup import Module, lookup
from ....resolver.names.referents import WORDS_OF_A_TEST
from ....resolver.names.symbols import is_used, kin_of
from ....resolver.resolve import Missing
from ....resolver.view import View, folders_above
from ...rule import Verdict, stale

# As an example's own variable, parameter or import, as a blank, or as a label.
_GIVEN = (
    r"(?m)^[>. \t]*(?:\w+, )*{0}(?:, \w+)* :?= (?!true|false|\d)|\b(?:as|for|let|const|var) {0}\b"
    r"|\b(?:def|fn|func|function) \w+\(.*\b{0}\b|<{0}>|\b{0}\)=$"
)


def never_there(mention: NameMention, missing: Missing, claim: Claim, view: View) -> Verdict | None:
    """It is ours if its scope or its neighbours are. Any other call or link is only a note."""
    name, is_marked = mention.name, mention.form in ("call", "link")
    scope = _scope(mention, missing, claim, view)
    is_selected = scope and mention.form == "link" and f"::{name}" in claim.text
    # A slip shows in a heading or an example too, unless that gives the name a meaning of its own.
    is_slip = any(each.kind == "name" for each in missing.nearest)
    if is_slip and re.search(_GIVEN.format(name), claim.document.text):
        return None
    if claim.role != "prose" and not (is_selected or is_slip):
        return None
    if name.endswith("_") or not (is_distinctive(name) or (scope and mention.form != "bare")):
        return None
    is_listed = claim.sentence.section.lower() == "see also" and claim.text.startswith(name)
    is_cited = (is_listed and not mention.qualifier) or _is_a_test(mention, claim, view)
    is_ours = scope or is_cited or missing.nearest or _is_a_neighbour(mention, claim)
    if not (is_ours or (is_marked and not mention.qualifier)) or is_used(view, name):
        return None
    if view.files_ending(name + splitext(claim.path)[1]):
        return None
    # An example's own type may have the member, in a way that we do not read.
    is_repeated = claim.document.text.count(name) > len(mention.offsets)
    is_shown = any(
        shows_definition(claim, e) for e in (name, *mention.qualifier[-1:] * is_repeated)
    )
    if is_shown or is_placeholder(mention.subject) or surely_plans(claim.reading):
        return None
    # What our own type never had is wrong in an aside too, and a link whatever its sentence says.
    places = list(claim.reading.places_of(name))
    is_unreal = any(each.has("unreal", "ended", "rather") for each, _ in places)
    # "It was checked by `f`" tells of an earlier step of the program.
    is_unreal |= any(is_told(each) and not each.before(at, 3).says("by") for each, at in places)
    is_unreal |= any(each.before(at, 4).has("negation") for each, at in places)
    is_unreal |= bool(possessor(claim, (*mention.qualifier, name)[0]))
    is_said = is_asserted(claim, name) and not is_unreal and not is_supposed(claim)
    is_link = mention.form == "link" or (not claim.in_page and f"[{mention.subject}]" in claim.text)
    is_said = is_said if scope else is_plain_statement(claim, name) and not possessor(claim, name)
    is_current = claim.sentence.block not in ("history", "disabled")
    if not (is_said or ((is_link or (is_slip and not possessor(claim, name))) and is_current)):
        return None
    if not scope:
        return stale(f"the code has no `{name}`", doubts={"namesake": not is_ours})
    evidence = view.evidence(scope.path, scope.line, f"nothing here or elsewhere defines {name}")
    return stale(f"`{scope.name}` has no `{name}`", evidence)


def _scope(mention: NameMention, missing: Missing, claim: Claim, view: View) -> Thing | None:
    """The closed scope that qualifies it, or the file that it is said to be in."""
    from ....resolver.declared.scopes import dependencies_like

    # A module that adapts a library goes by that library's name.
    if not (scope := missing.scope) or dependencies_like(view, scope.name.lower()):
        return None
    if mention.form in ("call", "link") or (mention.place and mention.form != "bare"):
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
    is_code = mention.form == "quoted" and (
        is_distinctive(mention.name) or mention.name[0].isupper()
    )
    return scope if is_code or not claim.in_page or is_agent_instructions(claim.path) else None


def _is_a_neighbour(mention: NameMention, claim: Claim) -> bool:
    """A call that is said to be above or below, or that starts as the file's own functions do."""
    if mention.form == "bare" or mention.qualifier:
        return False
    *start, _ = words(mention.name) or [""]
    places = claim.reading.places_of(mention.name)
    if any(clause.after(at, 4).says("above", "below") for clause, at in places):
        # The line that it points to may be commented out.
        return not claim.in_page and claim.document.text.count(mention.name) == len(mention.offsets)
    own = (words(each.name) for each in claim.document.definitions if each.kind == "function")
    is_call = mention.form == "call"
    return is_call and len(start) > 1 and sum(each[:-1] == start for each in own) > 1


def _is_a_test(mention: NameMention, claim: Claim, view: View) -> bool:
    """A comment cites a test by its whole name, unless that is cut short or runs over its line."""
    name, at = mention.name, mention.offsets[0]
    if not kin_of(claim.path) or mention.qualifier or len(words(name)) < WORDS_OF_A_TEST:
        return False
    # Where functions start with a small letter, `TestRows` is a class, and may be a library's.
    is_capital = claim.document.language.doc_opens_with_name or "_" in name
    opening = ("test_", "Test", "Benchmark") if is_capital else "test_"
    is_one = name.startswith(opening) or claim.text[:at].endswith(" test `")
    if not is_one or Reading(claim.comment.text).may_have("keyword"):
        return False
    is_cut = at + len(name) + 1 in claim.sentence.breaks
    folder = folders_above(claim.path)[0]
    beside = (folder + each for each in view.listing(folder) if is_test(each))
    having = (each for each in (claim.path, *beside) if name in (view.text(each) or ""))
    codes = (each.code_in(each.whole) for each in map(view.document, having) if each)
    return not is_cut and not any(name in code for code in codes)
