"""What a check reports."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from .citation import Citation
from .migration import Migration

Severity = Literal["error", "warning", "note"]
SEVERITIES: tuple[Severity, ...] = ("error", "warning", "note")
Confidence = Literal["proven", "likely", "possible"]
CONFIDENCES: tuple[Confidence, ...] = ("proven", "likely", "possible")
DEFAULT_SEVERITY = dict(zip(CONFIDENCES, SEVERITIES, strict=True))
Harm = Literal["high", "medium", "low"]
HARMS: tuple[Harm, ...] = ("high", "medium", "low")


@dataclass(frozen=True, slots=True)
class Evidence:
    """A line that bears on a claim.

    With `commit`, the line is as that commit had it, and may be gone from the checked snapshot.
    """

    path: str
    line: int
    message: str
    excerpt: str = ""
    commit: str | None = None


@dataclass(frozen=True, slots=True, order=True)
class TextEdit:
    """Puts `text` in the place of a span. Columns count characters from 1; the end is exclusive."""

    line: int
    column: int
    end_line: int
    end_column: int
    text: str

    def overlaps(self, other: "TextEdit") -> bool:
        starts = (self.line, self.column), (other.line, other.column)
        ends = (self.end_line, self.end_column), (other.end_line, other.end_column)
        return starts[0] < ends[1] and starts[1] < ends[0]


@dataclass(frozen=True, slots=True)
class Fix:
    """It is `safe` if the finding is proven and the change itself gives the new text."""

    safe: bool
    edits: tuple[TextEdit, ...]


@dataclass(frozen=True, slots=True)
class Rename:
    """A safe fix in words: `old` becomes `new`. With `once`, not every `old` on the line does."""

    old: str
    new: str
    once: bool = False


@dataclass(frozen=True, slots=True)
class Finding:
    """A sentence that the repository contradicts. `excerpt` holds its source lines.

    `confidence` comes from the evidence alone, and `doubts` say why it is not higher. Config can
    change only `severity`.
    """

    fact: str
    rule: str
    severity: Severity
    path: str
    line: int
    end_line: int
    message: str
    written: Citation | None = None
    broken_by: Citation | None = None
    evidence: tuple[Evidence, ...] = ()
    excerpt: tuple[str, ...] = ()
    symbol: str = ""
    subject: str = ""
    help: str = "update or delete the comment"
    rename: Rename | None = None
    confidence: Confidence = "likely"
    doubts: tuple[str, ...] = ()
    # Of the sentence's other stale names, those that history shows were renamed too.
    other_renames: tuple[Rename, ...] = ()
    # The migration that the sentence waits for, or takes no note of.
    migration: Migration | None = None
    fix: Fix | None = None
    harm: Harm = "medium"


@dataclass(frozen=True, slots=True)
class Skipped:
    path: str
    reason: str


@dataclass(frozen=True, slots=True)
class Waiver:
    """What a change adds that keeps something from being checked, listed for its reviewer.

    An `exemption` takes a whole file out of the gate.
    """

    kind: Literal["ignore", "dismissal", "warrant", "exemption"]
    path: str
    line: int
    reason: str


@dataclass(frozen=True, slots=True)
class Result:
    """One run of the audit or the gate.

    `counts` gives the number of claims by fact status, for an audit only. `notices` name
    evidence that was missing. `commit` is the checked commit, or the one that the work tree
    or the index rests on. `paths` are those that were asked for; none means all.
    `fail_on` is the setting of the config that applied.
    """

    findings: tuple[Finding, ...] = ()
    skipped: tuple[Skipped, ...] = ()
    waivers: tuple[Waiver, ...] = ()
    notices: tuple[str, ...] = ()
    counts: Mapping[str, int] = field(default_factory=dict)
    commit: str | None = None
    paths: tuple[str, ...] = ()
    fail_on: str = "error"

    def fails(self, fail_on: str | None = None) -> bool:
        """Whether a finding is at or above `fail_on`, which is a severity or "never"."""
        failing = {"error": ("error",), "warning": ("error", "warning"), "never": ()}
        return any(each.severity in failing[fail_on or self.fail_on] for each in self.findings)
