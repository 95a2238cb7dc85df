"""The one list of what changed between two snapshots, worked out by kind and file when asked."""

import re
from collections.abc import Iterator
from functools import lru_cache
from importlib import import_module

from ...core.change import Change, Kind, Thing, Verb
from ...core.groups import grouped
from ...core.text import words
from ...extractor.file_roles import is_test
from ...extractor.prose.tokens import is_distinctive
from ..names.symbols import kin_of
from .comparison import Comparison
from .meaning import means_otherwise

# The module that lists each kind. It has `changes(comparison, path)`, for one changed file.
_FINDERS: dict[Kind, str] = {
    **dict.fromkeys(("symbol", "member", "parameter"), "symbols"),
    **dict.fromkeys(("command", "program", "subcommand", "flag", "variable"), "declarations"),
    **dict.fromkeys(("key", "tool", "package", "service", "port", "extra"), "declarations"),
    **dict.fromkeys(("feature", "entry point", "route", "skill", "MCP tool"), "declarations"),
    **dict.fromkeys(("file", "folder"), "files"),
    "heading": "headings",
    **dict.fromkeys(("version", "dependency"), "versions"),
    "name": "tokens",
    "number": "numbers",
    "import": "imports",
    "use": "uses",
}
# These have nothing to say of a file that only moved or was laid out anew.
_OF_CODE = ("symbols", "tokens", "numbers", "imports", "uses")


def changes(comparison: Comparison, *kinds: Kind) -> Iterator[Change]:
    for finder in dict.fromkeys(_FINDERS[kind] for kind in kinds):
        for path in comparison.edited if finder in _OF_CODE else comparison.paths:
            for alike in _in_file(comparison, finder, path).values():
                yield from (each for each in alike if each.old.kind in kinds)


def changes_in(comparison: Comparison, path: str, kind: Kind) -> Iterator[Change]:
    """Those of one of the base's files."""
    for alike in _in_file(comparison, _FINDERS[kind], path).values():
        yield from (each for each in alike if each.old.kind == kind)


def change_of(comparison: Comparison, thing: Thing) -> Change | None:
    """What became of a thing that the base has. None if nothing did, or if that is unclear."""
    found = _in_file(comparison, _FINDERS[thing.kind], thing.path).get(thing.key, [])
    # Overloads differ only in their lines.
    found = [each for each in found if each.old.line == thing.line] or found
    outcomes = {(each.verb, each.new and each.new._replace(line=0)) for each in found}
    if len(outcomes) != 1:
        return None
    change = found[0]
    if change.verb == "removed" and thing.kind in ("symbol", "member", "name"):
        change = _by_its_uses(comparison, change)
    if change.verb != "renamed" or not change.new:
        return change
    is_other = _was_split(comparison, change.old, change.new)
    if thing.kind in ("symbol", "member", "name", "parameter"):
        is_other = is_other or means_otherwise(comparison, change.old, change.new)
    return change._replace(verb="replaced") if is_other else change


def _by_its_uses(comparison: Comparison, removal: Change) -> Change:
    """One name may have taken its place wherever the change touched it."""
    name = comparison.swapped_for(removal.old.name, at_least=2)
    paths = [each for each in comparison.files_gaining(name) if kin_of(each)]
    if not paths or not is_distinctive(name):
        return removal
    path = min(paths, key=lambda each: (not comparison.head.defines(each, name), is_test(each)))
    verb: Verb = "renamed" if removal.old.kind == "name" else "replaced"
    return Change(verb, removal.old, removal.old._replace(name=name, path=path))


def _was_split(comparison: Comparison, old: Thing, new: Thing) -> bool:
    """A name that gains a word beside another that does has become two things."""
    said, says = set(words(old.name)), set(words(new.name))
    others = _new_names(comparison, old.path, new.path) if said < says else ()
    return any(said < each and not says <= each for each in others)


@lru_cache(maxsize=4)
def _new_names(comparison: Comparison, old_path: str, path: str) -> list[set[str]]:
    """The words of each name that a file has gained."""
    texts = comparison.base.text(old_path), comparison.head.text(path)
    before, after = (set(re.findall(r"\w+(?:[:-]\w+)*", text or "")) for text in texts)
    return [set(words(each)) for each in after - before]


def _in_file(comparison: Comparison, finder: str, path: str) -> dict[object, list[Change]]:
    if (finder, path) not in comparison.listed:
        is_changed = comparison.base.content_id(path) != comparison.head.content_id(path)
        find = import_module(f".{finder}", __package__).changes
        found = find(comparison, path) if is_changed else ()
        comparison.listed[finder, path] = grouped((each.old.key, each) for each in found)
    return comparison.listed[finder, path]
