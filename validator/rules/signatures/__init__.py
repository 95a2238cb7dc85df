"""A doc comment disagrees with its declaration."""
