"""Resolves the name of a function, a type, a constant or a member."""

import re

from ...core.change import Thing
from ...core.text import lines_with, tokens, words
from ...extractor.claim import Claim
from ...extractor.claims.mention import NameMention
from ...extractor.document import Document, per_document
from ...extractor.file_roles import is_agent_instructions, is_test
from ...extractor.prose.stance import is_told
from ...extractor.prose.tokens import is_distinctive
from ...extractor.syntax.expression import has_name
from ...extractor.uses.examples import code_uses
from ..declared.index import things_named
from ..names.lookup import Library, lookup, module_named
from ..names.nearest import nearest_names
from ..names.referents import holders, referent, sees
from ..names.scopes import supplied_otherwise, why_open
from ..names.symbols import (
    Symbol,
    code_of,
    defined_in,
    definitions_named,
    files_using,
    imports_of,
    is_defined,
    is_in_strings,
    kin_of,
    stands_in,
)
from ..names.usage import is_own_module
from ..names.uses import is_put_together, is_used_as_declared
from ..project.manifest_scope import dependencies_like
from ..resolve import Answer, External, Found, Missing, Open, doubting, resolve
from ..view import View
from . import examples as examples
from .bound import any_token, bound_name
from .certainty import answer_for

_WORDS_OF_A_MESSAGE = 6
_CURRENT_MODULE = r"\s*\.\. (?:py:)?(?:current)?module:: *(\w+)|#+ ([a-z]\w+)(?:\.\w+)+$"


@resolve.register
def _(mention: NameMention, claim: Claim, view: View, was: Found | None = None) -> Answer:
    answer = _in_code(mention, claim, view, was)
    package = isinstance(answer, Missing) and claim.in_page and _foreign_package(claim, view)
    return External(f"the page is about {package}") if package else answer


def _in_code(mention: NameMention, claim: Claim, view: View, was: Found | None) -> Answer:
    if mention.is_plural and not was and view.later:
        types = (e for e in definitions_named(view, mention.name) if e.definition.kind == "class")
        if files_using(view, f"{mention.name}s") or not any(types):
            return Open("it is not the plural of a type's name")
    if was and was.thing.kind == "name":
        is_there = files_using(view, mention.name) or is_put_together(view, mention.name)
        return Found(was.thing, view) if is_there else Missing()
    if was or not view.later:
        return _declared(mention, claim, view, was)
    read = ((e, resolve(e, claim, view)) for e in code_uses(claim) if e.name == mention.name)
    uses = {type(each) for use, each in read if not use.is_guess or isinstance(each, Found)}
    answer: Answer = Open("the example's own import tells what it is")
    if uses <= {Open}:
        answer = _declared(mention, claim, view, None)
    is_unknown = claim.in_page and isinstance(answer, Open | Missing) and Found not in uses
    return (any_token(mention, claim, view) if is_unknown else None) or answer


def _declared(mention: NameMention, claim: Claim, view: View, was: Found | None) -> Answer:
    name, path = mention.name, claim.path
    if name.startswith("Test") and f'("{name[4:]}",' in claim.document.text:
        return Open("the file runs a subtest of that name")
    mention = _placed(mention, claim, view, was)
    named = holders(view, path, mention.qualifier)
    # A comment may name its twin in another language.
    kins = {kin_of(path), (was and kin_of(was.thing.path)) or kin_of(path)}
    kins.update(kin_of(each.path) for each in named if mention.place)
    is_used = any(is_used_as_declared(view, name, kin, path) for kin in kins)
    first = (*mention.qualifier, name)[0]
    imported = lookup(view, path, first) if is_used or mention.qualifier else None
    if isinstance(imported, Library):
        taken = bound_name(mention, claim, view) if view.later and not was else None
        return taken or External(f"it comes from {imported.name}")
    if was and (kept := _still_there(was.thing, bool(named), claim, view)):
        return Found(kept.thing, view)
    found = referent(view, path, mention) if is_used and (named or not was) else None
    if found and (found.fit == "qualified" or not named):
        return answer_for(mention, found, claim, view)
    may_be_bound = not was and not named and (is_used or view.later)
    if may_be_bound and (bound := bound_name(mention, claim, view)):
        return bound
    reason = next(filter(None, (why_open(view, each, name) for each in named)), "")
    if is_used and (reason or not named):
        return Open(reason or "the code uses that name, but declares none that is surely meant")
    # What no code has is missing even from an open scope, though only history can show it was ours.
    scope = named[0].thing if named and not reason else None
    if was:
        return _since(mention, claim, view, was, Missing(scope), is_used)
    return Missing(scope, nearest_names(view, claim, mention, named))


def _placed(mention: NameMention, claim: Claim, view: View, was: Found | None) -> NameMention:
    """The file that it is said to be in qualifies it, unless it has been found in another."""
    files = holders(view, claim.path, (mention.place,)) if mention.place else ()
    # The reader of a guide has files of the same names.
    is_anyone_s = (
        claim.in_page and "/" not in mention.place and not is_agent_instructions(claim.path)
    )
    if not files or mention.qualifier or is_anyone_s or any(map(is_told, claim.reading.clauses)):
        return mention
    file = files[0].path
    is_there = was.thing.path == file if was else view.defines(file, mention.name)
    has_left = not (was or view.later or stands_in(view, file, mention.name, strings=True))
    return mention._replace(qualifier=(mention.place,)) if is_there or has_left else mention


