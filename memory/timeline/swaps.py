"""Tells from one edit's diff which library took the place of which.

That one import left as another came is often chance. The same name bound anew, or lines that
used the one rewritten to use the other, is not.
"""

import re
from collections import Counter
from collections.abc import Iterator

from ...core.renames import renamed_names
from ...core.text import tokens
from .file_facts import DOUBTFUL, Reading
from .hunks import hunks

# Marks an imported name that stands for itself, and not for the library behind it.
NAME = "#"
_IMPORT_LINE = re.compile(r"""\s*(?:import\b|from \S+ import|use |\} from |(?:\w+ )?"[^"]+"$)""")
_COMMENT_LINE = ("#", "//", "*", "/*")
_MAX_HUNK_LINES = 12


def swaps(before: Reading, after: Reading) -> tuple[tuple[str, str], ...]:
    """Pairs of old and new: each a library, "=NAME" for another file's object, or "#NAME"."""
    lost = {name: names for name, names in before.bound.items() if name not in after.bound}
    gained = {name: names for name, names in after.bound.items() if name not in before.bound}
    gained |= _objects(after, before)
    if gained:
        lost |= _objects(before, after)
    pairs = list(_renames(before, after))
    if not lost:
        return tuple(pairs)
    present = after.bound | gained
    changed = list(_hunks(before.source, after.source))
    for old, names in sorted(lost.items()):
        rebound = [new for new in present if names & present[new] - {"", "*", "_"}]
        rebound.sort(key=_preference)
        if new := rebound[0] if rebound else _successor(names, present, set(gained), changed):
            pairs.append((old, new))
    return tuple(pairs)


def _renames(before: Reading, after: Reading) -> Iterator[tuple[str, str]]:
    """A line of code reads as it did, but for one imported name in place of another."""
    old, new = ({line.partition(" ")[2] for line in each.borrowed} for each in (before, after))
    if not (old - new and new - old):
        return
    old_lines, new_lines = (set(map(bytes.strip, e.source.split(b"\n"))) for e in (before, after))
    went, came = _uses(old_lines - new_lines, old - new), _uses(new_lines - old_lines, new - old)
    yield from ((NAME + name, NAME + heir) for name, heir in renamed_names(went, came).items())


def _uses(lines: set[bytes], names: set[str]) -> dict[str, list[str]]:
    uses: dict[str, list[str]] = {}
    for text in (line.decode(errors="replace") for line in lines):
        for name in () if _IMPORT_LINE.match(text) else names & tokens(text):
            # A name that stands alone may be one line of a long import.
            if text.rstrip(",") != name:
                uses.setdefault(name, []).append(text)
    return uses


def _preference(name: str) -> tuple[bool, bool, str]:
    """Of two that bind the same names, a backport only stands in for the other."""
    return name[0] == "=", name.startswith("backports."), name


def _objects(reading: Reading, other: Reading) -> dict[str, set[str]]:
    """The names that only `reading` imports, and that it uses as one would an app or a client."""
    lines = (each for each in reading.borrowed - other.borrowed if not each.startswith(DOUBTFUL))
    names = {each.partition(" ")[2] for each in lines}
    from_new_library = {n for lib in reading.bound.keys() - other.bound for n in reading.bound[lib]}
    return {
        f"={name}": {name}
        for name in names
        if f"{name}.".encode() in reading.source
        or f"@{name}".encode() in reading.source
        or (name in from_new_library and name.islower())
    }


def _successor(
    names: set[str],
    present: dict[str, set[str]],
    gained: set[str],
    changed: list[tuple[set[str], set[str], int]],
) -> str | None:
    """What stands in at least half of the places where the old names stood."""
    places = [(added - removed, size) for removed, added, size in changed if names & removed]
    votes: Counter[str] = Counter()
    for arrived, size in places:
        for new, new_names in present.items():
            if new_names & arrived and (new in gained or size <= _MAX_HUNK_LINES):
                votes[new] += 1
    ranked = sorted(votes, key=lambda new: (new not in gained, -votes[new], *_preference(new)))
    if not ranked or votes[ranked[0]] * 2 < len(places):
        return None
    best = ranked[0]
    is_tied = any(
        (votes[other], other in gained) == (votes[best], best in gained)
        and present[other].isdisjoint(present[best])
        for other in ranked[1:]
    )
    return None if is_tied else best


def _hunks(old: bytes, new: bytes) -> Iterator[tuple[set[str], set[str], int]]:
    """The tokens that each hunk removes and adds, outside imports and comments, and its size."""
    for sides in hunks(old, new, 1):
        removed, added = ([text for text in lines if _is_code(text)] for lines in sides)
        yield tokens(" ".join(removed)), tokens(" ".join(added)), max(len(removed), len(added))


def _is_code(text: str) -> bool:
    return not (_IMPORT_LINE.match(text) or text.startswith(_COMMENT_LINE) or "require(" in text)
