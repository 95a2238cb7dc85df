"""Facts about tools: which one has a role, and which had it before."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..timeline.periods import Moment, Timeline, is_habit, latest
from ..timeline.tools import Switch, ToolUse, tool_history
from .entry import FactEntry, code_fact, common_folder, listed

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
    uses, switches = tool_history(timeline)
    lasting = [use for use in uses if not use.end]
    # The projects of a monorepo may each have made the same change, on another day.
    alike: dict[tuple[str, str, object], list[Switch]] = {}
    for switch in sorted(switches, key=lambda each: each.moment.position):
        old, new, _ = switch
        if new.end or not any(e.tool == old.tool and e.holds(old.scope) for e in lasting):
            alike.setdefault((old.tool.name, new.tool.name, new.end), []).append(switch)
    together: dict[tuple[object, ...], list[Switch]] = {}
    for (_, name, end), group in alike.items():
        together.setdefault((name, end, group[-1].moment), []).extend(group)
    yield from (_switch(group, lasting) for group in together.values())
    told = [(each.new, each.old.tool.role) for group in together.values() for each in group]
    untold: dict[tuple[object, ...], list[ToolUse]] = {}
    for use in uses:
        if (use, use.tool.role) not in told:
            untold.setdefault((use.tool.name, use.end), []).append(use)
    known = {use.tool for use in lasting} | {each.old.tool for each in switches}
    for same in untold.values():
        scopes, since = sorted({use.scope for use in same}), latest(use.start for use in same)
        entry = _entry(same, scopes, [same[0].tool.role], since)
        yield entry._replace(explains=same[0].tool not in known)


def _switch(group: list[Switch], lasting: list[ToolUse]) -> FactEntry:
    olds = sorted({each.old.tool.name for each in group})
    roles = sorted({each.old.tool.role for each in group})
    # Where the one lay inside the other, the statement is true of the inner.
    scopes = sorted({max(each.old.scope, each.new.scope, key=_depth) for each in group})
    entry = _entry([e.new for e in group], scopes, roles, latest(e.moment for e in group), olds)
    entry = entry._replace(
        role="tool", files=(*entry.files, *(p for e in group for p in e.old.paths))
    )
    if entry.fact.status == "ended":
        return entry._replace(explains=True)
    text = entry.fact.text
    for name in olds:
        if left := sorted({use.scope for use in lasting if use.tool.name == name}):
            text += f" `{name}` is still used in {_folders(left)}."
    was_habit = any(is_habit(each.old.start, each.moment) for each in group)
    weight = max(_WEIGHTS.get(word, _OF_ANY_OTHER) for role in roles for word in role.split())
    return entry._replace(fact=replace(entry.fact, text=text), weight=weight * was_habit)


def _entry(
    uses: list[ToolUse],
    scopes: list[str],
    roles: list[str],
    since: Moment,
    olds: Sequence[str] = (),
) -> FactEntry:
    """The uses are of one tool, and end together."""
    name, end, folder = uses[0].tool.name, uses[0].end, common_folder(scopes)
    has = "used" if end else "uses" if len(scopes) == 1 or "." in scopes else "use"
    # Such as "the Python formatter and linter".
    role = listed([roles[0], *(e.removeprefix(f"{roles[0].split()[0]} ") for e in roles[1:])])
    text = (
        f"{'This repository' if '.' in scopes else _folders(scopes)} {has} `{name}` as the {role}"
    )
    text += f", in place of {listed([f'`{old}`' for old in olds], 6)}." if olds else "."
    paths = sorted({path for use in uses for path in use.paths}, key=_depth)
    fact = code_fact((folder, "tool", name, *olds), text, folder, since.citation, paths[0])
    fact = replace(fact, status="ended", valid_to=end.citation) if end else fact
    words = " ".join(roles).lower().split()
    topic = " ".join(["tool", *words, *filter(None, map(_ASKED_AS.get, words))])
    return FactEntry(fact, "tool use", (name, *olds), (*paths, *scopes), topic=topic)


def _folders(scopes: list[str]) -> str:
    return listed(["the top folder" if scope == "." else f"{scope}/" for scope in scopes])


def _depth(path: str) -> tuple[int, str]:
    return (path.count("/") if path != "." else -1), path
