"""Our entry in the config of the pre-commit framework, or of prek, which reads the same entries."""

import os
import re
from pathlib import Path

from .config_file import Keys, listed, value_at
from .manager import Manager, optional_command
from .scaffold import read_if_present, template
from .source import InstallSource

CONFIG = ".pre-commit-config.yaml"
# In the order that prek tries them, each with the tables that may hold the settings.
_PREK_CONFIGS = {
    "prek.toml": [""],
    CONFIG: [""],
    ".pre-commit-config.yml": [""],
    "pyproject.toml": ["tool.prek"],
    "Cargo.toml": ["package.metadata.prek", "workspace.metadata.prek"],
}
_NAMED_CONFIG = re.compile(r"""--config=["']?([^\s"')]+)""")


class PreCommit(Manager):
    def __init__(self, name: str, root: Path, file: str, table: str = "") -> None:
        super().__init__(name, root, file)
        self.repos = (*filter(None, table.split(".")), "repos")

    def place(self) -> Keys:
        """A whole repo, unless that has other hooks too."""
        hook = self._hook()
        return hook[:-2] if hook and len(self.config.get(*hook[:-1])) == 1 else hook

    def why_skipped(self) -> tuple[str, str] | None:
        if "stilltrue" in map(str.strip, os.environ.get("SKIP", "").split(",")):
            return "SKIP names stilltrue", "take it out"
        stages = listed(self.config.get(*self._hook(), "stages"))
        if stages and "pre-commit" not in stages and "commit" not in stages:
            return f"its stages in {self.file} leave out commits", "add pre-commit to them"
        return None

    def uses_this_machines_copy(self) -> bool:
        return bool(self.config.get(*self._hook()[:-2], "repo") == "local")

    def add(self, source: InstallSource | None) -> bool:
        if source:
            entry = template("hooks/pre-commit-remote.yaml", url=source.url, rev=source.rev)
        else:
            entry = template("hooks/pre-commit-optional.yaml", command=optional_command(8))
        return self.add_entry(self.repos, entry)

    def _hook(self) -> Keys:
        for repo_number, repo in enumerate(listed(self.config.get(*self.repos))):
            hooks = value_at(repo, "hooks")
            for number, hook in enumerate(hooks if isinstance(hooks, list) else ()):
                if value_at(hook, "id") == "stilltrue":
                    return (*self.repos, repo_number, "hooks", number)
        return ()


def find(root: Path, script: str = "") -> PreCommit | None:
    """`script` is the git hook, which tells which of the two tools is installed."""
    name = "prek" if re.search(r"\bprek\b", script) else "pre-commit"
    if "hook-impl" in script:
        named = _NAMED_CONFIG.search(script)
        file = named[1] if named else CONFIG if name == "pre-commit" else None
        if file:
            return PreCommit(name, root, file) if (root / file).is_file() else None
    for file, tables in _PREK_CONFIGS.items():
        text = read_if_present(root / file)
        for table in tables:
            if (root / file).exists() and (not table or f"[{table}".encode() in text):
                return PreCommit(name if file == CONFIG else "prek", root, file, table)
    return None


def install(root: Path, source: InstallSource | None, script: str = "") -> str:
    """For the whole team: unlike the entry of a plain `init`, this one needs stilltrue."""
    manager = find(root, script) or PreCommit("pre-commit", root, CONFIG)
    if source:
        is_new = manager.add(source)
    else:
        is_new = manager.add_entry(manager.repos, template("hooks/pre-commit-local.yaml"))
    if not is_new:
        return f"stilltrue is already in {manager.file}"
    found = "" if source else ", to be found on PATH (--source pins a git URL instead)"
    return f"added stilltrue to {manager.file}{found}; `{manager.name} install` turns it on"
