"""Edits someone's YAML file, leaving its comments, layout and encoding as they are."""

import textwrap
from typing import Any

import yaml

from .config_file import ConfigFile, Keys


class _Loader(yaml.SafeLoader):
    """Reads past a tag of the file's own, such as GitLab's `!reference`."""


_Loader.add_multi_constructor("!", lambda loader, tag, node: None)


class YamlFile(ConfigFile):
    """The parser only says where things are. `data` is the last document."""

    format = "YAML"

    def _parse(self, text: str) -> Any:
        return [None, *yaml.load_all(text, _Loader)][-1]

    def _root(self) -> yaml.Node | None:
        return [None, *yaml.compose_all(self.text, yaml.SafeLoader)][-1]

    def _with(self, keys: tuple[str, ...], entry: str) -> str:
        key, node = None, self._root()
        while keys and (pair := _pair(node, keys[0])):
            (key, node), keys = pair, keys[1:]
        for name in reversed(keys):
            entry = f"{name}:\n{textwrap.indent(entry, '  ')}"
        if key is None or node is None:
            return self.text + entry
        text, start, end = self.text, node.start_mark, node.end_mark
        if not node.value or node.tag.endswith(":null"):
            line_end = text.index("\n", end.index) + 1
            line = text[: start.index].rstrip(" ") + text[end.index : line_end]
            entry = textwrap.indent(entry, " " * (key.start_mark.column + 2))
            return line + entry + text[line_end:]
        lines = self._lines()
        first = next((each for each in lines[key.start_mark.line + 1 :] if _has_content(each)), "")
        lines.insert(self._end(node), textwrap.indent(entry, first.removesuffix(first.lstrip())))
        return "".join(lines)

    def _without(self, keys: Keys, expected: Any) -> str:
        start = node = parent = self._root()
        for key in keys:
            parent = node
            if isinstance(key, int):
                start = node = _items_of(parent)[key]
            else:
                start, node = _pair(parent, key) or self.refuse()
        assert start and node
        lines = self._lines()
        first = start.start_mark
        is_last_item = len(_items_of(parent)) == 1
        lines[first.line : self._end(node)] = [f"{' ' * first.column}[]\n"] * is_last_item
        return "".join(lines)

    def _lines(self) -> list[str]:
        return [f"{line}\n" for line in self.text.split("\n")[:-1]]

    def _end(self, node: yaml.Node) -> int:
        """The line after a node. Its end mark is past the comments that belong to the next key."""
        lines, mark = self._lines(), node.end_mark
        if mark.line < len(lines) and lines[mark.line][: mark.column].strip():
            return mark.line + 1
        end = min(mark.line, len(lines))
        while not _has_content(lines[end - 1]):
            end -= 1
        return end


def _items_of(node: yaml.Node | None) -> list[yaml.Node]:
    return node.value if isinstance(node, yaml.SequenceNode) else []


def _pair(node: yaml.Node | None, key: str) -> tuple[yaml.Node, yaml.Node] | None:
    pairs = node.value if isinstance(node, yaml.MappingNode) else ()
    return next((pair for pair in pairs if pair[0].value == key), None)


def _has_content(line: str) -> bool:
    return line.lstrip()[:1] not in ("", "#")
