"""The coding agents that `init` can set up, and what differs between them."""

from collections.abc import Mapping
from typing import Any, NamedTuple

# These settings are committed, so they name the program and no path of this machine.
HOOK_COMMAND = "stilltrue hook"
_SERVER = {"command": "stilltrue", "args": ["mcp"]}
_SECONDS = 120


class Client(NamedTuple):
    """`reading`, `editing` and `shell` are the client's own names for its tools.

    With `is_grouped`, a matcher holds a list of handlers; otherwise a handler has its own matcher
    and the file states a version. `trust` is what the user must do before the client runs either.
    `failure_event` is sent in place of `event` after a shell command that failed.
    """

    title: str
    hooks_file: str
    event: str
    reading: tuple[str, ...]
    editing: tuple[str, ...]
    shell: tuple[str, ...]
    handler: Mapping[str, Any]
    is_grouped: bool
    servers_file: str
    server: Mapping[str, Any]
    skills: str = ".agents/skills"
    trust: str = ""
    failure_event: str = ""

    @property
    def hooks(self) -> dict[str, dict[str, Any]]:
        """Our entry for each event."""
        tools = {self.event: self.reading + self.editing + self.shell}
        if self.failure_event:
            tools[self.failure_event] = self.shell
        handler = {"hooks": [dict(self.handler)]} if self.is_grouped else self.handler
        return {event: {"matcher": "|".join(names), **handler} for event, names in tools.items()}


CLIENTS = {
    "claude": Client(
        title="Claude Code",
        hooks_file=".claude/settings.json",
        event="PostToolUse",
        reading=("Read",),
        editing=("Edit", "MultiEdit", "Write"),
        shell=("Bash", "PowerShell"),
        handler={"type": "command", "command": HOOK_COMMAND, "timeout": _SECONDS},
        is_grouped=True,
        servers_file=".mcp.json",
        server={"type": "stdio", **_SERVER},
        skills=".claude/skills",
        failure_event="PostToolUseFailure",
    ),
    "codex": Client(
        title="Codex",
        hooks_file=".codex/hooks.json",
        event="PostToolUse",
        reading=(),
        editing=("apply_patch",),
        shell=("Bash",),
        handler={"type": "command", "command": HOOK_COMMAND, "timeout": _SECONDS},
        is_grouped=True,
        servers_file=".codex/config.toml",
        server=_SERVER,
        trust="trust the project in Codex, and then the hook under /hooks",
    ),
    "gemini": Client(
        title="Gemini CLI",
        hooks_file=".gemini/settings.json",
        event="AfterTool",
        reading=("read_file",),
        editing=("replace", "write_file"),
        shell=("run_shell_command",),
        # Gemini counts in milliseconds.
        handler={"type": "command", "command": HOOK_COMMAND, "timeout": _SECONDS * 1000},
        is_grouped=True,
        servers_file=".gemini/settings.json",
        server=_SERVER,
        trust="trust the folder when Gemini asks",
    ),
    "copilot": Client(
        title="Copilot",
        hooks_file=".github/hooks/stilltrue.json",
        event="postToolUse",
        reading=("view",),
        editing=("edit", "create", "apply_patch", "str_replace_editor"),
        shell=("bash", "powershell"),
        handler={"type": "command", "command": HOOK_COMMAND, "timeoutSec": _SECONDS},
        is_grouped=False,
        servers_file=".mcp.json",
        server={"type": "stdio", **_SERVER},
        trust="trust the folder when Copilot asks",
    ),
    "cursor": Client(
        title="Cursor",
        hooks_file=".cursor/hooks.json",
        event="postToolUse",
        reading=("Read",),
        editing=("Write", "Delete"),
        shell=("Shell",),
        handler={"command": HOOK_COMMAND, "timeout": _SECONDS},
        is_grouped=False,
        servers_file=".cursor/mcp.json",
        server={**_SERVER, "args": ["-C", "${workspaceFolder}", "mcp"]},
    ),
}
