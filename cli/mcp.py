"""`stilltrue mcp`: the server for coding agents."""

import click

from .terminal import require_extra


@click.command()
def command() -> None:
    """Serve facts to a coding agent over the Model Context Protocol, on stdio.

    \b
    Example:
      stilltrue -C path/to/repository mcp
    """
    require_extra("mcp", "mcp.server.mcpserver", "mcp>=2")
    from ..hooks.agents.mcp_server import serve

    serve()
