"""Adds lines to someone's YAML file, leaving its comments, layout and encoding as they are."""

from pathlib import Path
from typing import NoReturn

import yaml

from ...core.errors import StilltrueError, UnreadableError
from ...core.text import decode, encoding_of
from ...repository.files import write_atomically
from .scaffold import read_if_present


class YamlFile:
    """The parser only says where things are; edits are made to the text."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._saved = read_if_present(path) or b""
        try:
            text = decode(self._saved)
            self.text = text if text.endswith("\n") or not text else f"{text}\n"
            self._documents = list(yaml.compose_all(self.text, yaml.SafeLoader))
        except (yaml.YAMLError, UnreadableError, RecursionError) as error:
            cause = f"{path.name} is not valid YAML: {error}"
            raise StilltrueError(cause, "correct it and run again") from error

    def entry(self, key: str) -> yaml.Node | None:
        """The value of a top-level key."""
        return entry_of(self._documents[-1], key) if self._documents else None

    def save(self, text: str) -> None:
        try:
            documents = list(yaml.compose_all(text, yaml.SafeLoader))
        except yaml.YAMLError:
            self.refuse()
        if len(documents) != max(len(self._documents), 1):
            self.refuse()
        encoding = encoding_of(self._saved)
        old = self._saved.decode(encoding)
        line_end = next((end for end in ("\r\n", "\r") if end in old), "\n")
        mark = "\ufeff" if old.startswith("\ufeff") else ""
        write_atomically(
            self.path, (mark + text.replace("\n", line_end)).encode(encoding, "replace")
        )

    def refuse(self) -> NoReturn:
        cause = f"cannot add to {self.path.name} as it is laid out"
        raise StilltrueError(cause, "add the entry by hand, as docs/ci.md shows")


def entry_of(node: yaml.Node | None, key: str) -> yaml.Node | None:
    pairs = node.value if isinstance(node, yaml.MappingNode) else ()
    return next((value for name, value in pairs if name.value == key), None)


def items_of(node: yaml.Node | None) -> list[yaml.Node]:
    return node.value if isinstance(node, yaml.SequenceNode) else []
