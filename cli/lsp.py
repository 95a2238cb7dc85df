"""`stilltrue lsp`: the server for editors."""

import os
import sys
from importlib.util import find_spec

import click

from ..core.errors import StilltrueError


@click.command()
@click.option("--stdio", is_flag=True, expose_value=False, hidden=True)  # Some editors add it.
def command() -> None:
    """Show findings in an editor, over the Language Server Protocol, on stdio.

    \b
    Example:
      stilltrue lsp
    """
    if not find_spec("pygls") or not find_spec("pygls.lsp.server"):
        remedy = "install stilltrue with its lsp extra, or run: pip install 'pygls>=2'"
        raise StilltrueError("the server needs version 2 of pygls, or a later one", remedy)
    from ..hooks.editor.server import server

    # It closes its stream at the end, and ours is still to be flushed then.
    server.start_io(stdout=os.fdopen(os.dup(sys.stdout.fileno()), "wb"))
