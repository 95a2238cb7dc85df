"""What became of the commands, settings, tools and the like that one file declared."""

import re
from collections.abc import Iterator

from ...core.change import Change, Thing
from ...core.groups import grouped
from ...core.renames import renamed_names
from ...core.text import folded, longest_token, words
from ...extractor.declarations import is_code, may_declare
from ...extractor.declarations.frameworks import may_concern
from ...extractor.declarations.literals import LITERALS, literals_in
from ...extractor.file_roles import is_in_vendored_folder, is_product
from ...extractor.prose.blocks import indent_of
from ...extractor.uses.runners import OPEN
from ..declared.index import things_in, tool_in_place_of
from ..view import View
from .comparison import Comparison

_LONGEST_PASSAGE = 30
_BOUND = r"\w\s*(?::?=|:) |&\w"
_DESCRIPTION = r"""[(,=:]\s*["'`]\w+ \w|///"""


def changes(comparison: Comparison, path: str) -> Iterator[Change]:
    base, head = comparison.base, comparison.head
    if is_in_vendored_folder(path) or base.content_id(path) is None:
        return
    went, came = comparison.edited_lines.get(path, ([], []))
    old: list[Thing] = []
    new: list[Thing] = []
    # Most changes touch no declaration, and then nothing is read for one.
    if may_declare(path, code=False) or (
        went and is_code(path) and may_concern(base.text(path) or "", set(went))
    ):
        old, new = list(things_in(base, path)), list(things_in(head, comparison.path_now(path)))
    if went and is_product(path):
        old += _literals(base, path, went, head, old)
        new += _literals(head, path, came, base, new) if old else ()
    then, now = (grouped((each.key, each) for each in side) for side in (old, new))
    gone = [things[0] for key, things in then.items() if key not in now]
    arrived = [e for key, (e, *_) in now.items() if key not in then and "*" not in e.name]
    paired = dict(_paired(comparison, gone, arrived, old + new)) if gone and arrived else {}
    for key, things in then.items():
        if key not in now:
            if change := paired.get(things[0]) or _left(comparison, things[0]):
                yield change
        elif now[key][0].path != path:
            yield Change("moved", things[0], now[key][0])
        # Of several reads of one variable, the one whose default went is meant.
        elif lost := _unlike(things, now[key]):
            yield Change("changed", lost[0], (_unlike(now[key], things) or now[key])[0])


def _unlike(things: list[Thing], others: list[Thing]) -> list[Thing]:
    values = {each.value for each in others}
    return [each for each in things if each.value not in values]


def _literals(
    view: View, path: str, edited: list[str], other: View, declared: list[Thing]
) -> list[Thing]:
    """Those on the edited lines that no line of the other side's file declares."""
    kinds = [kind for kind in LITERALS if kind == "port" or is_code(path)]
    found = {(k, name): line for line in edited for k in kinds for name in literals_in(line, k)}
    known = {(each.kind, each.name) for each in declared}
    text, kept = (each.text(path) or "" if found else "" for each in (view, other))
    return [
        Thing(kind, name, path, text.count("\n", 0, text.find(line)) + 1)
        for (kind, name), line in found.items()
        if (kind, name) not in known
        if not any(name in literals_in(e, kind) for e in kept.split("\n") if name.lstrip("-") in e)
    ]


def _left(comparison: Comparison, thing: Thing) -> Change | None:
    """None for a tool that another file still declares."""
    base, head = comparison.base, comparison.head
    if thing.kind == "tool":
        new = tool_in_place_of(thing, base, head)
        is_kept = new and new.name == thing.name
        return None if is_kept else Change("replaced" if new else "removed", thing, new)
    for path in comparison.files_gaining(longest_token(thing.name)):
        for each in things_in(head, path):
            if each.key == thing.key and all(e.key != thing.key for e in things_in(base, path)):
                return Change("moved", thing, each)
    return Change("removed", thing)


