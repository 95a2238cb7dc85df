"""Runs the gate in a CI job."""
