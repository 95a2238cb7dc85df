"""The real names that one which leads nowhere may be a slip for."""

from collections.abc import Iterator, Sequence

from ...core.change import Thing
from ...core.text import words
from ...extractor.claim import Claim
from ...extractor.claims.mention import NameMention
from ...extractor.prose.tokens import is_distinctive
from ...extractor.syntax.outline import Definition
from ..view import View
from .lookup import Module
from .scopes import Holder
from .symbols import Symbol

_SHORTEST_NAME = 8
_FEWEST_SHARED_WORDS = 3


def nearest_names(
    view: View, claim: Claim, mention: NameMention, holders: Sequence[Holder]
) -> tuple[Thing, ...]:
    """Among the members of what qualifies it, or else in the sentence's own file."""
    name = mention.name
    if len(name) < _SHORTEST_NAME or not is_distinctive(name):
        return ()
    beside = claim.document.code_in(claim.scope)
    found = {
        each.definition.name: each.thing
        for each in _in_scope(view, claim, mention, holders)
        if abs(len(each.definition.name) - len(name)) <= _SHORTEST_NAME
        if _is_slip_for(mention, each.definition, beside)
    }
    return tuple(found.values())


def _in_scope(
    view: View, claim: Claim, mention: NameMention, holders: Sequence[Holder]
) -> Iterator[Symbol]:
    if not mention.qualifier or mention.is_own:
        yield from (Symbol(claim.path, e) for e in claim.document.definitions if not e.local)
    for holder in holders:
        is_module = isinstance(holder, Module)
        owner = "" if isinstance(holder, Module) else holder.definition.qualified
        path = holder[0][0] if is_module else str(holder[0])
        definitions = document.definitions if (document := view.document(path)) else ()
        yield from (Symbol(path, each) for each in definitions if each.parent == owner)


def _is_slip_for(mention: NameMention, real: Definition, beside: str) -> bool:
    """One word is misspelled, or left out of the middle, or the code below has another prefix."""
    said, meant = words(mention.name), words(real.name)
    if len(said) == len(meant):
        differing = [pair for pair in zip(said, meant, strict=True) if pair[0] != pair[1]]
        if len(differing) != 1:
            return False
        has_other_prefix = mention.name.partition("_")[2] == real.name.partition("_")[2] != ""
        has_other_prefix &= len(said) > _FEWEST_SHARED_WORDS
        is_call = mention.form == "call"
        return (has_other_prefix and real.name in beside) or _is_misspelling(*differing[0], is_call)
    is_callable = real.kind in ("function", "macro") and mention.name[0] == real.name[0]
    if len(said) != len(meant) - 1 or len(said) < _FEWEST_SHARED_WORDS or not is_callable:
        return False
    return any(said == meant[:at] + meant[at + 1 :] for at in range(1, len(meant) - 1))


def _is_misspelling(said: str, meant: str, is_call: bool) -> bool:
    """Prose inflects names, so `itemIds` is no mistake for `itemId`, unless it is called."""
    if min(len(said), len(meant)) < 4 or not (said + meant).isalpha() or said[0] != meant[0]:
        return False
    if said.startswith(meant.rstrip("ey")) or meant.startswith(said.rstrip("ey")):
        return is_call and abs(len(said) - len(meant)) == 1
    from difflib import SequenceMatcher

    shared = sum(block.size for block in SequenceMatcher(None, said, meant).get_matching_blocks())
    is_slip = len(said) != len(meant) or sorted(said) == sorted(meant) or len(said) > 6
    return is_slip and shared >= max(len(said), len(meant)) - 1
