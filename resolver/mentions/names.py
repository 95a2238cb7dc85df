"""Resolves the name of a function, a type, a constant or a member."""

import posixpath
import re

from ...core.change import Thing
from ...core.text import lines_with, tokens, words
from ...extractor.claim import Claim
from ...extractor.claims.mention import NameMention
from ...extractor.claims.ownership import shows_definition
from ...extractor.file_roles import is_product, is_test
from ...extractor.prose.stance import possessor
from ...extractor.prose.tokens import is_distinctive
from ...extractor.syntax.outline import Span
from ..names.lookup import Library, lookup
from ..names.nearest import nearest_names
from ..names.referents import Referent, holders, referent, sees
from ..names.scopes import thing_of, why_open, why_place_is_open
from ..names.symbols import (
    Symbol,
    defined_in,
    definitions_named,
    files_using,
    imports_of,
    is_defined,
    is_in_strings,
    kin_of,
    stands_in,
)
from ..names.uses import is_used_as_declared
from ..resolve import Answer, External, Found, Missing, Open, doubting, resolve
from ..view import View

_SHORTEST_NAME = 4
_MADE_UP = ("example", "foo_", "dummy", "my_", "some_")
_CURRENT_MODULE = (".. currentmodule::", ".. module::", ".. py:currentmodule::", ".. py:module::")


@resolve.register
def _(mention: NameMention, claim: Claim, view: View, was: Found | None = None) -> Answer:
    name, path = mention.name, claim.path
    named = holders(view, path, mention.qualifier)
    # A comment may name its twin in another language.
    kins = {kin_of(path), (was and kin_of(was.thing.path)) or kin_of(path)}
    is_used = any(is_used_as_declared(view, name, kin, path) for kin in kins)
    first = (*mention.qualifier, name)[0]
    imported = lookup(view, path, first) if is_used or mention.qualifier else None
    if isinstance(imported, Library):
        return External(f"it comes from {imported.name}")
    if was and (kept := _still_there(was.thing, bool(named), claim, view)):
        return Found(kept.thing, view)
    found = referent(view, path, mention) if is_used and (named or not was) else None
    if found and (found.fit == "qualified" or not named):
        return _declared(mention, found, claim, view)
    reason = next(filter(None, (why_open(view, each, name) for each in named)), "")
    if is_used and (reason or not named):
        return Open(reason or "the code uses that name, but declares none that is surely meant")
    # What no code has is missing even from an open scope, though only history can show it was ours.
    scope = thing_of(named[0]) if named and not reason else None
    if was:
        return _since(mention, claim, view, was, Missing(scope), is_used)
    return Missing(scope, () if reason else nearest_names(view, claim, mention, named))


def _declared(mention: NameMention, found: Referent, claim: Claim, view: View) -> Answer:
    """A declaration has the name. Whether the sentence means it depends on how it is written."""
    symbol, fit = found
    name = mention.name
    whose = possessor(claim, name) if "'s " in claim.text else ""
    if whose[:1].isupper() and not is_defined(view, whose):
        return External(f"the sentence says that it is {whose}'s")
    if shows_definition(claim, name):
        return External("an example beside it declares a namesake")
    if not _is_marked_enough(mention, found, claim):
        return Open("nothing marks it as the name of that declaration")
    is_loose = fit == "by name" and mention.form != "link"
    if fit == "by name" and _stands_for_another(symbol, view):
        return External("its declaration here only stands for a name from outside")
    is_unique = is_distinctive(name) and _is_sole(symbol, view)
    doubts = doubting(
        namesake=is_loose and not _is_in_scope(mention, symbol, is_unique, claim, view),
        rival=name.lower().startswith(_MADE_UP)
        or (claim.in_page and not _is_plainly_ours(mention, found, claim))
        or (fit != "qualified" and _is_of_a_stranger(mention, symbol, claim))
        or (fit in ("by name", "imported") and mention.form != "link" and _wraps(symbol, view)),
    )
    return Found(symbol.thing, view, doubts, is_unique)


