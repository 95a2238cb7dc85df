"""Serves coding agents: their instruction files, hooks and MCP."""
