"""Readers of what a sentence states, one kind a file."""
