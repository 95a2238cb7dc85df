"""Reads a hook event in any client's form, and wraps the answer in the form that it takes."""

import json
import re
import shlex
from typing import Any, NamedTuple

from ...core.errors import StilltrueError
from .clients import CLIENTS

_EVENTS = {event for client in CLIENTS.values() for event in client.hooks}
_READING = {tool for client in CLIENTS.values() for tool in client.reading}
_SHELLS = {tool for client in CLIENTS.values() for tool in client.shell}
_FILE_KEYS = ("file_path", "path", "filePath")
# Codex has no tool for reading, and the others use the shell for it too.
_VIEWERS = frozenset("bat cat get-content head less nl sed tail type".split())


class ToolEvent(NamedTuple):
    """A tool call that has ended. `reads` may hold words of a command that are no files."""

    name: str
    conversation: str
    folder: str
    reads: list[str]
    may_edit: bool
    is_copilot: bool

    def reply(self, context: str) -> str:
        """Codex refuses an answer with a key that it does not know, so each gets only its own."""
        if self.is_copilot:
            return json.dumps({"additionalContext": context})
        if self.name == CLIENTS["cursor"].event:
            return json.dumps({"additional_context": context})
        output = {"hookEventName": self.name, "additionalContext": context}
        return json.dumps({"hookSpecificOutput": output})


def read_event(payload: bytes) -> ToolEvent | None:
    """None for an event that is not the end of a tool call."""
    try:
        return _event(json.loads(payload))
    except (ValueError, AttributeError, TypeError) as error:
        raise StilltrueError("stdin holds no hook event", "pass the agent's JSON") from error


def _event(fields: dict[str, Any]) -> ToolEvent | None:
    # Copilot's own form names no event. It also runs Claude Code's hooks, in nearly that form.
    is_copilot = "toolResult" in fields or "tool_result" in fields
    name = fields.get("hook_event_name", CLIENTS["copilot"].event if is_copilot else "")
    tool = _first(fields, "tool_name", "toolName")
    if name not in _EVENTS or not tool:
        return None
    arguments = _arguments(fields.get("tool_input", fields.get("toolArgs")))
    reads = _viewed(_first(arguments, "command")) if tool in _SHELLS else []
    if tool in _READING and (file := _first(arguments, *_FILE_KEYS)):
        reads = [_native(file)]
    session = _first(fields, "session_id", "sessionId", "conversation_id")
    return ToolEvent(
        name=name,
        # A subagent has its parent's session, and has not seen what its parent was told.
        conversation=session and session + _first(fields, "agent_id"),
        folder=_native(_first(fields, "cwd") or (fields.get("workspace_roots") or ["."])[0]),
        reads=reads,
        may_edit=tool not in _READING,
        is_copilot=is_copilot,
    )


def _native(path: str) -> str:
    """Cursor on Windows gives the path of a URI, which has a slash before the drive."""
    return re.sub(r"^/(?=[A-Za-z]:(?:[/\\]|$))", "", path)


def _arguments(given: Any) -> dict[str, Any]:
    """Copilot may send them as JSON text, and a patch as plain text."""
    if isinstance(given, str) and given.startswith("{"):
        given = json.loads(given)
    return given if isinstance(given, dict) else {}


def _first(fields: dict[str, Any], *keys: str) -> str:
    return next((fields[key] for key in keys if fields.get(key) and type(fields[key]) is str), "")


def _viewed(command: str) -> list[str]:
    """The words that a command line gives to programs which print a file."""
    lexer = shlex.shlex(command, posix=True, punctuation_chars="();<>|&\n")
    lexer.whitespace, lexer.whitespace_split = " \t\r", True
    try:
        words = list(lexer)
    except ValueError:
        return []
    viewed, program = [], ""
    for word in words:
        if not word.strip("();|&\n"):
            program = ""
        elif not program or word.startswith((">", "-i")):
            program = word.lower()
        elif program in _VIEWERS:
            viewed.append(word)
    return viewed
