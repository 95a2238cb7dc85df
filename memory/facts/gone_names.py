"""Names that many files imported and none does now, and what stands in their place."""

import math
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from ...extractor.file_roles import is_sample, is_test
from ...extractor.libraries import DOUBTFUL, library_named
from ..timeline.file_facts import code_language
from ..timeline.periods import DroppedName, Moment, Timeline, days_between
from .entry import FactEntry, code_fact, listed

_FILES_OF_A_RENAME = 4
_FILES_OF_A_HABIT = 10
_MAX_NAMES = 6


class _Gone(NamedTuple):
    """`module` is "" for a name of the project's own."""

    module: str
    name: str
    new: str
    paths: list[str]
    last: Moment
    is_standard: bool


def gone_name_entries(timeline: Timeline) -> Iterator[FactEntry]:
    """Names that one commit finished off are one fact."""
    together: dict[tuple[int, str, bool, bool], list[_Gone]] = {}
    for gone in _gone(timeline):
        key = (gone.last.position, gone.module, bool(gone.new), gone.name.startswith("_"))
        together.setdefault(key, []).append(gone)
    return map(_entry, together.values())


def _gone(timeline: Timeline) -> Iterator[_Gone]:
    files, origin = timeline.files, timeline.libraries.origin
    imported = {p: {line.partition(" ")[2] for line in file.names} for p, file in files.items()}
    in_use = set().union(*imported.values())
    libraries = {period.name for period in timeline.of("imports") if not period.end}
    # By library, which is "" for the project itself, and name; then by file.
    dropped: dict[tuple[str, str], dict[str, DroppedName]] = {}
    for path in sorted(p for p in files if not is_sample(p)):
        language = code_language(path)
        for name, each in files[path].dropped.items():
            is_sure = name.isidentifier() and not each.module.startswith(DOUBTFUL)
            if language and is_sure and name not in in_use:
                library = library_named(language, each.module, name)
                is_own = not library or origin(library, path) == "own"
                # A library that is gone as a whole has a fact of its own.
                if is_own or library in libraries:
                    dropped.setdefault(("" if is_own else library, name), {})[path] = each
    for (library, name), by_path in sorted(dropped.items()):
        last, module, _ = max(by_path.values(), key=lambda each: each.moment.position)
        recent = {p: e.new for p, e in by_path.items() if days_between(e.moment, last) <= 365}
        renamed = {path: new for path, new in recent.items() if new in imported[path]}
        [(new, count)] = Counter(renamed.values()).most_common(1) or [("", 0)]
        is_standard = bool(library) and origin(library, min(recent)) == "standard"
        if count >= _FILES_OF_A_RENAME and count * 2 > len(recent):
            paths = [path for path in renamed if renamed[path] == new]
            yield _Gone(library and module, name, new, paths, last, is_standard)
        # The project's own name may live on behind its module's.
        elif library and len(recent) >= _FILES_OF_A_HABIT:
            yield _Gone(module, name, "", list(recent), last, is_standard)


def _entry(group: list[_Gone]) -> FactEntry:
    group = sorted(group, key=lambda gone: -len(gone.paths))
    first, shown = group[0], group[:_MAX_NAMES]
    paths = sorted({p for gone in group for p in gone.paths}, key=lambda p: (is_test(p), p))
    text = f"No file imports {listed([f'`{gone.name}`' for gone in shown], _MAX_NAMES, 'or')}"
    text += f"{f' from {first.module}' if first.module else ''} any more"
    if first.new:
        news = listed(list(dict.fromkeys(f"`{gone.new}`" for gone in shown)), _MAX_NAMES)
        text += f"; at least {len(paths)} files use {news} instead."
    else:
        text += f". At least {len(paths)} files did."
    names = tuple(name for gone in group for name in (gone.name, gone.new) if name)
    key = (".", "gone", first.module, *sorted(names))
    fact = code_fact(key, text, ".", first.last.citation, min(first.paths, key=is_test))
    size = sum(0.5 if is_test(path) else 1 for path in paths)
    # No agent brings a private name along, and one that is merely out of use does no harm.
    is_risky = first.new and not first.name.startswith("_") and not first.is_standard
    weight = math.log2(size) / 2 if is_risky and size >= _FILES_OF_A_RENAME else 0
    return FactEntry(fact, "gone", names, tuple(paths), weight)
