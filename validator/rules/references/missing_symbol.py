"""A sentence names a function, type, constant or member that was defined here and is gone."""

import posixpath
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ....core.finding import Evidence, Rename
from ....extractor.claim import Claim
from ....extractor.claims.mention import NameMention, mentions
from ....extractor.claims.ownership import shows_definition
from ....extractor.claims.promise import promises_of
from ....extractor.file_roles import is_test
from ....extractor.prose.stance import is_asserted, is_meant, is_plain_statement, possessor
from ....extractor.prose.tokens import is_distinctive
from ....resolver.changes.comparison import Comparison
from ....resolver.changes.renames import Original, successor
from ....resolver.names.referents import (
    Referent,
    files_of,
    holders,
    lives_on,
    may_have,
    referent,
    sees,
)
from ....resolver.names.symbols import (
    defined_in,
    definitions_named,
    imports_of,
    is_defined,
    is_in_strings,
    kin_of,
    stands_in,
)
from ....resolver.view import View
from ...rule import CANNOT_TELL, HOLDS, Doubts, Lead, Rule, SearchTerm, Verdict, stale
from . import _rivals

_MADE_UP = ("example", "foo_", "dummy", "my_", "some_")


class Binding(NamedTuple):
    """`is_sole` means that nothing else in the repository had the name."""

    mention: NameMention
    referent: Referent
    original: Original
    evidence: Evidence
    was_used_here: bool
    is_sole: bool


def read(claim: Claim) -> Iterable[NameMention]:
    """A name that the sentence waits to see go is a promise's. An example makes up names, so
    only one spelled out with its modules counts there.
    """
    if claim.role != "code":
        if not (named := mentions(claim)) or claim.in_page:
            return named
        awaited = [each.last for each in promises_of(claim).names if each.awaits == "removal"]
        return [mention for mention in named if mention.name not in awaited]
    found = (
        mentions(claim)
        if claim.in_page and claim.text.count(".") + claim.text.count("::") > 1
        else ()
    )
    return [mention for mention in found if len(mention.qualifier) > 1]


def suspect(mention: NameMention, claim: Claim, view: View) -> Verdict | Lead:
    name = mention.name
    if not lives_on(view, name, kin_of(claim.path)):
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
    if not found or not document or not _rivals.is_marked_enough(mention, found, claim):
        return None
    definition = found.symbol.definition
    if found.fit == "by name" and _rivals.mirrors_another(definition, document):
        return None
    if mention.form == "bare" and _rivals.is_test_data(definition, document):
        return None
    evidence = found.symbol.evidence(view, f"{mention.name} was defined here", past=True)
    was_used_here = found.fit != "by name" or stands_in(view, claim.path, mention.name)
    is_sole = (
        found.fit != "by name"
        or len({e.definition.qualified for e in definitions_named(view, mention.name)}) == 1
    )
    return Binding(
        mention, found, Original(found.symbol, document), evidence, was_used_here, is_sole
    )


def judge(binding: Binding, claim: Claim, view: View) -> Verdict:
    mention, (symbol, fit) = binding.mention, binding.referent
    message = f"`{mention.name}` no longer exists"
    # A comment may name its twin in another language.
    kins = dict.fromkeys((kin_of(claim.path), kin_of(symbol.path) or kin_of(claim.path)))
    if is_alive := any(lives_on(view, mention.name, kin) for kin in kins):
        named = holders(view, claim.path, mention.qualifier) if fit == "qualified" else ()
        if not named:
            return HOLDS if _is_still_there(binding, claim, view) else CANNOT_TELL
        if any(may_have(view, holder, mention.name) for holder in named):
            return HOLDS
        # The qualifier may have come to resolve to a twin, such as a class's declaration file.
        kept = defined_in(view, symbol.path, mention.name)
        if any(each.definition.parent == symbol.definition.parent for each in kept):
            return HOLDS
        message = f"`{'.'.join(mention.qualifier)}` no longer has `{mention.name}`"
    if claim.in_page and mention.name.isupper() and _rivals.is_read_with_prefix(mention, view):
        return CANNOT_TELL
    if _may_be_misread(binding, view) or _rivals.is_in_foreign_module(claim, view):
        return CANNOT_TELL
    home, was_used_here = binding.original.document, binding.was_used_here
    if _rivals.may_be_a_library_s(mention, binding.referent, home, was_used_here, claim, view):
        return CANNOT_TELL
    if not binding.was_used_here and _rivals.ends_a_name_here(mention, claim):
        return CANNOT_TELL
    is_doubtful = mention.is_own if is_alive else is_in_strings(view, mention.name)
    if is_doubtful and not is_alive and _rivals.may_mean_a_string(mention, symbol, claim, view):
        return CANNOT_TELL
    doubts = _doubts(binding, claim)
    doubts["rival"] = (
        doubts["rival"] or is_doubtful or _rivals.went_with_its_table(symbol, home, view)
    )
    if not (heir := successor(view, binding.original)):
        is_label = claim.text.strip("-=* .") == mention.name
        is_loose = mention.form == "bare" and (is_label or not _opens_with(mention.name, claim))
        is_stem = not is_alive and _rivals.is_stem(mention, claim)
        # It cannot have been short for a name that came only in its place.
        is_short = is_stem and not _rivals.has_grown(mention, claim, home, view)
        if is_loose and (is_short or _rivals.is_part_of_another(mention, claim)):
            return CANNOT_TELL
        doubts["rival"] = doubts["rival"] or is_stem
        return stale(message, binding.evidence, doubts=doubts)
    new = heir.definition.name
    if claim.in_page and _is_private(new) and not _is_private(mention.name):
        return stale(f"`{mention.name}` was made private", binding.evidence, doubts=doubts)
    message, evidence = f"`{mention.name}` was renamed to `{new}`", f"it is now {new}"
    if is_doubtful and not claim.in_page:
        # The old name may still be right for a key or a column.
        return stale(message, heir.evidence(view, evidence), doubts=doubts)
    is_respelled = new.strip("_").lower() == mention.name.strip("_").lower()
    if is_respelled and not _opens_with(mention.name, claim):
        doubts["rival"] = True  # A reader still finds it.
    return stale(
        message,
        heir.evidence(view, evidence),
        doubts=doubts,
        help=f"write {new}, or run stilltrue check --fix",
        rename=Rename(mention.name, new),
    )


