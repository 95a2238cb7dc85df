"""Chooses what an agent is told."""
