"""What a project declares, and what became of it between two snapshots."""

from typing import Literal, NamedTuple

Kind = Literal[
    "symbol",
    "member",
    "parameter",
    # Any token of a file's code, declared or not.
    "name",
    "file",
    "folder",
    "heading",
    "command",
    "program",
    "subcommand",
    "flag",
    "variable",
    "key",
    "version",
    # Any dotted number on a line, whatever it stands for.
    "number",
    "dependency",
    "import",
    "use",
    "tool",
    "package",
    "service",
    "port",
    "extra",
    "entry point",
    "feature",
    "route",
    "skill",
    "MCP tool",
]
# `changed` is said of a value, and `replaced` where another thing took the role.
Verb = Literal["removed", "renamed", "moved", "changed", "replaced"]


class Thing(NamedTuple):
    """Something that a sentence can name, in the place that declares it.

    `owner` is a member's type, a parameter's function or a command's runner. `value` is a default,
    a constant's value or a version. The name of a file or a folder is its path.
    """

    kind: Kind
    name: str
    path: str
    line: int = 1
    owner: str = ""
    value: str = ""

    @property
    def key(self) -> tuple[Kind, str, str]:
        """What it is known again by, on another line or in another file."""
        return self.kind, self.name, self.owner


class Change(NamedTuple):
    """`new` is None for what was removed."""

    verb: Verb
    old: Thing
    new: Thing | None = None

    @property
    def outcome(self) -> str:
        """The words between "was" and the new thing."""
        return f"{self.verb} {'by' if self.verb == 'replaced' else 'to'}"

    def then(self, later: "Change") -> "Change":
        """The two as one, where `later` is about this one's `new`."""
        verb = max(self.verb, later.verb, key=_SLIGHTEST_FIRST.index)
        return Change(verb, self.old, later.new)


_SLIGHTEST_FIRST: tuple[Verb, ...] = ("changed", "moved", "renamed", "replaced", "removed")
