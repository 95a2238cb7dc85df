"""What history tells: its index, removed tokens, a sentence's history and renames."""
