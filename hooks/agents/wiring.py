"""Wires the agent hook, the MCP server and the skill into a project's settings for one client."""

import json
import re
import tomllib
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

from ...core.errors import StilltrueError
from ...repository.files import write_atomically
from ...repository.links import refuse_escaping_link
from ..install.scaffold import read_if_present, template
from . import json_file
from .agent_files import exact_text
from .clients import Client

_OUR_COMMAND = re.compile(r"stilltrue(?:\.exe)?\W* hook\b")
# What the first release wrote for Claude Code. It misses edits made through the shell.
_EARLIER_MATCHER = "Read|Edit|MultiEdit|Write"


class Wiring(NamedTuple):
    """What a project has set up for a client."""

    hook: bool
    hook_for_failed_commands: bool
    server: bool
    skill: bool


class _Settings:
    """One settings file, in JSON or TOML, with the edits that are not written yet."""

    def __init__(self, root: Path, name: str) -> None:
        self.name, self.path = name, _inside(root, name)
        self.is_toml = name.endswith(".toml")
        text, self._encoding = exact_text(name, read_if_present(self.path) or b"")
        self._mark = text[:1] if text.startswith("\ufeff") else ""
        self.text = text.removeprefix(self._mark)
        if not self.text.strip() and not self.is_toml:
            self.text = "{}" + ("\r\n" if "\r\n" in text else "\n")
        self._first = self.text

    @property
    def is_changed(self) -> bool:
        return self.text != self._first

    def get(self, keys: Sequence[str], kind: type) -> Any:
        """The value under `keys`, or None."""
        try:
            found: Any = tomllib.loads(self.text) if self.is_toml else json_file.load(self.text)
        except (ValueError, RecursionError) as error:
            cause = f"{self.name} is not valid {'TOML' if self.is_toml else 'JSON'}: {error}"
            raise StilltrueError(cause, "correct it first") from error
        if not isinstance(found, dict):
            raise StilltrueError(f"{self.name} is not a JSON object", "correct it first")
        for key in keys:
            if key not in found:
                return None
            if not isinstance(found[key], kind if key == keys[-1] else dict):
                raise StilltrueError(f"{self.name}: {key} has the wrong form", "correct it first")
            found = found[key]
        return found

    def add(self, keys: Sequence[str], value: Any) -> None:
        if not self.is_toml:
            self.text = json_file.add(self.text, keys, value)
            return
        newline = "\r\n" if "\r\n" in self.text else "\n"
        gap = [] if not self.text else [""] if self.text.endswith("\n") else ["", ""]
        members = [f"{name} = {json.dumps(member)}" for name, member in value.items()]
        self.text += newline.join([*gap, f"[{'.'.join(keys)}]", *members, ""])
        try:
            tomllib.loads(self.text)
        except ValueError as error:
            cause = f"{self.name} gives {keys[0]} as an inline table, which cannot be added to"
            raise StilltrueError(cause, f"write its entries as [{keys[0]}.NAME]") from error

    def write(self) -> None:
        write_atomically(
            self.path, (self._mark + self.text).encode(self._encoding, "surrogateescape")
        )


def install(root: Path, client: Client) -> str:
    """Every file is read before any is written. An entry of ours that is there is kept."""
    files = {name: _Settings(root, name) for name in (client.servers_file, client.hooks_file)}
    servers, hooks = files[client.servers_file], files[client.hooks_file]
    skill = _inside(root, _skill_file(client))
    if not _has_server(servers):
        servers.add(_server_keys(servers), client.server)
    ours = _our_hooks(hooks, client.event)
    if ours == [client.hooks[client.event] | {"matcher": _EARLIER_MATCHER}]:
        _widen(hooks, client)
    if not ours and not client.is_grouped and hooks.get(["version"], object) is None:
        hooks.add(["version"], 1)
    for event, entry in client.hooks.items():
        if not _our_hooks(hooks, event):
            hooks.add(["hooks", event], [entry])
    changed = [file for file in files.values() if file.is_changed]
    for file in changed:
        file.write()
    names = [file.name for file in changed]
    if not skill.exists():
        write_atomically(skill, template("agents/SKILL.md").encode())
        names.append(_skill_file(client))
    parts = [f"{client.title} is set up already"]
    if names:
        parts = [f"set up {client.title} in {', '.join(names)}", client.trust]
    parts.append("" if find_spec("mcp") else "the server needs stilltrue's `mcp` extra")
    return "; ".join(filter(None, parts))


def wiring(root: Path, client: Client) -> Wiring:
    """Raises StilltrueError if one of the client's settings files cannot be read."""
    hooks = _Settings(root, client.hooks_file)
    return Wiring(
        hook=bool(_our_hooks(hooks, client.event)),
        hook_for_failed_commands=bool(_our_hooks(hooks, client.failure_event or client.event)),
        server=_has_server(_Settings(root, client.servers_file)),
        skill=(root / _skill_file(client)).is_file(),
    )


def _our_hooks(file: _Settings, event: str) -> list[Any]:
    entries = file.get(["hooks", event], list) or []
    return [entry for entry in entries if _OUR_COMMAND.search(json.dumps(entry))]


def _widen(file: _Settings, client: Client) -> None:
    """The same matcher may stand on another hook, so each place is tried."""
    text, old = file.text, json.dumps(_EARLIER_MATCHER)
    entry = client.hooks[client.event]
    for found in re.finditer(re.escape(old), text):
        file.text = text[: found.start()] + json.dumps(entry["matcher"]) + text[found.end() :]
        if _our_hooks(file, client.event) == [entry]:
            return
    file.text = text


def _has_server(file: _Settings) -> bool:
    return file.get(_server_keys(file), object) is not None


def _server_keys(file: _Settings) -> list[str]:
    return ["mcp_servers" if file.is_toml else "mcpServers", "stilltrue"]


def _skill_file(client: Client) -> str:
    return f"{client.skills}/stilltrue/SKILL.md"


def _inside(root: Path, name: str) -> Path:
    refuse_escaping_link(root, root / name)
    return root / name
