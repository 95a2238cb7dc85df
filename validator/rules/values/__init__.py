"""A sentence states a number, a default or a version, and the project has another."""
