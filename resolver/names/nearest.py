"""The real names that one which leads nowhere may be a slip for."""

import re
from collections.abc import Iterator, Sequence
from itertools import starmap, takewhile
from operator import eq

from ...core.change import Thing
from ...core.text import words
from ...extractor.claim import Claim
from ...extractor.claims.mention import NameMention
from ...extractor.prose.lexicon import words_of
from ...extractor.prose.tokens import is_distinctive
from ...extractor.syntax.outline import Definition
from ..view import View
from .lookup import Module, member
from .referents import sees
from .scopes import Holder
from .symbols import Symbol, definitions_named

_SHORTEST_NAME = 8
_MOST_LETTERS_APART = 12
_FEWEST_SHARED_WORDS = 3
_NEXT_WORD = re.compile(r"(?<=[a-z\d])[A-Z_]")


def nearest_names(
    view: View, claim: Claim, mention: NameMention, holders: Sequence[Holder]
) -> tuple[Thing, ...]:
    """Among the members of what qualifies it, or in the sentence's own file.

    A member may be a whole word off, and a call be built on a name from anywhere in the project.
    """
    name = mention.name
    if len(name) < _SHORTEST_NAME or not is_distinctive(name):
        return ()
    is_sure = bool(holders) or (mention.form == "call" and not mention.qualifier)
    said = words(name)
    near = [
        each
        for each in _in_scope(view, claim, mention, holders)
        if abs(len(each.definition.name) - len(name)) <= _MOST_LETTERS_APART
        if each.definition.name[0] != "_" or name[0] == "_" or not claim.in_page
    ]
    found = [each for each in near if _is_slip_for(mention, each.definition)]
    if is_sure and not found:
        # Without a scope, what is a whole word off is as often a library's.
        members = near if holders else []
        found = [each for each in members if _is_one_word_off(said, words(each.definition.name))]
        found = found or list(_built_on(view, claim.path, mention, holders))
    return tuple({each.definition.name: each.thing for each in found}.values())


def _is_one_word_off(said: list[str], meant: list[str]) -> bool:
    """With another first word it is another's, or a test that is named for it."""
    if said[:1] != meant[:1]:
        return False
    pairs = zip(said, meant, strict=False), zip(said[::-1], meant[::-1], strict=False)
    shared = sum(len(list(takewhile(bool, starmap(eq, each)))) for each in pairs)
    return shared >= max(len(said) - 1, len(meant) - 1, 2)


def _built_on(
    view: View, path: str, mention: NameMention, holders: Sequence[Holder]
) -> Iterator[Symbol]:
    """What the project declares under this name less its last word."""
    starts = [each.start() for each in _NEXT_WORD.finditer(mention.name)]
    if not starts or not is_distinctive(part := mention.name[: starts[-1]]):
        return
    if holders:
        yield from (e for each in holders if isinstance(e := member(view, each, part), Symbol))
    else:
        found = (e for e in definitions_named(view, part) if e.definition.kind == "function")
        yield from (e for e in found if sees(path, e.path) and not e.definition.local)


def _in_scope(
    view: View, claim: Claim, mention: NameMention, holders: Sequence[Holder]
) -> Iterator[Symbol]:
    if not mention.qualifier or mention.is_own:
        yield from (
            Symbol(claim.path, e)
            for e in claim.document.definitions
            if not e.local or e.kind == "function"
        )
    for holder in holders:
        is_module = isinstance(holder, Module)
        owner = "" if isinstance(holder, Module) else holder.definition.qualified
        path = holder[0][0] if is_module else str(holder[0])
        definitions = document.definitions if (document := view.document(path)) else ()
        yield from (Symbol(path, each) for each in definitions if each.parent == owner)


def _is_slip_for(mention: NameMention, real: Definition) -> bool:
    """One word is misspelled, or left out of the middle."""
    said, meant = words(mention.name), words(real.name)
    if len(said) == len(meant):
        differing = [pair for pair in zip(said, meant, strict=True) if pair[0] != pair[1]]
        return len(differing) == 1 and _is_misspelling(*differing[0], mention.form == "call")
    is_callable = real.kind in ("function", "macro") and mention.name[0] == real.name[0]
    if len(said) != len(meant) - 1 or len(said) < _FEWEST_SHARED_WORDS or not is_callable:
        return False
    # A name is no slip for its opposite.
    middle = (at for at in range(1, len(meant) - 1) if meant[at] not in words_of("negation"))
    return any(said == meant[:at] + meant[at + 1 :] for at in middle)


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
