"""Meets git, pre-commit, CI and coding agents."""
