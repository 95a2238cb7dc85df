"""The code has moved away from a comment's words."""
