"""A comment waits for a dependency's oldest supported version to rise, and it has."""

from ._version_rule import version_rule

RULES = (version_rule("dependency-raised", "dependency"),)
