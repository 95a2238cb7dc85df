"""One language a file, beside its tree-sitter query."""
