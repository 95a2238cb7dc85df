"""Adds an entry to someone's config file, or takes one out, and leaves the rest as it is."""

import json
import tomllib
from abc import ABC, abstractmethod
from pathlib import Path
from typing import Any, NoReturn

import yaml

from ...core.errors import StilltrueError, UnreadableError
from ...core.text import decode, encoding_of
from ...repository.files import write_atomically
from ...repository.links import refuse_escaping_link
from . import json_file
from .scaffold import read_if_present

Keys = tuple[str | int, ...]
_PARSE_ERRORS = (yaml.YAMLError, ValueError, UnreadableError, RecursionError)


class ConfigFile(ABC):
    """Edits are made to the text, and kept only if it then means just what was intended."""

    format: str

    def __init__(self, root: Path, name: str) -> None:
        self.root, self.name, self.path = root, name, root / name
        self.is_changed = False
        self._saved = read_if_present(self.path)
        try:
            text = decode(self._saved)
            self.text = text if text.endswith("\n") or not text else f"{text}\n"
            self.data = self._parse(self.text)
        except _PARSE_ERRORS as error:
            cause = f"{name} is not valid {self.format}: {error}"
            raise StilltrueError(cause, "correct it and run again") from error

    def get(self, *keys: str | int) -> Any:
        """The value that the keys lead to, or None."""
        return value_at(self.data, *keys)

    def add(self, keys: tuple[str, ...], entry: str) -> None:
        """Adds to the list or mapping at `keys`. `entry` is YAML: one item, or one key."""
        addition = yaml.safe_load(entry)
        for key in reversed(keys):
            addition = {key: addition}
        expected = self._merged(_plain(self.data), addition)
        self._edit(self._with(keys, entry), expected)

    def remove(self, keys: Keys) -> None:
        """Takes out the value at `keys`, with the mappings that held nothing else."""
        while len(keys) > 1 and isinstance(keys[-1], str) and len(self.get(*keys[:-1])) == 1:
            keys = keys[:-1]
        expected = _plain(self.data)
        del value_at(expected, *keys[:-1])[keys[-1]]
        self._edit(self._without(keys, expected), expected)

    def refuse(self) -> NoReturn:
        cause = f"cannot edit {self.name} as it is laid out"
        raise StilltrueError(cause, "change the entry by hand, as the docs show")

    @abstractmethod
    def _parse(self, text: str) -> Any: ...

    @abstractmethod
    def _with(self, keys: tuple[str, ...], entry: str) -> str: ...

    @abstractmethod
    def _without(self, keys: Keys, expected: Any) -> str: ...

    def _merged(self, old: Any, new: Any) -> Any:
        if not old:
            return new
        if isinstance(old, list) and isinstance(new, list):
            return old + new
        if not isinstance(old, dict) or not isinstance(new, dict):
            self.refuse()
        return old | {key: self._merged(old.get(key), new[key]) for key in new}

    def _edit(self, text: str, expected: Any) -> None:
        try:
            data = self._parse(text)
        except _PARSE_ERRORS:
            self.refuse()
        if _plain(data or {}) != _plain(expected):
            self.refuse()
        self.text, self.data, self.is_changed = text, data, True

    def write(self) -> None:
        """Saves the text with the encoding and the line ends that the file had."""
        refuse_escaping_link(self.root, self.path)
        encoding = encoding_of(self._saved)
        old = self._saved.decode(encoding)
        line_end = next((end for end in ("\r\n", "\r") if end in old), "\n")
        mark = "\ufeff" if old.startswith("\ufeff") else ""
        data = (mark + self.text.replace("\n", line_end)).encode(encoding, "replace")
        write_atomically(self.path, data)


class JsonFile(ConfigFile):
    format = "JSON"

    def _parse(self, text: str) -> Any:
        return json_file.load(text.strip() or "{}")

    def _with(self, keys: tuple[str, ...], entry: str) -> str:
        return json_file.add(self.text if self.text.strip() else "{}\n", *_read_entry(keys, entry))

    def _without(self, keys: Keys, expected: Any) -> str:
        try:
            json.loads(self.text)
        except ValueError:
            self.refuse()  # Writing it afresh would lose its comments.
        indent = json_file.indent_of(self.text)
        return json.dumps(expected, indent=indent, ensure_ascii=False) + "\n"


class TomlFile(ConfigFile):
    """An entry is a table of its own, at the end of the file."""

    format = "TOML"

    def _parse(self, text: str) -> Any:
        return tomllib.loads(text)

    def _with(self, keys: tuple[str, ...], entry: str) -> str:
        keys, value = _read_entry(keys, entry)
        text = self.text
        if self.get(*keys) == []:
            text = text.replace(f"{keys[-1]} = []\n", "", 1)
        return (text and f"{text}\n") + _toml_table(".".join(keys), value)

    def _without(self, keys: Keys, expected: Any) -> str:
        """Tries each run of one or two tables, since the parser does not say where things are."""
        lines = self.text.splitlines(keepends=True)
        starts = [*(n for n, line in enumerate(lines) if line.lstrip().startswith("[")), len(lines)]
        is_emptied = len(keys) > 1 and value_at(expected, *keys[:-1]) == []
        for place, start in enumerate(starts):
            for end in starts[place + 1 : place + 3]:
                before, after = "".join(lines[:start]), "".join(lines[end:])
                rest = before + after if after else before.removesuffix("\n")
                rest = f"{keys[-2]} = []\n" * is_emptied + rest
                try:
                    if _plain(self._parse(rest)) == expected:
                        return rest
                except tomllib.TOMLDecodeError:
                    continue
        return self.text


def value_at(data: Any, *keys: str | int) -> Any:
    for key in keys:
        if isinstance(data, list) and isinstance(key, int):
            data = data[key]
        else:
            data = data.get(key) if isinstance(data, dict) else None
    return data


def listed(value: Any) -> list[Any]:
    """The items of what should be a list. One value may stand for a list of itself."""
    return value if isinstance(value, list) else [] if value is None else [value]


def _read_entry(keys: tuple[str, ...], entry: str) -> tuple[tuple[str, ...], Any]:
    """All the keys that lead to the new value, and that value."""
    value = yaml.safe_load(entry)
    if isinstance(value, dict):
        [(name, value)] = value.items()
        keys = (*keys, name)
    return keys, value


def _toml_table(name: str, value: Any) -> str:
    """`value` is a mapping or a list of one. Its `hooks` become a table of their own."""
    header, table = (f"[[{name}]]", value[0]) if isinstance(value, list) else (f"[{name}]", value)
    hooks = table.pop("hooks", None)
    text = header + "\n" + "".join(f"{key} = {json.dumps(table[key])}\n" for key in table)
    return text + "\n" + _toml_table(f"{name}.hooks", hooks) if hooks else text


def _plain(data: Any) -> Any:
    """A copy in which the places that share a YAML anchor are apart."""
    return json.loads(json.dumps(data, default=str, skipkeys=True))
