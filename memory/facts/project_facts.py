"""Facts from manifests: the runtimes and the libraries that are required, and the commands."""

import re
from collections.abc import Iterator
from dataclasses import replace

from ...core.change import Thing
from ...extractor.file_roles import is_product
from ...extractor.manifests import canonical
from ...extractor.package_names import import_names
from ..timeline.libraries import Libraries
from ..timeline.past import YEAR, Past
from .entry import FactEntry, code_fact, listed

_RUNTIMES = {"node": "Node.js", "php": "PHP", "dotnet": ".NET", "npm": "npm", "pnpm": "pnpm"}
_NOUNS = {"make": "make target", "npm": "package script", "tox": "tox environment"}
_MAX_COMMANDS = 36
# Targets that name a file or a pattern are for make's own use, and npm runs its hooks itself.
_NOT_TYPED = re.compile(r"[%/]|\.[a-z]+$|^(?:FORCE|(?:pre|post)(?:install|pack|publish|version))$")
# A major version is news if so many of the files that use the library had to change with it.
_FILES_OF_A_BREAK = 5
_SHARE_OF_A_FRAMEWORK = 1 / 8
_DAYS_OF_NEWS = 2 * YEAR
_WEIGHT = 6


def requirement_entries(libraries: Libraries, *, with_unchanged: bool) -> Iterator[FactEntry]:
    past, told = libraries.past, set()
    things = (each for each in past.things if each.kind in ("version", "dependency"))
    for thing in sorted(things, key=lambda each: each.path.count("/")):
        names = import_names(thing.path, thing.name)
        users = {p for e, paths in libraries.users.items() if canonical(e) in names for p in paths}
        users = set(filter(is_product, users))
        is_central = thing.name not in ("npm", "pnpm", "yarn") and thing.kind == "version"
        is_central |= len(users) >= libraries.sources * _SHARE_OF_A_FRAMEWORK
        is_news = is_central and is_product(thing.path) and thing.name not in told
        if is_news or with_unchanged:
            told.update([thing.name] if is_news else [])
            yield _requirement(past, thing, users if is_news else None)
    for age, (_, old, _), path in past.of("dependency") if with_unchanged else ():
        names = import_names(old.path, old.name)
        if names.isdisjoint(libraries.required) and old.name not in told:
            told.add(old.name)
            start = past.cite(past.since(old._replace(value=""), age + 1))
            text = f"{path} required {old.name}."
            fact = code_fact((path, "requires", old.name), text, path, start, path)
            fact = replace(fact, status="ended", valid_to=past.cite(age))
            yield FactEntry(fact, "dependency", (old.name, *sorted(names)), (path,))


def command_entries(past: Past) -> Iterator[FactEntry]:
    manifests: dict[tuple[str, str], dict[str, Thing]] = {}
    for thing in past.things:
        if thing.kind == "command" and not _NOT_TYPED.search(thing.name):
            manifests.setdefault((thing.path, thing.owner), {})[thing.name] = thing
    for (path, runner), things in manifests.items():
        names = sorted(things, key=lambda name: (len(re.split("[-:]", name)), name))
        text = f"The {command_noun(runner)}s in {path}: {listed(names, _MAX_COMMANDS)}."
        since = past.cite(min(map(past.since, things.values())))
        fact = code_fact((path, "commands", runner, *names), text, path, since, path)
        yield FactEntry(fact, "commands", (runner, *names), (path,))


def command_noun(runner: str) -> str:
    return _NOUNS.get(runner, f"{runner} command")


def _requirement(past: Past, thing: Thing, users: set[str] | None) -> FactEntry:
    path, name, value, age = thing.path, thing.name, thing.value, past.since(thing)
    earlier = past.earlier(thing, age) if value and age < past.unknown else None
    before = earlier.value if earlier else ""
    is_runtime = thing.kind == "version"
    what = _RUNTIMES.get(name, name.capitalize()) if is_runtime else name
    rest = "" if is_runtime else ".x"
    text = f"{path} requires {what}{value and f' {value}{rest} or later'}"
    text += f"; before, it was {before}{rest}." if before else "."
    key = (path, "requires", name, *filter(None, [value]))
    fact = code_fact(key, text, path, past.cite(age), path)
    is_news = users is not None and (
        is_runtime or len(users & past.losses.get(age, {}).keys()) >= _FILES_OF_A_BREAK
    )
    weight = _WEIGHT * past.freshness(age, _DAYS_OF_NEWS) if is_news and before else 0
    subjects = (name, *sorted(import_names(path, name)))
    return FactEntry(fact, "floor" if is_runtime else "dependency", subjects, (path,), weight)
