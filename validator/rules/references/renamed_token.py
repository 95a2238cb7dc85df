"""A sentence has a name, in any form or place, that a change turned into another in the code.

It needs no declaration, so it also follows a library's names, keys and the words of a diagram.
"""

import re
from collections.abc import Iterator
from functools import partial

from ....core.change import Change
from ....core.renames import are_akin
from ....core.text import tokens
from ....extractor.claim import Claim
from ....extractor.claims.entries import entries_opened
from ....extractor.claims.mention import is_set_as_code
from ....extractor.claims.migration_promise import awaited_to_go
from ....extractor.claims.ownership import is_given, shows_definition
from ....extractor.prose.stance import possessor, stance
from ....extractor.prose.tokens import is_distinctive
from ....extractor.uses.surroundings import is_placeholder, shows_an_old_way
from ....resolver.changes.comparison import Comparison
from ....resolver.mentions.tokens import Token
from ....resolver.names.symbols import is_used
from ....resolver.resolve import Found
from ....resolver.view import View
from ...rule import Lead, SearchTerm, Verdict, cannot_tell
from ._mention_rule import Sort

# An address is not ours to rename, and a variable with a sigil is its example's own.
_ANOTHER_S = r"\w+://\S+|\$[a-z]\w+"


def read(claim: Claim) -> Iterator[Token]:
    """The entry for a parameter or an exception is judged by the signature."""
    if claim.sentence.block in ("history", "disabled"):
        return
    if not (names := set(filter(is_distinctive, tokens(claim.text)))):
        return
    names &= tokens(re.sub(_ANOTHER_S, " ", claim.text))
    for name in sorted(names - {e.name for e in entries_opened(claim, "parameter", "exception")}):
        yield Token(name, claim.role != "code" and is_set_as_code(claim, claim.text.find(name)))


def judge(binding: tuple[Token, Found], claim: Claim, view: View) -> Verdict:
    name = binding[0].name
    types = (each for each in tokens(claim.text) if each.istitle() and claim.role == "code")
    is_shown = claim.in_page or claim.role == "code"
    is_own = is_shown and any(shows_definition(claim, each) for each in (name, *types))
    is_own = is_own or (claim.role == "code" and is_given(name, claim))
    if is_own or is_placeholder(name) or shows_an_old_way(claim):
        return cannot_tell("the name is the text's own, or stands for any")
    is_another_s = stance(claim, name) in ("past", "foreign") or possessor(claim, name)
    if is_another_s or name in awaited_to_go(claim):
        return cannot_tell("the sentence tells of the past, awaits its end, or gives it to another")
    return _TOKENS.judge(binding, claim, view)._replace(explain=partial(_explain, claim, view))


def _explain(claim: Claim, view: View, verdict: Verdict, change: Change) -> Verdict:
    old, new = change.old.name, change.new.name if change.new else ""
    if not (new[1:] and is_used(view, new) and (change.verb == "renamed" or are_akin(old, new))):
        return cannot_tell("no other name took its place")
    if new in tokens(claim.text):
        return cannot_tell("the sentence has the new name too, and so tells the two apart")
    return verdict._replace(message=f"`{new}` has taken the place of `{old}` in the code")


def tokens_gone(comparison: Comparison) -> Iterator[SearchTerm]:
    for name in sorted(filter(is_distinctive, comparison.removed_tokens)):
        if not is_used(comparison.head, name):
            yield SearchTerm((name,), name)


_TOKENS = Sort(read=read, lead=lambda e, *_: Lead("rename", e.name), is_prose=lambda _: False)
RULES = (
    _TOKENS.rule(
        "missing-symbol",
        is_plain=lambda token, claim, view: is_used(view, token.name),
        judge=judge,
        watch=tokens_gone,
    ),
)
