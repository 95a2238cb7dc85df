"""Each rule's family, level and description, for config, ignores, the engine and the docs."""

import os
import tomllib
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from ..core.finding import Harm, Severity

FAMILIES = {
    "promises": "A comment waits for something, and it has happened.",
    "markers": "A machine-readable condition or tie is due, or leads nowhere.",
    "references": "A sentence names something that is not there.",
    "values": "A sentence states a number, a default or a version, and the project has another.",
    "signatures": "A doc comment disagrees with its declaration.",
    "prose": "The code has moved away from a comment's words.",
}
# Nothing reports under these ids now, but a config or an ignore comment may still name them.
_RETIRED = (
    *("impossible-result", "stray-parameter", "symbol-moved", "unknown-attribute", "wrong-value"),
    *("required-parameter", "undeclared-exception", "unknown-choice", "wrong-type", "wrong-unit"),
)


class RuleInfo(NamedTuple):
    """The findings of a rule with no family come from a team's records or from its model."""

    name: str
    family: str
    summary: str
    level: Severity = "warning"
    harm: Harm = "medium"
    notes_with: Sequence[str] = ()


@cache
def catalogue() -> dict[str, RuleInfo]:
    with open(os.path.join(os.path.dirname(__file__), "catalogue.toml"), "rb") as file:
        return {
            name: RuleInfo(name, family if family in FAMILIES else "", **row)
            for family, rows in tomllib.load(file).items()
            for name, row in rows.items()
        }


def known_names() -> set[str]:
    """What config and an ignore comment may name."""
    return {*FAMILIES, *catalogue(), *_RETIRED}


def names_of(rule: str) -> tuple[str, str]:
    """The rule's own name, and its family's."""
    return rule, catalogue()[rule].family
