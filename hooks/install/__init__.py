"""Sets up git hooks, hook managers and CI jobs."""
