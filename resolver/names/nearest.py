"""The real names that one which leads nowhere may be a slip for."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from posixpath import commonprefix
from typing import Literal

from ...core.change import Thing
from ...core.text import offsets_of, words
from ...extractor.claim import Claim
from ...extractor.claims.mention import NameMention
from ...extractor.file_roles import is_product
from ...extractor.language import is_page
from ...extractor.prose.lexicon import words_of
from ...extractor.prose.tokens import is_distinctive
from ...extractor.syntax.expression import has_name
from ...extractor.syntax.outline import Definition
from ..view import View, per_view
from .lookup import Holder, Module, member
from .referents import sees
from .symbols import Symbol, definitions_named, is_used, kin_of

_SHORTEST_NAME = 8
_MOST_LETTERS_APART = 12
_FEWEST_SHARED_WORDS = 3
_NEXT_WORD = re.compile(r"(?<=[a-z\d])[A-Z_]")


def nearest_names(
    view: View, claim: Claim, mention: NameMention, holders: Sequence[Holder]
) -> tuple[Thing, ...]:
    """Among the members of what qualifies it, or in a comment's own file. A page has no such scope.

    A member may be a whole word off. A call may be built on a name from anywhere in the project,
    and any of those may be mistyped.
    """
    name = mention.name
    if len(name) < _SHORTEST_NAME or not (is_distinctive(name) and name.isascii()):
        return ()
    is_sure = bool(holders) or (mention.form == "call" and not mention.qualifier)
    if claim.in_page and not holders:
        if view.later or is_used(view, name):
            return ()
        built = _built_on(view, claim.path, mention, ()) if is_sure and claim.role != "code" else ()
        return tuple(_anywhere(view, claim, mention)) or tuple(e.thing for e in built)[:1]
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
        found = [each for each in members if each.definition.name.lower() == name.lower()]
        found = found or [e for e in members if _is_one_word_off(said, words(e.definition.name))]
        found = found or list(_built_on(view, claim.path, mention, holders))
    things = tuple({each.definition.name: each.thing for each in found}.values())
    # What a file spells so again is its author's own spelling.
    is_repeated = claim.document.text.count(name) > len(mention.offsets)
    return things or (() if view.later or is_repeated else tuple(_mistyped(view, mention)))


def _mistyped(view: View, mention: NameMention) -> Iterator[Thing]:
    """Where it differs, it has a word that is no word of the code."""
    name = mention.name
    odd = {e for e in words(name) if len(e) > 3 and e.isalpha() and not is_used(view, e)}
    for real, thing in _with_its_letters(view, name).items() if odd else ():
        # A product of two words is spelled in many cases.
        is_recased = real.lower() == name.lower() and real[0] == name[0] and not real.isupper()
        is_recased &= max(len(words(real)), len(words(name))) > 2
        is_slip = is_recased or _slip(mention, real) == "spelling"
        if is_slip and not odd.issubset(words(real)) and is_used(view, real):
            yield thing


def _anywhere(view: View, claim: Claim, mention: NameMention) -> Iterator[Thing]:
    """Any name of the product, if some page has it too, or the misspelt word is no word of code."""
    for real, thing in _with_its_letters(view, mention.name).items():
        slip = _slip(mention, real)
        # An example has names of its own, which may differ from ours by an ending or an order.
        is_other = slip == "order" and mention.form != "call" and words(real) != words(mention.name)
        if not slip or (claim.role == "code" and (is_other or slip == "ending")):
            continue
        if real.lower() == mention.name.lower() and re.search("[A-Z]{2}", mention.name):
            continue  # A product or another project writes its acronyms as it likes.
        odd = set(words(mention.name)) - set(words(real)) if slip == "spelling" else ()
        pages = (view.text(each) or "" for each in view.candidates(real) if is_page(each))
        is_sure = any(has_name(e, real) for e in pages) or any(not is_used(view, e) for e in odd)
        if is_sure and is_used(view, real):
            yield thing


@per_view
def _with_its_letters(view: View, name: str) -> dict[str, Thing]:
    """The tokens of the product's source that have all its letters but one."""
    starting = (view.tokens_like(word) for word in words(name) if len(word) > 2)
    letters, own = Counter(name.lower()), name.lower().encode()
    # Deleting its letters rules most tokens out at once. Another digit makes another name.
    rests = ((e, e.encode().translate(None, own)) for each in starting for e in each)
    like = {e for e, rest in rests if len(rest) < 2 and not rest.isdigit()}
    like = {each for each in like if abs(len(each) - len(name)) < 2}
    found: dict[str, Thing] = {}
    for lowered in sorted(each for each in like if (Counter(each) - letters).total() < 2):
        for path in (e for e in view.candidates(lowered) if kin_of(e) and is_product(e)):
            text = view.text(path) or ""
            for at in offsets_of(text.lower(), lowered):
                if (real := text[at : at + len(lowered)]) not in found:
                    found[real] = Thing("name", real, path, text.count("\n", 0, at) + 1)
    return found


