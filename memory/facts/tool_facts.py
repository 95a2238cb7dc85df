"""Facts about tools: which one has a role, and which had it before."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...core.fact import Fact, Place, fact_id
from ..timeline.periods import Timeline, is_habit
from ..timeline.tools import Handover, Term, tool_history
from .entry import FactEntry, common_folder, listed

# A command of the wrong package manager rewrites lock files. The others fail, or reformat.
_WEIGHTS = {"package": 3.0, "runner": 2.5, "formatter": 2.5, "linter": 2.0}
_OF_ANY_OTHER = 1.5
# What people also ask for, by a word of the role.
_ASKED_AS = {
    "package": "install dependencies",
    "formatter": "format formatting",
    "linter": "lint linting",
    "sorter": "sort",
    "checker": "check checking typecheck",
    "test": "framework run",
    "task": "run",
    "bundler": "build bundle",
}


def tool_entries(timeline: Timeline) -> Iterator[FactEntry]:
    all_terms, found = tool_history(timeline)
    found.sort(key=lambda each: each.moment.position)
    # The projects of a monorepo may each have made the same change, on another day.
    changes: dict[tuple[str, str, object], list[Handover]] = {}
    for each in found:
        if each.new.end or not _is_back(each.old, all_terms):
            changes.setdefault((each.old.tool.name, each.new.tool.name, each.new.end), []).append(
                each
            )
    together: dict[tuple[object, ...], list[Handover]] = {}
    for (_, new, end), group in changes.items():
        together.setdefault((new, end, group[-1].moment), []).extend(group)
    for group in together.values():
        yield _change(group, all_terms)
    told = [(each.new, each.old.tool.role) for group in together.values() for each in group]
    alike: dict[tuple[object, ...], list[Term]] = {}
    for term in all_terms:
        if (term, term.tool.role) not in told:
            alike.setdefault((term.tool.name, term.end), []).append(term)
    in_use = {term.tool for term in all_terms if not term.end}
    replaced = {each.old.tool for each in found}
    for same in alike.values():
        yield _state(same)._replace(explains=same[0].tool not in in_use | replaced)


def _is_back(old: Term, all_terms: list[Term]) -> bool:
    return any(t.tool == old.tool and not t.end and t.holds(old.scope) for t in all_terms)


def _change(group: list[Handover], all_terms: list[Term]) -> FactEntry:
    new = group[-1].new
    moment = max((each.moment for each in group), key=lambda each: each.position)
    olds = sorted({each.old.tool.name for each in group})
    roles = sorted({each.old.tool.role for each in group})
    # Where the one lay inside the other, the statement is true of the inner.
    scopes = sorted({max(each.old.scope, each.new.scope, key=_depth) for each in group})
    has = "used" if new.end else "uses" if len(scopes) == 1 or "." in scopes else "use"
    text = f"{_who(scopes)} {has} `{new.tool.name}` as {_roles(roles)}"
    text += f", in place of {listed([f'`{name}`' for name in olds], 6)}."
    for name in () if new.end else olds:
        if left := sorted({t.scope for t in all_terms if t.tool.name == name and not t.end}):
            text += f" `{name}` is still used in {listed([_folder(each) for each in left])}."
    paths = sorted({path for each in group for path in each.new.paths}, key=_depth)
    fact = Fact(
        fact_id("code", common_folder(scopes), "tool", new.tool.name, *olds),
        "code",
        text,
        common_folder(scopes),
        "verified",
        valid_from=moment.citation,
        check=(Place(paths[0]),),
    )
    was_habit = any(is_habit(each.old.start, each.moment) for each in group)
    weight = max(_WEIGHTS.get(word, _OF_ANY_OTHER) for role in roles for word in role.split())
    files = (*paths, *(path for each in group for path in each.old.paths), *scopes)
    subjects = (new.tool.name, *olds)
    entry = FactEntry(fact, "tool", subjects, files, weight * was_habit, topic=_topic(roles))
    return _ended(entry, new)._replace(explains=True) if new.end else entry


def _state(group: list[Term]) -> FactEntry:
    latest = max(group, key=lambda term: term.start.position)
    tool, scopes = latest.tool, sorted({term.scope for term in group})
    has = "used" if latest.end else "uses" if len(scopes) == 1 or "." in scopes else "use"
    paths = sorted({path for term in group for path in term.paths}, key=_depth)
    fact = Fact(
        fact_id("code", common_folder(scopes), "tool", tool.name),
        "code",
        f"{_who(scopes)} {has} `{tool.name}` as {_roles([tool.role])}.",
        common_folder(scopes),
        "verified",
        valid_from=latest.start.citation,
        check=(Place(paths[0]),),
    )
    entry = FactEntry(fact, "tool use", (tool.name,), (*paths, *scopes), topic=_topic([tool.role]))
    return _ended(entry, latest)


def _ended(entry: FactEntry, term: Term) -> FactEntry:
    if not term.end:
        return entry
    fact = replace(entry.fact, status="ended", valid_to=term.end.citation)
    return entry._replace(fact=fact, weight=0)


def _who(scopes: Sequence[str]) -> str:
    return "This repository" if "." in scopes else listed([_folder(each) for each in scopes])


def _folder(scope: str) -> str:
    return "the top folder" if scope == "." else f"{scope}/"


def _roles(roles: list[str]) -> str:
    """Such as "the Python formatter and linter"."""
    language = roles[0].split()[0] + " "
    return "the " + listed([roles[0], *(role.removeprefix(language) for role in roles[1:])])


def _topic(roles: list[str]) -> str:
    words = " ".join(roles).lower().split()
    return " ".join(["tool", *words, *filter(None, map(_ASKED_AS.get, words))])


def _depth(path: str) -> tuple[int, str]:
    return (path.count("/") if path != "." else -1), path
