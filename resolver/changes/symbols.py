"""What became of one file's definitions, and of the parameters of its functions.

Those that kept their name are paired first, then those that moved to another file, and the rest
by their code and by the edits where they are used.
"""

from collections import Counter
from collections.abc import Iterator

from ...core.change import Change, Thing
from ...core.groups import grouped
from ...core.renames import are_akin, likeness, renamed_names, without_name
from ...core.text import lines_with, tokens, words
from ...extractor.document import Document
from ...extractor.syntax.outline import Definition
from ...extractor.syntax.signature import Parameter, Signature
from ..names.symbols import Symbol, defined_in, kin_of
from .comparison import Comparison, by_name

_ALIKE = 0.85
# This much is enough where the author also says so, by an edit or by keeping the doc comment.
_AKIN = 0.5
# Where the two names have few words in common, it takes more: short functions all look alike.
_NEARLY_SAME, _AKIN_ALONE = 0.95, 0.7
# A definition with fewer different words than this, such as `size int`, is like many others.
_TELLING_TOKENS = 5
_MAX_COMPARED = 2500
_MOST_NEW = 50

_ByName = dict[str, list[Definition]]


def changes(comparison: Comparison, path: str) -> Iterator[Change]:
    before = comparison.base.document(path)
    if not before or not before.definitions:
        return
    after = comparison.head.document(comparison.path_now(path))
    old, new = by_name(before), by_name(after)
    went = {name: found for name, found in old.items() if name not in new}
    came = {name: found for name, found in new.items() if name not in old}
    renamed = _renamed(comparison, before, after, went, came) if after and went and came else {}
    for name, definitions in old.items():
        thing = Symbol(path, definitions[0]).thing
        is_same, new_name = renamed.get(name, (True, name))
        if not after or new_name not in new:
            moved = _moved(comparison, path, definitions[0])
            yield Change("moved" if moved else "removed", thing, moved)
            continue
        now = Symbol(after.path, new[new_name][0]).thing
        if now.name != thing.name:
            is_same &= _gives_alike(
                Signature(before, definitions[0]), Signature(after, new[new_name][0])
            )
            yield Change("renamed" if is_same else "replaced", thing, now)
        elif (now.path, now.owner) != (path, thing.owner):
            yield Change("moved", thing, now)
        elif now.value != thing.value:
            yield Change("changed", thing, now)
        if len(definitions) == len(new[new_name]):
            for one, other in zip(definitions, new[new_name], strict=True):
                if one.parameters != other.parameters and one.offsets and other.offsets:
                    yield from _parameters(Signature(before, one), Signature(after, other))


def _gives_alike(then: Signature, now: Signature) -> bool:
    """One that gave a number and gives a boolean does another job, however alike its code."""
    was, is_now = ({each.family for each in side.shapes} for side in (then, now))
    return not was or not is_now or not was.isdisjoint(is_now)


def _moved(comparison: Comparison, path: str, old: Definition) -> Thing | None:
    others = () if old.local else comparison.files_gaining(old.name)
    for other in (each for each in others if each != path and kin_of(each) == kin_of(path)):
        if comparison.head.defines(other, old.name):
            sides = (defined_in(e, other, old.name) for e in (comparison.head, comparison.base))
            now, then = ([e for e in side if e.definition.parent == old.parent] for side in sides)
            if now and not then:
                return now[0].thing
    return None


def _renamed(
    comparison: Comparison, before: Document, after: Document, went: _ByName, came: _ByName
) -> dict[str, tuple[bool, str]]:
    """Each new qualified name, and whether it is the same thing or only took the old one's place.

    An owner is paired before its members, so that they are sought in the renamed owner.
    """
    lost, gained = (
        grouped(((found[0].parent, found[0].kind), found) for found in side.values())
        for side in (went, came)
    )
    renamed: dict[str, tuple[bool, str]] = {}
    for parent, kind in sorted(lost, key=lambda each: len(each[0])):
        new_parent = renamed.get(parent, (True, parent))[1]
        olds = {found[0].name: found for found in lost[parent, kind]}
        news = {found[0].name: found for found in gained.get((new_parent, kind), ())}
        pairs = {name: (True, name) for name in olds.keys() & news.keys()}
        olds, news = ({n: d for n, d in each.items() if n not in pairs} for each in (olds, news))
        pairs |= _paired(comparison, before, after, olds, news) if olds and news else {}
        for old, (is_same, new) in pairs.items():
            renamed[f"{parent}.{old}".lstrip(".")] = is_same, f"{new_parent}.{new}".lstrip(".")
    return renamed


