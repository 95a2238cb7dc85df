"""What took the place of a declaration that is gone."""

import re
from typing import NamedTuple

from ...core.renames import renamed_names
from ...core.text import words
from ...extractor.declarations import Declaration
from ..view import View, folders_above
from .index import Place, declared_in
from .standing import declared_at


class Former(NamedTuple):
    """A declaration, with its file's text and all that was declared beside it at the time."""

    place: Place
    text: str
    beside: tuple[Declaration, ...]


def former(view: View, place: Place) -> Former:
    beside = declared_in(view, place.path)
    if place.declaration.kind == "tool":
        beside = tuple(each.declaration for each in declared_at(view, folders_above(place.path)[0]))
        return Former(place, "", beside)
    return Former(place, view.text(place.path) or "", beside)


def new_name(view: View, old: Former) -> str:
    """The one new declaration in the file that reads as the old one did, but for its name."""
    path, went = old.place
    text = view.text(path) or ""
    found = list(declared_in(view, path))
    if went not in old.beside:
        found = _literals(went, text, old.text)
    known = {each.name for each in old.beside if each.kind == went.kind}
    kept = {each.name for each in found if each.kind == went.kind}
    gone = [
        e for e in old.beside if e.kind == went.kind and e.name not in kept and e.line != went.line
    ]
    came = [e for e in found if e.kind == went.kind and e.name not in known and len(e.name) > 2]
    renamed = renamed_names(_passages([went, *gone], old.text), _passages(came, text))
    return renamed.get(went.name, "")


def new_tool(view: View, old: Former) -> Place | None:
    """One with the same role, or else a newcomer for the same language, as ruff is to black."""
    path, went = old.place
    known = {each.name for each in old.beside if each.kind == "tool"}
    above = (each for folder in folders_above(path) for each in declared_at(view, folder))
    tools = [each for each in above if each.declaration.kind == "tool"]
    same = [each for each in tools if each.declaration.value == went.value]
    akin = [
        each
        for each in tools
        if each.declaration.name not in known and _checks(each.declaration) == _checks(went) != ""
    ]
    return min(same + akin, key=lambda each: each.declaration.name in known, default=None)


def _passages(found: list[Declaration], text: str) -> dict[str, list[str]]:
    """A declaration's first lines without its name's words, and its own line if that has more."""
    lines = text.split("\n")
    passages: dict[str, list[str]] = {}
    for each in found:
        own, line = set(words(each.name)), lines[each.line - 1]
        size = 3 if own.isdisjoint(words(line)) else 2
        opening = words(" ".join(lines[each.line - 1 : each.line - 1 + size]))
        passages[each.name] = [" ".join(word for word in opening if word not in own)]
        if each.name in line and each.kind != "subcommand" and not own.issuperset(words(line)):
            passages[each.name].append(line.strip(" ,"))
    return passages


def _checks(tool: Declaration) -> str:
    """The language whose style a tool looks after, or ""."""
    language, _, role = tool.value.partition(" ")
    return language if role in ("formatter", "linter", "import sorter") else ""


def _literals(went: Declaration, text: str, old_text: str) -> list[Declaration]:
    """The new words that are spelled like a name which no framework declared."""
    shape = {"port": r"\b\d{2,5}\b", "variable": r"\b[A-Z]+_\w+"}.get(went.kind)
    return [
        went._replace(name=name, line=number)
        for number, line in enumerate(text.split("\n") if shape else (), 1)
        for name in re.findall(shape or "", line)
        if name not in old_text
    ]
