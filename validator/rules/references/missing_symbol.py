"""A sentence names a function, type, constant or member that was defined here and is gone."""

import posixpath
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ....core.finding import Evidence, Rename
from ....core.text import tokens, words
from ....extractor.claim import Claim
from ....extractor.claims.mention import NameMention, mentions
from ....extractor.claims.ownership import shows_definition
from ....extractor.claims.promise import promises_of
from ....extractor.document import Document
from ....extractor.prose.stance import is_asserted, is_meant, is_plain_statement, possessor
from ....extractor.prose.tokens import is_distinctive
from ....extractor.syntax.outline import Definition, Span
from ....resolver.changes.comparison import Comparison
from ....resolver.changes.renames import Original, successor
from ....resolver.names.lookup import Library, library_of, lookup
from ....resolver.names.referents import Referent, files_of, holders, may_have, referent
from ....resolver.names.symbols import (
    defined_in,
    is_defined,
    is_in_code,
    is_used,
    kin_of,
    stands_in,
)
from ....resolver.names.usage import importers, is_own_module
from ....resolver.view import View, folders_above
from ...rule import CANNOT_TELL, HOLDS, Doubts, Lead, Rule, SearchTerm, Verdict, stale

_LONG_PATH = r"\w(?:\.|::)\w++(?:\.|::)\w"
_SHORTEST_NAME = 4
# The keys of a list of dependencies, or of a tool's dot file, are not the project's names.
_SETS_OTHERS_KEYS = r"(?:Cargo|pyproject|versions)\.toml$|(?:^|/)\."
_MADE_UP = ("example", "foo_", "dummy", "my_", "some_")
_A_CODE = r"0x[\da-fA-F]+|\d{1,3}"


class Binding(NamedTuple):
    mention: NameMention
    referent: Referent
    original: Original
    evidence: Evidence
    was_used_here: bool


def read(claim: Claim) -> Iterable[NameMention]:
    """A name that the sentence waits to see go is a promise's. An example makes up names, so
    only one spelled out with its modules counts there.
    """
    if claim.role != "code":
        if not (named := mentions(claim)) or claim.in_page:
            return named
        awaited = [each.last for each in promises_of(claim).names if each.awaits == "removal"]
        return [mention for mention in named if mention.name not in awaited]
    found = mentions(claim) if claim.in_page and re.search(_LONG_PATH, claim.text) else ()
    return [mention for mention in found if len(mention.qualifier) > 1]


def suspect(mention: NameMention, claim: Claim, view: View) -> Verdict | Lead:
    name = mention.name
    if not is_in_code(view, name, kin_of(claim.path)):
        return Lead("definition", name)
    named = holders(view, claim.path, mention.qualifier)
    if named and not any(may_have(view, holder, name) for holder in named):
        # A module may have had the name by import, without defining it.
        return Lead("removal", name, tuple(file for each in named for file in files_of(each)))
    return HOLDS if is_defined(view, name) else CANNOT_TELL


def is_worth_binding(mention: NameMention, claim: Claim, view: View) -> bool:
    if not is_meant(claim, mention.name):
        return False
    return not shows_definition(claim, mention.name)


def bind(mention: NameMention, claim: Claim, view: View) -> Binding | None:
    whose = possessor(claim, mention.name)
    if whose[:1].isupper() and not is_defined(view, whose):
        return None
    found = referent(view, claim.path, mention)
    document = view.document(found.symbol.path) if found else None
    if not found or not document or not _is_meant(mention, found, claim):
        return None
    if found.fit == "by name" and _is_another_s(found.symbol.definition, document):
        return None
    evidence = found.symbol.evidence(view, f"{mention.name} was defined here", past=True)
    was_used_here = found.fit != "by name" or stands_in(view, claim.path, mention.name)
    return Binding(mention, found, Original(found.symbol, document), evidence, was_used_here)


def judge(binding: Binding, claim: Claim, view: View) -> Verdict:
    mention, (symbol, fit) = binding.mention, binding.referent
    message = f"`{mention.name}` no longer exists"
    if lives_on := is_in_code(view, mention.name, kin_of(claim.path)):
        named = holders(view, claim.path, mention.qualifier) if fit == "qualified" else ()
        if not named or any(may_have(view, holder, mention.name) for holder in named):
            return HOLDS
        # The qualifier may have come to resolve to a twin, such as a class's declaration file.
        kept = defined_in(view, symbol.path, mention.name)
        if any(each.definition.parent == symbol.definition.parent for each in kept):
            return HOLDS
        message = f"`{'.'.join(mention.qualifier)}` no longer has `{mention.name}`"
    if _may_be_misread(binding, view) or _may_be_a_library_s(binding, claim, view):
        return CANNOT_TELL
    is_doubtful = mention.is_own if lives_on else is_used(view, mention.name)
    if is_doubtful and not lives_on and mention.name.isalpha() and mention.name.islower():
        return CANNOT_TELL  # A plain word that strings still have may mean those.
    doubts = _doubts(binding, claim)
    doubts["rival"] = doubts["rival"] or is_doubtful
    if not (heir := successor(view, binding.original)):
        if mention.form == "bare" and _ends_a_name_beside(mention.name, claim):
            return CANNOT_TELL
        return stale(message, binding.evidence, doubts=doubts)
    new = heir.definition.name
    is_respelled = new.strip("_").lower() == mention.name.strip("_").lower()
    if is_respelled and not _opens_with(mention.name, claim):
        doubts["rival"] = True  # A reader still finds it.
    return stale(
        f"`{symbol.definition.name}` was renamed to `{new}`",
        heir.evidence(view, f"it is now {new}"),
        doubts=doubts,
        help=f"write {new}, or run stilltrue check --fix",
        rename=Rename(mention.name, new),
    )


