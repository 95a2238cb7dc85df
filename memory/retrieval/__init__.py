"""Chooses facts for a question, a file or a budget."""
