"""A comment waits for the oldest supported runtime to rise, and it has."""

from ._version_rule import version_rule

RULES = (version_rule("runtime-raised", "runtime"),)
