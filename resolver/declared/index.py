"""The declarations of a snapshot's files, found by name."""

from collections.abc import Iterator
from fnmatch import fnmatchcase
from functools import lru_cache

from ...core.change import Kind, Thing
from ...core.text import folded, longest_token, words
from ...extractor.declarations import in_code, is_code, may_declare
from ...extractor.declarations.declaration import search_token, segments
from ...extractor.declarations.files import NAMED_FILES, in_file, is_read
from ...extractor.declarations.frameworks import (
    IN_CODE,
    NAMED_FOR_FIELDS,
    SETTINGS_BASES,
    has_framework,
)
from ...extractor.declarations.tools import tool_named
from ...extractor.file_roles import is_in_vendored_folder
from ..view import View, folders_above, per_view

_MOST_GLANCES = 6


def things_in(view: View, path: str) -> tuple[Thing, ...]:
    if not may_declare(path) or (blob := view.content_id(path)) is None:
        return ()
    if known := _slot(path, blob):
        return known[0]
    text = (view.text(path) or "") if is_code(path) or is_read(path) else ""
    document = view.document(path) if is_code(path) and has_framework(text) else None
    declared = (*in_file(path, text), *(in_code(document) if document else ()))
    found = tuple(Thing(e.kind, e.name, path, e.line, e.runner, e.value) for e in declared)
    if path not in view.unreadable:
        known.append(found)
    return found


@per_view
def things_at(view: View, folder: str) -> tuple[Thing, ...]:
    """What the manifests and files of settings in one folder declare."""
    paths = (folder + name for name in view.listing(folder) if not name.endswith("/"))
    return tuple(
        e for path in paths if may_declare(path, code=False) for e in things_in(view, path)
    )


def tool_in_place_of(old: Thing, then: View, now: View) -> Thing | None:
    """The tool itself if it is still declared, or else one in its role, a newcomer first."""
    folders = folders_above(old.path)
    known = {e.name for folder in folders for e in things_at(then, folder) if e.kind == "tool"}
    after = (e for folder in folders for e in things_at(now, folder) if e.kind == "tool")
    able = [each for each in after if (tool := tool_named(each.name)) and tool.fills(old.value)]
    return min(able, key=lambda each: (each.name != old.name, each.name in known), default=None)


@per_view
def things_named(view: View, kind: Kind, name: str) -> tuple[Thing, ...]:
    """Every declaration of the name, outside vendored code."""
    paths = sorted(e for e in set(_candidates(view, kind, name)) if not is_in_vendored_folder(e))
    view.reads.update(f"declared:{path}" for path in paths)
    # Most edits of those files leave what they declare as it was.
    with view.recording():
        holding = (path for path in paths if _may_hold(view, path, kind, name))
        return tuple(e for at in holding for e in things_in(view, at) if is_called(e, kind, name))


def is_called(thing: Thing, kind: Kind, name: str) -> bool:
    if thing.kind != kind:
        return False
    if kind == "route":
        # A router may be mounted under a prefix.
        declared = segments(thing.name)
        return bool(set(declared) - {"*"}) and segments(name)[-len(declared) :] == declared
    if thing.owner == "task":
        # A file that is included lends its tasks a prefix.
        prefix, _, rest = name.partition(":")
        return fnmatchcase(name, thing.name) or (thing.name == rest and prefix in thing.path)
    if kind == "extra" or thing.owner == "python":
        return folded(thing.name) == folded(name)
    return thing.name == name


def _candidates(view: View, kind: Kind, name: str) -> Iterator[str]:
    spellings = {search_token(kind, name)}
    if kind in ("flag", "subcommand", "key"):
        parts = words(name)
        spellings |= {"_".join(parts), "".join(map(str.title, parts))}
    elif kind == "variable":
        spellings |= {name.lower(), *SETTINGS_BASES}
    elif kind in ("package", "extra"):
        spellings |= {name.replace("-", "_"), *words(name)[:1]}
    elif kind == "command":
        spellings |= {longest_token(part) for part in name.split(":")}
    elif kind == "tool" and (tool := tool_named(name)):
        spellings |= set(map(longest_token, tool.packages.split()))
        for file in tool.files.split():
            yield from view.files_ending(file) + view.files_ending(file.capitalize())
    for declared, _, _, ending in NAMED_FILES:
        yield from view.files_ending(ending.replace("*", name)) if declared == kind else ()
    for token in filter(None, spellings if kind != "skill" else ()):
        yield from view.candidates(token)


def _may_hold(view: View, path: str, kind: Kind, name: str) -> bool:
    """Spares parsing source files that cannot declare the name."""
    if kind not in IN_CODE or not is_code(path):
        return may_declare(path, code=False)
    if not (blob := view.content_id(path)):
        return False
    known = _answers(blob)
    if (kind, "") not in known:
        if (text := view.text(path)) is None:
            return False
        known[kind, ""] = has_framework(text, kind)
    # A file that is asked about again and again is cheaper to read once.
    if not known[kind, ""] or len(known) > _MOST_GLANCES:
        return known[kind, ""]
    if (kind, name) not in known:
        known[kind, name] = _may_spell(view.text(path) or "", kind, name)
    return known[kind, name]


def _may_spell(text: str, kind: Kind, name: str) -> bool:
    if kind == "variable":
        return name in text or any(cue in text for cue in NAMED_FOR_FIELDS)
    if kind not in ("subcommand", "MCP tool", "flag"):
        return True
    # Their names are often plain words, which must stand as a string, a function or a member.
    bare, parts = name.lstrip("-"), words(name)
    snake, title = "_".join(parts), "".join(map(str.title, parts))
    forms = [f'"{bare}', f"'{bare}", f"def {snake}", f"def _{snake}"]
    forms += (
        [name, f"{snake}:", f"{snake}=", f"{snake} =", f"{title[1:]}:"] if kind == "flag" else []
    )
    forms += [f"  {title}{end}" for end in ("(", ",", " {")] if kind == "subcommand" else []
    return any(form in text for form in forms)


@lru_cache(maxsize=20_000)
def _slot(path: str, blob: str) -> list[tuple[Thing, ...]]:
    """Keeps what one version of a file declares, since dating meets it in many snapshots."""
    return []


@lru_cache(maxsize=20_000)
def _answers(blob: str) -> dict[tuple[Kind, str], bool]:
    """Likewise whether it may declare a name of a kind, or with "" any name of that kind."""
    return {}
