"""Renders results, one format a file."""
