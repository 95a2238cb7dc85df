"""Everything git: snapshots, changes, history and the cache."""
