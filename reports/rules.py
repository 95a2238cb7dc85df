"""The list of rules, by family."""

from collections.abc import Sequence

from ..validator.catalogue import FAMILIES, RuleInfo
from .json import document


def render(rules: Sequence[RuleInfo]) -> str:
    width = max(len(rule.name) for rule in rules)
    blocks = []
    for family in (*FAMILIES, ""):
        if rows := [f"  {r.name:{width}}  {r.summary}\n" for r in rules if r.family == family]:
            title = f"{family}: {FAMILIES[family]}" if family else "in no family:"
            blocks.append(f"{title}\n{''.join(rows)}")
    return "\n".join(blocks)


def render_json(rules: Sequence[RuleInfo]) -> str:
    fields = ("name", "family", "summary", "level", "harm")
    return document(rules=[{field: getattr(rule, field) for field in fields} for rule in rules])
