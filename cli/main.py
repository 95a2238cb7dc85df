"""The `stilltrue` command. Each subcommand is a file, imported only when it is needed."""

import contextlib
import gc
import importlib
import io
import os
import sys

import click

from .. import __version__
from ..core.errors import StilltrueError, describe

COMMANDS = {
    "check": "Find comments and docs that the code contradicts.",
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


def main() -> int:
    """Exit 0: done. 1: something was found. 2: could not run."""
    # A run makes millions of small objects and few cycles.
    gc.set_threshold(50_000, 5, 5)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        code = stilltrue.main(prog_name="stilltrue", standalone_mode=False)
        sys.stdout.flush()
        gc.freeze()  # Spares a last collection on the way out.
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        return 2
    except click.ClickException as error:
        return _could_not_run(f"{error.format_message().rstrip('.')}; see --help")
    except click.Abort:
        return 130
    except BrokenPipeError:
        # Python would complain of the pipe again when it flushes on the way out.
        with contextlib.suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except Exception as error:
        if os.environ.get("STILLTRUE_DEBUG"):
            raise
        return _could_not_run(describe(error))
    return code if isinstance(code, int) else 0


def _could_not_run(message: str) -> int:
    from ..reports.inert import loggable

    click.echo(f"stilltrue: {loggable(' '.join(message.split()))}", err=True)
    return 2
