"""A sentence states a number, a unit or a default, and the code has another."""
