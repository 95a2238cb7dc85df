"""Facts about variables, Compose services and commands that are gone, and what replaced them."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from ...extractor.file_roles import is_sample, is_test
from ...repository.workers import batches
from ..timeline.file_facts import code_language
from ..timeline.periods import DAYS_OF_A_HABIT, Period, Timeline, days_between, is_habit, latest
from .entry import FactEntry, Role, code_fact, common_folder, listed

_MAX_NAMED = 4
_COMMANDS = {"npm": "package script", "make": "make target", "script": "program"}
# What each is called, and the words by which people ask for it.
_SORTS: dict[Role, tuple[str, str]] = {
    "variable": ("environment variable", "environment env variable setting"),
    "service": ("Compose service", "docker compose service container"),
    "command": ("", "command run task script"),
}


class _Gone(NamedTuple):
    """`news` are the lasting periods of what took its place, if anything did."""

    olds: list[Period]
    news: list[Period]


def replacement_entries(
    timeline: Timeline, is_still_named: Callable[[str], bool]
) -> Iterator[FactEntry]:
    """`is_still_named` finds a variable that is read in some way that we do not know."""
    for role in _SORTS:
        # A command is known by its runner and its file too.
        places: dict[tuple[str, str], dict[str, list[Period]]] = {}
        for period in timeline.of(role):
            if not is_sample(period.path) and not is_test(period.path):
                place = (period.detail, period.path) if role == "command" else ("", "")
                places.setdefault(place, {}).setdefault(period.name, []).append(period)
        for place, names in sorted(places.items()):
            together: dict[object, list[_Gone]] = {}
            for name, olds in sorted(names.items()):
                if not all(old.end for old in olds) or (
                    role == "variable" and is_still_named(name)
                ):
                    continue
                if (news := _in_its_place(olds, names)) or role != "command":
                    key = latest(old.last_change for old in olds) if news else name
                    together.setdefault(key, []).append(_Gone(olds, news))
            for group in (part for each in together.values() for part in batches(each, _MAX_NAMED)):
                yield _entry(role, place, list(group), timeline)


def _in_its_place(olds: list[Period], names: dict[str, list[Period]]) -> list[Period]:
    for old in sorted(olds, key=lambda each: -each.until):
        news = names.get(old.replaced_by, [])
        # Where both were in use before, one line has only changed its mind.
        is_new = all(days_between(each.start, old.last_change) < DAYS_OF_A_HABIT for each in news)
        is_final = all(each.start.position <= old.until for each in olds)
        if is_new and is_final and (lasting := [each for each in news if not each.end]):
            return lasting
    return []


def _entry(role: Role, place: tuple[str, str], group: list[_Gone], timeline: Timeline) -> FactEntry:
    (runner, file), (what, topic), plural = place, _SORTS[role], "s" * (len(group) > 1)
    olds = [gone.olds[0].name for gone in group]
    news = list(dict.fromkeys(each.name for gone in group for each in gone.news))
    what = (what or _COMMANDS.get(runner, f"{runner} command")) + plural
    where = file and f" of {file}"
    text = f"The {what} {_listed(olds)}{where} {'are' if plural else 'is'} gone"
    text += f"; use {_listed(news)} instead." if news else "."
    if news[1:]:
        pairs = [f"`{gone.olds[0].name}` is now `{gone.news[0].name}`" for gone in group]
        text = f"Of the {what}{where}, {listed(pairs, _MAX_NAMED)}."
    were = sorted({old.path for gone in group for old in gone.olds})
    are = {new.path for gone in group for new in gone.news} or timeline.files.keys() & were
    paths = sorted(are, key=lambda path: (not code_language(path), path)) or were
    end = latest(old.last_change for old in group[0].olds)
    fact = code_fact(
        (role, *place, *olds, *news), text, common_folder(paths), end.citation, paths[0]
    )
    weight = 2 if news and any(is_habit(e.start, end) for gone in group for e in gone.olds) else 0
    return FactEntry(fact, role, (*news, *olds), tuple(paths), weight, topic=topic)


def _listed(names: list[str]) -> str:
    return listed([f"`{name}`" for name in names], _MAX_NAMED)