def _paired(
    comparison: Comparison, gone: list[Thing], arrived: list[Thing], every: list[Thing]
) -> Iterator[tuple[Thing, Change]]:
    """Each with the one new thing of its kind that reads as it did, but for its name."""
    before = (comparison.base.text(gone[0].path) or "").split("\n")
    after = (comparison.head.text(arrived[0].path) or "").split("\n")
    for group in {(each.kind, each.owner) for each in gone if each.kind != "tool"}:
        olds, news = (
            {e.name: e for e in side if (e.kind, e.owner) == group and not _is_letter(e)}
            for side in (gone, arrived)
        )
        then = {name: _passages(each, before) for name, each in olds.items()}
        now = {name: _passages(each, after) for name, each in news.items()}
        alike = renamed_names(then, now)
        for name, old in olds.items():
            # A framework makes a field or a parameter of a flag, and the code then uses that.
            token = comparison.swapped_for(name.lstrip("-").replace("-", "_"), at_least=2)
            is_token = "_" in name or old.kind in ("flag", "feature")
            spelled = (e for e in news.values() if is_token and folded(e.name) == folded(token))
            if new := next(spelled, None):
                yield old, Change("renamed", old, new)
            elif new := news.get(alike.get(name, "")):
                # Code that changed around it may have made it another thing.
                around = set(_neighbours(old, before)) ^ set(_neighbours(new, after))
                is_in_place = all(any(e.name in line for e in every) for line in around)
                if old.kind != "port" and _is_telling(
                    old, new, then[name], now[new.name], is_in_place
                ):
                    yield old, Change("renamed", old, new)
                elif old.kind == "port" or is_in_place:
                    yield old, Change("replaced", old, new)
            elif new := news.get(comparison.swapped_for(name) if "_" in name else ""):
                yield old, Change("replaced", old, new)


def _is_letter(thing: Thing) -> bool:
    return thing.kind == "flag" and len(thing.name) == 2


def _extent(thing: Thing, lines: list[str]) -> list[str]:
    """Its line, what is indented below that, and the function that it decorates."""
    first, *rest = lines[thing.line - 1 : thing.line + _LONGEST_PASSAGE] or [""]
    found = [first]
    for line in filter(str.strip, rest):
        is_section = first.startswith("[") and not line.startswith("[")
        is_decorated = found[-1].lstrip().startswith("@")
        if indent_of(line) <= indent_of(first) and not (is_section or is_decorated):
            break
        found.append(line)
    return found


def _passages(thing: Thing, lines: list[str]) -> list[str]:
    """With NUL for its name, and then for each other spelling too, such as a field's."""
    text = "\n".join(_extent(thing, lines)[: 1 if thing.kind == "port" else None])
    parts = words(thing.name)
    ends = (parts, parts[1:] or parts) if thing.name.isupper() else (parts,)
    names = (re.escape(thing.name), "(?i:" + "|".join(map("[-_]?".join, ends)) + ")")
    whole = [rf"(?<![^\W_]){name}(?![^\W_])" for name in names]
    # What it runs or holds may have its name by chance.
    found = [*(re.sub(each, "\0", text) for each in whole), re.sub(whole[0], "\0", text, count=1)]
    return [each.rstrip(", ") for each in found]


def _is_telling(old: Thing, new: Thing, then: list[str], now: list[str], is_in_place: bool) -> bool:
    """Whether the likeness shows one thing, and not two that a framework makes look alike."""
    passage = then[0]
    if not is_code(old.path) or old.kind == "program":
        # An entry of a bare list, such as Gradle's projects, is like any other entry.
        is_listed = (old.owner in OPEN or old.kind == "program") and "\n" not in passage
        return old.path != new.path or (bool(words(passage)) and not is_listed)
    if old.kind == "variable" and old.name.endswith(f"_{new.name}"):
        return False  # A loader may add the prefix now.
    if "\0" not in passage and passage == now[0]:
        return True  # The same field, under another prefix.
    if passage == now[0] and re.search(r'`.*:"\0', passage):
        return True  # The same field of a struct, under another tag.
    said, says = (set(words(each.name)) for each in (old, new))
    has_value = old.value and old.value not in ("true", "false", "0")
    if old.kind in ("variable", "flag", "key") and is_in_place and (said < says or has_value):
        return says.isdisjoint(("no", "not", "disable", "skip")) or not said < says
    has_body = passage.lstrip().startswith("@") and old.kind != "flag"
    # The code may spell a flag without its dashes.
    named = next((each for each in then if "\0" in each), "")
    is_bound = re.search(_BOUND, named.partition("\0")[0])
    return bool(has_body or re.search(_DESCRIPTION, passage) or (is_bound and is_in_place))


def _neighbours(thing: Thing, lines: list[str]) -> list[str]:
    end = thing.line - 1 + len(_extent(thing, lines))
    return lines[max(thing.line - 2, 0) : thing.line - 1] + lines[end : end + 1]
