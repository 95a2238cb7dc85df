"""`stilltrue hook`: one event of a coding agent."""

import sys

import click

from ..core.errors import describe
from ..hooks.agents.agent_hook import answer
from .terminal import show, show_notices


@click.command()
def command() -> None:
    """Answer one hook event of a coding agent, given as JSON on stdin.

    It serves Claude Code, Codex, Gemini CLI, Copilot and Cursor.
    After a read it names the file's stale comments; after an edit, what that broke.

    \b
    Example:
      stilltrue init --claude      sets it up
    """
    try:
        show(answer(sys.stdin.buffer.read()))
    except Exception as error:
        # Exit code 2 would hand our own trouble to the agent as its fault.
        show_notices(describe(error))
