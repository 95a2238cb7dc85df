"""The coding agents that `init` can set up, and what differs between them."""

from collections.abc import Mapping
from typing import Any, NamedTuple

# These settings are committed, so they name the program and no path of this machine.
_HANDLER = {"type": "command", "command": "stilltrue hook"}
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
    servers_file: str
    event: str
    reading: tuple[str, ...]
    editing: tuple[str, ...]
    shell: tuple[str, ...]
    handler: Mapping[str, Any] = {**_HANDLER, "timeout": _SECONDS}
    is_grouped: bool = True
    server: Mapping[str, Any] = _SERVER
    servers_key: str = "mcpServers"
    skill_file: str = ".agents/skills/stilltrue/SKILL.md"
    trust: str = ""
    failure_event: str = ""

    @property
    def hooks(self) -> dict[str, dict[str, Any]]:
        """Our entry for each event."""
        hooks = {self.event: self.hook_for(self.reading + self.editing + self.shell)}
        if self.failure_event:
            hooks[self.failure_event] = self.hook_for(self.shell)
        return hooks

    def hook_for(self, tools: tuple[str, ...]) -> dict[str, Any]:
        handler = {"hooks": [self.handler]} if self.is_grouped else self.handler
        return {"matcher": "|".join(tools), **handler}


CLIENTS = {
    "claude": Client(
        title="Claude Code",
        hooks_file=".claude/settings.json",
        servers_file=".mcp.json",
        event="PostToolUse",
        reading=("Read",),
        editing=("Edit", "MultiEdit", "Write"),
        shell=("Bash", "PowerShell"),
        server={"type": "stdio", **_SERVER},
        skill_file=".claude/skills/stilltrue/SKILL.md",
        failure_event="PostToolUseFailure",
    ),
    "codex": Client(
        title="Codex",
        hooks_file=".codex/hooks.json",
        servers_file=".codex/config.toml",
        event="PostToolUse",
        reading=(),
        editing=("apply_patch",),
        shell=("Bash",),
        servers_key="mcp_servers",
        trust="trust the project in Codex, and then the hook under /hooks",
    ),
    "gemini": Client(
        title="Gemini CLI",
        hooks_file=".gemini/settings.json",
        servers_file=".gemini/settings.json",
        event="AfterTool",
        reading=("read_file",),
        editing=("replace", "write_file"),
        shell=("run_shell_command",),
        handler={**_HANDLER, "timeout": _SECONDS * 1000},  # Gemini counts in milliseconds.
        trust="trust the folder when Gemini asks",
    ),
    "copilot": Client(
        title="Copilot",
        hooks_file=".github/hooks/stilltrue.json",
        servers_file=".mcp.json",
        event="postToolUse",
        reading=("view",),
        editing=("edit", "create", "apply_patch", "str_replace_editor"),
        shell=("bash", "powershell"),
        handler={**_HANDLER, "timeoutSec": _SECONDS},
        is_grouped=False,
        server={"type": "stdio", **_SERVER},
        trust="trust the folder when Copilot asks",
    ),
    "cursor": Client(
        title="Cursor",
        hooks_file=".cursor/hooks.json",
        servers_file=".cursor/mcp.json",
        event="postToolUse",
        reading=("Read",),
        editing=("Write", "Delete"),
        shell=("Shell",),
        handler={"command": _HANDLER["command"], "timeout": _SECONDS},
        is_grouped=False,
        server={**_SERVER, "args": ["-C", "${workspaceFolder}", "mcp"]},
    ),
}
