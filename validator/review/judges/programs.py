"""Judges that are programs: any command, or a coding agent's client with its tools off."""

import contextlib
import json
import os
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from ....core.processes import end_process_tree
from ..answers import SCHEMA
from . import codex
from .judge import Judge, JudgeError

_NOT_FOUND = (126, 127, 9009)
# Clients attach the file that an "@" names, even without tools. They pass over this look-alike.
_INERT_AT = "\uff20"


class Command(Judge):
    """The user's own command line, run by the shell where the user stands."""

    def __init__(self, command: str) -> None:
        super().__init__(f"the command `{command}`")
        self._command = command
        self._running: set[subprocess.Popen[bytes]] = set()
        self._is_stopped = False

    def ask(self, prompt: str) -> str:
        return self._run(self._command, prompt, shell=True)

    def stop(self) -> None:
        self._is_stopped = True
        for process in list(self._running):
            end_process_tree(process.pid)

    def _run(self, command: str | Sequence[str], prompt: str, **options: Any) -> str:
        try:
            process: subprocess.Popen[bytes] = subprocess.Popen(
                command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                start_new_session=True,
                **options,
            )
        except OSError as error:
            raise JudgeError(f"it cannot be started: {error.strerror}", is_final=True) from error
        self._running.add(process)
        try:
            if self._is_stopped:
                end_process_tree(process.pid)
            streams = process.communicate(prompt.encode(), self._seconds)
        except subprocess.TimeoutExpired:
            end_process_tree(process.pid)
            process.wait()
            raise JudgeError(f"no reply came in {self._seconds:g} seconds") from None
        finally:
            self._running.discard(process)
        output, errors = (stream.decode(errors="replace") for stream in streams)
        if process.returncode:
            cause = f"it exited with {process.returncode}: {_complaint(output, errors)}"
            raise JudgeError(cause, is_final=process.returncode in _NOT_FOUND)
        return output


class _Client(NamedTuple):
    """In `arguments`, FILE stands for the path of a file that holds `file`.

    A client that prints JSON of its own has the reply in one of the `reply_fields`.
    """

    arguments: tuple[str, ...]
    reply_fields: tuple[str, ...] = ()
    file: str = ""
    settings: Callable[[], tuple[list[str], dict[str, str]]] = lambda: ([], {})


_CODEX_TOOLS = ("shell_tool", "unified_exec", "view_image", "apps", "plugins", "multi_agent")
CLIENTS = {
    "claude": _Client(
        (
            *("-p", "--safe-mode", "--tools", "", "--strict-mcp-config"),
            *("--no-session-persistence", "--output-format", "json"),
            *("--json-schema", json.dumps(SCHEMA)),
        ),
        ("structured_output", "result"),
    ),
    "codex": _Client(
        (
            *("exec", "-s", "read-only", "--ephemeral", "--ignore-user-config"),
            *("--skip-git-repo-check", "-c", "web_search=disabled", "--output-schema", "FILE"),
            *(part for tool in _CODEX_TOOLS for part in ("-c", f"features.{tool}=false")),
        ),
        file=json.dumps(SCHEMA),
        settings=codex.user_settings,
    ),
    "gemini": _Client(
        (
            *("--skip-trust", "--policy", "FILE", "--extensions", "none"),
            *("--allowed-mcp-server-names", "none", "-o", "json", "-p", "Reply as asked above."),
        ),
        ("response",),
        '[[rule]]\ntoolName = "*"\ndecision = "deny"\npriority = 999\n',
    ),
    "copilot": _Client(
        ("-s", "--available-tools=none", "--no-custom-instructions", "--disable-builtin-mcps")
    ),
}


class Client(Command):
    """Runs in an empty folder, so that it reads none of the checkout's instructions or hooks."""

    def __init__(self, client: str, model: str) -> None:
        super().__init__(client)
        self.name = f"{client} ({model})" if model else client
        self._model = ("--model", model) if model else ()

    def ask(self, prompt: str) -> str:
        if not (program := shutil.which(self._command)):
            raise JudgeError("it is not on PATH", is_final=True)
        client = CLIENTS[self._command]
        settings, variables = client.settings()
        with tempfile.TemporaryDirectory(prefix="stilltrue-", ignore_cleanup_errors=True) as top:
            folder = Path(top, "empty")
            folder.mkdir()
            file = Path(top, "settings.json" if client.file.startswith("{") else "settings.toml")
            file.write_text(client.file, "utf-8")
            arguments = [str(file) if each == "FILE" else each for each in client.arguments]
            # A git hook's variables would lead it back to the checkout.
            environment = {k: v for k, v in os.environ.items() if not k.startswith("GIT_")}
            output = self._run(
                [os.path.abspath(program), *arguments, *settings, *self._model],
                prompt.replace("@", _INERT_AT),
                cwd=folder,
                env=environment | variables | {"PWD": str(folder)},
            )
        reply = _reply_in(output, client.reply_fields) if client.reply_fields else output
        return reply.replace(_INERT_AT, "@").replace("\\uff20", "@")


def _reply_in(output: str, fields: Sequence[str]) -> str:
    """Takes the model's reply out of a client's own JSON."""
    with contextlib.suppress(ValueError, AttributeError):
        envelope = json.loads(output)
        if envelope.get("is_error") or envelope.get("error"):
            raise JudgeError(_complaint(output, ""))
        value = next(filter(None, map(envelope.get, fields)), "")
        return value if isinstance(value, str) else json.dumps(value)
    return output


def _complaint(output: str, errors: str) -> str:
    """A client's own account of the failure, or else the last line that it printed."""
    for text in (output, errors[max(errors.find("{"), 0) :]):
        with contextlib.suppress(ValueError, AttributeError, KeyError, TypeError):
            envelope = json.loads(text)
            return str(envelope.get("result") or envelope["error"]["message"])
    lines = (errors.strip() or output.strip() or "no message").splitlines()
    return next((line for line in reversed(lines) if "error" in line.lower()), lines[-1])