def proves_before_written(binding: Binding, claim: Claim) -> bool:
    """A sentence younger than the removal may mean any namesake, unless the name is very ours."""
    symbol, fit = binding.referent
    is_near = posixpath.dirname(symbol.path) == posixpath.dirname(claim.path)
    is_callable = symbol.definition.kind in ("function", "macro")
    return fit != "by name" or is_near or (is_callable and is_distinctive(binding.mention.name))


def search_terms(change: Comparison) -> Iterator[SearchTerm]:
    for path, definition in change.removed_symbols:
        name = definition.name
        if not is_in_code(change.head, name, kin_of(path)):
            yield SearchTerm((name,), rf"\b{re.escape(name)}\b")
        elif not definition.local:
            yield SearchTerm((name,), rf"[.:#>]{re.escape(name)}\b")


def _is_meant(mention: NameMention, found: Referent, claim: Claim) -> bool:
    """A document speaks of its reader's code too, so it has to mark a name to mean ours."""
    if not kin_of(found.symbol.path) and re.search(_SETS_OTHERS_KEYS, found.symbol.path):
        return False
    if found.fit == "qualified":
        return True
    if len(mention.name) < _SHORTEST_NAME and mention.form != "link":
        return False
    if found.fit == "by name" and claim.text.strip(".") == mention.name and not claim.in_page:
        return False  # A label.
    if claim.in_page and not is_distinctive(mention.name):
        return mention.form in ("link", "call")
    return claim.role != "code"


def _is_another_s(definition: Definition, document: Document) -> bool:
    """Whether it only mirrors a name from outside, which goes on existing without it.

    So do an override, an empty macro that switches on a library's feature, and a constant that
    holds its own name, as for a header or an environment variable.
    """
    header = document.code_in(Span(definition.first, definition.line))
    is_echo = words(definition.value.removesuffix(".freeze")) == words(definition.name)
    return is_echo or bool(re.search(r"\b[Oo]verride\b|^\s*#\s*define \w+\s*$", header))


def _may_be_misread(binding: Binding, view: View) -> bool:
    """After a syntax error a parser may take a definition for a string or a comment."""
    document = view.document(binding.evidence.path)
    if not document:
        return binding.evidence.path in view.unreadable
    return document.outline.has_errors and binding.evidence.excerpt in document.lines


def _ends_a_name_beside(name: str, claim: Claim) -> bool:
    """Prose drops prefixes: `NotFound` may be the code's `StatusNotFound`."""
    beside = tokens(claim.document.code_in(claim.scope).lower())
    return not _opens_with(name, claim) and any(each.endswith(name.lower()) for each in beside)


def _opens_with(name: str, claim: Claim) -> bool:
    """Whether this is the doc comment of the very thing that had the name."""
    return claim.text.startswith(name) and bool(claim.owner)


def _may_be_a_library_s(binding: Binding, claim: Claim, view: View) -> bool:
    """Whether the code may have moved out into a dependency."""
    (symbol, fit), qualifier = binding.referent, binding.mention.qualifier
    if qualifier and isinstance(lookup(view, claim.path, qualifier[0]), Library):
        return True
    if view.exists(symbol.path):
        return False
    if claim.in_page and fit == "by name" and symbol.definition.parent:
        return True
    # A table of a protocol's or a system's constants went, and their names are still in use.
    if symbol.definition.name.isupper() and re.fullmatch(_A_CODE, symbol.definition.value):
        return not binding.was_used_here
    # A whole folder went, and a library of its name is imported.
    for folder in folders_above(symbol.path)[:-1]:
        if any(view.files_under(f"/{folder}")):
            break
        name = folder.split("/")[-2]
        is_ours = is_own_module(view, name, symbol.path)
        for path, each in importers(view, name) if name.isidentifier() and not is_ours else ():
            if library_of(view, each.module, path).rpartition("/")[2] == name:
                return True
    return False


def _doubts(binding: Binding, claim: Claim) -> Doubts:
    mention, (symbol, fit) = binding.mention, binding.referent
    is_near = posixpath.dirname(symbol.path) == posixpath.dirname(claim.path)
    is_near &= not symbol.definition.parent or (
        symbol.definition.kind == "function" and (binding.was_used_here or mention.form != "bare")
    )
    is_marked = is_near or mention.form == "call" or mention.name.isupper()
    is_resolved = fit != "by name" or mention.form == "link"
    return {
        "namesake": not is_resolved and not (is_marked and is_distinctive(mention.name)),
        "hedged": not is_asserted(claim, mention.name),
        "rival": claim.in_page or mention.name.lower().startswith(_MADE_UP),
    }


RULES = (
    Rule(
        name="missing-symbol",
        kind="reference",
        read=read,
        suspect=suspect,
        is_worth_binding=is_worth_binding,
        bind=bind,
        judge=judge,
        search_terms=search_terms,
        needs_search_term=True,
        roles=("prose", "heading", "code"),
        reads_pages=True,
        needs_own_code=False,
        binds_before_written=is_plain_statement,
        proves_before_written=proves_before_written,
    ),
)
