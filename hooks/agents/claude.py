"""Wires the MCP server and the agent hook into a project's settings for Claude Code."""

import json
import re
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

from ...core.errors import StilltrueError, UnreadableError
from ...core.text import decode
from ...repository.files import write_atomically
from ..install.scaffold import read_if_present
from .agent_hook import EDITING, EVENT, READING

# These files are committed, so they name the program and no path of this machine.
_SERVER = {"type": "stdio", "command": "stilltrue", "args": ["mcp"]}
_HOOK = {
    "matcher": "|".join((*READING, *EDITING)),
    "hooks": [{"type": "command", "command": "stilltrue hook", "timeout": 120}],
}
_OUR_COMMAND = re.compile(r"stilltrue(?:\.exe)?\W* hook\b")


class _Settings(NamedTuple):
    name: str
    text: str
    document: dict[str, Any]


def install(root: Path) -> str:
    """Both files are read before either is written. An entry of ours that is there is kept."""
    servers, settings = _read(root, ".mcp.json"), _read(root, ".claude/settings.json")
    known = _section(servers, servers.document, "mcpServers", {})
    hooks = _section(settings, _section(settings, settings.document, "hooks", {}), EVENT, [])
    changed = []
    if "stilltrue" not in known:
        known["stilltrue"] = _SERVER
        changed.append(servers)
    if not _OUR_COMMAND.search(json.dumps(hooks)):
        hooks.append(_HOOK)
        changed.append(settings)
    for file in changed:
        _write(root, file)
    names = " and ".join(file.name for file in changed)
    message = f"set up Claude Code in {names}" if changed else "Claude Code is set up already"
    return message + ("" if find_spec("mcp") else "; the server needs stilltrue's `mcp` extra")


def _read(root: Path, name: str) -> _Settings:
    try:
        text = decode(read_if_present(root / name) or b"")
        document = json.loads(text.strip() or "{}")
    except (ValueError, UnreadableError) as error:
        raise StilltrueError(f"{name} is not valid JSON: {error}", "correct it first") from error
    if not isinstance(document, dict):
        raise StilltrueError(f"{name} is not a JSON object", "correct it first")
    return _Settings(name, text, document)


def _section(file: _Settings, parent: dict[str, Any], key: str, empty: Any) -> Any:
    section = parent.setdefault(key, empty)
    if not isinstance(section, type(empty)):
        raise StilltrueError(f"{file.name}: {key} has the wrong form", "correct it first")
    return section


def _write(root: Path, file: _Settings) -> None:
    indent = re.search(r"\n([ \t]+)", file.text)
    text = json.dumps(file.document, indent=indent[1] if indent else 2, ensure_ascii=False)
    write_atomically(root / file.name, f"{text}\n".encode(errors="backslashreplace"))
