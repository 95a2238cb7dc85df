"""TOML, JSON, YAML and INI as tables that tolerate wrong types and know the lines of their keys."""

import json
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

Keys = tuple[str, ...]

_TOML_KEY = re.compile(r"""[ \t]*+(\[{0,2})((?:[\w. \t-]|"[^"]*"|'[^']*')++)(\]|=)""")
_TOML_PART = r""""([^"]*)"|'([^']*)'|([\w-]+)"""
_TOML_TOKEN = (
    r"""(?s)"{3}.*?(?:"{3}|$)|'{3}.*?(?:'{3}|$)|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+'|#[^\n]*+|."""
)
_JSON_TOKEN = r'"((?:[^"\\]|\\.)*+)"(\s*+:)?|[{}\n]'
_INI_COMMENT = r"(?<=\s)#\s"
_INI_KEY = r"\[([^\]]+)\]|([^\s#;=:][^=:]*)[=:](.*)"


class Table(NamedTuple):
    """A value and where it stands. A missing key gives an empty table, never an error."""

    value: object
    keys: Keys
    key_lines: dict[Keys, int]
    lines: list[str]

    def at(self, *keys: str) -> "Table":
        value = self.value
        for key in keys:
            value = value.get(key) if isinstance(value, dict) else None
        return self._replace(value=value, keys=self.keys + keys)

    @property
    def text(self) -> str:
        return self.value.strip() if isinstance(self.value, str) else ""

    @property
    def line(self) -> int:
        prefixes = (self.keys[:size] for size in range(len(self.keys), 0, -1))
        return next((self.key_lines[keys] for keys in prefixes if keys in self.key_lines), 1)

    def entries(self) -> Iterator[tuple[str, "Table"]]:
        for key in self.value if isinstance(self.value, dict) else ():
            yield key, self.at(key)

    def elements(self) -> list["Table"]:
        """The members of a list, or else the value alone."""
        values = self.value if isinstance(self.value, list) else [self.value]
        return [self._replace(value=value) for value in values]

    def strings(self) -> Iterator[tuple[str, int]]:
        """The strings of a list, or the lines of one string, each with its line."""
        line = self.line
        for element in self.elements():
            for text in filter(None, map(str.strip, element.text.split("\n"))):
                start = text.partition(";")[0]
                nearby = range(line, min(line + 40, len(self.lines)) + 1)
                line = next((n for n in nearby if _shows(self.lines[n - 1], start)), line)
                yield text, line


def _shows(line: str, text: str) -> bool:
    return text in line and not line.lstrip().startswith("#")


# A file is read for its versions, and again for what else it declares.
@lru_cache(maxsize=1)
def toml_table(text: str) -> Table:
    import tomllib

    try:
        value = tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        if (folded := _fold_inline_tables(text)) == text:
            raise
        value = tomllib.loads(folded)
    lines = text.split("\n")
    key_lines: dict[Keys, int] = {}
    section: Keys = ()
    for number, line in enumerate(lines, 1):
        match = _TOML_KEY.match(line)
        if match and bool(match[1]) == (match[3] == "]"):
            keys = tuple("".join(part) for part in re.findall(_TOML_PART, match[2]))
            section = keys if match[1] else section
            whole = keys if match[1] else section + keys
            for size in range(1, min(len(whole), 8) + 1):
                key_lines.setdefault(whole[:size], number)
    return Table(value, (), key_lines, lines)


def _fold_inline_tables(text: str) -> str:
    """TOML 1.1 lets `{ }` span lines and end in a comma, which tomllib does not yet."""
    kept: list[str] = []
    depth = 0
    for token in re.findall(_TOML_TOKEN, text):
        if token == "}" and kept[-1:] == [","]:
            kept.pop()
        depth += (token == "{") - (token == "}")
        if depth <= 0 or not (token.isspace() or token.startswith("#")):
            kept.append(token)
    return "".join(kept)


def yaml_table(text: str) -> Table:
    """Every scalar is a string, so that the version 1.10 is not the number 1.1."""
    import yaml

    try:
        root = yaml.compose(text, yaml.BaseLoader)
        value = yaml.BaseLoader("").construct_document(root) if root else {}
    except yaml.YAMLError as error:
        raise ValueError(str(error)) from error
    key_lines: dict[Keys, int] = {}

    def note_keys(node: object, above: Keys) -> None:
        if isinstance(node, yaml.MappingNode) and len(above) < 3:
            for key, inner in node.value:
                keys = (*above, str(key.value))
                key_lines[keys] = key.start_mark.line + 1
                note_keys(inner, keys)

    note_keys(root, ())
    return Table(value, (), key_lines, text.split("\n"))


@lru_cache(maxsize=1)
def json_table(text: str) -> Table:
    value = json.loads(text)
    if not isinstance(value, dict):
        raise ValueError("it is not a JSON object")
    key_lines: dict[Keys, int] = {}
    keys: list[str] = []
    line = 1
    for token in re.finditer(_JSON_TOKEN, text):
        if token[0] == "{":
            keys.append("")
        elif token[0] == "}":
            keys.pop()
        elif token[2]:
            keys[-1] = token[1]
            key_lines.setdefault(tuple(keys[:4]), line)
        line += token[0].count("\n")
    return Table(value, (), key_lines, text.split("\n"))


def ini_table(text: str) -> Table:
    """Written out because configparser keeps no lines and rejects what setuptools and tox allow."""
    sections: dict[str, dict[str, str]] = {}
    key_lines: dict[Keys, int] = {}
    lines = text.split("\n")
    section = key = ""
    for number, line in enumerate(lines, 1):
        line = re.split(_INI_COMMENT, line)[0]
        match = re.match(_INI_KEY, line)
        if match and match[1]:
            section, key = match[1].strip(), ""
            sections.setdefault(section, {})
            key_lines[section,] = number
        elif match and section:
            key = match[2].strip().lower().replace("-", "_")
            sections[section][key] = match[3].strip().strip("\"'")
            key_lines[section, key] = number
        elif key and not line.lstrip().startswith(("#", ";")):
            sections[section][key] += "\n" + line
    return Table(sections, (), key_lines, lines)


def line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1