def _since(
    mention: NameMention, claim: Claim, view: View, was: Found, missing: Missing, is_used: bool
) -> Answer:
    """It was declared and is not. Something that we cannot see into may supply it now."""
    if view.later:
        return missing  # Of the snapshots between, dating asks only whether it was there.
    name, old = mention.name, was.thing
    home = view.document(old.path)
    # After a syntax error a parser may take a definition for a string or a comment.
    line = was.view.evidence(old.path, old.line, "").excerpt
    if old.path in view.unreadable or (home and home.outline.has_errors and line in home.lines):
        return Open(f"{old.path} has a syntax error")
    unparsed = home.bare_code if is_used and home and not home.named(name) else ()
    if line.split() in map(str.split, unparsed) and has_name(line, name):
        return Open(f"{old.path} still has its declaration, in a macro or the like")
    top = "".join(mention.qualifier[:1])
    if top.islower() and dependencies_like(view, top) and not is_own_module(view, top, claim.path):
        return External(f"it comes from {top}")
    if claim.in_page and name.isupper() and things_named(view, "variable", name):
        return Open("a class of settings reads it under a prefix")
    if is_put_together(view, name) and not is_put_together(was.view, name):
        return Open("the code may put that name together")
    if isinstance(supplied := supplied_otherwise(view, was.view, old), Open):
        return supplied
    is_quoted = not is_used and is_in_strings(view, name, kin_of(old.path))
    if is_quoted and _may_mean_a_string(mention, old, claim, view):
        return Open("the code still has it in a string")
    # Where its own file had the very name, a rename shows that this was meant.
    longer = _short_for(mention, claim, view, was)
    if longer and not stands_in(was.view, claim.path, name):
        return Open(f"it may be short for {longer}")
    # A message that still names a function is only one more stale sentence.
    if is_quoted and mention.form in ("link", "call"):
        lines = (e for p in files_using(view, name) for e in lines_with(code_of(view, p), name))
        is_quoted = any(len(e.split()) < _WORDS_OF_A_MESSAGE for e in lines)
    is_rival = is_quoted or (is_used and mention.is_own)
    return missing._replace(doubts=doubting(rival=is_rival, partial=supplied, nearby=longer))


def _still_there(old: Thing, is_qualified: bool, claim: Claim, view: View) -> Symbol | None:
    """A dead use or a test's stand-in keeps a name alive, but the thing itself went earlier."""
    for each in defined_in(view, old.path, old.name):
        if each.definition.parent == old.owner or not is_qualified:
            return each
    if is_qualified:
        return None
    is_imported = any(each.name == old.name for each in imports_of(view, claim.path))
    found = definitions_named(view, old.name)
    return next(
        (e for e in found if is_imported or (sees(old.path, e.path) and not e.definition.local)),
        None,
    )


def _foreign_package(claim: Claim, view: View) -> str:
    """The package that a reference has turned to, if that is not this project's."""
    above = (package for line, package in _packages_in(claim.document) if line <= claim.line)
    package = ["", *above][-1]
    return package if package and package != "None" and not module_named(view, package) else ""


@per_document
def _packages_in(page: Document) -> list[tuple[int, str]]:
    """By a directive, or by a heading that is a module of what its examples import."""
    found = ((n, re.match(_CURRENT_MODULE, line)) for n, line in enumerate(page.lines, 1))
    return [
        (line, each[1] or each[2])
        for line, each in found
        if each and (each[1] or f"from {each[2]}." in page.text)
    ]


def _may_mean_a_string(mention: NameMention, old: Thing, claim: Claim, view: View) -> bool:
    """A plain word may, and so may a key, a variable or the name of a tool or a route."""
    name = mention.name
    if not kin_of(old.path) or (name.isalpha() and name.islower()):
        return True
    if (mention.form in ("link", "call") and not name.isupper()) or old.path == claim.path:
        return False
    texts = (view.text(path) or "" for path in files_using(view, name) if not is_test(path))
    return any(f'"{name}"' in text or f"'{name}'" in text for text in texts)


def _short_for(mention: NameMention, claim: Claim, view: View, was: Found) -> str:
    """A name in the sentence's file that prose may shorten so, and that is not the new name.

    Prose drops the prefix of `StatusNotFound`, and calls a family of functions by their stem.
    """
    if claim.in_page or mention.qualifier or mention.form == "link":
        return ""
    document, name, is_bare = claim.document, mention.name, mention.form == "bare"
    if is_bare and all(is_defined(each, f"New{name}") for each in (view, was.view)):
        return f"New{name}"
    if is_bare and name[-1] == "s" and is_defined(view, name[:-1]):
        return f"more than one {name[:-1]}"
    lines = (line for line in document.bare_code if name.lower() in line.lower())
    longer = {each for each in tokens(" ".join(lines)) if name.lower() in each.lower()}
    # A sentence that has both tells the two apart.
    longer = {each for each in longer - tokens(claim.text) if words(each)[:1] != ["test"]}
    beside = longer & tokens(document.code_in(claim.scope, strings=False)) if is_bare else set()
    stems = {e for e in longer if e.startswith(name) and not e[len(name) :][:1].islower()}
    ending = name if name[0].isupper() and not name.isupper() else f"_{name}"
    found = (stems if len(stems) > 1 else stems & beside) if is_bare and not claim.owner else set()
    found |= {each for each in beside if each.lower().endswith(name.lower())}
    found |= {e for e in longer if is_bare and e[0] == name[0] and len(e) == len(name)}
    found |= {e for e in longer if e.endswith(ending) and was.thing.path != claim.path}
    if not is_distinctive(name) and name.upper() in longer:
        return name.upper()
    # One that came only as the old name went is what it became.
    now, then = (each.text(was.thing.path) or "" for each in (view, was.view))
    return min((e for e in found if has_name(then, e) or not has_name(now, e)), default="")
