"""Facts from manifests: the oldest runtime supported, and the commands that exist."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import replace

from ...core.fact import fact_id
from ...extractor.file_roles import is_sample, is_test
from ..timeline.periods import Period, Timeline, latest, unbroken
from .entry import FactEntry, code_fact, listed
from .usage_facts import period_fact

_RUNTIMES = {"node": "Node.js", "php": "PHP", "dotnet": ".NET", "npm": "npm", "pnpm": "pnpm"}
_COMMANDS = {
    "make": "make targets",
    "just": "just recipes",
    "npm": "package scripts",
    "composer": "Composer scripts",
    "task": "Task tasks",
    "nox": "nox sessions",
    "poe": "Poe tasks",
    "pdm": "PDM scripts",
    "pixi": "Pixi tasks",
    "mise": "mise tasks",
    "tox": "tox environments",
    "script": "installed programs",
}
_MAX_UNFOLDED = 24
_MAX_COMMANDS = 36
_FAMILY = 3
_EVERYDAY = re.compile(r"test|lint|build|check|format|fmt|verify|fix|dev")
# Targets that name a file or a pattern are for make's own use, and npm runs its hooks itself.
_NOT_TYPED = {
    "make": re.compile(r"[%/]|\.[a-z]+$|^FORCE$"),
    "npm": re.compile(r"^(?:(?:pre|post)(?:install|pack|publish|version)|prepublishOnly|prepare)$"),
}


def floor_entries(timeline: Timeline) -> Iterator[FactEntry]:
    """Packages with one floor share a fact. A floor outlives its move to another manifest."""
    projects: dict[tuple[str, str], list[Period]] = {}
    for period in timeline.of("floor"):
        projects.setdefault((posixpath.dirname(period.path), period.name), []).append(period)
    alike: dict[tuple[str, str, bool], list[tuple[Period, Period | None]]] = {}
    for (_, runtime), periods in sorted(projects.items()):
        runs = _joined(periods)
        for number, run in enumerate(reversed(runs)):
            if run.end:
                text = f"{run.path} required {_runtime(runtime)} {run.detail}."
                yield FactEntry(period_fact(run, text, number), "floor", (runtime,), (run.path,))
                continue
            before = [each for each in runs if each.end and each.end.position == run.start.position]
            key = (runtime, _plain(run.detail), _is_aside(run.path))
            alike.setdefault(key, []).append((run, before[-1] if before else None))
    for (runtime, constraint, is_aside), runs_and_earlier in alike.items():
        paths = sorted((run.path for run, _ in runs_and_earlier), key=_top_first)
        run, earlier = max(runs_and_earlier, key=lambda pair: pair[0].start.position)
        text = f"{listed(paths)} require{'s' * (len(paths) == 1)} {_runtime(runtime)} {run.detail}"
        if earlier and len({each and _plain(each.detail) for _, each in runs_and_earlier}) == 1:
            text += f"; before, it was {earlier.detail}"
        id = fact_id("code", ".", "floor", runtime, constraint, *paths)
        fact = replace(period_fact(run, f"{text}."), id=id, path=paths[0])
        weight = 0 if is_aside else 1 if "/" not in paths[0] else 1 - 0.5 / len(paths)
        yield FactEntry(fact, "floor", (runtime,), tuple(paths), weight)


def command_entries(timeline: Timeline) -> Iterator[FactEntry]:
    manifests: dict[tuple[str, str], list[Period]] = {}
    for period in timeline.of("command"):
        if period.detail in _NOT_TYPED and _NOT_TYPED[period.detail].search(period.name):
            continue
        manifests.setdefault((period.path, period.detail), []).append(period)
    for (path, runner), periods in sorted(manifests.items()):
        what = _COMMANDS.get(runner, "commands")
        names = sorted({period.name for period in periods if not period.end})
        for period in {period.name: period for period in periods}.values():
            if period.end and not period.went_with_file:
                fact = period_fact(period, f"{path} had {period.name} among its {what}.")
                yield FactEntry(fact, "commands", (period.name,), (path,))
        if not names:
            continue
        changed = latest(period.last_change for period in periods)
        text = f"The {what} in {path}: {listed(_shown(names), _MAX_COMMANDS)}."
        if dropped := sorted({p.name for p in periods if p.end == changed} - {*names}):
            text += f" The latest change removed {listed(dropped)}."
        fact = code_fact((path, "commands", runner, *names), text, path, changed.citation, path)
        # A project's own programs are its product, and no way to work on it.
        weight = 1 - 0.5 / len(names) if "/" not in path and runner != "script" else 0
        yield FactEntry(fact, "commands", (runner, *names), (path,), weight)


def _folded(names: list[str]) -> list[str]:
    """A family becomes clean-{docs,git}, as a shell reads it, and so do families with one tail."""
    tails: dict[str, list[str]] = {}
    for name in names:
        head, tail = re.split(r"(?<=[-:])(?=.)|$", name, maxsplit=1)
        tails.setdefault(head, []).append(tail)
    heads: dict[str, list[str]] = {}
    alone = []
    for head, family in tails.items():
        if len(family) < _FAMILY or "" in family:
            alone += [head + tail for tail in family]
        else:
            heads.setdefault(head[-1] + _braced(_folded(family)), []).append(head[:-1])
    return sorted(alone + [_braced(starts) + tail for tail, starts in heads.items()])


def _braced(names: list[str]) -> str:
    return "{" + ",".join(names) + "}" if names[1:] else names[0]


def _shown(names: list[str]) -> list[str]:
    """A list that must be cut keeps the commands that everyone needs."""
    names = _folded(names) if len(names) > _MAX_UNFOLDED else names
    is_cut = len(names) > _MAX_COMMANDS
    return sorted(names, key=lambda name: is_cut and not _EVERYDAY.search(name))


def _joined(periods: list[Period]) -> list[Period]:
    """Periods of one constraint that touch or overlap, as one."""
    constraints = dict.fromkeys(_plain(period.detail) for period in periods)
    runs = (
        run for c in constraints for run in unbroken(p for p in periods if _plain(p.detail) == c)
    )
    ends = ((run[0], max(run, key=lambda period: period.until)) for run in runs)
    joined = (replace(first, end=last.end, path=last.path) for first, last in ends)
    return sorted(joined, key=lambda period: period.start.position)


def _plain(constraint: str) -> str:
    return constraint.replace(" ", "").strip(",")


def _runtime(name: str) -> str:
    return _RUNTIMES.get(name, name.capitalize())


def _is_aside(path: str) -> bool:
    return is_sample(path) or is_test(path)


def _top_first(path: str) -> tuple[int, str]:
    return path.count("/"), path
