"""Judges claims against a snapshot, finds the breaking commit and gates a change."""
