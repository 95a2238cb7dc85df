"""Each rule's family and description, for config, ignores, `stilltrue rules`, SARIF and docs."""

import sys
from functools import cache
from typing import NamedTuple

from .rule import rule_modules

FAMILIES = ("promises", "markers", "references", "values", "signatures", "prose")


class RuleInfo(NamedTuple):
    """The family is the rule's folder, and the summary the first line of its file."""

    name: str
    family: str
    summary: str


# These findings come from a team's records or from its model, not from a file in `rules/`.
_OTHERS = (
    RuleInfo("lesson", "", "The code that a recorded lesson cites has changed or gone."),
    RuleInfo("reviewed", "", "Your own model quoted a line of code that contradicts the sentence."),
)


@cache
def catalogue() -> dict[str, RuleInfo]:
    found: dict[str, RuleInfo] = {}
    # Of a rule's files, the one with its bare name sorts first.
    for module in rule_modules():
        folder = module.__name__.split(".")[-2]
        for rule in module.RULES:
            info = RuleInfo(
                rule.name, folder if folder in FAMILIES else "", _summary(module.__name__)
            )
            found.setdefault(rule.name, info)
    return found | {each.name: each for each in _OTHERS}


def family_summary(family: str) -> str:
    return _summary(f"{__package__}.rules.{family}")


def known_names() -> set[str]:
    """What config and an ignore comment may name."""
    return {*FAMILIES, *catalogue()}


def names_of(rule: str) -> tuple[str, str]:
    """The rule's own name, and its family's."""
    return rule, catalogue()[rule].family


def _summary(module: str) -> str:
    return (sys.modules[module].__doc__ or "").partition("\n")[0]
