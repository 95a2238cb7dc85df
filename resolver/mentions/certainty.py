"""How surely a sentence means the declaration that has its name."""

import posixpath

from ...core.text import lines_with, tokens, words
from ...extractor.claim import Claim, claims_in
from ...extractor.claims.mention import NameMention, heads_an_entry, is_keyword, is_set_as_code
from ...extractor.claims.ownership import shows_definition
from ...extractor.file_roles import (
    is_agent_instructions,
    is_for_contributors,
    is_manual,
    is_product,
    is_readme,
    is_sample,
    is_test,
)
from ...extractor.manifests import is_manifest
from ...extractor.prose.stance import is_plain_statement
from ...extractor.prose.tokens import is_distinctive, is_spelled_as_a_product
from ...extractor.syntax.expression import has_name
from ...extractor.syntax.outline import Span
from ...extractor.uses.surroundings import shows_an_old_way
from ..names.referents import WORDS_OF_A_TEST, Referent, is_named_as_a_test
from ..names.symbols import (
    Symbol,
    definitions_named,
    kin_of,
    stands_in,
)
from ..project.manifest_scope import dependencies_like
from ..resolve import Answer, External, Found, Open, doubting
from ..view import View
from .owners import is_a_product, may_be_anothers, may_be_lent, other_owner

_SHORTEST_NAME = 4
_POLYFILLS = ("globalThis.{}", "window.{}", "global.{}", "function_exists('{}')")
_MADE_UP = ("example", "foo_", "dummy", "my_", "some_")


def answer_for(mention: NameMention, found: Referent, claim: Claim, view: View) -> Answer:
    """A declaration has the name. Whether the sentence means it depends on how it is written."""
    symbol, fit = found
    name = mention.name
    if whose := other_owner(claim, name, view):
        return External(f"the sentence says that it is {whose}'s")
    owners = mention.qualifier[-1:] if fit == "qualified" else ()
    if owners and owners[0].islower() and symbol.definition.parent and claim.role == "code":
        owners, fit = (), "by name"  # It is a variable that is called as the type's file is.
    if any(shows_definition(claim, each) for each in (name, *owners)):
        if view.later and _is_copied(symbol, claim, view):
            return Found(symbol.thing, view, doubting(namesake=True))
        return External("an example beside it declares a namesake")
    if not _is_marked_enough(mention, found, claim):
        return Open("nothing marks it as the name of that declaration")
    # Doubts matter once the thing has gone, and so only in an earlier snapshot.
    if not view.later:
        return Found(symbol.thing, view)
    is_loose = fit == "by name" and mention.form != "link"
    is_borrowed = fit == "by name" and all(
        _stands_for_another(each, view) for each in (symbol, *definitions_named(view, name))
    )
    # A module that adapts a library, or is a copy of it, goes by that library's name.
    is_module = fit != "qualified" and symbol.definition.kind == "module"
    if is_borrowed or (is_module and dependencies_like(view, symbol.definition.name)):
        return External("its declaration here only stands for a name from outside")
    is_unique = is_distinctive(name.lstrip("_")) and _is_sole(symbol, view)
    is_telling = is_unique or len(words(name)) > 2 or _is_on_its_type(mention, symbol)
    # A plain heading may be the name of a topic, which some type's member shares.
    is_telling &= not (
        claim.role == "heading" and mention.form == "bare" and symbol.definition.parent
    )
    is_loose &= not (is_telling and heads_an_entry(claim, mention.offsets[0]))
    is_in_scope = not is_loose or _is_in_scope(mention, symbol, is_unique, claim, view)
    may_be_a_product = mention.form == "bare" and is_spelled_as_a_product(name)
    # A guide for users also names what their libraries and their own code have.
    is_in_a_guide = is_loose and claim.in_page and not is_for_contributors(claim.path)
    # That seldom goes for our one class or function of an unusual name, but may for a setting.
    is_cited = is_in_scope and mention.form != "bare" and claim.role != "code"
    is_setting = symbol.definition.kind in ("variable", "field")
    is_in_a_guide &= is_setting or not (is_cited and is_manual(claim.path))
    # A package's README speaks of that package first.
    top = claim.path.partition("/")[0] if "/" in claim.path and is_product(claim.path) else ""
    is_elsewhere = is_readme(claim.path) and top and not symbol.path.startswith(f"{top}/")
    is_in_scope &= not (is_elsewhere and fit == "by name")
    # An example has objects and variables of its own.
    is_example = claim.role == "code" and mention.form != "link"
    is_guessed = is_example and fit != "qualified"
    is_guessed &= mention.form != "call" or bool(symbol.definition.parent)
    is_shown = is_example and not is_agent_instructions(claim.path)
    # Our one thing of so long a name is seldom a word of the page's, however it is set.
    is_long = is_unique and len(words(name)) > 2
    is_code = any(each(claim, mention.offsets[0]) for each in (is_set_as_code, heads_an_entry))
    is_unmarked = claim.in_page and not is_code and mention.form != "link"
    is_on_its_own = not (mention.qualifier or symbol.definition.parent or mention.form == "link")
    doubts = doubting(
        namesake=is_in_a_guide
        or not is_in_scope
        or is_guessed
        or is_shown
        or (is_unmarked and is_long),
        rival=name.lower().startswith(_MADE_UP)
        # A variable beside the docs, in a sample or in a config file is often a tool's setting.
        or (is_setting and (is_sample(symbol.path) or ".config." in symbol.path))
        or (not is_in_scope and (may_be_a_product or (is_in_a_guide and not is_telling)))
        or (is_loose and f'"{name}"' in claim.text and not (is_long and is_example))
        or (is_unmarked and not is_long)
        or (is_loose and may_be_lent(claim, name, view))
        or (is_on_its_own and may_be_anothers(claim, name, view))
        or (may_be_a_product and is_distinctive(name) and is_a_product(name, claim, view))
        or (claim.in_page and not _is_plainly_ours(mention, found, claim))
        or (fit != "qualified" and _is_of_a_stranger(mention, symbol, claim))
        or (fit in ("by name", "imported") and mention.form != "link" and _wraps(symbol, view)),
    )
    # A comment in a file of settings is most often about that file's own options.
    is_guessed |= mention.form == "bare" and not (
        claim.in_page or kin_of(claim.path) or is_in_scope
    )
    # A long name may be declared twice, as by an interface and its class, and still be one thing.
    is_one = is_unique or is_telling
    # An example calls libraries too, but hardly by so long a name, or in the thing's own file.
    is_guessed &= not (is_example and (is_long or (is_unique and fit == "same file")))
    return Found(symbol.thing, view, doubts, is_one and not (may_be_a_product or is_guessed))


