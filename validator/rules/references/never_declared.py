"""A page gives a command or a name that the project never had, among or near some that it has."""

from ...rule import Rule
from . import _never

RULES = (
    Rule(
        names=("never-declared",),
        kind="reference",
        read=_never.read,
        check=_never.judge,
        reads=("pages", "code"),
        needs="sentence",
    ),
)
