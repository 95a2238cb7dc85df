"""Facts about variables, Compose services and commands that are gone, and what replaced them."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from ...core.fact import Fact, Place, fact_id
from ...core.text import words
from ...extractor.file_roles import is_sample, is_test
from ...repository.workers import batches
from ..timeline.declared_swaps import NEARBY
from ..timeline.file_facts import code_language
from ..timeline.periods import DAYS_OF_A_HABIT, Moment, Tenure, Timeline, days_between, is_habit
from .entry import FactEntry, Role, common_folder, listed

_MAX_NAMED = 4
_COMMANDS = {"npm": "package script", "make": "make target", "script": "program"}
_TOPICS = {
    "variable": "environment env variable setting",
    "service": "docker compose service container",
    "command": "command run task script",
}


class _Gone(NamedTuple):
    """`within` is a command's runner and its project. `heir` is "" if nothing took its place."""

    relation: Role
    within: tuple[str, str]
    name: str
    heir: str
    moment: Moment
    tenures: list[Tenure]


def replacement_entries(
    timeline: Timeline, is_still_named: Callable[[str], bool]
) -> Iterator[FactEntry]:
    """`is_still_named` finds a variable that is read in some way that we do not know."""
    relations: tuple[Role, ...] = ("variable", "service", "command")
    for relation in relations:
        names: dict[tuple[tuple[str, str], str], list[Tenure]] = {}
        for tenure in timeline.of(relation):
            if not is_sample(tenure.path) and not is_test(tenure.path):
                within = (tenure.detail, tenure.path) if relation == "command" else ("", "")
                names.setdefault((within, tenure.name), []).append(tenure)
        together: dict[tuple[object, ...], list[_Gone]] = {}
        for (within, name), tenures in sorted(names.items()):
            if all(tenure.end for tenure in tenures):
                heir, moment = _heir(tenures, lambda new: names.get((within, new), []))  # noqa: B023
                is_told = heir or relation != "command"
                if is_told and not (relation == "variable" and is_still_named(name)):
                    gone = _Gone(relation, within, name, heir, moment, tenures)
                    together.setdefault((within, moment, "" if heir else name), []).append(gone)
        for group in (
            list(part) for each in together.values() for part in batches(each, _MAX_NAMED)
        ):
            heirs = [t for gone in group for t in names.get((gone.within, gone.heir), ())]
            yield _entry(group, [tenure.path for tenure in heirs if not tenure.end], timeline)


def _heir(tenures: list[Tenure], named: Callable[[str], list[Tenure]]) -> tuple[str, Moment]:
    """What took the name's place and is there still, and when that was."""
    latest_first = sorted(tenures, key=lambda each: -each.last_change.position)
    for tenure in sorted(latest_first, key=lambda each: each.successor.startswith(NEARBY)):
        new, moment = tenure.successor.removeprefix(NEARBY), tenure.last_change
        heirs = named(new)
        # Where both were in use before, one line has only changed its mind.
        is_new = all(days_between(each.start, moment) < DAYS_OF_A_HABIT for each in heirs)
        is_shown = tenure.successor == new or _are_related(tenure.name, new, moment)
        is_final = not any(t.start.position > moment.position for t in tenures)
        if is_new and is_shown and is_final and any(not each.end for each in heirs):
            return new, latest_first[0].last_change
    return "", latest_first[0].last_change


def _are_related(old: str, new: str, moment: Moment) -> bool:
    """Two names in one place need more: half of their words, or a commit that says so."""
    left, right = set(words(old)), set(words(new))
    said = set(words(moment.citation.subject)) if moment.citation else set()
    return 4 * len(left & right) >= len(left) + len(right) or right <= said


def _entry(group: list[_Gone], paths: list[str], timeline: Timeline) -> FactEntry:
    first, plural = group[0], "s" * (len(group) > 1)
    olds = [gone.name for gone in group]
    heirs = list(dict.fromkeys(gone.heir for gone in group if gone.heir))
    what = {
        "variable": f"environment variable{plural}",
        "service": f"Compose service{plural}",
        "command": _COMMANDS.get(first.within[0], f"{first.within[0]} command") + plural,
    }[first.relation]
    where = f" of {first.within[1]}" if first.within[1] else ""
    text = f"The {what} {_listed(olds)}{where} {'are' if plural else 'is'} gone"
    text += f"; use {_listed(heirs)} instead." if heirs else "."
    if len(heirs) > 1:
        pairs = listed([f"`{gone.name}` is now `{gone.heir}`" for gone in group], _MAX_NAMED)
        text = f"Of the {what}{where}, {pairs}."
    were = sorted({tenure.path for gone in group for tenure in gone.tenures})
    paths = sorted(set(paths) or filter(timeline.exists, were), key=_code_first) or were
    fact = Fact(
        fact_id("code", first.relation, *first.within, *olds, *heirs),
        "code",
        text,
        common_folder(paths),
        "verified",
        valid_from=first.moment.citation,
        check=(Place(paths[0]),),
    )
    tenures = (tenure for gone in group for tenure in gone.tenures)
    weight = 2 if heirs and any(is_habit(each.start, first.moment) for each in tenures) else 0
    topic = _TOPICS[first.relation]
    return FactEntry(fact, first.relation, (*heirs, *olds), tuple(paths), weight, topic=topic)


def _listed(names: list[str]) -> str:
    return listed([f"`{name}`" for name in names], _MAX_NAMED)


def _code_first(path: str) -> tuple[bool, str]:
    return not code_language(path), path