def proves_before_written(binding: Binding, claim: Claim) -> bool:
    """A sentence younger than the removal may mean any namesake, unless the name is very ours."""
    symbol, fit = binding.referent
    is_near = posixpath.dirname(symbol.path) == posixpath.dirname(claim.path)
    # A method from afar is often named after the system's or the library's call that it wraps.
    is_callable = symbol.definition.kind in ("function", "macro") and not symbol.definition.parent
    return fit != "by name" or is_near or (is_callable and is_distinctive(binding.mention.name))


def search_terms(change: Comparison) -> Iterator[SearchTerm]:
    for path, definition in change.removed_symbols:
        name = definition.name
        if not lives_on(change.head, name, kin_of(path)):
            yield SearchTerm((name,), rf"\b{re.escape(name)}\b")
        elif not definition.local:
            yield SearchTerm((name,), rf"[.:#>]{re.escape(name)}\b")


def _is_still_there(binding: Binding, claim: Claim, view: View) -> bool:
    """A dead use or a test's stand-in keeps a name alive, but the thing itself went earlier."""
    name, (home, old) = binding.mention.name, binding.referent.symbol
    return any(each.name == name for each in imports_of(view, claim.path)) or any(
        path == home or (sees(home, path) and definition.local <= old.local)
        for path, definition in definitions_named(view, name)
    )


def _may_be_misread(binding: Binding, view: View) -> bool:
    """After a syntax error a parser may take a definition for a string or a comment."""
    document = view.document(binding.evidence.path)
    if not document:
        return binding.evidence.path in view.unreadable
    return document.outline.has_errors and binding.evidence.excerpt in document.lines


def _is_private(name: str) -> bool:
    return name.startswith(("_", "#"))


def _opens_with(name: str, claim: Claim) -> bool:
    """Whether this is the doc comment of the very thing that had the name."""
    return claim.text.startswith(name) and bool(claim.owner)


def _doubts(binding: Binding, claim: Claim) -> Doubts:
    mention, (symbol, fit) = binding.mention, binding.referent
    is_wrapper = _rivals.wraps_a_namesake(symbol.definition, binding.original.document)
    return {
        "namesake": fit == "by name"
        and mention.form != "link"
        and not _is_in_scope(binding, claim),
        "hedged": not is_asserted(claim, mention.name),
        "rival": claim.in_page
        or mention.name.lower().startswith(_MADE_UP)
        or (is_wrapper and fit in ("by name", "imported") and mention.form != "link"),
    }


def _is_in_scope(binding: Binding, claim: Claim) -> bool:
    """For a name that its file does not import: whether it can mean only this definition."""
    mention, (path, definition) = binding.mention, binding.referent.symbol
    if not is_distinctive(mention.name) or (is_test(path) and not is_test(claim.path)):
        return False
    is_near = posixpath.dirname(path) == posixpath.dirname(claim.path)
    if definition.kind == "macro":
        return is_near or mention.form == "call" or mention.name.isupper()
    if definition.kind == "function":
        is_free = is_near and (not definition.parent or mention.form != "bare")
        # A method that this file never called may be that of a library's object.
        is_sole = mention.form == "call" and binding.is_sole and (is_near or not definition.parent)
        return is_free or binding.was_used_here or is_sole
    # A variable is seen from another file only through an import, unless the folder is one scope.
    is_shared = definition.kind in ("class", "type") or claim.document.language.shares_folder
    is_constant = mention.name.isupper() and binding.was_used_here
    return is_constant or (is_near and is_shared and not definition.parent)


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
