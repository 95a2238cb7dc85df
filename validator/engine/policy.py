"""Which files and sentences are checked, and how severely."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache, cached_property, partial
from itertools import accumulate
from typing import NamedTuple

from ...core.config import Config, reject_unknown
from ...core.errors import StilltrueError, UnreadableError
from ...core.text import decode
from ...extractor.file_roles import (
    editions_beside,
    is_generated,
    is_in_fixtures_folder,
    is_readme,
    is_schema_migration,
    is_vendored,
    records_the_past,
)
from ...extractor.language import language_of
from ...repository.snapshot import Snapshot
from ..catalogue import known_names, names_of

_LINGUIST = re.compile(r"(?<!\S)([-!]?)linguist-(?:vendored|generated)(?:=(\w+))?")
_INCLUDE = "to check them, list them under `include` in the config"


class Unread(NamedTuple):
    """Why files are not read, and how to have them read."""

    reason: str
    remedy: str = ""


NO_LANGUAGE = Unread("in no language that stilltrue reads")


class Policy:
    """Comes from one snapshot: for a pull request the base, so it cannot excuse itself."""

    def __init__(self, config: Config, source: Snapshot) -> None:
        self.config = config
        self._source = source
        self._attributes: dict[str, list[tuple[Callable[[str], bool], bool]]] = {}

    def require_known_rules(self) -> None:
        for name in self.config.rules:
            if name not in known_names():
                reject_unknown(self.config.source, "rule", name, known_names())

    def covers(self, path: str) -> bool:
        return self.why_unread(path) is None

    def why_unread(self, path: str, text: str | None = None) -> Unread | None:
        """None if the file is read. Only with its `text` is a generated header seen."""
        language = language_of(path)
        if not language or path.startswith(".stilltrue/"):
            return NO_LANGUAGE
        if self._excludes(path):
            return Unread("excluded by the config", "take them out of `exclude`")
        if self._includes(path):
            return None
        if is_foreign := self._by_attributes(path):
            return Unread("marked as vendored or generated", _INCLUDE)
        if is_foreign is None and is_vendored(path):
            return Unread("vendored or built, by the path", _INCLUDE)
        if is_foreign is None and self._is_of_an_installed_skill(path, text):
            return Unread("part of an installed skill, by its author or its lock file", _INCLUDE)
        is_past = records_the_past(path) if language.is_page else is_schema_migration(path)
        if is_past or self.is_left_behind(path, self._source):
            return Unread("about the past, by the path", _INCLUDE)
        is_input = is_in_fixtures_folder(path) if language.is_page else "/testdata/" in f"/{path}"
        if is_input and not is_readme(path):
            return Unread("the input of tests, by the path", _INCLUDE)
        if text is not None and not self.covers_text(path, text):
            return Unread("generated, by the header", _INCLUDE)
        return None

    def is_left_behind(self, path: str, snapshot: Snapshot) -> bool:
        """Whether the snapshot has a later edition of the page's manual, and config is silent."""
        return _is_of_an_old_edition(snapshot, path) and not self._includes(path)

    def excludes(self, path: str) -> bool:
        return self._excludes(path)

    def covers_text(self, path: str, text: str) -> bool:
        return self._includes(path) or self._by_attributes(path) is False or not is_generated(text)

    @cached_property
    def _excludes(self) -> Callable[[str], bool]:
        return _matcher(self.config.exclude, self.config.source)

    @cached_property
    def _includes(self) -> Callable[[str], bool]:
        return _matcher(self.config.include, self.config.source)

    def _is_of_an_installed_skill(self, path: str, text: str | None) -> bool:
        """Such a skill is written for any project, and the next update undoes an edit."""
        if not path.startswith(".") or not (skill := re.match(r"[^/]+/skills/([^/]+)/", path)):
            return False
        page = f"{skill[0]}SKILL.md"
        header = (text if text and path == page else self._text(page)).partition("\n---")[0]
        is_signed = any(line.lstrip().startswith("author:") for line in header.splitlines())
        return is_signed or f'"{skill[1]}":' in self._text("skills-lock.json")

    def _text(self, path: str) -> str:
        try:
            return decode(self._source.read(path) or b"")
        except UnreadableError:
            return ""

    def _by_attributes(self, path: str) -> bool | None:
        """What the last matching `linguist-vendored` or `linguist-generated` says, if any."""
        verdict = None
        for end in (0, *(match.end() for match in re.finditer("/", path))):
            folder = path[:end]
            if folder not in self._attributes:
                self._attributes[folder] = list(self._read_attributes(folder))
            for matches, is_foreign in self._attributes[folder]:
                verdict = is_foreign if matches(path[end:]) else verdict
        return verdict

    def _read_attributes(self, folder: str) -> Iterable[tuple[Callable[[str], bool], bool]]:
        if folder and self._text(f"{folder}.openapi-generator-ignore"):
            yield bool, True
        for line in self._text(f"{folder}.gitattributes").split("\n"):
            marks = _LINGUIST.findall(line)
            if marks and not line.lstrip().startswith("#"):
                is_foreign = any(not sign and value != "false" for sign, value in marks)
                yield partial(_has_attribute, line.split()[0]), is_foreign


def _is_of_an_old_edition(snapshot: Snapshot, page: str) -> bool:
    try:
        return any(each > 0 for each in editions_beside(page, snapshot.listing))
    except UnreadableError:
        return False


def level_of(rule: str, config: Config) -> str | None:
    """The severity, or "off", that config gives a rule or else its family."""
    return next((config.rules[name] for name in names_of(rule) if name in config.rules), None)


def _has_attribute(pattern: str, path: str) -> bool:
    # Most paths lack the pattern's plain parts, which spares the hook loading a matcher.
    plain = re.findall(r"[^*?/!\\]+", re.sub(r"^\./|\[.*\]", "*", pattern))
    try:
        return all(part in path for part in plain) and _matcher((pattern,), "")(path)
    except StilltrueError:
        return False  # Git passes over a pattern that it cannot read, too.


@cache
def _matcher(patterns: tuple[str, ...], source: str) -> Callable[[str], bool]:
    if not patterns:
        return lambda path: False
    from pathspec import GitIgnoreSpec

    try:
        return GitIgnoreSpec.from_lines(each.removeprefix("./") for each in patterns).match_file
    except (ValueError, re.error) as error:
        raise StilltrueError(f"{source}: {error}", "write it as in .gitignore") from error


def within(paths: Sequence[str]) -> Callable[[str], bool]:
    """Whether a file is one of `paths` or under one. No paths, or "", means everywhere."""
    wanted = {*paths}
    if not wanted or "" in wanted:
        return lambda path: True
    return lambda path: not wanted.isdisjoint(accumulate(path.split("/"), "{}/{}".format))
