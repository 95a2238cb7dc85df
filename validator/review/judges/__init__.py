"""The ways to put one prompt to a model."""
