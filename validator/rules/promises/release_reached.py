"""A comment waits for a release of the project, and it has come."""

from ._version_rule import version_rule

RULES = (version_rule("release-reached", "project"),)
