"""A comment waits for something, and it has happened."""
