"""Facts about tools: which one has a role in which project, and which had it before."""

import posixpath
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from ...core.change import Thing
from ...core.citation import Citation
from ...core.groups import grouped
from ...extractor.declarations.tools import Tool, tool_with_file
from ...extractor.file_roles import is_sample, is_test, may_be_code
from ...extractor.manifests import is_manifest
from ...resolver.view import folders_above
from ..timeline.past import YEAR, Past
from ..timeline.things import is_settings, tool_of
from .entry import FactEntry, code_fact, common_folder, listed

# A tool that came within this many days of another's end is taken to have replaced it.
_DAYS_OF_A_SWITCH = 120
_DAYS_OF_NEWS = 2 * YEAR
_WEIGHT = 12


class _Use(NamedTuple):
    """A tool in one project, which is "." at the top."""

    tool: Tool
    scope: str

    def holds(self, other: "_Use") -> bool:
        return self.scope == "." or f"{other.scope}/".startswith(f"{self.scope}/")

    def is_near(self, other: "_Use") -> bool:
        return self.holds(other) or other.holds(self)


def tool_entries(past: Past, *, with_unchanged: bool) -> Iterator[FactEntry]:
    manifests = (path for path in past.view.snapshot.blobs if is_manifest(path))
    projects = {posixpath.dirname(path) for path in manifests if not path.endswith(".txt")}
    in_use = _tools_in_use(past, projects)
    switches: dict[tuple[Tool, int], list[tuple[_Use, _Use]]] = {}
    seen, habits = set(), set()
    for age, change, path in past.of("tool", "file", "dependency"):
        old = _use_of(change.old, path, projects)
        if not old or old in seen or any(e.tool == old.tool and e.is_near(old) for e in in_use):
            continue
        seen.add(old)
        if not past.view.listing(folders_above(path)[0]):
            continue  # It went with its whole project.
        start = past.since(Thing("tool", old.tool.name, change.old.path), age + 1)
        if past.is_habit(start, age):
            habits.add(old)
        if switch := _successor(past, old, start, age, in_use):
            switches.setdefault((switch[0].tool, switch[1]), []).append((old, switch[0]))
    for (_, age), pairs in switches.items():
        # Where the one lay inside the other, the statement is true of the inner.
        uses = [new._replace(scope=max(old.scope, new.scope, key=len)) for old, new in pairs]
        olds = [old.tool for old, _ in pairs]
        entry = _entry(uses, olds, in_use[pairs[0][1]][0], past.cite(age))
        left = [f" `{e.tool.name}` is still used in {e.scope}/." for e in in_use if e.tool in olds]
        fact = replace(entry.fact, text=entry.fact.text + "".join(left[:2]))
        weight = _WEIGHT if any(old in habits for old, _ in pairs) else 0
        yield entry._replace(fact=fact, weight=weight * past.freshness(age, _DAYS_OF_NEWS))
    told = {new for pairs in switches.values() for o, new in pairs if o.tool.role == new.tool.role}
    for use in sorted(in_use.keys() - told) if with_unchanged else ():
        yield _entry([use], [], in_use[use][0], past.cite(max(map(past.since, in_use[use]))))


def _tools_in_use(past: Past, projects: set[str]) -> dict[_Use, list[Thing]]:
    """Each with the things that show it. A lock file alone tells a project's package manager."""
    things = sorted(
        (e for e in past.things if e.kind == "tool"), key=lambda e: "lock" not in e.path
    )
    found = grouped((use, each) for each in things if (use := _use_of(each, each.path, projects)))
    locked = [use for use, signs in found.items() if "lock" in signs[0].path]
    return {
        use: signs
        for use, signs in found.items()
        if use in locked or not any(e.tool.role == use.tool.role and e.holds(use) for e in locked)
    }


def _use_of(sign: Thing, path: str, projects: set[str]) -> _Use | None:
    """Among tests, only a test runner's own settings are meant for real."""
    tool = tool_of(sign)
    if not tool or is_sample(path) or (is_test(path) and "test" not in tool.role):
        return None
    if sign.kind == "file" and is_manifest(path) and posixpath.dirname(path) not in projects:
        return None if "/" in path else _Use(tool, ".")
    above = (folder[:-1] for folder in folders_above(path) if folder)
    return _Use(tool, next(filter(projects.__contains__, above), "."))


def _successor(
    past: Past, old: _Use, start: int, end: int, in_use: dict[_Use, list[Thing]]
) -> tuple[_Use, int] | None:
    """Today's tool in the old one's role, and since when the one is gone and the other there."""
    able = [e for e in in_use if e.tool.fills(old.tool.role) and e.is_near(old)]
    starts = {use: max(map(past.since, in_use[use])) for use in able}
    for use in sorted(able, key=lambda each: abs(starts[each] - end)):
        is_younger = starts[use] < start or use.tool.role != old.tool.role
        is_near = abs(past.days(end, starts[use])) <= _DAYS_OF_A_SWITCH
        if is_younger and (is_near or (starts[use] >= end and use.holds(old))):
            return use, _switched(past, old.tool, starts[use], end)
    return None


def _switched(past: Past, old: Tool, came: int, end: int) -> int:
    """A tool's own file may be deleted a little after the project has stopped naming it."""
    for age in (e for e in range(end, came + 1) if past.days(e, end) <= _DAYS_OF_A_SWITCH):
        named = (p for p, lost in past.losses.get(age, {}).items() if f" {old.name} " in lost[0])
        paths = [p for p in named if is_settings(p) or (age == came and may_be_code(p))]
        if any(tool_with_file(path) != old for path in paths):
            return age
    return min(came, end)


def _entry(uses: list[_Use], olds: list[Tool], sign: Thing, since: Citation | None) -> FactEntry:
    name, scopes = uses[0].tool.name, sorted({use.scope for use in uses})
    who = "This repository" if "." in scopes else listed([f"{each}/" for each in scopes])
    names = sorted({each.name for each in olds})
    first, *more = sorted({each.role for each in olds}) or [uses[0].tool.role]
    # Such as "the Python formatter and linter".
    role = listed([first, *(each.removeprefix(f"{first.split()[0]} ") for each in more)])
    text = f"{who} use{'s' * (' and ' not in who)} `{name}` as the {role}"
    text += f", in place of {listed([f'`{old}`' for old in names], 6)}." if olds else "."
    folder = common_folder(scopes)
    fact = code_fact((folder, "tool", name, *names), text, folder, since, sign.path)
    return FactEntry(fact, "tool" if olds else "tool use", (name, *names), (sign.path, *scopes))
