"""A page gives a command or a name that the project never had, among or near some that it has."""

from ...lazy import lazily
from ...rule import Rule

RULES = tuple(
    Rule(
        name="never-declared",
        kind="reference",
        roles=("prose", "code"),
        reads_comments=False,
        reads_pages=True,
        needs_own_code=False,
        **lazily(__package__, module, read="read", judge="judge"),
    )
    for module in ("_never", "_calls", "_short_flags")
)
