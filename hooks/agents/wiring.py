"""Wires the agent hook, the MCP server and the skill into a project's settings for one client."""

import json
import re
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from ...repository.files import write_atomically
from ...repository.links import refuse_escaping_link
from ..install.config_file import ConfigFile, JsonFile, TomlFile, listed
from ..install.scaffold import template
from .clients import Client

_OUR_COMMAND = re.compile(r"stilltrue(?:\.exe)?\W* hook\b")
# What the first release wrote for Claude Code. It misses edits made through the shell.
_EARLIER_MATCHER = "Read|Edit|MultiEdit|Write"


def install(root: Path, client: Client) -> str:
    """Every file is read before any is written. An entry of ours that is there is kept."""
    files = {name: _settings(root, name) for name in (client.servers_file, client.hooks_file)}
    servers, hooks = files[client.servers_file], files[client.hooks_file]
    skill = root / client.skill_file
    refuse_escaping_link(root, skill)
    if servers.get(client.servers_key, "stilltrue") is None:
        servers.add((client.servers_key,), json.dumps({"stilltrue": client.server}))
    ours, usual = _our_hooks(hooks, client.event), client.hooks[client.event]
    if ours == [usual | {"matcher": _EARLIER_MATCHER}]:
        hooks.add(("hooks", client.event), json.dumps([client.hook_for(client.shell)]))
    if not ours and not client.is_grouped and hooks.get("version") is None:
        hooks.add((), "version: 1")
    for event, entry in client.hooks.items():
        if not _our_hooks(hooks, event):
            hooks.add(("hooks", event), json.dumps([entry]))
    names = [name for name, file in files.items() if file.is_changed]
    for name in names:
        files[name].write()
    if not skill.exists():
        write_atomically(skill, template("agents/SKILL.md").encode())
        names.append(client.skill_file)
    parts = [f"{client.title} is set up already"]
    if names:
        parts = [f"set up {client.title} in {', '.join(names)}", client.trust]
    parts.append("" if find_spec("mcp") else "the server needs stilltrue's `mcp` extra")
    return "; ".join(filter(None, parts))


def parts_set_up(root: Path, client: Client) -> dict[str, bool]:
    """Raises StilltrueError if one of the client's settings files cannot be read."""
    hooks, servers = _settings(root, client.hooks_file), _settings(root, client.servers_file)
    return {
        "hook": bool(_our_hooks(hooks, client.event)),
        "hook for failed commands": bool(_our_hooks(hooks, client.failure_event or client.event)),
        "server": servers.get(client.servers_key, "stilltrue") is not None,
        "skill": (root / client.skill_file).is_file(),
    }


def _our_hooks(file: ConfigFile, event: str) -> list[Any]:
    entries = listed(file.get("hooks", event))
    return [entry for entry in entries if _OUR_COMMAND.search(json.dumps(entry))]


def _settings(root: Path, name: str) -> ConfigFile:
    refuse_escaping_link(root, root / name)
    return (TomlFile if name.endswith(".toml") else JsonFile)(root, name)