def _since(
    mention: NameMention, claim: Claim, view: View, was: Found, missing: Missing, is_used: bool
) -> Answer:
    """It was declared and is not. Something that we cannot see into may supply it now."""
    name, old = mention.name, was.thing
    home = view.document(old.path)
    # After a syntax error a parser may take a definition for a string or a comment.
    line = was.view.evidence(old.path, old.line, "").excerpt
    if old.path in view.unreadable or (home and home.outline.has_errors and line in home.lines):
        return Open(f"{old.path} has a syntax error")
    if package := _foreign_package(claim, view):
        return External(f"the page is about {package}")
    if claim.in_page and name.isupper() and _is_read_with_prefix(name, view):
        return Open("a class of settings reads it under a prefix")
    place = why_place_is_open(view, was.view, old)
    if place and place.is_sure:
        return Open(place.reason)
    is_quoted = not is_used and is_in_strings(view, name, kin_of(old.path))
    if is_quoted and _may_mean_a_string(mention, old, claim, view):
        return Open("the code still has it in a string")
    if longer := _short_for(mention, claim, view, was):
        return Open(f"it may be short for {longer}")
    is_rival = is_quoted or (is_used and mention.is_own)
    return missing._replace(doubts=doubting(rival=is_rival, partial=place))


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


def _is_marked_enough(mention: NameMention, found: Referent, claim: Claim) -> bool:
    path, definition = found.symbol
    if not kin_of(path):
        from ...extractor.manifests import is_manifest

        # The keys of a manifest, or of a tool's dot file, are not the project's names.
        if is_manifest(path) or "/." in f"/{path}":
            return False
    if found.fit == "qualified" or mention.form == "link":
        return True
    if len(mention.name) < _SHORTEST_NAME or claim.role == "code":
        return False
    # A page speaks of its reader's code and of products too.
    if claim.in_page and not is_distinctive(mention.name):
        return mention.form == "call" or (mention.form == "quoted" and definition.kind == "class")
    if mention.form != "bare":
        return True
    # The words for a key in a test's data, and a product's name, are spelled like these.
    is_data = definition.kind in ("variable", "field")
    if is_data and claim.in_page:
        return not mention.name[0].isupper() or "_" in mention.name
    is_label = found.fit == "by name" and claim.text.strip(".") == mention.name
    return not (is_label or (is_data and definition.parent and is_test(path)))


def _stands_for_another(symbol: Symbol, view: View) -> bool:
    """So do an override, an empty macro that switches on a library's feature, and a constant that
    holds its own name, as for a header or an environment variable.
    """
    definition, document = (
        symbol.definition,
        view.outline(symbol.path, f"name:{symbol.definition.name}"),
    )
    header = document.code_in(Span(definition.first, definition.line)) if document else ""
    value = definition.value.rpartition('"')[0] or definition.value
    is_switch = definition.kind == "macro" and header.rstrip().endswith(definition.name)
    return (
        is_switch or words(value) == words(definition.name) or "override" in tokens(header.lower())
    )


def _wraps(symbol: Symbol, view: View) -> bool:
    """As a function `now` does that calls `Clock.now`."""
    definition, document = (
        symbol.definition,
        view.outline(symbol.path, f"name:{symbol.definition.name}"),
    )
    span = Span(definition.line + 1, definition.last)
    body = (
        document.code_in(span, strings=False) if document and definition.kind == "function" else ""
    )
    before = (line.partition("\0")[0] for line in lines_with(body, definition.name))
    return any(e.endswith((".", "::")) and not e.endswith(("self.", "this.")) for e in before)


def _is_of_a_stranger(mention: NameMention, symbol: Symbol, claim: Claim) -> bool:
    """In `other.load()`, nothing shows that `other` is one of the type that declares it."""
    if not mention.qualifier or mention.is_own:
        return False
    holder, document = mention.qualifier[-1], claim.document
    is_named_for_it = not set(words(holder)).isdisjoint(words(symbol.definition.parent))
    return not is_named_for_it and not any(lines_with(document.code_in(document.whole), holder))


