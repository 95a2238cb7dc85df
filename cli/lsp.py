"""`stilltrue lsp`: the server for editors."""

import os
import sys

import click

from .terminal import require_extra


@click.command()
@click.option("--stdio", is_flag=True, expose_value=False, hidden=True)  # Some editors add it.
def command() -> None:
    """Show findings in an editor, over the Language Server Protocol, on stdio.

    \b
    Example:
      stilltrue lsp
    """
    require_extra("lsp", "pygls.lsp.server", "pygls>=2")
    from ..hooks.editor.server import server

    # It closes its stream at the end, and ours is still to be flushed then.
    server.start_io(stdout=os.fdopen(os.dup(sys.stdout.fileno()), "wb"))
