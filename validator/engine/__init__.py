"""Runs the rules over a snapshot or a change, and dates what they find."""
