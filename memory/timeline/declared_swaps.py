"""Tells from one edit's diff which variable, service, command or tool took another's place."""

from collections.abc import Iterable, Iterator

from ...core.renames import renamed_names
from ...core.text import longest_token, tokens, words
from .file_facts import Reading
from .hunks import hunks

# Marks a successor that only stands where the old name stood. That alone may be chance.
NEARBY = "~"
_RENAMED = ("variable", "service", "command")
_OWN_NAMES = ("image:", "container_name:", "build:")
_Lines = list[str]


def declared_swaps(before: Reading, after: Reading) -> Iterator[tuple[str, str]]:
    """Pairs such as ("service mailer", "postman")."""
    lost = before.file_facts - after.file_facts
    if not any(relation in (*_RENAMED, "tool") for relation, _, _ in lost):
        return
    changed = list(hunks(before.source, after.source, 0))
    added = {word for _, lines in changed for word in tokens(" ".join(lines))}
    tools = sorted({name for relation, name, _ in after.file_facts if relation == "tool"})
    if spoken_of := [name for name in tools if longest_token(name) in added]:
        gone = sorted({name for relation, name, _ in lost if relation == "tool"})
        yield from ((f"tool {name}", " ".join(spoken_of)) for name in gone)
    for relation in _RENAMED:
        had, has = ({n for r, n, _ in each.file_facts if r == relation} for each in (before, after))
        if (went := had - has) and (came := has - had):
            if relation == "command":
                # One that runs the same may have been sorted to another place.
                found = renamed_names(_definitions(went, before), _definitions(came, after))
            else:
                found = _in_place(went, came, changed)
            yield from ((f"{relation} {old}", new) for old, new in sorted(found.items()))


def _in_place(
    went: set[str], came: set[str], changed: list[tuple[_Lines, _Lines]]
) -> dict[str, str]:
    sure: dict[str, str] = {}
    nearby: dict[str, str] = {}
    for removed, added in changed:
        # Any two services may be named after their images.
        olds, news = (
            _lines_with(names, [line for line in lines if not line.startswith(_OWN_NAMES)])
            for names, lines in ((went, removed), (came, added))
        )
        for old in olds:
            shared = {new: len({*words(old)} & {*words(new)}) for new in news}
            likest = [new for new in news if shared[new] == max(shared.values())]
            nearby |= {old: NEARBY + likest[0]} if len(likest) == 1 else {}
        # A line that holds only the name reads like any other such line.
        if len(removed) > 1 or len(added) > 1:
            olds, news = (
                {
                    name: [n for n in lines if tokens(n) - tokens(name)]
                    for name, lines in each.items()
                }
                for each in (olds, news)
            )
        sure |= renamed_names(olds, news)
    return nearby | sure


def _definitions(names: Iterable[str], reading: Reading) -> dict[str, list[str]]:
    """Each line that starts with the name, together with the lines that are indented under it."""
    lines = reading.source.decode(errors="replace").split("\n")
    found: dict[str, list[str]] = {}
    for at, line in enumerate(lines):
        head = line.lstrip(" \"'")
        for name in (n for n in names if head.startswith(n) and head[len(n) :][:1] in "\"': ="):
            margin, end = len(line) - len(line.lstrip()), at + 1
            while end < len(lines) and lines[end][: margin + 1].isspace():
                end += 1
            text = " ".join(lines[at:end]).rstrip(", ")
            found.setdefault(name, []).extend([text] if tokens(text) - tokens(name) else [])
    return found


def _lines_with(names: set[str], lines: _Lines) -> dict[str, _Lines]:
    found = {n: [line for line in lines if n in line and tokens(n) <= tokens(line)] for n in names}
    return {name: holding for name, holding in found.items() if holding}
