"""Settings from `stilltrue.toml`, or from `[tool.stilltrue]` in `pyproject.toml`."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NoReturn

from .errors import StilltrueError, UnreadableError
from .text import decode

CONFIG_FILES = ("stilltrue.toml", "pyproject.toml")
LEVELS = ("error", "warning", "note", "off")
FAIL_ON = ("error", "warning", "never")
_LISTS = ("exclude", "include", "keywords", "organisation")
_OUR_TABLE = re.compile(rb"(?i)\btool[\s.\]\"']{1,9}stilltrue")


@dataclass(frozen=True, slots=True)
class Check:
    """A command that may attest a lesson, optionally only one that cites `paths`."""

    command: str
    paths: tuple[str, ...] = ()
    timeout: float = 600


@dataclass(frozen=True, slots=True)
class Config:
    exclude: tuple[str, ...] = ()
    include: tuple[str, ...] = ()
    keywords: tuple[str, ...] = ()
    organisation: tuple[str, ...] = ()
    rules: Mapping[str, str] = field(default_factory=dict)
    checks: Mapping[str, Check] = field(default_factory=dict)
    # No verdict rests on it, so it stays out of the cache's keys.
    fail_on: str = field(default="error", repr=False, compare=False)
    source: str = ""


def load_config(read: Callable[[str], bytes | None]) -> Config:
    """The config of one snapshot, whose files `read` returns by path."""
    if (data := read("stilltrue.toml")) is not None:
        return _Reader("stilltrue.toml").config(data)
    data = read("pyproject.toml")
    # A broken pyproject.toml that holds none of our settings is not ours to fail on.
    if data is not None and _OUR_TABLE.search(data.replace(b"\0", b"")):
        return _Reader("pyproject.toml").config(data)
    return Config()


def reject_misnamed(top_level_names: Iterable[str]) -> None:
    """A config file under a name that is nearly right would be passed over in silence."""
    for name in top_level_names:
        if name != "stilltrue.toml" and name.lower().lstrip(".") == "stilltrue.toml":
            raise StilltrueError(f"{name} is not read under that name", "call it stilltrue.toml")


def reject_unknown(source: str, what: str, name: str, known: Collection[str]) -> NoReturn:
    import difflib

    close = difflib.get_close_matches(name, known, n=1)
    remedy = f"did you mean {close[0]!r}?" if close else f"use one of {', '.join(sorted(known))}"
    raise StilltrueError(f"{source}: unknown {what} {name!r}", remedy)


@dataclass(frozen=True, slots=True)
class _Reader:
    source: str

    def config(self, data: bytes) -> Config:
        settings = self._settings(data)
        self._only(settings, (*_LISTS, "rules", "checks", "fail-on"))
        rules = self._table("rules", settings.get("rules", {}))
        checks = settings.get("checks", {})
        self._table("checks", checks)
        return Config(
            **{key: self._strings(key, settings.get(key, [])) for key in _LISTS},
            rules={name: self._one_of(LEVELS, name, level) for name, level in rules.items()},
            checks={name: self._check(name, check) for name, check in checks.items()},
            fail_on=self._one_of(FAIL_ON, "fail-on", settings.get("fail-on", "error")),
            source=self.source,
        )

    def _settings(self, data: bytes) -> dict[str, Any]:
        import tomllib

        try:
            document = self._table("the file", tomllib.loads(decode(data)))
        except (tomllib.TOMLDecodeError, UnreadableError, RecursionError) as error:
            cause = f"{self.source} is not valid TOML: {error}"
            raise StilltrueError(cause, "correct it and run again") from error
        if self.source == "stilltrue.toml" and set(document) != {"tool"}:
            return document
        tool = self._table("tool", document.get("tool", {}))
        return self._table("tool.stilltrue", tool.get("stilltrue", {}))

    def _check(self, name: str, value: object) -> Check:
        key = f"checks.{name}"
        table = self._table(key, {"command": value} if isinstance(value, str) else value)
        self._only(table, ("command", "paths", "timeout"))
        command, timeout = table.get("command"), table.get("timeout", 600)
        if not isinstance(command, str) or not command.strip():
            self._wrong(key, 'a command, such as "make test"')
        if type(timeout) not in (int, float) or not 0 < timeout < 1e6:
            self._wrong(f"{key}.timeout", "a positive number of seconds, without quotes")
        return Check(command, self._strings(f"{key}.paths", table.get("paths", [])), timeout)

    def _one_of(self, known: Collection[str], name: str, value: object) -> str:
        level = str(value).strip().lower()
        if level not in known:
            reject_unknown(self.source, f"severity for {name}:", str(value), known)
        return level

    def _only(self, table: Mapping[str, object], known: Collection[str]) -> None:
        for key in table:
            if key not in known:
                reject_unknown(self.source, "key", key, known)

    def _table(self, key: str, value: object) -> dict[str, Any]:
        if not isinstance(value, dict):
            self._wrong(key, "a table")
        return {name.strip().lower(): entry for name, entry in value.items()}

    def _strings(self, key: str, value: object) -> tuple[str, ...]:
        items = [value] if isinstance(value, str) else value
        if not isinstance(items, list) or not all(isinstance(item, str) for item in items):
            self._wrong(key, "a list of strings")
        return tuple(item.strip() for item in items if item.strip())

    def _wrong(self, key: str, expected: str) -> NoReturn:
        raise StilltrueError(f"{self.source}: {key} has the wrong form", f"make it {expected}")