def may_be_meant(mention: NameMention, claim: Claim) -> bool:
    """Whether it is spelled so that it could be the name of some declaration, far from that."""
    name = mention.name
    if mention.form == "link" or len(name) < _SHORTEST_NAME:
        return mention.form == "link"
    # A page speaks of its reader's code and of products too.
    is_a_type = mention.form == "quoted" and name.istitle()
    return not claim.in_page or is_distinctive(name) or mention.form == "call" or is_a_type


def _is_marked_enough(mention: NameMention, found: Referent, claim: Claim) -> bool:
    path, definition = found.symbol
    # The keys of a manifest, or of a tool's dot file, are not the project's names.
    if not kin_of(path) and (is_manifest(path) or "/." in f"/{path}"):
        return False
    if found.fit == "qualified" or mention.form == "link":
        return True
    if not may_be_meant(mention, claim):
        return False
    if claim.role == "code":
        is_plain = definition.kind in ("class", "type") or is_named_as_a_test(mention.name)
        is_plain |= len(words(mention.name)) >= WORDS_OF_A_TEST
        is_used = mention.form == "call" or is_keyword(mention, claim)
        is_used |= is_plain and (claim.in_page or found.fit == "same file")
        is_used |= claim.text.startswith(("from ", "import ", "use ", f"@{mention.name}"))
        is_ours = is_used and is_distinctive(mention.name) and not definition.local
        return is_ours and not shows_an_old_way(claim)
    if claim.in_page and not is_distinctive(mention.name):
        return mention.form == "call" or definition.kind == "class"
    if mention.form != "bare":
        return True
    # The words for a key in a test's data, and a product's name, are spelled like these.
    is_data = definition.kind in ("variable", "field")
    if is_data and claim.in_page:
        return not mention.name[0].isupper() or "_" in mention.name
    is_label = found.fit == "by name" and claim.text.strip(".") == mention.name
    return not (is_label or (is_data and definition.parent and is_test(path)))


def _is_copied(symbol: Symbol, claim: Claim, view: View) -> bool:
    """Whether a page shows the opening of this very declaration, as a reference does."""
    name, kind = symbol.definition.name, symbol.definition.kind
    is_public = name[0] != "_" and not (symbol.path.endswith(".go") and name[0].islower())
    if not (claim.in_page and is_public and is_product(symbol.path) and is_distinctive(name)):
        return False
    ours = tokens(view.evidence(symbol.path, symbol.definition.line, "").excerpt)
    # What stands before the name is alike in any two declarations.
    shown = (line.partition("\0") for line in lines_with(claim.comment.text, name))
    alike = (tokens(after) for before, _, after in shown if tokens(before) & ours)
    is_alike = any(len(each - ours) <= len(each & ours) for each in alike)
    return is_alike and kind in ("function", "class", "type")


def _stands_for_another(symbol: Symbol, view: View) -> bool:
    """So do an override, an alias, a polyfill, an empty macro that switches on a library's
    feature, and a constant that holds its own name, as for a header or a variable.
    """
    definition, name = symbol.definition, symbol.definition.name
    document = view.document(symbol.path)
    header = document.code_in(Span(definition.first, definition.line)) if document else ""
    value = definition.value.rpartition('"')[0] or definition.value
    is_echo = (value != name and words(value) == words(name)) or value.endswith(f".{name}")
    is_echo = is_echo or has_name(definition.bases, name)
    is_switch = definition.kind == "macro" and header.rstrip().endswith(name)
    is_global = any(each.format(name) in (view.text(symbol.path) or "") for each in _POLYFILLS)
    return is_echo or is_switch or is_global or "override" in tokens(header.lower())


