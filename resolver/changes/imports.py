"""What became of the libraries and the names that one file imported. It parses nothing.

An imported name has its module for an owner, and a library has none. That one import left as
another came is often chance. A name that is bound anew is not, and neither are lines that used
the one and were rewritten to use the other.
"""

import re
from collections import Counter
from collections.abc import Iterator

from ...core.change import Change, Thing
from ...core.renames import renamed_names
from ...core.text import tokens
from ...extractor.language import language_of
from ...extractor.libraries import DOUBTFUL, Imports, imports_in
from .comparison import Comparison
from .swaps import edited_places

# An import, one name of a long import, or a comment.
_NO_USE = re.compile(
    r"""import\b|from \S+ import|use |\} from |(?:\w+ )?"[^"]+"$|\w+,?$|#|//|/?\*|.*require\("""
)
_LONGEST_PLACE = 12

# Each import with the names that it binds in the file.
_Bound = dict[Thing, set[str]]


def changes(comparison: Comparison, path: str) -> Iterator[Change]:
    language, now = language_of(path), comparison.path_now(path)
    if not language or not language.import_patterns or not (old := comparison.base.text(path)):
        return
    if (new := comparison.head.text(now)) is None and comparison.head.exists(now):
        return
    before, after = (imports_in(language, (text or "").encode()) for text in (old, new))
    lost, gained = _only_in(before, after, path), _only_in(after, before, now)
    if not new or not (gained or any(not each.owner for each in lost)):
        yield from (Change("removed", each) for each in lost)
        return
    places = [
        ([e for e in went if not _NO_USE.match(e)], [e for e in came if not _NO_USE.match(e)])
        for went, came in (edited_places(old, new) if lost else ())
    ]
    renamed = _renamed(lost, gained, places) if gained else {}
    # An app or a client that another file made stands for the library that it was made with.
    arrived = {e: names for e, names in gained.items() if _may_serve(e, gained, new)}
    kept = {Thing("import", name, now): names for name, names in after.libraries.items()}
    for thing, names in lost.items():
        if thing in renamed:
            yield Change("renamed", thing, renamed[thing])
            continue
        may_be_replaced = not thing.owner or (arrived and _may_serve(thing, lost, old))
        other = _replacement(names, kept | arrived, arrived, places) if may_be_replaced else None
        yield Change("replaced" if other else "removed", thing, other)


def _only_in(imports: Imports, other: Imports, path: str) -> _Bound:
    libraries = sorted(imports.libraries.keys() - other.libraries.keys())
    found = {Thing("import", name, path): imports.libraries[name] for name in libraries}
    for module, _, name in (each.partition(" ") for each in sorted(imports.names - other.names)):
        if not module.startswith(DOUBTFUL):
            found[Thing("import", name, path, owner=module)] = {name}
    return found


def _may_serve(thing: Thing, among: _Bound, text: str) -> bool:
    """Whether it is a library, or a name that the file uses as one would an app or a client."""
    if not thing.owner or f"{thing.name}." in text or f"@{thing.name}" in text:
        return True
    return thing.name.islower() and any(thing.name in among[e] for e in among if not e.owner)


def _renamed(
    lost: _Bound, gained: _Bound, places: list[tuple[list[str], list[str]]]
) -> dict[Thing, Thing]:
    """Lines of code read as they did, but for one imported name in place of another."""
    olds, news = ({e.name: e for e in side if e.owner} for side in (lost, gained))
    went, came = (
        {
            name: [line for place in places for line in place[side] if name in line]
            for name in names.keys() - others.keys()
        }
        for side, (names, others) in enumerate(((olds, news), (news, olds)))
    )
    return {olds[old]: news[new] for old, new in renamed_names(went, came).items()}


def _replacement(
    names: set[str], present: _Bound, arrived: _Bound, places: list[tuple[list[str], list[str]]]
) -> Thing | None:
    """What binds the same names, or else stands in half of the places where they stood."""
    if rebound := [each for each in present if names & present[each] - {"", "*", "_"}]:
        return min(rebound, key=_preference)
    votes: Counter[Thing] = Counter()
    used = [place for place in places if names & tokens(" ".join(place[0]))]
    for went, came in used:
        added = tokens(" ".join(came)) - tokens(" ".join(went))
        is_short = max(len(went), len(came)) <= _LONGEST_PLACE
        votes.update(e for e in present if present[e] & added and (e in arrived or is_short))
    ranked = sorted(votes, key=lambda each: (each not in arrived, -votes[each], _preference(each)))
    if not ranked or votes[best := ranked[0]] * 2 < len(used):
        return None
    alike = (e for e in ranked[1:] if (votes[e], e in arrived) == (votes[best], best in arrived))
    return None if any(present[each].isdisjoint(present[best]) for each in alike) else best


def _preference(thing: Thing) -> tuple[bool, bool, Thing]:
    """Of two that bind the same names, a backport only stands in for the other."""
    return bool(thing.owner), thing.name.startswith("backports."), thing
