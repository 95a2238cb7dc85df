"""Resolves a name that no definition in sight declares: a parameter, a key or an attribute."""

import re
from itertools import islice

from ...core.change import Thing
from ...core.text import line_at, offsets_of, tokens
from ...extractor.claim import Claim
from ...extractor.claims.mention import NameMention, is_keyword
from ...extractor.claims.ownership import shows_definition
from ...extractor.file_roles import is_test
from ...extractor.prose.stance import is_plain_statement, possessor
from ...extractor.prose.tokens import is_distinctive
from ...extractor.uses.surroundings import example_of, is_placeholder, shows_an_old_way
from ..names.lookup import Library, lookup
from ..names.referents import sees
from ..names.symbols import code_candidates, definitions_named, files_using, kin_of, stands_in
from ..resolve import Found, doubting
from ..view import View

# NUL stands for the name, as a parameter, a key, an attribute or a nested function.
BINDS = (
    r"(?:^|[(,{])\s*(?:pub\S* |readonly )?\0\??:[^:=]|(?:self|this)\.\0 = "
    r"|\b(?:def|fn|func|function|class) \0|const \0 = (?:async )?\("
    r"|(?:def|function) \w+\((?:.*, )?\0"
)
QUOTED = r"""(["'])\0\1"""
# A comment may also name a variable of its own file, and what that imports.
OWN = r"^\s*(?:(?:import|from|use) |\0,$|[\w:]*\0 as \w|(?:let |const |var |mut )*\0 :?= )"
_MOST_FILES = 8


def bound_name(mention: NameMention, claim: Claim, view: View) -> Found | None:
    """It counts only while any code has it, and the sentence may well mean a namesake."""
    name = mention.name
    if not is_distinctive(name) or not _may_be_ours(mention, claim):
        return None
    # What stands at the top of a file is no member of some other object.
    if mention.qualifier and any(not e.definition.parent for e in definitions_named(view, name)):
        return None
    if thing := _made_up(view, claim.path, name, BINDS):
        if (
            claim.role == "code"
            and mention.form == "bare"
            and not _is_passed_to(thing, claim, view)
        ):
            return None
        # A rename settles the doubt, unless it may be an example's or another object's.
        is_unique = claim.role != "code" and (mention.is_own or not mention.qualifier)
        is_far = not claim.in_page and thing.path != claim.path
        document = view.document(thing.path) if thing.path == claim.path and is_unique else None
        taker = document and document.enclosing(thing.line)
        is_taken = taker and taker.qualified == claim.symbol and name in (taker.parameters or "")
        return Found(thing, view, doubting(namesake=not is_taken, rival=is_far), is_unique)
    # A result's label need not be a name in the code.
    is_label = claim.role == "code" or claim.sentence.section.lower() in ("returns", "yields")
    if not view.later or is_label or not is_plain_statement(claim, name):
        return None
    thing = on_a_line(view, claim.path, name, OWN)
    # An upper-case string is a variable of the environment, which has a reader of its own.
    thing = thing or (None if name.isupper() else _made_up(view, claim.path, name, QUOTED))
    return thing and Found(thing, view, doubting(namesake=True, rival=not claim.in_page))


def any_token(mention: NameMention, claim: Claim, view: View) -> Found | None:
    """The code merely has the name. Only a rename shows that a page meant it."""
    name = mention.name
    if not is_distinctive(name) or shows_definition(claim, name) or shows_an_old_way(claim):
        return None
    if (
        claim.role == "code"
        and claim.text.endswith("$", 0, mention.offsets[0])
        and not name.isupper()
    ):
        return None  # It is the example's own variable.
    files = sorted(code_candidates(view, name), key=lambda each: (is_test(each), not kin_of(each)))
    paths = list(islice((e for e in files if stands_in(view, e, name, strings=True)), 2))
    # What one file has may be its own variable, and an example may have one of that name too.
    is_member = claim.text.endswith(".", 0, mention.offsets[0])
    is_a_term = mention.form == "quoted" or is_member or is_keyword(mention, claim)
    if len(paths) < (1 if is_a_term else 2) or not sees(claim.path, paths[0]):
        return None
    thing = on_a_line(view, paths[0], name, "\0", strings=True)
    return thing and Found(thing, view, doubting(namesake=True, rival=True))


def _may_be_ours(mention: NameMention, claim: Claim) -> bool:
    name = mention.name
    if mention.form == "bare" and claim.role == "code":
        is_marked = is_keyword(mention, claim)
    else:
        # Products are spelled as types are.
        is_marked = mention.form != "bare" or "_" in name or name[0].islower()
    is_theirs = possessor(claim, name) or shows_definition(claim, name) or is_placeholder(name)
    return is_marked and not is_theirs and not shows_an_old_way(claim)


def _is_passed_to(thing: Thing, claim: Claim, view: View) -> bool:
    """Whether the example names the function or the type that has the keyword."""
    document = view.document(thing.path)
    holder = document.enclosing(thing.line) if document else None
    shown = tokens(" ".join(each.text for each in example_of(claim).lines))
    return bool(holder and shown.intersection(holder.qualified.split(".")))


def _made_up(view: View, seen_from: str, name: str, pattern: str) -> Thing | None:
    """The first line in sight that has the name as the pattern says."""
    paths = [each for each in files_using(view, name) if kin_of(each) and sees(seen_from, each)]
    for path in sorted(paths, key=lambda each: (each != seen_from, is_test(each)))[:_MOST_FILES]:
        thing = on_a_line(view, path, name, pattern)
        if thing and not isinstance(lookup(view, path, name), Library):
            return thing
    return None


def on_a_line(
    view: View, path: str, name: str, pattern: str, *, strings: bool = False
) -> Thing | None:
    def find(code: str) -> int | None:
        found = (at for at in offsets_of(code, name) if re.search(pattern, line_at(code, at, name)))
        return next((code.count("\n", 0, at) + 1 for at in found), None)

    # The plain text goes first, since that needs no parsing.
    document = view.document(path) if find(view.text(path) or "") else None
    line = document and find(document.code_in(document.whole, strings=strings or pattern == QUOTED))
    return Thing("name", name, path, line) if line else None
