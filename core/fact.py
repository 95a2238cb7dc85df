"""A dated statement about the repository."""

from dataclasses import dataclass
from typing import Literal

from .citation import Citation

Kind = Literal["promise", "reference", "value", "signature", "prose", "code", "lesson"]
Status = Literal["verified", "unverified", "suspect", "contradicted", "ended"]
Disposition = Literal["none", "verify_before_use", "escalate"]


@dataclass(frozen=True, slots=True)
class Place:
    """Where to look. It names a symbol rather than a line, so nearby edits leave it true."""

    path: str
    symbol: str = ""

    def __str__(self) -> str:
        return f"{self.path}#{self.symbol}" if self.symbol else self.path


@dataclass(frozen=True, slots=True)
class Fact:
    """`valid_from` and `valid_to` come from history, `recorded_at` from the clock."""

    id: str
    kind: Kind
    text: str
    path: str
    status: Status
    disposition: Disposition = "none"
    valid_from: Citation | None = None
    valid_to: Citation | None = None
    recorded_at: str | None = None
    check: tuple[Place, ...] = ()
    caveats: tuple[str, ...] = ()
    line: int | None = None
    end_line: int | None = None


def fact_id(kind: Kind, scope: str, *claim: str) -> str:
    """Lines and commits stay out of the hash, so an id survives edits nearby and rebases."""
    import hashlib

    joined = "\0".join((kind, scope, *claim))
    return hashlib.sha256(joined.encode(errors="replace")).hexdigest()[:16]