def _wraps(symbol: Symbol, view: View) -> bool:
    """As a function `now` does that calls `Clock.now`."""
    path, definition = symbol
    if definition.kind != "function" or not (document := view.document(path)):
        return False
    body = document.code_in(Span(definition.line + 1, definition.last), strings=False)
    before = (line.partition("\0")[0] for line in lines_with(body, definition.name))
    return any(e.endswith((".", "::")) and not e.endswith(("self.", "this.")) for e in before)


def _is_of_a_stranger(mention: NameMention, symbol: Symbol, claim: Claim) -> bool:
    """In `other.load()`, nothing shows that `other` is one of the type that declares it."""
    if not mention.qualifier or mention.is_own or len(words(mention.name)) > 2:
        return False
    holder, document = mention.qualifier[-1], claim.document
    is_named_for_it = not set(words(holder)).isdisjoint(words(symbol.definition.parent))
    return not is_named_for_it and not has_name(document.code_in(document.whole), holder)


def _is_on_its_type(mention: NameMention, symbol: Symbol) -> bool:
    """As `store.flush()` is, for a method of `Store`."""
    holder = words("".join(mention.qualifier))
    return mention.form == "call" and bool(holder) and holder == words(symbol.definition.parent)


def _is_plainly_ours(mention: NameMention, found: Referent, claim: Claim) -> bool:
    """A page also shows its reader's code, and names products."""
    # A blank that the reader fills in is spelled as a variable is.
    is_blank = found.symbol.definition.kind == "variable" and mention.name.islower()
    is_specific = found.fit == "qualified" or mention.form == "link"
    is_specific |= is_distinctive(mention.name) and not is_blank
    is_specific |= _is_on_its_type(mention, found.symbol)
    is_for_us = is_agent_instructions(claim.path)
    return (
        is_specific
        and (is_product(found.symbol.path) or is_for_us or is_named_as_a_test(mention.name))
        and bool(kin_of(found.symbol.path))
    )


def _is_sole(symbol: Symbol, view: View) -> bool:
    found = definitions_named(view, symbol.definition.name)
    return all(each.definition.qualified == symbol.definition.qualified for each in found)


def _is_in_scope(
    mention: NameMention, symbol: Symbol, is_unique: bool, claim: Claim, view: View
) -> bool:
    """For a name that its file does not import: whether it can mean only this definition."""
    path, definition = symbol
    # What its own file's code had, or a test's name, can hardly be another's.
    is_used_here = not claim.in_page and stands_in(view, claim.path, mention.name)
    is_loose = mention.form == "bare" and not mention.qualifier and mention.name[0].islower()
    is_near = posixpath.dirname(path) == posixpath.dirname(claim.path)
    is_long = len(words(mention.name)) > 2
    # Such a word may be a variable of the sentence's file, that shares a far field's name.
    is_loose &= not (is_long and (is_near or definition.kind != "field"))
    if is_used_here and not is_loose and (is_unique or is_long):
        return True
    if is_unique and is_named_as_a_test(mention.name):
        return True
    # Where names must be imported, a test's helper is seen only in its own file.
    is_seen = is_long or is_used_here or claim.document.language.shares_folder
    is_seen &= is_test(claim.path)
    if not is_distinctive(mention.name) or (is_test(path) and not is_seen):
        return False
    if claim.in_page:
        # An example on the page may have a namesake of its own.
        is_shown = any(
            e.role == "code" and mention.name in e.text for e in claims_in(claim.document)
        )
        # A member may be any object's, unless it is cited to those who work here.
        is_cited = (is_long or mention.form == "call") and is_agent_instructions(claim.path)
        return is_unique and (is_cited or not definition.parent) and not is_shown
    # A variable that this file never had may be a setting, which code outside gives or reads.
    if is_near and is_long and is_unique and (definition.parent or definition.kind != "variable"):
        return True
    if definition.kind == "macro":
        return is_near or mention.form == "call" or mention.name.isupper()
    if definition.kind == "function":
        # No library has so long a name by chance. A method's needs a word more.
        is_long = len(words(mention.name)) > 2 + bool(definition.parent)
        if is_unique and is_long and is_plain_statement(claim):
            return True
        # A method that this file never called may be that of a library's object.
        if is_near and (not definition.parent or mention.form != "bare"):
            return True
        return is_used_here or (mention.form == "call" and is_unique and not definition.parent)
    # A variable is seen from another file only through an import, unless the folder is one scope.
    is_shared = definition.kind in ("class", "type") or claim.document.language.shares_folder
    is_constant = mention.name.isupper() and is_used_here
    return is_constant or (is_near and is_shared and not definition.parent)
