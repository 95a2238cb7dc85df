"""A page gives a default that the one flag, variable or parameter of that name does not have."""

from ...rule import Rule
from . import _page_defaults as page

RULES = (
    Rule(
        names=("wrong-default",),
        kind="value",
        read=page.read,
        check=page.judge_alone,
        reads=("pages", "code"),
        needs="sentence",
    ),
)
