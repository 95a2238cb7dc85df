"""Our entry in the config of lefthook."""

import os
from pathlib import Path

from .config_file import Keys, listed, value_at
from .manager import Manager, optional_command
from .scaffold import template
from .source import InstallSource

# In the order that lefthook tries them. A local config counts where there is no other.
_CONFIGS = [
    f"{name}{local}.{extension}"
    for local in ("", "-local")
    for extension in ("yml", "yaml", "json", "jsonc", "toml")
    for name in ("lefthook", ".lefthook", ".config/lefthook")
]
_COMMANDS = ("pre-commit", "commands")


class Lefthook(Manager):
    def place(self) -> Keys:
        commands = self.config.get(*_COMMANDS)
        commands = commands if isinstance(commands, dict) else {}
        places: list[Keys] = [(*_COMMANDS, name) for name in commands]
        jobs = listed(self.config.get("pre-commit", "jobs"))
        places += [("pre-commit", "jobs", number) for number in range(len(jobs))]
        return next((place for place in places if self._is_ours(place)), ())

    def why_skipped(self) -> tuple[str, str] | None:
        if os.environ.get("LEFTHOOK") in ("0", "false"):
            return "LEFTHOOK turns lefthook off", "unset it"
        if "stilltrue" in os.environ.get("LEFTHOOK_EXCLUDE", "").split(","):
            return "LEFTHOOK_EXCLUDE names stilltrue", "take it out"
        local = [Lefthook(self.name, self.root, f) for f in _present(self.root) if "-local" in f]
        ours = self.place()
        for each in (self, *local):
            # A job has another number in each config, and a command the same name.
            for place in (("pre-commit",), each.place() if ours[1] == "jobs" else ours):
                if each.config.get(*place, "skip") is True:
                    return f"{each.file} skips it", "delete `skip: true`"
        return None

    def add(self, source: InstallSource | None) -> bool:
        entry = template("hooks/lefthook.yaml", command=optional_command(4))
        return self.add_entry(_COMMANDS, entry)

    def _is_ours(self, place: Keys) -> bool:
        entry = self.config.get(*place)
        is_named = "stilltrue" in (place[-1], value_at(entry, "name"))
        return is_named or "stilltrue check --staged" in str(value_at(entry, "run"))


def find(root: Path) -> Lefthook | None:
    return next((Lefthook("lefthook", root, file) for file in _present(root)), None)


def _present(root: Path) -> list[str]:
    return [file for file in _CONFIGS if (root / file).is_file()]
