"""Where a snapshot declares a thing, and what is left of one that it does not."""