def _is_plainly_ours(mention: NameMention, found: Referent, claim: Claim) -> bool:
    """A page also shows its reader's code, and names products."""
    is_specific = found.fit == "qualified" or mention.form == "link" or is_distinctive(mention.name)
    spans = re.finditer(r"(`+).+?\1|<code>.+?</code>", claim.text)
    is_code = any(each.start() < mention.offsets[0] < each.end() for each in spans)
    return is_specific and (is_code or mention.form == "link") and is_product(found.symbol.path)


def _is_sole(symbol: Symbol, view: View) -> bool:
    found = definitions_named(view, symbol.definition.name)
    return all(each.definition.qualified == symbol.definition.qualified for each in found)


def _is_in_scope(
    mention: NameMention, symbol: Symbol, is_unique: bool, claim: Claim, view: View
) -> bool:
    """For a name that its file does not import: whether it can mean only this definition."""
    path, definition = symbol
    if not is_distinctive(mention.name) or (is_test(path) and not is_test(claim.path)):
        return False
    if claim.in_page:
        # An example on the page may have a namesake of its own.
        is_shown = any(e.role == "code" and mention.name in e.text for e in claim.document.claims())
        return is_unique and not definition.parent and not is_shown
    is_near = posixpath.dirname(path) == posixpath.dirname(claim.path)
    if definition.kind == "macro":
        return is_near or mention.form == "call" or mention.name.isupper()
    is_used_here = stands_in(view, claim.path, mention.name)
    if definition.kind == "function":
        # A method that this file never called may be that of a library's object.
        if is_near and (not definition.parent or mention.form != "bare"):
            return True
        return is_used_here or (mention.form == "call" and is_unique and not definition.parent)
    # A variable is seen from another file only through an import, unless the folder is one scope.
    is_shared = definition.kind in ("class", "type") or claim.document.language.shares_folder
    is_constant = mention.name.isupper() and is_used_here
    return is_constant or (is_near and is_shared and not definition.parent)


def _foreign_package(claim: Claim, view: View) -> str:
    """The package that a reST page has turned to, if that is not this project's."""
    from ..names.packages import module_named

    above = reversed(claim.document.lines[: claim.line]) if claim.in_page else ()
    line = next((line for line in above if line.lstrip().startswith(_CURRENT_MODULE)), "")
    package = line.partition("::")[2].strip().partition(".")[0]
    is_foreign = package.isidentifier() and package != "None" and not module_named(view, package)
    return package if is_foreign else ""


def _is_read_with_prefix(name: str, view: View) -> bool:
    from ..declared.index import places_of

    return bool(places_of(view, "variable", name))


def _may_mean_a_string(mention: NameMention, old: Thing, claim: Claim, view: View) -> bool:
    """A plain word may, and so may a key or the name of a tool or a route."""
    name = mention.name
    if not kin_of(old.path) or (name.isalpha() and name.islower()):
        return True
    if mention.form in ("link", "call") or old.path == claim.path:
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
    whole = tokens(document.code_in(document.whole, strings=False))
    longer = {each for each in whole if name.lower() in each.lower()}
    beside = longer & tokens(document.code_in(claim.scope, strings=False)) if is_bare else set()
    stems = {e for e in longer if e.startswith(name) and not e[len(name) :][:1].islower()}
    ending = name if name[0].isupper() and not name.isupper() else f"_{name}"
    found = (stems if len(stems) > 1 else stems & beside) if is_bare and not claim.owner else set()
    found |= {each for each in beside if each.lower().endswith(name.lower())}
    found |= {e for e in longer if is_bare and e[0] == name[0] and len(e) == len(name)}
    found |= {e for e in longer if e.endswith(ending) and was.thing.path != claim.path}
    # One that came only as the old name went is what it became.
    now, then = (tokens(each.text(was.thing.path) or "") for each in (view, was.view))
    return min(found - (now - then), default="")
