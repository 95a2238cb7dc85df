"""The subcommands. Each is a file, imported only when it is needed."""

import importlib
import os

import click

from .. import __version__
from ..core.errors import StilltrueError

COMMANDS = {
    "check": "Find comments and docs that the code contradicts.",
    "dismiss": "Set aside a finding that is wrong or not worth it.",
    "review": "Ask your own model about the sentences that no rule can judge.",
    "init": "Install the git hook, or set up pre-commit and CI.",
    "doctor": "Say whether the hook will run, and what a check can see.",
    "report": "Write the findings as an HTML or Markdown report.",
    "rules": "List the rules and their families.",
    "facts": "List the dated facts.",
    "why": "Show one fact's timeline and evidence.",
    "export": "Give a coding agent the verified facts that no single file shows.",
    "recall": "Find the dated facts that answer a question.",
    "remember": "Keep a lesson about some code.",
    "confirm": "Run a check from the config, and keep the outcome as a lesson's warrant.",
    "forget": "Delete a lesson and its warrants.",
    "mcp": "Serve facts to a coding agent over the Model Context Protocol.",
    "lsp": "Show findings in an editor, over the Language Server Protocol.",
    "hook": "Answer one hook event of a coding agent.",
    "ci": "Gate the change that a CI job is for, and write its files.",
}


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = importlib.import_module(f".{cmd_name}", __package__).command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.option("-C", "directory", default=".", metavar="DIR", help="Run as if started in DIR.")
@click.version_option(__version__, prog_name="stilltrue")
@click.pass_context
def stilltrue(context: click.Context, directory: str) -> None:
    """Read comments, docs and code as dated facts, and find the ones that no longer hold.

    \b
    Examples:
      stilltrue check           audit this repository
      stilltrue init            block commits that make a comment stale
      stilltrue export          print verified facts for a coding agent
    """
    try:
        os.chdir(directory)
    except OSError as error:
        raise StilltrueError(f"cannot enter {directory}", error.strerror or "check it") from error


def run() -> int:
    """Reads the command line, and runs its subcommand."""
    try:
        code = stilltrue.main(prog_name="stilltrue", standalone_mode=False)
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        return 2
    except click.ClickException as error:
        raise StilltrueError(error.format_message().rstrip("."), "see --help") from error
    except click.Abort:
        return 130
    return code if isinstance(code, int) else 0
