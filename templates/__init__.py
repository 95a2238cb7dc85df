"""The files that stilltrue fills in: hooks, CI jobs, agents' settings and the report."""
