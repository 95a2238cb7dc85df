"""`stilltrue mcp`: the server for coding agents."""

from importlib.util import find_spec

import click

from ..core.errors import StilltrueError


@click.command()
def command() -> None:
    """Serve facts to a coding agent over the Model Context Protocol, on stdio.

    \b
    Example:
      stilltrue -C path/to/repository mcp
    """
    if not find_spec("mcp") or not find_spec("mcp.server.mcpserver"):
        remedy = "install stilltrue with its mcp extra, or run: pip install 'mcp>=2'"
        raise StilltrueError("the server needs version 2 of the MCP SDK", remedy)
    from ..hooks.agents.mcp_server import serve

    serve()
