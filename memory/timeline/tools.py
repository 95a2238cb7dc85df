"""Which tool has which role in which project of the repository, and which had it before."""

import math
import posixpath
from collections.abc import Iterator
from typing import NamedTuple

from ...extractor.declarations.tools import TOOLS, Tool
from ...extractor.file_roles import is_sample, is_test
from .declared import CONFIGURED, LOCKED, PROOFS
from .periods import Moment, Tenure, Timeline, days_between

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
_DAYS_OF_A_HANDOVER = 120


class Term(NamedTuple):
    """One tool's unbroken time in one project, which is "." at the top."""

    tool: Tool
    scope: str
    tenures: list[Tenure]

    @property
    def start(self) -> Moment:
        return self.tenures[0].start

    @property
    def end(self) -> Moment | None:
        ends = [tenure.end for tenure in self.tenures if tenure.end]
        return max(ends, key=_position) if len(ends) == len(self.tenures) else None

    @property
    def paths(self) -> list[str]:
        """The files that show it last."""
        return sorted({tenure.path for tenure in self.tenures if tenure.end == self.end})

    def holds(self, folder: str) -> bool:
        return self.scope == "." or f"{folder}/".startswith(f"{self.scope}/")

    def is_near(self, other: "Term") -> bool:
        return self.holds(other.scope) or other.holds(self.scope)

    def covers(self, moment: Moment) -> bool:
        end = self.end
        return self.start.position <= moment.position and (
            not end or end.position > moment.position
        )


class Handover(NamedTuple):
    old: Term
    new: Term

    @property
    def moment(self) -> Moment:
        """From when the one was gone and the other was there."""
        return max(self.old.end or self.new.start, self.new.start, key=_position)


def tool_history(timeline: Timeline) -> tuple[list[Term], list[Handover]]:
    found = _tenures(timeline)
    terms = [term for name, scopes in found.items() for term in _joined(_terms(name, scopes))]
    replaced = [handover.old for handover in _handovers(terms)]
    # A tool that nothing replaced is in use for as long as it has settings: its lock file may
    # only be ignored now, or a launcher may fetch it.
    for term in terms:
        if term.end and term not in replaced:
            lasting = (t for t in found[term.tool.name].get(term.scope, ()) if not t.end)
            if not any(t.tool == term.tool and not t.end and t.is_near(term) for t in terms):
                term.tenures.extend(lasting)
    return terms, list(_handovers(terms))


def _tenures(timeline: Timeline) -> dict[str, dict[str, list[Tenure]]]:
    """By tool, then by project."""
    projects = {posixpath.dirname(p) for p in timeline.paths if p.endswith(_PROJECT_FILES)}
    found: dict[str, dict[str, list[Tenure]]] = {}
    named = [(tenure.name, tenure) for tenure in timeline.of("tool")]
    named += [(t.detail, t) for t in timeline.of("command") if t.detail in _RUNNERS]
    named += [(t.name, t) for t in timeline.of("requires") if t.name in _KITS]
    for name, tenure in named:
        if name in _KNOWN and not is_sample(tenure.path) and not _is_fixture(tenure):
            scopes = found.setdefault(name, {})
            scopes.setdefault(_project_of(tenure.path, projects), []).append(tenure)
    return dict(sorted(found.items()))


def _terms(name: str, scopes: dict[str, list[Tenure]]) -> list[Term]:
    """They rest on the best proof that the tool has had in each project."""
    found = []
    for scope, tenures in sorted(scopes.items()):
        best = max(map(_proof, tenures))
        runs = _runs([tenure for tenure in tenures if _proof(tenure) == best])
        found += [Term(_KNOWN[name], scope, run) for run in runs]
    # Settings at the top may be those of a tool that a project below installs.
    proven = [term for term in found if _proof(term.tenures[0])]
    return [t for t in found if t in proven or not any(t.holds(p.scope) for p in proven)]


def _handovers(all_terms: list[Term]) -> Iterator[Handover]:
    for old in all_terms:
        if end := old.end:
            others = (each for each in all_terms if each.tool != old.tool and each.is_near(old))
            if heirs := [each for each in others if _takes_over(each, old, end)]:
                yield Handover(old, min(heirs, key=lambda new: _distance(new, old, end)))


def _joined(same: list[Term]) -> Iterator[Term]:
    """A term goes on if its tool went up to a workspace's top, or down into one of its projects."""
    waiting = sorted(same, key=lambda term: term.end.position if term.end else math.inf)
    for at, term in enumerate(waiting):
        end = term.end
        sequels = (each for each in waiting[at + 1 :] if end and _carries_on(each, term, end))
        if sequel := next(sequels, None):
            sequel.tenures.extend(term.tenures)
            sequel.tenures.sort(key=lambda tenure: tenure.start.position)
        else:
            yield term


def _carries_on(other: Term, old: Term, end: Moment) -> bool:
    is_fresh = abs(days_between(other.start, end)) <= _DAYS_OF_A_HANDOVER
    # Hooks are set up at the top, for whichever project has the tool.
    is_covered = other.holds(old.scope) or all("pre-commit" in path for path in old.paths)
    return other.is_near(old) and (
        is_fresh or (is_covered and other.start.position <= end.position)
    )


def _takes_over(new: Term, old: Term, end: Moment) -> bool:
    if not _can_fill(new.tool, old.tool.role) or (new.end and new.end.position <= end.position):
        return False
    is_later = new.start.position > old.start.position
    if is_later and abs(days_between(new.start, end)) <= _DAYS_OF_A_HANDOVER:
        return True
    last = [tenure for tenure in old.tenures if tenure.end == end]
    if not new.covers(end) or not new.holds(old.scope):
        return False
    # One that was there already shows it by a change of its own lines, or by having no other role.
    is_spoken_of = any(new.tool.name in tenure.successor.split() for tenure in last)
    is_lock = last[0].detail == LOCKED and new.scope == old.scope
    return is_spoken_of or (new.tool.role == old.tool.role and (is_later or is_lock))


def _can_fill(tool: Tool, role: str) -> bool:
    is_same_language = tool.role.split()[0] == role.split()[0]
    return tool.role == role or (is_same_language and role.split()[-1] in tool.also.split())


def _distance(new: Term, old: Term, end: Moment) -> tuple[object, ...]:
    is_locked = new.tenures[0].detail == LOCKED
    days = abs(days_between(new.start, end))
    return not new.covers(end), days, not is_locked, new.scope != old.scope, new.tool.name


def _is_fixture(tenure: Tenure) -> bool:
    """Among tests, only a test runner's own settings are meant for real."""
    return is_test(tenure.path) and "test" not in _KNOWN.get(tenure.name, Tool("", "")).role


def _project_of(path: str, projects: set[str]) -> str:
    while (path := posixpath.dirname(path)) and path not in projects:
        continue
    return path or "."


def _proof(tenure: Tenure) -> int:
    return PROOFS.index(tenure.detail if tenure.relation == "tool" else CONFIGURED)


def _runs(tenures: list[Tenure]) -> list[list[Tenure]]:
    """Those that touch or overlap, together."""
    runs: list[list[Tenure]] = []
    reach = -1.0
    for tenure in sorted(tenures, key=lambda each: each.start.position):
        if tenure.start.position > reach:
            runs.append([])
        runs[-1].append(tenure)
        reach = max(reach, tenure.end.position if tenure.end else math.inf)
    return runs


def _position(moment: Moment) -> int:
    return moment.position
