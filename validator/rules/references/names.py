"""A sentence names a function, a type, a constant or a member that is not there."""

import posixpath
import re
from collections.abc import Iterable, Iterator
from functools import partial

from ....core.change import Thing
from ....core.finding import TextEdit
from ....core.text import longest_token, words
from ....extractor.claim import Claim
from ....extractor.claims.entries import entries_opened
from ....extractor.claims.mention import NameMention, mentions
from ....extractor.claims.migration_promise import awaited_to_go
from ....extractor.file_roles import is_agent_instructions
from ....extractor.prose.tokens import is_distinctive
from ....extractor.syntax.signature import signature_of
from ....resolver.changes.comparison import Comparison
from ....resolver.changes.listing import changes
from ....resolver.mentions import names as names
from ....resolver.mentions.bound import BINDS, OWN, QUOTED
from ....resolver.mentions.certainty import may_be_meant
from ....resolver.names.referents import holders
from ....resolver.names.symbols import is_used, kin_of, stands_in
from ....resolver.names.uses import is_used_as_declared
from ....resolver.resolve import Missing
from ....resolver.view import View, folders_above
from ...fixes.edits import edits_at
from ...rule import Lead, SearchTerm, Verdict, cannot_tell
from ._mention_rule import Sort
from ._new_names import never_there
from .renamed_token import tokens_gone


def read(claim: Claim) -> Iterable[NameMention]:
    """A name that the sentence waits to see go is a promise's."""
    named = mentions(claim)
    if claim.role == "code":
        # Instructions show the project's own modules without importing them.
        fewest = 1 if is_agent_instructions(claim.path) else 2
        return [
            e
            for e in named
            if e.form == "link" or is_distinctive(e.name) or len(e.qualifier) >= fewest
        ]
    plurals = (e for e in named if e.form == "bare" and e.name[-1] == "s" and "_" not in e.name)
    named += tuple(e._replace(name=e.name[:-1], is_plural=True) for e in plurals if not e.qualifier)
    if not named or claim.in_page:
        return named
    return [mention for mention in named if mention.name not in awaited_to_go(claim)]


def is_in_use(mention: NameMention, claim: Claim, view: View) -> bool:
    """A name that the code has can be missing only from a scope that the sentence gives."""
    if mention.is_plural and is_used(view, f"{mention.name}s"):
        return True
    is_there = is_used_as_declared(view, mention.name, kin_of(claim.path), claim.path)
    return is_there and not mention.place and not holders(view, claim.path, mention.qualifier)


def lead(mention: NameMention, missing: Missing, claim: Claim, view: View) -> Lead | Verdict:
    name, scope = mention.name, missing.scope
    # A bare name that is younger than the removal is as often a library's or a loose label.
    is_specific = mention.form != "bare" or (len(words(name)) > 2 and not name[0].isupper())
    found = Lead("definition", name, any_time=is_specific and not claim.in_page)
    if mention.is_plural:
        return found
    if scope and scope.kind == "file":
        # A module may have had the name by import, without defining it.
        found = found._replace(where="removal", paths=(scope.name.removeprefix("./"),))
    elif scope and is_used(view, name):
        # It may have gone to another type, and so never left the file.
        is_near = stands_in(view, scope.path, name)
        found = found._replace(paths=(folders_above(scope.path)[0],), or_written=is_near)
    elif is_distinctive(name) and not is_used(view, name):
        lines = (BINDS, OWN, *[QUOTED] * (not name.isupper()))
        found = found._replace(line="\0" if claim.in_page and is_specific else "|".join(lines))
    elif not (mention.qualifier or may_be_meant(mention, claim)):
        return cannot_tell("nothing marks it as the name of a declaration")
    return found._replace(otherwise=never_there(mention, missing, claim, view))


def respell(mention: NameMention, claim: Claim, view: View, new: Thing) -> tuple[TextEdit, ...]:
    # A page is never sent to a private name.
    is_hidden = claim.in_page and new.name[0] in "_#" and mention.name[0] != "_"
    # A doc comment that was copied must come to open with its own declaration's name.
    is_opener = claim.document.language.doc_opens_with_name and mention.offsets[0] == 0
    is_misplaced = is_opener and claim.owner and claim.owner.name != new.name
    old = mention.name
    # The marks of `#size` and `empty?` are no part of the mention.
    end = claim.text[mention.offsets[0] + len(old) :][:1]
    name = new.name.removesuffix(end if end in "?!" else "")
    name = name.lstrip("#") if claim.text.endswith("#", 0, mention.offsets[0]) else name
    # A parameter's entry must come to name a parameter.
    is_entry = any(each.root == old for each in entries_opened(claim, "parameter"))
    signature = signature_of(claim) if is_entry else None
    if is_hidden or is_misplaced or (signature and not signature.parameter(name)):
        return ()
    if name == old:
        return _requalified(mention, claim, new)
    # The address of its page in the API docs has the name too.
    linked = re.finditer(rf"\]\(https://\S+[#.]({re.escape(old)})\)", claim.text)
    return edits_at(claim, sorted({*mention.offsets, *(e.start(1) for e in linked)}), old, name)


def _requalified(mention: NameMention, claim: Claim, new: Thing) -> tuple[TextEdit, ...]:
    """It has moved, so the module before its name is the one to change."""
    module = "".join(mention.qualifier[-1:])
    stem = posixpath.splitext(posixpath.basename(new.path))[0]
    if not (module.islower() and module.isidentifier()) or module == stem or new.owner:
        return ()
    starts = (claim.text.rfind(module, 0, at) for at in mention.offsets)
    return edits_at(claim, starts, module, stem)


def watch(comparison: Comparison) -> Iterator[SearchTerm]:
    """A name that the code still has can be missing only from the scope that qualifies it."""
    for verb, old, new in changes(comparison, "symbol", "member"):
        if verb == "changed" or (new and verb == "moved" and new.path == old.path):
            continue
        name = old.name.strip("#?!")
        is_kept = is_used_as_declared(comparison.head, name, kin_of(old.path), old.path)
        before = "[.:#>]" if is_kept else r"\b"
        yield SearchTerm((name,), rf"{before}{re.escape(name)}\b")
        if is_kept and not old.owner:
            file = posixpath.basename(old.path)
            yield SearchTerm((name, longest_token(file)), re.escape(file))
        if not is_kept and old.kind == "symbol" and is_distinctive(name):
            yield SearchTerm((f"{name}s",), f"{re.escape(name)}s")
    yield from tokens_gone(comparison)


_NAMES = Sort(read=read, lead=lead, respell=respell, is_reference=lambda each: each.form == "link")
_rule = partial(_NAMES.rule, watch=watch, is_plain=is_in_use)

RULES = (
    _rule("missing-symbol", "unknown-name", reads=("comments", "headings", "code")),
    _rule("missing-symbol", "never-declared", reads=("pages", "headings", "code")),
)
