"""Turns arguments into one call and an exit code."""
