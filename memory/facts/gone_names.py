"""Names that many files imported and none does now, and what stands in their place."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...core.fact import Fact, Place, fact_id
from ...extractor.file_roles import is_sample, is_test
from ..timeline.file_facts import DOUBTFUL, code_language, library_named
from ..timeline.periods import Moment, Timeline, is_just_before
from ..timeline.steps import FileStep, Stride
from ..timeline.swaps import NAME
from .entry import FactEntry, listed

_FILES_OF_A_RENAME = 4
_FILES_OF_A_HABIT = 10
_MAX_NAMES = 6
# A library, which is "" for the project itself, and a name in it.
_Key = tuple[str, str]


class _Farewell(NamedTuple):
    """One file's last import of a name."""

    moment: Moment
    module: str
    successor: str


class _File:
    def __init__(self) -> None:
        self.lines: set[str] = set()
        self.farewells: dict[str, _Farewell] = {}


class _Gone(NamedTuple):
    """`module` is "" for a name of the project's own."""

    module: str
    name: str
    successor: str
    paths: list[str]
    last: Moment
    is_standard: bool


def gone_name_entries(strides: Sequence[Stride], timeline: Timeline) -> Iterator[FactEntry]:
    """Names that one commit finished off are one fact."""
    together: dict[tuple[int, str, bool, bool], list[_Gone]] = {}
    for gone in _gone(_replayed(strides), timeline):
        key = (gone.last.position, gone.module, bool(gone.successor), gone.name.startswith("_"))
        together.setdefault(key, []).append(gone)
    return map(_entry, together.values())


def _replayed(strides: Sequence[Stride]) -> dict[str, _File]:
    files: dict[str, _File] = {}
    day = ""
    for position, stride in enumerate(strides):
        day = stride.citation.date if stride.citation else day
        moved = {s.path: files.pop(s.moved_from, None) for s in stride.steps if s.moved_from}
        for step in stride.steps:
            file = moved.get(step.path) or files.pop(step.path, None) or _File()
            if not step.is_deletion:
                files[step.path] = file
                _apply(
                    step, file, Moment(position, stride.citation if step.is_dated else None, day)
                )
    return files


def _apply(step: FileStep, file: _File, moment: Moment) -> None:
    for line in filter(None, step.returned.split("\n")):
        file.lines.discard(line)
        module, _, name = line.partition(" ")
        if not module.startswith(DOUBTFUL):
            successor = dict(step.swaps).get(NAME + name, "").removeprefix(NAME)
            file.farewells[name] = _Farewell(moment, module, successor)
    for line in filter(None, step.borrowed.split("\n")):
        file.lines.add(line)
        file.farewells.pop(line.partition(" ")[2], None)


def _gone(files: dict[str, _File], timeline: Timeline) -> Iterator[_Gone]:
    imported = {p: {line.partition(" ")[2] for line in file.lines} for p, file in files.items()}
    in_use = set().union(*imported.values())
    libraries = {tenure.name for tenure in timeline.of("imports") if not tenure.end}
    farewells: dict[_Key, dict[str, _Farewell]] = {}
    for path, file in sorted(files.items()):
        language = code_language(path)
        for name, farewell in file.farewells.items():
            if language and name not in in_use and name.isidentifier() and not is_sample(path):
                library = library_named(language, farewell.module, name)
                is_own = not library or timeline.libraries.origin(library, path) == "own"
                # A library that is gone as a whole has a fact of its own.
                if is_own or library in libraries:
                    farewells.setdefault(("" if is_own else library, name), {})[path] = farewell
    for (library, name), by_path in sorted(farewells.items()):
        last = max(by_path.values(), key=lambda farewell: farewell.moment.position)
        recent = {p: f for p, f in by_path.items() if is_just_before(f.moment, last.moment)}
        heirs = Counter(f.successor for p, f in recent.items() if f.successor in imported[p])
        module = last.module if library else ""
        is_standard = (
            bool(library) and timeline.libraries.origin(library, min(recent)) == "standard"
        )
        for heir, count in heirs.most_common(1):
            if count >= _FILES_OF_A_RENAME and count * 2 > len(recent):
                paths = [p for p, f in recent.items() if f.successor == heir in imported[p]]
                yield _Gone(module, name, heir, paths, last.moment, is_standard)
                break
        else:
            # The project's own name may live on behind its module's.
            if library and len(recent) >= _FILES_OF_A_HABIT:
                yield _Gone(module, name, "", list(recent), last.moment, is_standard)


def _entry(group: list[_Gone]) -> FactEntry:
    group = sorted(group, key=lambda gone: -len(gone.paths))
    first, shown = group[0], group[:_MAX_NAMES]
    paths = sorted({p for gone in group for p in gone.paths}, key=lambda p: (is_test(p), p))
    text = f"No file imports {listed([f'`{gone.name}`' for gone in shown], _MAX_NAMES, 'or')}"
    text += f"{f' from {first.module}' if first.module else ''} any more"
    if first.successor:
        heirs = listed(list(dict.fromkeys(f"`{gone.successor}`" for gone in shown)), _MAX_NAMES)
        text += f"; at least {len(paths)} files use {heirs} instead."
    else:
        text += f". At least {len(paths)} files did."
    names = tuple(name for gone in group for name in (gone.name, gone.successor) if name)
    fact = Fact(
        fact_id("code", ".", "gone", first.module, *sorted(names)),
        "code",
        text,
        ".",
        "verified",
        valid_from=first.last.citation,
        check=(Place(min(first.paths, key=is_test)),),
    )
    size = sum(0.5 if is_test(path) else 1 for path in paths)
    # No agent brings a private name along, and one that is merely out of use does no harm.
    is_risky = first.successor and not first.name.startswith("_") and not first.is_standard
    weight = math.log2(size) / 2 if is_risky and size >= _FILES_OF_A_RENAME else 0
    return FactEntry(fact, "gone", names, tuple(paths), weight)
