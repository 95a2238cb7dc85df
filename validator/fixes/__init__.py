"""Edits that mend a sentence: where they go, whether they are offered, and writing them."""
