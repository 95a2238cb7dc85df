"""The constants, defaults, versions and counts that a project has."""
