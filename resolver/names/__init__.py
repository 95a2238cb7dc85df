"""What a name means, and what code gets to through it."""
