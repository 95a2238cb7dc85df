"""Which tool has which role in which project of the repository, and which had it before."""

import posixpath
from collections.abc import Iterator
from typing import NamedTuple

from ...extractor.declarations.tools import TOOLS, Tool
from ...extractor.file_roles import is_sample, is_test
from .file_facts import CONFIGURED, LOCKED, SIGNS
from .periods import Moment, Period, Timeline, days_between, unbroken

# Nothing names these but their files, so the rules have no row for them.
_RUNNERS = ("make", "just", "task", "poe", "mise")
# These bring a bundler with them, and a project knows them only by their package.
_KITS = ("react-scripts", "@vue/cli-service")
_KNOWN = {
    tool.name: tool
    for tool in (
        Tool("pip", "Python package manager"),
        *(Tool(name, "task runner") for name in _RUNNERS),
        *(Tool(name, "JavaScript bundler") for name in _KITS),
        *TOOLS,
    )
}
_PROJECT_FILES = ("pyproject.toml", "setup.py", "package.json", "Pipfile", "go.mod", "Cargo.toml")
# A tool that came this near to another's end came for its work.
_DAYS_OF_A_SWITCH = 120


class ToolUse(NamedTuple):
    """One tool's unbroken time in one project, which is "." at the top."""

    tool: Tool
    scope: str
    periods: list[Period]

    @property
    def start(self) -> Moment:
        return self.periods[0].start

    @property
    def last(self) -> Period:
        return max(self.periods, key=lambda each: each.until)

    @property
    def end(self) -> Moment | None:
        return self.last.end

    @property
    def paths(self) -> list[str]:
        """The files that show it last."""
        end = self.end
        return sorted({period.path for period in self.periods if period.end == end})

    def holds(self, folder: str) -> bool:
        return self.scope == "." or f"{folder}/".startswith(f"{self.scope}/")

    def is_near(self, other: "ToolUse") -> bool:
        return self.holds(other.scope) or other.holds(self.scope)


class Switch(NamedTuple):
    """From the `moment` on, the one was gone and the other was there."""

    old: ToolUse
    new: ToolUse
    moment: Moment


def tool_history(timeline: Timeline) -> tuple[list[ToolUse], list[Switch]]:
    found = _periods(timeline)
    uses = [use for name, scopes in found.items() for use in _joined(_uses(name, scopes))]
    replaced = [switch.old for switch in _switches(uses)]
    # A tool that nothing replaced is in use for as long as it has settings: its lock file may
    # only be ignored now, or a launcher may fetch it.
    for use in uses:
        others = (e for e in uses if e.tool == use.tool and not e.end and e.is_near(use))
        if use.end and use not in replaced and not any(others):
            use.periods.extend(e for e in found[use.tool.name].get(use.scope, ()) if not e.end)
    return uses, list(_switches(uses))


def _periods(timeline: Timeline) -> dict[str, dict[str, list[Period]]]:
    """By tool, then by project."""
    projects = {posixpath.dirname(p) for p in timeline.files if p.endswith(_PROJECT_FILES)}
    found: dict[str, dict[str, list[Period]]] = {}
    named = [(period.name, period) for period in timeline.of("tool")]
    named += [(each.detail, each) for each in timeline.of("command") if each.detail in _RUNNERS]
    named += [(each.name, each) for each in timeline.of("requires") if each.name in _KITS]
    for name, period in named:
        if name not in _KNOWN or is_sample(folder := period.path):
            continue
        # Among tests, only a test runner's own settings are meant for real.
        if not is_test(folder) or "test" in _KNOWN[name].role:
            while (folder := posixpath.dirname(folder)) and folder not in projects:
                continue
            found.setdefault(name, {}).setdefault(folder or ".", []).append(period)
    return dict(sorted(found.items()))


def _uses(name: str, scopes: dict[str, list[Period]]) -> list[ToolUse]:
    """They rest on the best sign that the tool has had in each project."""
    found = []
    for scope, periods in sorted(scopes.items()):
        best = max(map(_sign, periods))
        runs = unbroken(period for period in periods if _sign(period) == best)
        found += [ToolUse(_KNOWN[name], scope, run) for run in runs]
    # Settings at the top may be those of a tool that a project below installs.
    sure = [use for use in found if _sign(use.periods[0])]
    return [use for use in found if use in sure or not any(use.holds(e.scope) for e in sure)]


def _sign(period: Period) -> int:
    return SIGNS.index(period.detail if period.relation == "tool" else CONFIGURED)


def _joined(same: list[ToolUse]) -> Iterator[ToolUse]:
    """A use goes on if its tool went up to a workspace's top, or down into one of its projects."""
    waiting = sorted(same, key=lambda use: use.last.until)
    for at, use in enumerate(waiting):
        end = use.end
        later = (each for each in waiting[at + 1 :] if end and _carries_on(each, use, end))
        if following := next(later, None):
            following.periods.extend(use.periods)
            following.periods.sort(key=lambda period: period.start.position)
        else:
            yield use


def _carries_on(other: ToolUse, old: ToolUse, end: Moment) -> bool:
    is_fresh = abs(days_between(other.start, end)) <= _DAYS_OF_A_SWITCH
    # Hooks are set up at the top, for whichever project has the tool.
    is_covered = other.holds(old.scope) or all("pre-commit" in path for path in old.paths)
    is_covered = is_covered and other.start.position <= end.position
    return other.is_near(old) and (is_fresh or is_covered)


def _switches(uses: list[ToolUse]) -> Iterator[Switch]:
    """One commit's changes cannot show a new tool that came some weeks before or after."""
    for old in uses:
        if not (end := old.end):
            continue
        able = (e for e in uses if e.tool != old.tool and e.tool.fills(old.tool.role))
        ranked = [(_distance(e, old, end), e) for e in able if _takes_over(e, old, end)]
        if ranked:
            new = min(ranked, key=lambda pair: pair[0])[1]
            yield Switch(old, new, new.start if new.start.position > end.position else end)


def _takes_over(new: ToolUse, old: ToolUse, end: Moment) -> bool:
    if not new.is_near(old) or new.last.until <= end.position:
        return False
    is_later = new.start.position > old.start.position
    if is_later and abs(days_between(new.start, end)) <= _DAYS_OF_A_SWITCH:
        return True
    if new.start.position > end.position or not new.holds(old.scope):
        return False
    if new.tool.role == old.tool.role:
        return is_later or (old.last.detail == LOCKED and new.scope == old.scope)
    return any(each.replaced_by == new.tool.name for each in old.periods if each.end == end)


def _distance(new: ToolUse, old: ToolUse, end: Moment) -> tuple[object, ...]:
    is_locked, days = new.periods[0].detail == LOCKED, abs(days_between(new.start, end))
    is_ahead = new.start.position > end.position
    return is_ahead, days, not is_locked, new.scope != old.scope, new.tool.name
