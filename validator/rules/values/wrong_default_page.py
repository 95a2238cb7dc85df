"""A page gives a default that the one flag, variable or parameter of that name does not have."""

from ...lazy import lazily
from ...rule import Rule

RULES = (
    Rule(
        name="wrong-default",
        kind="value",
        roles=("prose", "code"),
        reads_comments=False,
        reads_pages=True,
        needs_own_code=False,
        **lazily(__package__, "_page_defaults", read="read", judge="judge_alone"),
    ),
)
