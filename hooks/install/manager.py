"""A hook manager: it writes the hook script afresh, so we go in through its config."""

import os
import re
import shutil
import textwrap
from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from .config_file import ConfigFile, JsonFile, Keys, TomlFile
from .scaffold import template
from .source import InstallSource
from .yaml_file import YamlFile

_FORMATS: dict[str, type[ConfigFile]] = {".toml": TomlFile, ".json": JsonFile, ".jsonc": JsonFile}


@dataclass
class Manager(ABC):
    """`name` is also its command. `file` is its config, from the top of the work tree."""

    name: str
    root: Path
    file: str

    @cached_property
    def config(self) -> ConfigFile:
        return _FORMATS.get(Path(self.file).suffix, YamlFile)(self.root, self.file)

    def add_entry(self, keys: tuple[str, ...], entry: str) -> bool:
        if self.place():
            return False
        self.config.add(keys, entry)
        self.config.write()
        return True

    def remove(self) -> bool:
        """Takes out the entry of a plain `init`. Any other is the team's decision, and stays."""
        place = self.place()
        if not place or "stilltrue.command" not in str(self.config.get(*place)):
            return False
        self.config.remove(place)
        self.config.write()
        return True

    def uses_this_machines_copy(self) -> bool:
        """False if the manager installs a stilltrue of its own."""
        return True

    def is_reachable(self, script: str) -> bool:
        """Whether the hook's script can start the manager, from PATH or a path that it names."""
        paths = filter(os.path.isabs, re.split(r"""[\s"'=]+""", script))
        programs = [path for path in paths if Path(path).name.startswith((self.name, "python"))]
        in_project = self.root / "node_modules" / ".bin" / self.name
        return any(map(shutil.which, (self.name, str(in_project), *programs))) or not programs

    @abstractmethod
    def add(self, source: InstallSource | None) -> bool:
        """Adds our entry to the config. False if it was there already."""

    @abstractmethod
    def place(self) -> Keys:
        """The keys that lead to our entry in the config. There are none if it lacks one."""

    @abstractmethod
    def why_skipped(self) -> tuple[str, str] | None:
        """What keeps our entry from running on a commit, with the remedy."""


def optional_command(indent: int) -> str:
    """Shell that runs the check where stilltrue is installed, and says so where it is not.

    It has no quotes, since lefthook on Windows does not escape them. The empty IFS keeps a path
    with spaces in one piece.
    """
    return textwrap.indent(template("hooks/command.sh").rstrip("\n"), " " * indent)
