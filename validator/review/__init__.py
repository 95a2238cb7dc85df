"""Chooses questions for the user's own model, gives it the evidence, and checks its answers."""