def _paired(
    comparison: Comparison, before: Document, after: Document, olds: _ByName, news: _ByName
) -> dict[str, tuple[bool, str]]:
    then, now = (
        {name: [document.code_in(each.span) for each in found] for name, found in side.items()}
        for document, side in ((before, olds), (after, news))
    )
    alike = renamed_names(then, now, _ALIKE if len(then) * len(now) <= _MAX_COMPARED else 1)
    pairs = {
        old: (True, new)
        for old, new in alike.items()
        if _is_no_chance(before, olds[old][0], news[new][0])
        if are_akin(old, new) or _likeness(then, now, old, new) >= _NEARLY_SAME
    }
    taken = {new for _, new in pairs.values()}
    by_comment = {_comment_on(after, found[0]): name for name, found in news.items()}
    said = {}
    for old in olds.keys() - pairs.keys():
        comment = _comment_on(before, olds[old][0])
        # The definition's own line is one of the swaps.
        token = comparison.swapped_for(olds[old][0].spellings[-1], at_least=2)
        swapped = token and next((e for e in news if token in news[e][0].spellings), token)
        swapped = swapped or _in_its_places(comparison, old, news)
        new = swapped or (by_comment.get(comment, "") if comment else "")
        if new in news and new not in taken:
            least = _AKIN if are_akin(old, new) else _AKIN_ALONE
            if (is_same := _likeness(then, now, old, new) >= least) or swapped:
                said[old] = is_same, new
    counts = Counter(new for _, new in said.values())
    return pairs | {old: pair for old, pair in said.items() if counts[pair[1]] == 1}


def _likeness(then: dict[str, list[str]], now: dict[str, list[str]], old: str, new: str) -> float:
    return likeness(without_name(then[old][0], old), without_name(now[new][0], new))


def _in_its_places(comparison: Comparison, old: str, news: _ByName) -> str:
    """The one new name that came to nearly all the places that the old one left."""
    places = comparison.came_for.get(old.strip("#?!"), []) if len(news) <= _MOST_NEW else []
    counts = Counter(name for came in places for name in news if name.strip("#?!") in came)
    found = [name for name in counts if counts[name] >= max(2, _AKIN * len(places))]
    return found[0] if len(found) == 1 else ""


def _is_no_chance(before: Document, old: Definition, new: Definition) -> bool:
    """A short field or type needs more than likeness: a name that grew, shrank or was respelled."""
    if old.kind == "function" or len(tokens(before.code_in(old.span))) >= _TELLING_TOKENS:
        return True
    said, says = set(words(old.name)), set(words(new.name))
    return said <= says or says <= said or likeness(tuple(old.name), tuple(new.name)) >= _ALIKE


def _comment_on(document: Document, definition: Definition) -> str:
    comment = document.comment_ending.get(definition.first - 1)
    return comment.text if comment and document.owner_of(comment) == definition else ""


def _parameters(then: Signature, now: Signature) -> Iterator[Change]:
    for at, old in enumerate(then.parameters):
        if not old.name:
            continue
        thing = then.thing_of(old)
        if kept := now.parameter(old.name):
            if kept.default != old.default:
                yield Change("changed", thing, now.thing_of(kept))
        elif new := _in_its_place(then, now, at):
            # Another thing may have taken the place. The same thing is used as it was.
            uses = _uses(then, old.name)
            is_same = 2 * len(uses & _uses(now, new.name)) >= len(uses)
            yield Change("renamed" if is_same else "replaced", thing, now.thing_of(new))
        else:
            yield Change("removed", thing)


def _in_its_place(then: Signature, now: Signature, at: int) -> Parameter | None:
    """The new parameter at the same position, of which all the same is said."""
    if len(then.parameters) != len(now.parameters):
        return None
    old, new = then.parameters[at], now.parameters[at]
    is_alike = without_name(old.text, old.name) == without_name(new.text, new.name)
    return new if is_alike and new.name.strip("_") and not then.parameter(new.name) else None


def _uses(signature: Signature, name: str) -> set[tuple[str, ...]]:
    return {
        without_name(line.replace("\0", name), name) for line in lines_with(signature.body, name)
    }
