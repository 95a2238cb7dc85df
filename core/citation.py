"""A point in history."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Citation:
    """A commit and its author date. `commit` is None for a date that a person stated."""

    commit: str | None
    date: str
    subject: str = ""

    @property
    def short(self) -> str:
        return (self.commit or "")[:7]