def _is_one_word_off(said: list[str], meant: list[str]) -> bool:
    """With another first word it is another's, or a test that is named for it."""
    first, last = (len(commonprefix([said[::step], meant[::step]])) for step in (1, -1))
    return first > 0 and first + last >= max(len(said) - 1, len(meant) - 1, 2)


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
        seen = (e for e in claim.document.definitions if not e.local or e.kind == "function")
        yield from (Symbol(claim.path, each) for each in seen)
    for holder in holders:
        owner = "" if isinstance(holder, Module) else holder.definition.qualified
        definitions = document.definitions if (document := view.document(holder.path)) else ()
        yield from (Symbol(holder.path, each) for each in definitions if each.parent == owner)


def _is_slip_for(mention: NameMention, real: Definition) -> bool:
    """It is mistyped, or has a word left out of the middle."""
    said, meant = words(mention.name), words(real.name)
    if len(said) == len(meant):
        return bool(_slip(mention, real.name))
    is_callable = real.kind in ("function", "macro") and mention.name[0] == real.name[0]
    if len(said) != len(meant) - 1 or len(said) < _FEWEST_SHARED_WORDS or not is_callable:
        return False
    # A name is no slip for its opposite.
    middle = (at for at in range(1, len(meant) - 1) if meant[at] not in words_of("negation"))
    return any(said == meant[:at] + meant[at + 1 :] for at in middle)


def _slip(mention: NameMention, real: str) -> Literal["order", "ending", "spelling", ""]:
    """How it differs from a name of the same style. Another case counts as another order."""
    name, written, right = mention.name, words(mention.name), words(real)
    styles = {(e.isupper(), e[0].isupper(), e.count("_"), len(words(e))) for e in (name, real)}
    if name == real or len(styles) > 1:
        return ""
    if sorted(written) == sorted(right):
        return "order"
    (said, meant), *more = (e for e in zip(written, right, strict=True) if e[0] != e[1])
    if more or min(len(said), len(meant)) < 4 or not (said + meant).isalpha():
        return ""
    if said.startswith(meant.rstrip("ey")) or meant.startswith(said.rstrip("ey")):
        # Prose inflects a name's end, so `itemIds` is no mistake for `itemId`, unless it is called.
        is_exact = mention.form == "call" or written[-1] == right[-1]
        is_exact |= "_" in name and "s" not in (said[-1], meant[-1])
        return "ending" if is_exact and abs(len(said) - len(meant)) == 1 else ""
    from difflib import SequenceMatcher

    shared = sum(block.size for block in SequenceMatcher(None, said, meant).get_matching_blocks())
    is_slip = len(said) != len(meant) or sorted(said) == sorted(meant) or len(said) > 6
    is_slip &= said[0] == meant[0] and shared >= max(len(said), len(meant)) - 1
    return "spelling" if is_slip else ""
