"""Shows findings in an editor, as a language server."""
