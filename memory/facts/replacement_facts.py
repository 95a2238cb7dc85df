"""Facts about names and folders that are gone, and what replaced them."""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ...core.change import Thing
from ...core.groups import grouped
from ...extractor.file_roles import is_product
from ...repository.workers import batches
from ...resolver.names.symbols import files_using
from ..timeline.past import YEAR, Past
from ..timeline.things import code_language
from .entry import FactEntry, Role, code_fact, common_folder, listed, quoted

_NAMES_A_FACT = 5
_FILES_OF_A_SMALL_COMMIT = 10
_MAX_EXPORTED = 3
MAX_ADVICE = 110
_NOUNS = {"variable": "environment variable", "folder": "folder"}
_WEIGHT_OF_A_VARIABLE = 6
_DAYS_OF_NEWS = YEAR
# A smaller folder is found by a search for one of its files, before anybody writes to it.
_FILES_OF_A_HABIT = 8
_SHARE_OF_A_HABIT = 1 / 3


class Gone(NamedTuple):
    """`path` shows how things are today, and `advice` is from its own deprecation notice."""

    age: int
    old: Thing
    new: str
    path: str
    weight: float
    advice: str = ""


def gone_entries(past: Past, role: Role, found: Iterable[Gone]) -> Iterator[FactEntry]:
    """One commit's names share facts, and only the few that matter most are worth exporting."""
    ranked = sorted(found, key=lambda each: (-each.weight, each.age, each.old))
    together = grouped(((gone.age, not gone.weight), gone) for gone in ranked)
    groups = [group for each in together.values() for group in batches(each, _NAMES_A_FACT)]
    for rank, group in enumerate(sorted(groups, key=lambda each: -each[0].weight)):
        text = f"The code no longer has {listed(list(map(_phrase, group)), _NAMES_A_FACT, 'or')}."
        names = tuple(name for each in group for name in (each.old.name, each.new) if name)
        paths = list(dict.fromkeys(each.path for each in group))
        there, since = list(filter(past.view.exists, paths))[:2], past.cite(group[0].age)
        fact = code_fact((role, *sorted(names)), text, common_folder(paths), since, *there)
        yield FactEntry(fact, role, names, tuple(paths), group[0].weight * (rank < _MAX_EXPORTED))


def gone_variables(past: Past) -> Iterator[Gone]:
    def place(thing: Thing) -> str:
        """The file that has it today. Code may read a variable in a way that we do not know."""
        return min(filter(is_product, files_using(past.view, thing.name)), default="")

    newest = sorted(past.of("variable"), key=lambda each: (-each.age, bool(each.change.new)))
    for age, (verb, old, new), path in {each.change.old.name: each for each in newest}.values():
        if is_product(old.path) and not place(old):
            # In a large commit, another variable may have come to its line by chance.
            is_sure = verb == "renamed" or len(past.losses[age]) <= _FILES_OF_A_SMALL_COMMIT
            at = place(new) if is_sure and new else ""
            weight = past.freshness(age, _DAYS_OF_NEWS) if at and past.was_habit(old, age) else 0
            name = new.name if new and at else ""
            yield Gone(age, old, name, at or path, weight * _WEIGHT_OF_A_VARIABLE)


def moved_folders(past: Past) -> Iterator[Gone]:
    """Of folders that moved within one another, only the largest is told."""
    view, moves, told = past.view, past.of("folder"), list[str]()
    least = max(_FILES_OF_A_HABIT, len(view.snapshot.blobs) * _SHARE_OF_A_HABIT)
    for age, (_, old, new), _ in sorted(moves, key=lambda e: (e.age, -int(e.change.old.value))):
        name, size = f"{old.name}/", int(old.value)
        is_told = any(name.startswith(each) or each.startswith(name) for each in told)
        if not new or is_told or view.listing(name):
            continue
        today, since = f"{new.name}/", age
        for at, (_, was, now), _ in (later for later in reversed(moves) if later.age < age):
            if now and today.startswith(f"{was.name}/"):
                today, since = now.name + today.removeprefix(was.name), at
        if inside := list(view.files_under(f"/{today}")):
            told.append(name)
            is_code = sum(map(bool, map(code_language, inside))) * 2 > len(inside)
            is_news = is_code and size >= least and past.was_habit(old, age)
            weight = math.log2(size) * past.freshness(age, _DAYS_OF_NEWS) * is_news
            yield Gone(since, old, today[:-1], min(inside, key=lambda e: e.count("/")), weight)


def _phrase(gone: Gone) -> str:
    kind, name, _, _, owner, _ = gone.old
    text = f"the {_NOUNS[kind]} `{name}`" if kind in _NOUNS else f"`{owner}{owner and '.'}{name}`"
    if kind == "parameter":
        text = f"the parameter `{name}` of `{owner.removesuffix('.__init__')}()`"
    hint = quoted(gone.advice, MAX_ADVICE) if gone.advice else gone.new and f"use `{gone.new}`"
    return f"{text} ({hint})" if hint else text
